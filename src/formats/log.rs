//! All that it takes to run a game again and get the same bits.
//!
//! A step is a count of ticks since the start of the run. It differs from the game's tick once a
//! snapshot has been loaded.

use crate::{
    game::{Game, Input},
    state::State,
};
use std::{collections::BTreeMap, sync::Arc};

/// The most fields that one drag sets.
const DRAGGED_FIELDS: usize = 4;

/// How a run starts, and all that has happened in it. Saved, it is a replay.
#[derive(Clone)]
pub struct Log {
    /// The game that set-up ran with.
    pub game: Arc<Game>,
    /// The seed that set-up ran with.
    pub seed: u32,
    /// The last step that has been played.
    pub end: u32,
    /// Each change of input, with the step after which it holds.
    pub inputs: Vec<(u32, Input)>,
    /// What the user did on reaching a step, in order.
    pub events: BTreeMap<u32, Vec<Event>>,
    /// The state's hash at some steps, after their events.
    pub hashes: BTreeMap<u32, Hash>,
}

/// Something that the user does to a run, other than by playing.
#[derive(Clone)]
pub enum Event {
    /// Writes one field. It goes by name, as for `--set`, so that it outlives a change of layout.
    Set { path: String, value: String },
    /// Replaces the whole state, matching its fields by name.
    Load { state: Arc<State>, seed: u32 },
    /// Swaps in another version of the game.
    Rules(Arc<Game>),
    /// Starts the game again from all zeroes, with its tick 0.
    SetUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hash {
    pub tick: u32,
    pub value: u64,
}

impl Log {
    /// The log of a run that has not begun.
    pub fn new(game: Arc<Game>, seed: u32) -> Log {
        Log { game, seed, end: 0, inputs: Vec::new(), events: BTreeMap::new(), hashes: BTreeMap::new() }
    }

    /// The input of the tick that follows `step`.
    pub fn input_after(&self, step: u32) -> Input {
        let changes = &self.inputs[..self.inputs.partition_point(|(from, _)| *from <= step)];
        changes.last().map_or(Input::default(), |(_, input)| *input)
    }

    /// Adds a tick at the end.
    pub fn push_input(&mut self, input: Input) {
        if input != self.input_after(self.end) {
            self.inputs.push((self.end, input));
        }
        self.end += 1;
    }

    /// Adds an event at `step`. What came after is kept, though it may now turn out otherwise.
    pub fn push_event(&mut self, step: u32, event: Event) {
        self.hashes.retain(|at, _| *at < step);
        if let Event::Rules(_) = event {
            for (_, later) in self.events.range_mut(step + 1..) {
                later.retain(|event| !matches!(event, Event::Rules(_)));
            }
        }
        let events = self.events.entry(step).or_default();
        // A drag sets the same fields again and again, and only the last time matters.
        if let Event::Set { path, .. } = &event {
            for index in (0..events.len()).rev().take(DRAGGED_FIELDS) {
                let Event::Set { path: earlier, .. } = &events[index] else { break };
                if earlier == path {
                    events.remove(index);
                    break;
                }
            }
        }
        events.push(event);
    }

    /// Forgets everything after `step`.
    pub fn truncate(&mut self, step: u32) {
        self.end = step;
        self.inputs.retain(|(from, _)| *from < step);
        self.events.retain(|at, _| *at <= step);
        self.hashes.retain(|at, _| *at <= step);
    }

    /// What someone who opens it as a replay should know, if anything.
    pub fn caveat(&self) -> Option<&'static str> {
        let is_built_in = self.games().all(|game| game.package.has_built_in_shaders());
        if is_built_in {
            None
        } else {
            Some("This replay runs shaders of its own, which are not the built-in ones.")
        }
    }

    /// Each version of the game that the run uses.
    pub fn games(&self) -> impl Iterator<Item = &Arc<Game>> {
        let reloaded = self.events.values().flatten().filter_map(|event| match event {
            Event::Rules(game) => Some(game),
            _ => None,
        });
        std::iter::once(&self.game).chain(reloaded)
    }
}
