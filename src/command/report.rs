//! When a run stops, and what it prints.

use super::{
    RunArgs,
    trace::{Trace, print_json},
    until::Until,
};
use crate::{
    game::{Game, Input},
    run::{Observer, Run, Verdict},
    waiting,
};
use anyhow::Result;
use std::io::Write;

/// Gives somewhere to print to, such as standard output.
pub type Printer = fn() -> Box<dyn Write>;

pub struct Report {
    args: RunArgs,
    /// A replay ends with its log, unless the user has stepped in.
    is_replay: bool,
    /// Ticks that are played on trial and taken back would confuse anyone who follows each of them.
    may_play_ahead: bool,
    trace: Trace,
    until: Option<Until>,
    printer: Printer,
}

impl Report {
    /// Fails on a name that the game lacks.
    pub fn new(args: &RunArgs, is_replay: bool, game: &Game, printer: Printer) -> Result<Report> {
        Ok(Report {
            args: args.clone(),
            is_replay,
            may_play_ahead: args.trace.is_empty() && !is_replay,
            trace: Trace::new(&args.trace, game, printer)?,
            until: args.until.clone().map(|comparison| Until::new(comparison, game)).transpose()?,
            printer,
        })
    }

    /// For when another observer follows each tick.
    pub fn never_play_ahead(&mut self) {
        self.may_play_ahead = false;
    }

    pub fn args(&self) -> &RunArgs {
        &self.args
    }

    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    pub fn is_bounded(&self) -> bool {
        self.args.ticks.is_some() || self.args.until.is_some()
    }

    /// The one part that follows the player into another game.
    pub fn trace(&mut self) -> &mut Trace {
        &mut self.trace
    }

    /// For readings that will never arrive, since their device is lost.
    pub fn forget_arriving(&mut self) {
        self.trace.forget_arriving();
        if let Some(until) = &mut self.until {
            until.forget_arriving();
        }
    }

    /// For a run with no window: queues at least one tick with nothing held, and none past `last_step`.
    pub async fn play_on(&mut self, run: &mut Run, last_step: u32) -> Result<()> {
        match &mut self.until {
            Some(until) if self.may_play_ahead => {
                until.search(run, self.args.ticks.unwrap_or(u32::MAX).min(last_step)).await
            }
            _ => run.tick(Input::default()),
        }
    }

    /// What `json` and `hash` ask for, at the end of a run.
    pub async fn print_state(&self, run: &mut Run) -> Result<()> {
        if self.args.json || self.args.hash {
            let state = waiting::state(run).await?;
            if self.args.json {
                print_json(&state, self.printer)?;
            }
            if self.args.hash {
                writeln!((self.printer)(), "{:016x}", state.hash())?;
            }
        }
        Ok(())
    }

    /// At the end of a run: fails if it was to go on until something held, and that never did.
    pub fn check_until(&mut self, run: &Run) -> Result<()> {
        match &mut self.until {
            Some(until) => until.check(run.step()),
            None => Ok(()),
        }
    }

    /// The trace comes last, since it is the likeliest to fail.
    fn observers(&mut self) -> Vec<&mut dyn Observer> {
        match &mut self.until {
            Some(until) => vec![until, &mut self.trace],
            None => vec![&mut self.trace],
        }
    }
}

impl Observer for Report {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        self.observers().after_tick(run)
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        let verdict = self.observers().poll(run)?;
        let has_played_out = self.is_replay && !run.is_in_the_past() && !run.has_been_inspected();
        let has_had_its_ticks = self.args.ticks.is_some_and(|ticks| run.step() >= ticks);
        Ok(if has_played_out || has_had_its_ticks { Verdict::Stop } else { verdict })
    }
}

impl AsMut<Report> for Report {
    fn as_mut(&mut self) -> &mut Report {
        self
    }
}
