//! A machine with a past: every input and edit is logged, so that any earlier tick can be reached again.
//!
//! To seek is to restore the last keyframe before the goal, and run the logged inputs from there.

mod keyframes;
mod log;

pub use keyframes::Keyframes;
pub use log::{Event, Hash, Log};

use crate::{
    game::{BYTES_PER_TEXEL, Game, Input},
    machine::{Gpu, Machine, Reading},
    state::{Assignment, Slots, State},
};
use anyhow::{Result, ensure};
use keyframes::Keyframe;
use std::{collections::VecDeque, sync::Arc};

/// Steps between two copies of the state.
pub const KEYFRAME_INTERVAL: u32 = 60;
pub const DEFAULT_BUDGET_MB: u32 = 256;
/// A state up to this size costs next to nothing to copy.
const SMALL_STATE_BYTES: u64 = 64 << 10;

/// Which states are copied for keyframes.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Nothing,
    SmallStates,
    Everything,
}

pub struct Timeline {
    pub machine: Machine,
    pub log: Log,
    pub keyframes: Keyframes,
    pub keep: Keep,
    /// Whether to take regular hashes even of states that are not kept.
    pub hashing: bool,
    /// The last tick that matched the log's hash, and the first that did not.
    pub divergence: Option<(Option<u32>, u32)>,
    /// What did not carry over in a load or a reload, for the user to be told.
    pub notes: Vec<String>,
    /// Whether the user has edited, rewound, slowed or stepped the run.
    pub is_tampered: bool,
    /// How often the state has been replaced by another, rather than following from it.
    pub jumps: u32,
    step: u32,
    /// Copies on their way back, each with its step, game and seed.
    arriving: VecDeque<(u32, Arc<Game>, u32, Reading)>,
}

impl Timeline {
    /// Runs set-up, and the log's events at step 0.
    pub fn start(gpu: &Gpu, log: Log, budget_mb: u32) -> Result<Timeline> {
        let mut timeline = Timeline {
            machine: Machine::new(gpu, log.game.clone(), log.seed)?,
            log,
            keyframes: Keyframes::new((budget_mb as usize).saturating_mul(1_000_000)),
            keep: Keep::Nothing,
            hashing: false,
            divergence: None,
            notes: Vec::new(),
            is_tampered: false,
            jumps: 0,
            step: 0,
            arriving: VecDeque::new(),
        };
        timeline.notes = timeline.apply_logged_events()?;
        Ok(timeline)
    }

    pub fn step(&self) -> u32 {
        self.step
    }

    pub fn is_in_the_past(&self) -> bool {
        self.step < self.log.end
    }

    pub fn is_small(&self) -> bool {
        let layout = &self.machine.game.layout;
        let texels: u64 =
            layout.state_records().into_iter().map(|record| u64::from(layout.records[record].texels())).sum();
        texels * u64::from(BYTES_PER_TEXEL) <= SMALL_STATE_BYTES
    }

    /// Runs one tick: in the past with the logged input, and at the end with `live`.
    pub fn tick(&mut self, live: Input) -> Result<()> {
        if !self.is_in_the_past() {
            ensure!(self.step < u32::MAX - 1, "a run ends after {} ticks", self.step);
            self.log.push_input(live);
        }
        // Only on leaving a step is it certain that no more edits will be made there.
        let is_due = self.step.is_multiple_of(KEYFRAME_INTERVAL)
            || self.log.hashes.contains_key(&self.step)
            || self.has_costly_event();
        if is_due && (self.hashing || self.keeps_this_state() && !self.keyframes.has(self.step)) {
            self.capture();
        }
        self.machine.tick(self.log.input_after(self.step))?;
        self.step += 1;
        self.apply_logged_events()?;
        self.collect(2)
    }

    /// Forgets the future, so that live input counts from here.
    pub fn branch(&mut self) -> Result<()> {
        if !self.is_in_the_past() {
            return Ok(());
        }
        self.collect(0)?;
        self.is_tampered = true;
        self.log.truncate(self.step);
        self.keyframes.forget_from(self.step + 1);
        Ok(())
    }

    /// Goes to the best place from which ticking reaches `goal`. That is short of it, where it can
    /// be, so that both halves of the ping-pong end up as they really were.
    pub fn approach(&mut self, goal: u32) -> Result<()> {
        self.collect(0)?;
        let keyframe = self.keyframes.last_before(goal);
        if (keyframe.map_or(0, |(step, _)| step)..=goal).contains(&self.step) {
            return Ok(());
        }
        self.jumps += 1;
        if let Some((step, Keyframe { game, seed, state })) = keyframe {
            self.machine.switch_to(game)?;
            self.machine.load(state, *seed)?;
            self.step = step;
        } else {
            self.machine.switch_to(&self.log.game)?;
            self.machine.set_up(self.log.seed)?;
            self.step = 0;
            self.apply_logged_events()?;
        }
        Ok(())
    }

