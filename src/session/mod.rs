//! One run of a game, with or without a window: where its buttons come from, and when it stops.

mod script;

pub use script::Script;

use crate::{
    game::{Game, Input},
    machine::{Gpu, Machine, Reading},
    state::{Assignment, Condition, Slots, State},
};
use anyhow::Result;
use std::{
    collections::VecDeque,
    io::{BufWriter, Write},
    sync::Arc,
};

/// Bounds the memory held by trace lines that are not yet printed.
const MAX_PENDING_TEXELS: u64 = 1 << 21;

/// What the user asked for, already checked against the game.
pub struct Plan {
    pub game: Arc<Game>,
    pub seed: u32,
    pub assignments: Vec<Assignment>,
    pub script: Option<Script>,
    pub ticks: Option<u64>,
    pub until: Option<Condition>,
    pub trace: Vec<Slots>,
}

pub struct Session {
    pub machine: Machine,
    pub plan: Plan,
    pub elapsed: u64,
    pub condition_held: bool,
    traces: VecDeque<Reading>,
}

impl Session {
    pub fn start(gpu: &Gpu, plan: Plan) -> Result<Session> {
        let mut machine = Machine::new(gpu, plan.game.clone(), plan.seed)?;
        machine.set(&plan.assignments)?;
        let mut session =
            Session { machine, plan, elapsed: 0, condition_held: false, traces: VecDeque::new() };
        session.test_condition()?;
        Ok(session)
    }

    pub fn is_over(&self) -> bool {
        self.condition_held || self.plan.ticks.is_some_and(|ticks| self.elapsed >= ticks)
    }

    /// Runs one tick, unless the run is over. A script's buttons replace the live ones.
    pub fn tick(&mut self, live: Input) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let scripted =
            self.plan.script.as_ref().map(|script| Input::holding(script.buttons_after(self.elapsed)));
        self.machine.tick(scripted.unwrap_or(live))?;
        self.elapsed += 1;
        if !self.plan.trace.is_empty() {
            self.traces.push_back(self.machine.start_reading(&self.plan.trace));
            let texels: u64 = self
                .plan
                .trace
                .iter()
                .map(|slots| u64::from(self.plan.game.layout.records[slots.record].texels()))
                .sum();
            self.print_traces((MAX_PENDING_TEXELS / texels) as usize)?;
        }
        self.test_condition()
    }

    /// Ticks with nothing held until the run is over, or `ticks` have passed.
    pub fn run(&mut self, ticks: u64) -> Result<()> {
        let end = self.elapsed.saturating_add(ticks);
        while !self.is_over() && self.elapsed < end {
            self.tick(Input::holding(0))?;
        }
        Ok(())
    }

    /// Waits for the GPU, and prints what is left of the trace.
    pub fn finish(&mut self) -> Result<()> {
        self.print_traces(0)?;
        self.machine.commands.finish()
    }

    fn test_condition(&mut self) -> Result<()> {
        if let Some(condition) = &self.plan.until {
            let state = self.machine.read(&[condition.path.slots()])?;
            self.condition_held = condition.holds(&self.plan.game.layout, &state);
        }
        Ok(())
    }

    /// Prints the lines that have arrived, waiting only if more than `may_wait` have not.
    fn print_traces(&mut self, may_wait: usize) -> Result<()> {
        while self.traces.len() > may_wait || self.traces.front().is_some_and(Reading::has_arrived) {
            let Some(reading) = self.traces.pop_front() else { break };
            let state = self.machine.finish_reading(reading)?;
            print_json(&self.plan.game, &state)?;
        }
        Ok(())
    }
}

/// Prints a state on one line of standard output.
pub fn print_json(game: &Game, state: &State) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    serde_json::to_writer(&mut out, &state.json(&game.layout))?;
    writeln!(out)?;
    out.flush()
}
