//! Copies of the whole state, taken every second: hashed for the log, and kept to seek from.

use super::{
    Run,
    keyframes::{Keyframe, Keyframes},
};
use crate::{
    formats::{Event, Hash, Log},
    game::Game,
    machine::{Machine, Reading},
};
use anyhow::{Result, bail};
use std::{collections::VecDeque, sync::Arc};

/// Steps between two copies of the state.
pub const KEYFRAME_INTERVAL: u32 = 60;

pub(super) struct Archive {
    pub keyframes: Keyframes,
    /// A small state is always kept, since it costs next to nothing.
    pub keeps_large_states: bool,
    hashes: bool,
    arriving: VecDeque<ArrivingCopy>,
    divergence: Option<Divergence>,
}

struct ArrivingCopy {
    step: u32,
    game: Arc<Game>,
    seed: u32,
    reading: Reading,
}

/// Where the state first differed from the log's hash, in the game's ticks.
struct Divergence {
    last_good: Option<u32>,
    first_bad: u32,
}

impl Archive {
    pub fn new(budget_mb: u32, hashes: bool) -> Archive {
        let keyframes = Keyframes::new((budget_mb as usize).saturating_mul(1_000_000));
        Archive { keyframes, keeps_large_states: false, hashes, arriving: VecDeque::new(), divergence: None }
    }

    pub fn copy_if_due(&mut self, step: u32, log: &Log, machine: &mut Machine) {
        // With a keyframe just after a load or a reload, a seek need not do that again.
        let is_costly = |event: &Event| !matches!(event, Event::Set { .. });
        let is_due = step.is_multiple_of(KEYFRAME_INTERVAL)
            || log.hashes.contains_key(&step)
            || log.events.get(&step).is_some_and(|events| events.iter().any(is_costly));
        if is_due && (self.hashes || (self.keeps(machine.game()) && !self.keyframes.has(step))) {
            self.copy(step, machine);
        }
    }

    fn copy(&mut self, step: u32, machine: &mut Machine) {
        let (game, seed) = (machine.game().clone(), machine.seed());
        self.arriving.push_back(ArrivingCopy { step, game, seed, reading: machine.read_state() });
    }

    fn keeps(&self, game: &Game) -> bool {
        self.keyframes.budget() > 0 && (self.keeps_large_states || game.layout.has_small_state())
    }

    pub fn collect(&mut self, log: &mut Log) -> Result<()> {
        while let Some(copy) = self.arriving.pop_front_if(|copy| copy.reading.has_arrived()) {
            let ArrivingCopy { step, game, seed, reading } = copy;
            let state = reading.state()?;
            let hash = Hash { tick: state.tick, value: state.hash() };
            let logged = *log.hashes.entry(step).or_insert(hash);
            if logged != hash && self.divergence.is_none() {
                let last_good = log.hashes.range(..step).next_back().map(|(_, good)| good.tick);
                self.divergence = Some(Divergence { last_good, first_bad: hash.tick });
            }
            if self.keeps(&game) {
                self.keyframes.insert(step, Keyframe { game, seed, state });
            }
        }
        Ok(())
    }

    pub fn forget_arriving(&mut self) {
        self.arriving.clear();
    }

    /// For when the run will go otherwise from this step on.
    pub fn forget_from(&mut self, step: u32) {
        self.arriving.retain(|copy| copy.step < step);
        self.keyframes.forget_from(step);
    }
}

impl Run {
    /// As if [`RunOptions::hashes`](super::RunOptions::hashes) had been set.
    pub fn start_hashing(&mut self) {
        self.archive.hashes = true;
    }

    /// Asks for a hash of the present state, as the end of a replay should have.
    pub fn request_hash(&mut self) {
        if self.is_ready() {
            self.archive.copy(self.step, &mut self.machine);
        }
    }

    /// Whether any hash has yet to reach the log.
    pub fn awaits_hashes(&self) -> bool {
        !self.archive.arriving.is_empty()
    }

    /// Fails if the state has ever differed from a hash in the log, and says where.
    pub fn check_hashes(&self) -> Result<()> {
        let mut message = match self.archive.divergence {
            Some(Divergence { last_good: Some(good), first_bad }) => {
                format!("the replay diverged between tick {good} and tick {first_bad}")
            }
            Some(Divergence { last_good: None, first_bad }) => {
                format!("the replay diverged at its start, by tick {first_bad}")
            }
            None => return Ok(()),
        };
        for note in self.game().float_arithmetic() {
            message += &format!("\nnote: {note}");
        }
        bail!(message)
    }

    #[doc(hidden)]
    pub fn has_diverged(&self) -> bool {
        self.archive.divergence.is_some()
    }

    #[doc(hidden)]
    pub fn keyframes(&self) -> &Keyframes {
        &self.archive.keyframes
    }
}
