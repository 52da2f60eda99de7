//! The sound device, which may be missing at first, and may come and go.

use crate::app::sound::Mixer;
use anyhow::{Result, anyhow};
use kira::DefaultBackend;
use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// A device that has asked for no samples for this long has gone. kira reports only some of the ways in which that happens.
const GONE_AFTER: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct SoundDevice {
    mixer: Option<Mixer<DefaultBackend>>,
    /// On another thread, because a sound server can take seconds to refuse.
    opening: Option<JoinHandle<Result<Mixer<DefaultBackend>>>>,
    /// When it last asked for samples, or was last tried.
    last_sign: Option<Instant>,
    /// Whether the player has been told that there is no sound.
    is_missed: bool,
    message: Option<String>,
}

impl SoundDevice {
    pub fn mixer(&mut self) -> Option<&mut Mixer<DefaultBackend>> {
        if let Some(thread) = self.opening.take_if(|thread| thread.is_finished()) {
            self.finish_opening(thread.join().unwrap_or_else(|_| Err(anyhow!("Its driver failed."))));
        }
        if self.mixer.as_mut().is_some_and(Mixer::has_been_asked_for_samples) {
            self.last_sign = Some(Instant::now());
        }
        let patience = if self.mixer.is_some() { GONE_AFTER } else { RETRY_AFTER };
        if self.opening.is_none() && self.last_sign.is_none_or(|sign| sign.elapsed() >= patience) {
            self.mixer = None;
            self.opening = Some(thread::spawn(open));
        }
        self.mixer.as_mut()
    }

    fn finish_opening(&mut self, opened: Result<Mixer<DefaultBackend>>) {
        match &opened {
            Ok(_) if self.is_missed => self.message = Some("A sound device is here".to_owned()),
            Err(error) if !self.is_missed => {
                self.message =
                    Some(format!("There is no sound device, so the game is silent for now. {error}"));
            }
            _ => {}
        }
        self.is_missed = opened.is_err();
        self.mixer = opened.ok();
        self.last_sign = Some(Instant::now());
    }

    pub fn take_message(&mut self) -> Option<String> {
        self.message.take()
    }
}

fn open() -> Result<Mixer<DefaultBackend>> {
    #[cfg(target_os = "linux")]
    let _silence = super::linux::silence_alsa();
    Ok(Mixer::new()?)
}
