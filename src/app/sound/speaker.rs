//! Sound during play. It is baked on the game's own device, a strip to a frame, so that no frame waits for it.

use super::mixer::sound_of;
use crate::{
    app::Platform,
    game::Game,
    machine::SoundBaker,
    run::{OutboxEvents, Run},
};
use anyhow::Result;
use kira::sound::static_sound::StaticSoundData;
use std::{collections::HashMap, sync::Arc};

/// Anything longer is taken for a song.
const LONGEST_EFFECT_TICKS: u32 = 300;

#[derive(Default)]
pub struct Speaker {
    game: Option<Arc<Game>>,
    sounds: Vec<GameSound>,
    /// Those of this game and of the one before, by their bakers' keys. So going back bakes nothing.
    baked: HashMap<(u128, u32), StaticSoundData>,
    wanted_song: Option<String>,
}

struct GameSound {
    name: String,
    ticks: u32,
    baker: SoundBaker,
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
        for sound in &mut self.sounds {
            if !self.baked.contains_key(&sound.baker.key())
                && let Some(samples) = sound.baker.collect()?
            {
                self.baked.insert(sound.baker.key(), sound_of(&samples));
            }
        }
        let is_left = |sound: &&mut GameSound| {
            sound.baker.has_strips_left() && !self.baked.contains_key(&sound.baker.key())
        };
        let rank = |sound: &&mut GameSound| {
            (sound.ticks.min(LONGEST_EFFECT_TICKS), self.wanted_song.as_ref() != Some(&sound.name))
        };
        match self.sounds.iter_mut().filter(is_left).min_by_key(rank) {
            Some(next) => next.baker.queue_strip(run.commands()),
            None => Ok(()),
        }
    }

    fn change_game(&mut self, run: &Run) -> Result<()> {
        let mut sounds = Vec::new();
        for (name, sound) in &run.game().sounds {
            sounds.push(GameSound {
                name: name.clone(),
                ticks: sound.ticks,
                baker: SoundBaker::new(run.gpu(), run.game(), sound)?,
            });
        }
        self.baked.retain(|key, _| sounds.iter().chain(&self.sounds).any(|sound| sound.baker.key() == *key));
        self.sounds = sounds;
        self.game = Some(run.game().clone());
        Ok(())
    }

    /// Once a frame, with the events of its ticks. `pace` is 1 when they come in real time, and 0 stops the music.
    pub fn play(&mut self, events: &[OutboxEvents], pace: f64, platform: &mut impl Platform) {
        let Some(mixer) = platform.mixer() else { return };
        // The device may be a new one.
        for GameSound { name, baker, .. } in &self.sounds {
            mixer.set_sound(name, self.baked.get(&baker.key()));
        }
        for tick in events {
            mixer.play_effects(tick);
        }
        if let Some(latest) = events.last() {
            self.wanted_song = latest.music.as_ref().map(|music| music.sound.clone());
            mixer.follow_music(latest, pace);
        }
        if pace == 0.0 {
            mixer.stop_music();
        }
    }
}
