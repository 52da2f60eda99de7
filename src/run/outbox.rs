//! What a game says back. Its `Outbox` record is copied after each tick, and each copy is compared with the last.

use super::{Observer, Run, Verdict};
use crate::{
    game::{Game, OutboxField},
    machine::Reading,
    state::{Slots, Value},
};
use anyhow::Result;
use std::{collections::VecDeque, sync::Arc};

const FULL_VOLUME: i64 = 10;
const FULL_SPEED: i64 = 100;

/// What one tick asks of the host.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OutboxEvents {
    /// The step that the tick led to.
    pub step: u32,
    pub sounds: Vec<String>,
    pub music: Option<Music>,
    /// How far below full volume each is, from 0 to 1.
    pub music_muted: f32,
    pub sounds_muted: f32,
    /// The name of a link.
    pub opens: Option<String>,
    pub quits: bool,
    /// Whether an attempt is under way, and whether one has just ended.
    pub is_running: bool,
    pub finished: bool,
    /// It was the best so far.
    pub is_best: bool,
    /// The table of scores that it came first in.
    pub first_in: Option<String>,
    /// This tick began another attempt, and so any that was under way ended on the tick before.
    pub restarted: bool,
    /// How fast the game wants its ticks, as a part of real time.
    pub speed: Option<f64>,
    pub request: Option<Request>,
}

/// Something that is asked for by name, such as one of the window's menus.
#[derive(Clone, Debug, PartialEq)]
pub struct Request {
    pub name: String,
    pub value: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Music {
    pub sound: String,
    /// For a streamed sound: which of its songs, and how loud each layer is, from 0 to 1.
    pub song: u32,
    pub layers: [f32; 3],
    pub tick: u32,
    /// Whether `tick` has stood still, as it does in a pause.
    pub is_held: bool,
}

#[derive(Default)]
pub struct OutboxReader {
    arriving: VecDeque<ArrivingCopy>,
    /// The words of the latest copy to arrive, and the run's count of jumps at the time.
    last: Option<(Vec<u32>, u32)>,
    events: Vec<OutboxEvents>,
}

struct ArrivingCopy {
    game: Arc<Game>,
    step: u32,
    jumps: u32,
    reading: Reading,
}

impl OutboxReader {
    /// One for each tick whose copy has arrived since the last call.
    pub fn take(&mut self) -> Vec<OutboxEvents> {
        std::mem::take(&mut self.events)
    }
}

impl Observer for OutboxReader {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        let game = run.game().clone();
        let wanted = game.outbox.as_ref().map(|(record, _)| Slots::whole(&game.layout, *record));
        self.arriving.push_back(ArrivingCopy {
            game,
            step: run.step(),
            jumps: run.jumps(),
            reading: run.read(wanted.as_slice()),
        });
        Ok(())
    }

    fn poll(&mut self, _: &mut Run) -> Result<Verdict> {
        while let Some(copy) = self.arriving.pop_front_if(|copy| copy.reading.has_arrived()) {
            let now = copy.reading.state()?.parts.pop().map_or(Vec::new(), |part| part.words);
            let before = match &self.last {
                // Counters that differ across a rewind or a load have counted nothing.
                Some((words, jumps)) if *jumps == copy.jumps => Some(&words[..]),
                _ => None,
            };
            self.events.push(OutboxEvents { step: copy.step, ..compare(&copy.game, before, &now) });
            self.last = Some((now, copy.jumps));
        }
        Ok(Verdict::Go)
    }
}

fn compare(game: &Game, before: Option<&[u32]>, now: &[u32]) -> OutboxEvents {
    let mut events = OutboxEvents::default();
    let Some((record, meanings)) = &game.outbox else { return events };
    // These take several fields each, which may come in any order.
    let (mut music_sound, mut music) = (None, Music::default());
    let (mut request, mut request_value, mut makes_request) = (None, 0, false);
    let (mut link, mut opens_link) = (None, false);

    for (field, meaning) in game.layout.records[*record].fields.iter().zip(meanings) {
        let value = field.get(now);
        let has_changed = before.is_some_and(|before| field.get(before) != value);
        let muted = 1.0 - value.clamp(0, FULL_VOLUME) as f32 / FULL_VOLUME as f32;
        let name = match field.decode(value) {
            Value::Name(name) => Some(name.to_owned()),
            _ => None,
        };
        match meaning {
            OutboxField::Sound(sound) if has_changed => events.sounds.push(sound.clone()),
            OutboxField::Sound(_) => {}
            OutboxField::Music => music_sound = name,
            OutboxField::MusicTick => {
                music.tick = value as u32;
                music.is_held = before.is_some() && !has_changed;
            }
            OutboxField::MusicVolume => events.music_muted = muted,
            OutboxField::SoundVolume => events.sounds_muted = muted,
            OutboxField::Link => link = name,
            OutboxField::Opens => opens_link = has_changed,
            OutboxField::Quits => events.quits = has_changed,
            OutboxField::Running => {
                events.is_running = value != 0;
                events.finished = value == 0 && has_changed;
            }
            OutboxField::Bests => events.is_best = has_changed,
            OutboxField::FirstIn => events.first_in = name,
            OutboxField::Attempts => events.restarted = has_changed,
            OutboxField::Song => music.song = value as u32,
            OutboxField::Layer(layer) => music.layers[*layer] = 1.0 - muted,
            OutboxField::Speed if value > 0 => {
                events.speed = Some(value.min(FULL_SPEED) as f64 / FULL_SPEED as f64)
            }
            OutboxField::Speed => {}
            OutboxField::Request => request = name,
            OutboxField::RequestValue => request_value = value as u32,
            OutboxField::Requests => makes_request = has_changed,
        }
    }
    events.music = music_sound.map(|sound| Music { sound, ..music });
    if makes_request {
        events.request = request.map(|name| Request { name, value: request_value });
    }
    if opens_link {
        events.opens = link;
    }
    events
}
