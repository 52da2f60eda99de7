//! Sound during play. Another thread bakes it, on a device of its own, so that no frame waits for a compiler.

use super::{Mixer, mixer::sound_of};
use crate::{
    game::Game,
    machine::{Gpu, SoundBaker},
    outbox::News,
};
use anyhow::{Context, Result, anyhow};
use kira::{DefaultBackend, sound::static_sound::StaticSoundData};
use std::{
    sync::{Arc, mpsc},
    thread::JoinHandle,
};

type Baked = Result<(String, StaticSoundData)>;

pub struct Speaker {
    mixer: Option<Mixer<DefaultBackend>>,
    /// The game whose sounds are wanted, and those that are ready.
    baking: Option<(Arc<Game>, mpsc::Receiver<Baked>)>,
    bakers: Vec<JoinHandle<()>>,
}

impl Speaker {
    pub fn open() -> Result<Speaker> {
        // Without a device, ALSA would print a page of its own.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let mixer = Mixer::new()
            .map_err(|error| anyhow!("There is no sound device, so the game is silent. {error}"))?;
        Ok(Speaker { mixer: Some(mixer), baking: None, bakers: Vec::new() })
    }

    pub fn silent() -> Speaker {
        Speaker { mixer: None, baking: None, bakers: Vec::new() }
    }

    /// Once a frame, with the news of its ticks. `pace` is 1 when they come in real time.
    pub fn play(&mut self, game: &Arc<Game>, news: &[News], pace: f64) -> Result<()> {
        let Some(mixer) = &mut self.mixer else { return Ok(()) };
        self.baking.take_if(|(baked, _)| !Arc::ptr_eq(baked, game));
        let (_, ready) = self.baking.get_or_insert_with(|| {
            let ((sender, ready), wanted) = (mpsc::channel(), game.clone());
            self.bakers.retain(|baker| !baker.is_finished());
            self.bakers.push(std::thread::spawn(move || {
                if let Err(error) = bake_all(&wanted, &sender) {
                    _ = sender.send(Err(error));
                }
            }));
            (game.clone(), ready)
        });
        for baked in ready.try_iter() {
            let (name, sound) = baked.context("cannot make the game's sounds")?;
            mixer.learn(name, sound);
        }
        news.iter().for_each(|news| mixer.play_effects(news));
        news.last().inspect(|latest| mixer.follow_music(latest, pace));
        mixer.stop_music_if(|_| pace == 0.0);
        Ok(())
    }

    /// For when the game is left.
    pub fn hush(&mut self) {
        self.mixer.iter_mut().for_each(|mixer| mixer.stop_music_if(|_| true));
        self.baking = None;
    }
}

/// The shortest first. It stops early once nobody is listening.
fn bake_all(game: &Game, sender: &mpsc::Sender<Baked>) -> Result<()> {
    if game.sounds.is_empty() {
        return Ok(());
    }
    let mut sounds: Vec<_> = game.sounds.iter().collect();
    sounds.sort_by_key(|(_, sound)| sound.ticks);
    let mut baker = SoundBaker::new(&Gpu::headless()?, game);
    for (name, sound) in sounds {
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
