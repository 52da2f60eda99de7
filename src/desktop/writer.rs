//! Writing files in the background, and again until it works.

use anyhow::{Error, Result};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

const RETRY_AFTER: Duration = Duration::from_secs(2);

/// Writes the file at the path that it is given.
type Job = Box<dyn Fn(&Path) -> Result<()> + Send>;

/// One thread takes the jobs in turn, so an older version of a file never lands on a newer.
pub struct Writer {
    jobs: Sender<(PathBuf, Job)>,
    failures: Receiver<Error>,
    thread: JoinHandle<Vec<Error>>,
}

impl Writer {
    pub fn start() -> Writer {
        let (jobs, arriving) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        Writer { jobs, failures, thread: thread::spawn(move || work(&arriving, &report)) }
    }

    /// Takes the place of any job for the same file that is still waiting.
    pub fn write(&self, path: PathBuf, job: impl Fn(&Path) -> Result<()> + Send + 'static) {
        _ = self.jobs.send((path, Box::new(job)));
    }

    /// The files that have begun to fail since the last call.
    pub fn new_failures(&self) -> Vec<Error> {
        self.failures.try_iter().collect()
    }

    /// Gives each waiting job a last try. Returns the errors of those that still fail.
    pub fn finish(self) -> Vec<Error> {
        drop(self.jobs);
        self.thread.join().unwrap_or_else(|_| vec![Error::msg("the thread that writes files failed")])
    }
}

fn work(arriving: &Receiver<(PathBuf, Job)>, report: &Sender<Error>) -> Vec<Error> {
    let mut waiting = BTreeMap::new();
    let mut failing = Vec::new();
    loop {
        match arriving.recv_timeout(RETRY_AFTER) {
            Ok(first) => waiting.extend([first].into_iter().chain(arriving.try_iter())),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return waiting.iter().filter_map(|(path, job)| job(path).err()).collect();
            }
        }
        waiting.retain(|path, job| {
            let Err(error) = job(path) else { return false };
            if !failing.contains(path) {
                _ = report.send(error);
            }
            true
        });
        failing = waiting.keys().cloned().collect();
    }
}
