//! Sound during play. Another thread bakes it, on a device of its own, so that no frame waits for a compiler.

use super::{device::Device, mixer::sound_of};
use crate::{
    game::Game,
    machine::{Gpu, SoundBaker},
    outbox::News,
};
use anyhow::Result;
use kira::sound::static_sound::StaticSoundData;
use std::{
    sync::{Arc, OnceLock, mpsc},
    thread::JoinHandle,
};

/// Anything longer is taken for a song.
const LONGEST_EFFECT_TICKS: u32 = 300;

type Baked = Result<(String, StaticSoundData)>;

pub struct Speaker {
    device: Device,
    /// Kept here too, for a device that comes later.
    baked: Vec<(String, StaticSoundData)>,
    order: Option<Order>,
    bakers: Vec<JoinHandle<()>>,
}

/// One game's sounds, as they are baked. Dropping it calls the rest off.
struct Order {
    game: Arc<Game>,
    first_song: Arc<OnceLock<String>>,
    ready: mpsc::Receiver<Baked>,
}

impl Default for Speaker {
    fn default() -> Speaker {
        Speaker { device: Device::new(), baked: Vec::new(), order: None, bakers: Vec::new() }
    }
}

impl Speaker {
    /// Once a frame, with the news of its ticks. `pace` is 1 when they come in real time. Returns what the player should be told.
    pub fn play(&mut self, game: &Arc<Game>, news: &[News], pace: f64) -> Vec<String> {
        if game.sounds.is_empty() {
            return Vec::new();
        }
        let mut messages = Vec::from_iter(self.device.keep_open());
        let Some(mixer) = self.device.mixer() else { return messages };
        self.order.take_if(|order| !Arc::ptr_eq(&order.game, game));
        self.bakers.retain(|baker| !baker.is_finished());
        let order = self.order.get_or_insert_with(|| Order::place(game, &mut self.bakers));
        if let Some(music) = news.last().and_then(|latest| latest.music.as_ref()) {
            order.first_song.get_or_init(|| music.sound.clone());
        }
        for baked in order.ready.try_iter() {
            match baked {
                Ok((name, sound)) => {
                    self.baked.retain(|(old, _)| *old != name);
                    self.baked.push((name, sound));
                }
                Err(error) => messages.push(format!("The game's sounds cannot be made: {error:#}")),
            }
        }
        for (name, sound) in &self.baked {
            if !mixer.knows(name, sound) {
                mixer.learn(name.clone(), sound.clone());
            }
        }
        news.iter().for_each(|news| mixer.play_effects(news));
        news.last().inspect(|latest| mixer.follow_music(latest, pace));
        mixer.stop_music_if(|_| pace == 0.0);
        messages
    }

    /// For when the game is left.
    pub fn hush(&mut self) {
        if let Some(mixer) = self.device.mixer() {
            mixer.stop_music_if(|_| true);
        }
        self.order = None;
    }
}

impl Order {
    fn place(game: &Arc<Game>, bakers: &mut Vec<JoinHandle<()>>) -> Order {
        let ((sender, ready), game, first_song) = (mpsc::channel(), game.clone(), Arc::new(OnceLock::new()));
        let order = Order { game: game.clone(), first_song: first_song.clone(), ready };
        bakers.push(std::thread::spawn(move || {
            if let Err(error) = bake_all(&game, &first_song, &sender) {
                _ = sender.send(Err(error));
            }
        }));
        order
    }
}

/// The effects, then the song that is already wanted, and then the others.
fn bake_all(game: &Arc<Game>, first_song: &OnceLock<String>, sender: &mpsc::Sender<Baked>) -> Result<()> {
    if game.sounds.is_empty() {
        return Ok(());
    }
    let (mut baker, mut left) = (SoundBaker::new(&Gpu::headless()?, game), Vec::from_iter(&game.sounds));
    while !left.is_empty() {
        left.sort_by_key(|(name, sound)| {
            (sound.ticks.min(LONGEST_EFFECT_TICKS), first_song.get() != Some(name))
        });
        let (name, sound) = left.remove(0);
        if sender.send(Ok((name.clone(), sound_of(&baker.bake(sound)?)))).is_err() {
            break;
        }
    }
    Ok(())
}

impl Drop for Speaker {
    /// A driver can crash if the program ends in the middle of a call to it.
    fn drop(&mut self) {
        self.hush();
        self.bakers.drain(..).for_each(|baker| _ = baker.join());
    }
}
