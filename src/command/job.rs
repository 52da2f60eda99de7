//! A run with no one at the controls, as fast as it goes.

use super::Report;
use crate::{
    formats::{Log, Script},
    machine::Gpu,
    run::{Observer, Run, RunOptions, Verdict},
    waiting,
};
use anyhow::Result;

/// A run, and what has been asked of it: a [`Report`], or something that has one and does more besides.
pub struct Job<O> {
    pub run: Run,
    pub outputs: O,
}

impl<O: Observer + AsMut<Report>> Job<O> {
    pub async fn start(gpu: &Gpu, log: Log, script: Option<Script>, mut outputs: O) -> Result<Job<O>> {
        let options = RunOptions { script, hashes: outputs.as_mut().is_replay(), history_mb: 0 };
        let mut run = Run::start(gpu, log, options)?;
        waiting::settle(&mut run).await?;
        Ok(Job { run, outputs })
    }

    /// Ticks with nothing held until the run is over, or reaches `last_step`. Returns whether it is over.
    pub async fn play_to(&mut self, last_step: u32, mut show_step: impl FnMut(u32)) -> Result<bool> {
        loop {
            let is_over = self.is_over().await?;
            if is_over || self.run.step() >= last_step {
                return Ok(is_over);
            }
            self.outputs.as_mut().play_on(&mut self.run, last_step).await?;
            show_step(self.run.step());
        }
    }

    /// Shows the outputs the latest tick.
    pub async fn is_over(&mut self) -> Result<bool> {
        let verdict = waiting::observe(&mut self.run, &mut self.outputs).await?;
        Ok(verdict == Verdict::Stop || self.run.has_diverged())
    }
}
