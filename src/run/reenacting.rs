//! Looking at a run's past without moving it: another run plays the same log, on a machine of its own.

use super::{Run, RunOptions};
use crate::{
    formats::Event,
    game::Input,
    machine::{FrozenTick, Machine},
};
use anyhow::Result;

/// How many calls' worth of ticks are queued at a time.
const CALLS_AT_A_TIME: usize = 8;

/// A tick that is being frozen.
pub struct Reenactment {
    frozen: Option<FrozenTick>,
    /// On its way to the step before, with the input that follows.
    understudy: Option<(Run, Input)>,
}

#[doc(hidden)]
impl Run {
    /// Sets about freezing the tick that led to this step.
    pub fn reenact(&mut self) -> Result<Reenactment> {
        let events = self.log.events.get(&self.step).map_or(&[][..], Vec::as_slice);
        let is_set_up_again = events.iter().any(|event| matches!(event, Event::SetUp));
        let frozen = if self.step == 0 || is_set_up_again {
            let game = if is_set_up_again { self.game() } else { &self.log.game };
            Machine::new(self.gpu(), game.clone(), self.seed())?.freeze_next_tick(None)?
        } else if events.is_empty() {
            self.machine.freeze_latest_tick()?
        } else {
            // An edit has written over both halves of the state.
            let before = self.step - 1;
            return Ok(Reenactment {
                frozen: None,
                understudy: Some((self.understudy(before)?, self.log.input_after(before))),
            });
        };
        Ok(Reenactment { frozen: Some(frozen), understudy: None })
    }

    /// What the user has done since the latest tick.
    pub fn events_since_tick(&self) -> &[Event] {
        let events = self.log.events.get(&self.step).map_or(&[][..], Vec::as_slice);
        events.rsplit(|event| matches!(event, Event::SetUp)).next().unwrap_or_default()
    }

    /// The same run, seeking a step of its past.
    pub fn understudy(&self, step: u32) -> Result<Run> {
        let mut understudy = Run::start(self.gpu(), self.log.clone(), RunOptions::default())?;
        understudy.archive.keyframes = self.archive.keyframes.only_last_before(step);
        understudy.seek(step);
        Ok(understudy)
    }

    /// The step that a seek to this one would first come to by a tick. Starting to look there costs nothing more.
    pub fn start_of_stretch(&self, step: u32) -> u32 {
        self.archive.keyframes.last_before(step).map_or(0, |(keyframe, _)| keyframe + 1)
    }
}

impl Reenactment {
    /// Gives the tick, once.
    pub fn go_on(&mut self) -> Result<Option<FrozenTick>> {
        if let Some((mut understudy, input)) = self.understudy.take() {
            for _ in 0..CALLS_AT_A_TIME {
                understudy.catch_up(&mut ())?;
            }
            if !understudy.is_seeking() {
                return understudy.machine.freeze_next_tick(Some(input)).map(Some);
            }
            understudy.submit()?;
            self.understudy = Some((understudy, input));
        }
        Ok(self.frozen.take())
    }
}
