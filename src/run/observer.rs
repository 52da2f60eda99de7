//! Whatever wants something from each tick of a run.

use super::Run;
use anyhow::Result;

/// What an observer says about the next tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// It may run.
    Go,
    /// It must wait for something that is on its way back from the GPU.
    Hold,
    /// The run is over.
    Stop,
}

/// An observer asks for readings as the ticks are queued, and takes them in when it is polled.
pub trait Observer {
    /// Called by [`Run::advance`] just before a tick is played.
    fn before_tick(&mut self, _run: &mut Run) {}

    /// Called once for each tick that is played, and once for the start.
    fn after_tick(&mut self, _run: &mut Run) -> Result<()> {
        Ok(())
    }

    /// Called in place of those for each tick that a seek passes through.
    fn while_seeking(&mut self, _run: &mut Run) {}

    /// Takes in what has arrived.
    fn poll(&mut self, _run: &mut Run) -> Result<Verdict> {
        Ok(Verdict::Go)
    }
}

/// No one.
impl Observer for () {}

/// Several, whose strictest verdict counts.
impl Observer for Vec<&mut dyn Observer> {
    fn before_tick(&mut self, run: &mut Run) {
        for observer in self {
            observer.before_tick(run);
        }
    }

    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        for observer in self {
            observer.after_tick(run)?;
        }
        Ok(())
    }

    fn while_seeking(&mut self, run: &mut Run) {
        for observer in self {
            observer.while_seeking(run);
        }
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        let mut strictest = Verdict::Go;
        for observer in self {
            strictest = strictest.max(observer.poll(run)?);
        }
        Ok(strictest)
    }
}
