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
    sync::{Arc, OnceLock, mpsc},
    thread::JoinHandle,
};

/// Anything longer is taken for a song.
const LONGEST_EFFECT_TICKS: u32 = 300;

type Baked = Result<(String, StaticSoundData)>;

pub struct Speaker {
    mixer: Option<Mixer<DefaultBackend>>,
    order: Option<Order>,
    bakers: Vec<JoinHandle<()>>,
}

/// One game's sounds, as they are baked. Dropping it calls the rest off.
struct Order {
    game: Arc<Game>,
    first_song: Arc<OnceLock<String>>,
    ready: mpsc::Receiver<Baked>,
}

impl Speaker {
    pub fn open() -> Result<Speaker> {
        // Without a device, ALSA would print a page of its own.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let mixer = Mixer::new()
            .map_err(|error| anyhow!("There is no sound device, so the game is silent. {error}"))?;
        Ok(Speaker { mixer: Some(mixer), order: None, bakers: Vec::new() })
    }

    pub fn silent() -> Speaker {
        Speaker { mixer: None, order: None, bakers: Vec::new() }
    }

    /// Once a frame, with the news of its ticks. `pace` is 1 when they come in real time.
    pub fn play(&mut self, game: &Arc<Game>, news: &[News], pace: f64) -> Result<()> {
        let Some(mixer) = &mut self.mixer else { return Ok(()) };
        self.order.take_if(|order| !Arc::ptr_eq(&order.game, game));
        self.bakers.retain(|baker| !baker.is_finished());
        let order = self.order.get_or_insert_with(|| Order::place(game, &mut self.bakers));
        if let Some(music) = news.last().and_then(|latest| latest.music.as_ref()) {
            order.first_song.get_or_init(|| music.sound.clone());
        }
        for baked in order.ready.try_iter() {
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
fn bake_all(game: &Game, first_song: &OnceLock<String>, sender: &mpsc::Sender<Baked>) -> Result<()> {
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