    /// Returns how many ticks it had to run.
    pub fn seek(&mut self, goal: u32) -> Result<u32> {
        let goal = goal.min(self.log.end);
        self.approach(goal)?;
        let ticks = goal - self.step;
        (0..ticks).try_for_each(|_| self.tick(Input::holding(0)))?;
        Ok(ticks)
    }

    /// Does these now, and logs them. The inputs of the future stay, to be played again.
    pub fn edit(&mut self, events: &[Event]) -> Result<()> {
        self.collect(0)?;
        let notes = self.apply(events)?;
        self.notes.extend(notes);
        self.is_tampered = true;
        self.keyframes.forget_from(self.step);
        events.iter().for_each(|event| self.log.push_event(self.step, event.clone()));
        Ok(())
    }

    /// Hashes the present state, and waits for every copy that is on its way.
    pub fn settle(&mut self) -> Result<()> {
        self.capture();
        self.collect(0)
    }

    fn keeps_this_state(&self) -> bool {
        self.keep == Keep::Everything || self.keep == Keep::SmallStates && self.is_small()
    }

    fn has_costly_event(&self) -> bool {
        self.log
            .events
            .get(&self.step)
            .is_some_and(|events| events.iter().any(|event| !matches!(event, Event::Set { .. })))
    }

    fn capture(&mut self) {
        let reading = self.machine.start_reading(&Slots::of_state(&self.machine.game.layout));
        self.arriving.push_back((self.step, self.machine.game.clone(), self.machine.seed(), reading));
    }

    /// Files the copies that have arrived, waiting only if more than `may_wait` have not.
    fn collect(&mut self, may_wait: usize) -> Result<()> {
        let excess = self.arriving.len().saturating_sub(may_wait);
        let arrived = self.arriving.iter().take_while(|(.., reading)| reading.has_arrived()).count();
        for (step, game, seed, reading) in self.arriving.drain(..excess.max(arrived)).collect::<Vec<_>>() {
            let state = self.machine.finish_reading(reading)?;
            self.file_hash(step, Hash { tick: state.tick, value: state.hash() });
            if self.keeps_this_state() {
                self.keyframes.insert(step, Keyframe { game, seed, state });
            }
        }
        Ok(())
    }

    fn file_hash(&mut self, step: u32, hash: Hash) {
        if *self.log.hashes.entry(step).or_insert(hash) != hash {
            let last_good = self.log.hashes.range(..step).next_back().map(|(_, good)| good.tick);
            self.divergence.get_or_insert((last_good, hash.tick));
        }
    }

    fn apply_logged_events(&mut self) -> Result<Vec<String>> {
        self.log.events.get(&self.step).cloned().map_or(Ok(Vec::new()), |events| self.apply(&events))
    }

    fn apply(&mut self, events: &[Event]) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for same_kind in events.chunk_by(|a, b| matches!((a, b), (Event::Set { .. }, Event::Set { .. }))) {
            match &same_kind[0] {
                Event::Set { .. } => self.set_fields(same_kind)?,
                Event::Load { state, seed } => notes.extend(self.carry_over(state, *seed)?),
                Event::Rules(game) => {
                    let (state, seed) = (self.machine.state()?, self.machine.seed());
                    self.machine.switch_to(game)?;
                    notes.extend(self.carry_over(&state, seed)?);
                }
            }
        }
        Ok(notes)
    }

    /// An edit of a field that a reload has since taken away does nothing.
    fn set_fields(&mut self, events: &[Event]) -> Result<()> {
        let parse = |event: &Event| match event {
            Event::Set { path, value } => Assignment::parse(&self.machine.game.layout, path, value).ok(),
            _ => None,
        };
        let assignments: Vec<Assignment> = events.iter().filter_map(parse).collect();
        self.machine.set(&assignments)
    }

    fn carry_over(&mut self, state: &State, seed: u32) -> Result<Vec<String>> {
        self.jumps += 1;
        self.machine.set_up(seed)?;
        let mut translated = self.machine.state()?;
        let notes = state.translate_onto(&mut translated);
        self.machine.load(&translated, seed)?;
        Ok(notes)
    }
}
