//! Sound during play. It is baked on the game's own device, a strip to a frame, so that no frame waits for it.

use super::{SAMPLE_RATE, Streamer, mixer::sound_of};
use crate::{
    app::Platform,
    game::{Game, Sound},
    machine::SoundBaker,
    run::{Music, OutboxEvents, Run},
};
use anyhow::Result;
use kira::sound::static_sound::StaticSoundData;
use std::{collections::HashMap, sync::Arc};

/// Anything longer is taken for a song.
const LONGEST_EFFECT_TICKS: u32 = 300;
/// Of a streamed song. One is enough to keep up, and the other gets ahead.
const STRIPS_PER_FRAME: usize = 2;

#[derive(Default)]
pub struct Speaker {
    game: Option<Arc<Game>>,
    sounds: Vec<GameSound>,
    /// Those of this game and of the one before, by their keys. So going back bakes nothing.
    baked: HashMap<(u128, u32), StaticSoundData>,
    streamer: Streamer,
    /// What the outbox last asked for.
    music: Option<Music>,
}

struct GameSound {
    name: String,
    key: (u128, u32),
    /// `None` for one that comes from a file.
    baker: Option<SoundBaker>,
}

impl Speaker {
    /// A game with no sounds opens no device.
    pub fn has_device_for(&self, game: &Game, platform: &mut impl Platform) -> bool {
        !game.sounds.is_empty() && platform.expects_to_sound(game)
    }

    /// Once a frame. The effects come first, then the song that is wanted, and then the others.
    pub fn bake_a_strip(&mut self, run: &mut Run) -> Result<()> {
        if !self.game.as_ref().is_some_and(|game| Arc::ptr_eq(game, run.game())) {
            self.change_game(run)?;
        }
        self.streamer.collect()?;
        if let Some(music) = &self.music {
            self.streamer.bake_ahead(music, STRIPS_PER_FRAME, run.commands());
        }
        let mut unbaked = Vec::new();
        for GameSound { name, key, baker } in &mut self.sounds {
            let Some(baker) = baker.as_mut().filter(|_| !self.baked.contains_key(key)) else { continue };
            if let Some(samples) = baker.collect()? {
                self.baked.insert(*key, sound_of(&samples, SAMPLE_RATE));
            } else if baker.has_strips_left() {
                let (_, ticks) = *key;
                let is_wanted = self.music.as_ref().is_some_and(|music| music.sound == *name);
                unbaked.push(((ticks.min(LONGEST_EFFECT_TICKS), !is_wanted), baker));
            }
        }
        match unbaked.into_iter().min_by_key(|(rank, _)| *rank) {
            Some((_, next)) => next.queue_strip(run.commands()),
            None => Ok(()),
        }
    }

    fn change_game(&mut self, run: &Run) -> Result<()> {
        let mut sounds = Vec::new();
        for (name, sound) in &run.game().sounds {
            let (key, baker) = match sound {
                Sound::Baked { fragment, ticks } => {
                    let baker = SoundBaker::new(run.gpu(), run.game(), fragment, *ticks)?;
                    (baker.key(), Some(baker))
                }
                Sound::Recorded(recording) => {
                    let (key, samples) = ((recording.key, recording.ticks()), recording.samples()?);
                    self.baked.entry(key).or_insert_with(|| sound_of(samples, recording.sample_rate));
                    (key, None)
                }
                Sound::Streamed(_) => continue,
            };
            sounds.push(GameSound { name: name.clone(), key, baker });
        }
        self.baked.retain(|key, _| sounds.iter().chain(&self.sounds).any(|sound| sound.key == *key));
        self.sounds = sounds;
        self.streamer = Streamer::new(run.gpu(), run.game())?;
        self.game = Some(run.game().clone());
        Ok(())
    }

    /// Once a frame, with the events of its ticks. `pace` is 1 when they come in real time, and 0 stops the music.
    pub fn play(&mut self, events: &[OutboxEvents], pace: f64, platform: &mut impl Platform) {
        let Some(mixer) = platform.mixer() else { return };
        // The device may be a new one.
        for GameSound { name, key, .. } in &self.sounds {
            mixer.set_sound(name, self.baked.get(key));
        }
        for tick in events {
            mixer.play_effects(tick);
        }
        if let Some(latest) = events.last() {
            self.music = latest.music.clone();
            mixer.follow_music(latest, pace, &mut self.streamer);
        }
        if pace == 0.0 {
            mixer.stop_music();
        }
    }
}
