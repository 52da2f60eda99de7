//! Work that is done in the background, and whose result is picked up on a later frame.

use super::Platform;
use anyhow::{Result, anyhow};
use std::sync::mpsc::{self, Receiver, TryRecvError};

pub struct Task<T>(Receiver<Result<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(platform: &impl Platform, work: impl FnOnce() -> Result<T> + Send + 'static) -> Task<T> {
        let (task, finish) = Task::pending();
        platform.spawn(Box::new(move || finish(work())));
        task
    }

    /// With the function that hands over its result.
    pub fn pending() -> (Task<T>, impl FnOnce(Result<T>) + Send) {
        let (sender, result) = mpsc::channel();
        (Task(result), move |outcome| _ = sender.send(outcome))
    }

    /// `None` until it is done. The result can be taken once.
    pub fn take(&self) -> Option<Result<T>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!("some work in the background failed"))),
        }
    }
}
