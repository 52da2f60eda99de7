//! Saving a run while it goes on, so that a crash or a power cut loses only its last seconds.

use super::Writer;
use crate::history::Log;
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

const INTERVAL: Duration = Duration::from_secs(2);

/// Knows when the next copy of one replay is due.
pub struct Backups {
    saved_at: Instant,
    saved_step: u32,
}

impl Backups {
    pub fn start() -> Backups {
        Backups { saved_at: Instant::now(), saved_step: 0 }
    }

    pub fn save_if_due(&mut self, writer: &Writer, path: impl FnOnce() -> PathBuf, log: &Log, step: u32) {
        if self.saved_at.elapsed() >= INTERVAL && step != self.saved_step {
            *self = Backups { saved_at: Instant::now(), saved_step: step };
            let log = log.clone();
            writer.write(path(), move |path| log.save(path, step));
        }
    }
}
