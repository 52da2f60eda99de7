//! Copies of the state to seek from, within a budget of memory.

use crate::{game::Game, state::State};
use std::{collections::BTreeMap, sync::Arc};

#[derive(Clone)]
pub struct Keyframe {
    pub game: Arc<Game>,
    pub seed: u32,
    /// Without the empty slots at the end of each pool.
    pub state: State,
}

pub struct Keyframes {
    frames: BTreeMap<u32, Keyframe>,
    budget: usize,
    bytes: usize,
}

impl Keyframes {
    pub fn new(budget: usize) -> Keyframes {
        Keyframes { frames: BTreeMap::new(), budget, bytes: 0 }
    }

    pub fn budget(&self) -> usize {
        self.budget
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn steps(&self) -> impl Iterator<Item = u32> {
        self.frames.keys().copied()
    }

    pub fn has(&self, step: u32) -> bool {
        self.frames.contains_key(&step)
    }

    pub fn last_before(&self, step: u32) -> Option<(u32, &Keyframe)> {
        self.frames.range(..step).next_back().map(|(step, frame)| (*step, frame))
    }

    /// All that another run needs to seek that step. It takes no more.
    pub fn only_last_before(&self, step: u32) -> Keyframes {
        let frames: BTreeMap<_, _> =
            self.last_before(step).map(|(step, frame)| (step, frame.clone())).into_iter().collect();
        Keyframes { bytes: frames.values().map(|frame| frame.state.bytes()).sum(), frames, budget: 0 }
    }

    pub fn insert(&mut self, step: u32, mut frame: Keyframe) {
        frame.state.trim();
        self.remove(step);
        self.bytes += frame.state.bytes();
        self.frames.insert(step, frame);
        while self.bytes > self.budget {
            self.remove(self.least_missed().unwrap_or(step));
        }
    }

    pub fn forget_from(&mut self, step: u32) {
        self.bytes -= self.frames.split_off(&step).values().map(|frame| frame.state.bytes()).sum::<usize>();
    }

    fn remove(&mut self, step: u32) {
        self.bytes -= self.frames.remove(&step).map_or(0, |frame| frame.state.bytes());
    }

    /// The one whose loss leaves the smallest gap for its age, so that the far past thins first.
    fn least_missed(&self) -> Option<u32> {
        // Set-up can always be run again, so step 0 counts as one.
        let steps: Vec<u32> = std::iter::once(0).chain(self.steps()).collect();
        let newest = *steps.last()?;
        let mut least: Option<(f64, u32)> = None;
        for &[before, step, after] in steps.array_windows() {
            let loss = f64::from(after - before) / f64::from(newest - step);
            if least.is_none_or(|(smallest, _)| loss < smallest) {
                least = Some((loss, step));
            }
        }
        match least {
            Some((_, step)) => Some(step),
            None => self.steps().next(),
        }
    }
}
