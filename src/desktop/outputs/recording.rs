//! `--record`: the run's log as a replay. It is also saved as the run goes on, so that a crash loses only the last seconds.

use crate::{
    app::BACKUP_INTERVAL,
    desktop::{atomic::write_replay, writer::Writer},
    run::{Observer, Run, Verdict},
};
use anyhow::Result;
use std::{
    path::{Path, PathBuf},
    time::Instant,
};

pub struct Recording {
    path: PathBuf,
    /// `None` for a pipe or a device, which can be written only once.
    writer: Option<Writer>,
    backed_up_at: Instant,
    backed_up_step: u32,
}

impl Recording {
    pub fn start(path: &Path) -> Recording {
        let is_a_file = path.is_file() || !path.exists();
        Recording {
            path: path.to_owned(),
            writer: is_a_file.then(Writer::start),
            backed_up_at: Instant::now(),
            backed_up_step: 0,
        }
    }

    pub fn back_up(&mut self, run: &Run) {
        self.backed_up_at = Instant::now();
        self.backed_up_step = run.step();
        if let Some(writer) = &self.writer {
            let (log, end) = (run.log().clone(), run.step());
            writer.write(self.path.clone(), move |path| write_replay(path, &log, end));
        }
    }

    pub fn finish(self, run: &Run) -> Result<()> {
        if let Some(writer) = self.writer {
            writer.finish();
        }
        write_replay(&self.path, run.log(), run.step())
    }
}

impl Observer for Recording {
    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        if self.backed_up_at.elapsed() >= BACKUP_INTERVAL && run.step() != self.backed_up_step {
            self.back_up(run);
        }
        Ok(Verdict::Go)
    }
}
