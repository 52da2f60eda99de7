//! `--trace`: some records after every tick, as a line of JSON each.

use super::Printer;
use crate::{
    game::{Game, Layout},
    machine::Reading,
    run::{Observer, Run, Verdict},
    state::Slots,
};
use anyhow::{Context, Result};
use std::{
    collections::VecDeque,
    io::{BufWriter, ErrorKind, Write},
    sync::Arc,
};

/// Bounds the memory held by lines that are not yet printed.
const MAX_ARRIVING_TEXELS: usize = 1 << 21;

pub struct Trace {
    names: Vec<String>,
    /// The names, as looked up in one layout.
    layout: Arc<Layout>,
    slots: Vec<Slots>,
    arriving: VecDeque<Reading>,
    /// Whatever was reading it, such as `head`, has seen enough.
    is_closed: bool,
    printer: Printer,
}

impl Trace {
    pub fn new(names: &[String], game: &Game, printer: Printer) -> Result<Trace> {
        let mut trace = Trace {
            names: names.to_vec(),
            layout: game.layout.clone(),
            slots: Vec::new(),
            arriving: VecDeque::new(),
            is_closed: false,
            printer,
        };
        trace.look_up(game)?;
        Ok(trace)
    }

    pub fn forget_arriving(&mut self) {
        self.arriving.clear();
    }

    /// Goes on with those of its records that another game has.
    pub fn switch_to(&mut self, game: &Game) {
        _ = self.look_up(game);
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Finds all that it can, even if it fails on one.
    fn look_up(&mut self, game: &Game) -> Result<()> {
        self.layout = game.layout.clone();
        self.slots.clear();
        let mut outcome = Ok(());
        for name in &self.names {
            match game.layout.record_named(name.trim()).map(|record| Slots::whole(&game.layout, record)) {
                Ok(slots) if self.slots.contains(&slots) => {}
                Ok(slots) => self.slots.push(slots),
                Err(error) => outcome = outcome.and(Err(error).context("--trace")),
            }
        }
        outcome
    }
}

impl Observer for Trace {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        if !Arc::ptr_eq(&self.layout, &run.game().layout)
            && let Err(mistake) = self.look_up(run.game())
        {
            run.notify(format!("After the reload, {mistake:#}"));
        }
        if !self.slots.is_empty() && run.step() > 0 {
            self.arriving.push_back(run.read(&self.slots));
        }
        Ok(())
    }

    fn poll(&mut self, _: &mut Run) -> Result<Verdict> {
        while let Some(reading) = self.arriving.pop_front_if(|reading| reading.has_arrived()) {
            match print_json(&reading.state()?, self.printer) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
                printed => printed.context("cannot print the trace")?,
            }
        }
        let texels_a_line: u32 =
            self.slots.iter().map(|slots| self.layout.records[slots.record].texels()).sum();
        Ok(if self.is_closed {
            Verdict::Stop
        } else if self.arriving.len() * texels_a_line as usize > MAX_ARRIVING_TEXELS {
            Verdict::Hold
        } else {
            Verdict::Go
        })
    }
}

/// Prints a state on one line.
pub fn print_json(value: &impl serde::Serialize, printer: Printer) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, printer());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}
