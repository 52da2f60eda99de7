//! Lending the GPU to a loader, one pipeline at a time.
//!
//! A driver that compiles on the first draw holds up every later submit until it has finished. So no frame is drawn
//! during a warm-up, and the window's thread, with nothing to submit, stays free to answer events.

use super::{Platform, task::Task};
use crate::machine::{Gpu, Loader};
use anyhow::Result;
use std::sync::Arc;

pub enum Warming {
    Idle,
    Submitting(Task<()>),
    /// Until the GPU has run all that was submitted.
    Running,
}

impl Warming {
    pub fn start(loader: Arc<Loader>, platform: &impl Platform) -> Warming {
        Warming::Submitting(Task::spawn(platform, move || {
            loader.warm_up_next();
            Ok(())
        }))
    }

    pub fn is_busy(&mut self, gpu: &Gpu) -> Result<bool> {
        if let Warming::Submitting(task) = self
            && let Some(outcome) = task.take()
        {
            *self = Warming::Running;
            outcome?;
        }
        // Not sooner, since on GL even a poll waits for whoever is compiling.
        if let Warming::Running = self {
            gpu.poll()?;
            if gpu.unfinished_batches() == 0 {
                *self = Warming::Idle;
            }
        }
        Ok(!matches!(self, Warming::Idle))
    }
}
