//! The sound device, which may be missing at first, and may come and go.

use super::Mixer;
use anyhow::{Result, anyhow};
use kira::DefaultBackend;
use std::{
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// A device that has asked for no samples for this long has gone. kira reports only some of the ways in which that happens.
const GONE_AFTER: Duration = Duration::from_millis(1500);

pub struct Device {
    connection: Connection,
    /// Whether the player has been told that there is no sound.
    is_missed: bool,
}

enum Connection {
    Closed {
        retry_at: Instant,
    },
    /// On another thread, because a sound server can take seconds to refuse.
    Opening(JoinHandle<Result<Box<Mixer<DefaultBackend>>>>),
    Open {
        mixer: Box<Mixer<DefaultBackend>>,
        heard_from_at: Instant,
    },
}

impl Device {
    pub fn new() -> Device {
        Device { connection: Connection::Closed { retry_at: Instant::now() }, is_missed: false }
    }

    pub fn mixer(&mut self) -> Option<&mut Mixer<DefaultBackend>> {
        match &mut self.connection {
            Connection::Open { mixer, .. } => Some(mixer),
            _ => None,
        }
    }

    /// Once a frame: opens the device, or finds that it has gone. Returns what the player should be told.
    pub fn keep_open(&mut self) -> Option<String> {
        let now = Instant::now();
        let closed = Connection::Closed { retry_at: now + RETRY_AFTER };
        let was_missed = self.is_missed;
        let mut cause = String::new();
        self.connection = match std::mem::replace(&mut self.connection, Connection::Closed { retry_at: now })
        {
            Connection::Closed { retry_at } if now >= retry_at => Connection::Opening(thread::spawn(open)),
            Connection::Opening(thread) if thread.is_finished() => {
                match thread.join().unwrap_or_else(|_| Err(anyhow!("Its driver failed."))) {
                    Ok(mixer) => {
                        self.is_missed = false;
                        Connection::Open { mixer, heard_from_at: now }
                    }
                    Err(error) => {
                        self.is_missed = true;
                        cause = error.to_string();
                        closed
                    }
                }
            }
            Connection::Open { mut mixer, heard_from_at } => {
                if mixer.has_been_asked_for_samples() {
                    Connection::Open { mixer, heard_from_at: now }
                } else if now - heard_from_at < GONE_AFTER {
                    Connection::Open { mixer, heard_from_at }
                } else {
                    Connection::Opening(thread::spawn(open))
                }
            }
            waiting => waiting,
        };
        match (was_missed, self.is_missed) {
            (false, true) => {
                Some(format!("There is no sound device, so the game is silent for now. {cause}"))
            }
            (true, false) => Some("A sound device is here".to_owned()),
            _ => None,
        }
    }
}

fn open() -> Result<Box<Mixer<DefaultBackend>>> {
    // Without a device, ALSA would print a page of its own.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    Ok(Box::new(Mixer::new()?))
}
