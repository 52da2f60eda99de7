//! What a game says back. Its `Outbox` record is copied after each tick, and each copy is compared with the last.

use crate::{
    game::{Game, OutboxField},
    history::Timeline,
    machine::{Machine, Reading},
    state::{Slots, Value},
};
use anyhow::Result;
use std::{collections::VecDeque, sync::Arc};

const FULL_VOLUME: i64 = 10;

/// What one tick asks of the host.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct News {
    pub sounds: Vec<String>,
    pub music: Option<Music>,
    /// How far below full volume each is, from 0 to 1.
    pub music_muted: f32,
    pub sounds_muted: f32,
    /// The name of a link.
    pub opens: Option<String>,
    pub quits: bool,
    /// Whether a run is under way, and whether one has just ended.
    pub is_running: bool,
    pub finished: bool,
    /// It was the best so far.
    pub is_best: bool,
    /// The table of scores that it came first in.
    pub first_in: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Music {
    pub sound: String,
    pub tick: u32,
    /// Whether `tick` has stood still, as it does in a pause.
    pub is_held: bool,
}

#[derive(Default)]
pub struct Mailbox {
    /// Each copy, with its game and the timeline's count of jumps.
    arriving: VecDeque<(Arc<Game>, u32, Reading)>,
    last: Option<(u32, Vec<u32>)>,
}

impl Mailbox {
    pub fn ask(&mut self, timeline: &mut Timeline) {
        let game = timeline.machine.game.clone();
        let wanted = game.outbox.as_ref().map(|(record, _)| Slots::whole(&game.layout, *record));
        self.arriving.push_back((game, timeline.jumps, timeline.machine.start_reading(wanted.as_slice())));
    }

    /// One piece of news for each copy that has arrived, or with `wait` for all.
    pub fn collect(&mut self, machine: &mut Machine, wait: bool) -> Result<Vec<News>> {
        let mut news = Vec::new();
        while let Some((game, jumps, reading)) =
            self.arriving.pop_front_if(|(.., copy)| wait || copy.has_arrived())
        {
            let now = machine.finish_reading(reading)?.parts.pop().map_or(Vec::new(), |part| part.words);
            // Counters that differ across a rewind or a load have counted nothing.
            let before = self.last.replace((jumps, now.clone())).filter(|(earlier, _)| *earlier == jumps);
            news.push(compare(&game, before.as_ref().map(|(_, words)| &words[..]), &now));
        }
        Ok(news)
    }
}

fn compare(game: &Game, before: Option<&[u32]>, now: &[u32]) -> News {
    let mut news = News::default();
    let Some((record, meanings)) = &game.outbox else { return news };
    let (mut music, mut tick, mut is_held, mut link, mut opens) = (None, 0, false, None, false);
    for (field, meaning) in game.layout.records[*record].fields.iter().zip(meanings) {
        let value = field.get(now);
        let changed = before.is_some_and(|before| field.get(before) != value);
        let muted = 1.0 - value.clamp(0, FULL_VOLUME) as f32 / FULL_VOLUME as f32;
        let name = || if let Value::Name(name) = field.decode(value) { Some(name.to_owned()) } else { None };
        match meaning {
            OutboxField::Sound(sound) => news.sounds.extend(changed.then(|| sound.clone())),
            OutboxField::Music => music = name(),
            OutboxField::MusicTick => (tick, is_held) = (value as u32, before.is_some() && !changed),
            OutboxField::MusicVolume => news.music_muted = muted,
            OutboxField::SoundVolume => news.sounds_muted = muted,
            OutboxField::Link => link = name(),
            OutboxField::Opens => opens = changed,
            OutboxField::Quits => news.quits = changed,
            OutboxField::Running => (news.is_running, news.finished) = (value != 0, value == 0 && changed),
            OutboxField::Bests => news.is_best = changed,
            OutboxField::FirstIn => news.first_in = name(),
        }
    }
    News { music: music.map(|sound| Music { sound, tick, is_held }), opens: link.filter(|_| opens), ..news }
}
