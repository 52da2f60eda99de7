//! The part of a run since a restart, as a log of its own.

use super::Run;
use crate::{
    formats::{Event, Log},
    game::Game,
    machine::Reading,
    state::State,
};
use anyhow::Result;
use std::sync::Arc;

/// Where an attempt's replay begins. The outbox tells of a restart a frame or two late, so it is a few ticks in.
pub struct AttemptStart {
    step: u32,
    /// How many of that step's events the state has already had.
    events_had: usize,
    game: Arc<Game>,
    seed: u32,
    state: StartingState,
}

enum StartingState {
    Arriving(Reading),
    Arrived(Arc<State>),
}

impl Run {
    /// Asks for a copy of the state, for a replay to begin with.
    #[doc(hidden)]
    pub fn mark_attempt(&mut self) -> AttemptStart {
        AttemptStart {
            step: self.step,
            events_had: self.log.events.get(&self.step).map_or(0, Vec::len),
            game: self.game().clone(),
            seed: self.seed(),
            state: StartingState::Arriving(self.read_state()),
        }
    }
}

impl AttemptStart {
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The log from here on, with its steps counted from here. `None` until the state has come back from the GPU.
    pub fn log_from(&mut self, whole: &Log) -> Result<Option<Log>> {
        if let StartingState::Arriving(reading) = &self.state
            && reading.has_arrived()
        {
            self.state = StartingState::Arrived(Arc::new(reading.state()?.with_pools_cut_to_fit()));
        }
        let StartingState::Arrived(state) = &self.state else { return Ok(None) };

        let mut log = Log::new(self.game.clone(), self.seed);
        log.end = whole.end - self.step;
        log.inputs.push((0, whole.input_after(self.step)));
        let later_inputs = whole.inputs.iter().filter(|(step, _)| *step > self.step);
        log.inputs.extend(later_inputs.map(|(step, input)| (step - self.step, *input)));
        log.hashes = whole.hashes.range(self.step..).map(|(step, hash)| (step - self.step, *hash)).collect();
        log.events.insert(0, vec![Event::Load { state: state.clone(), seed: self.seed }]);
        for (step, events) in whole.events.range(self.step..) {
            let had = if *step == self.step { self.events_had } else { 0 };
            log.events.entry(step - self.step).or_default().extend(events.iter().skip(had).cloned());
        }
        Ok(Some(log))
    }
}
