//! A progress bar, for a run that turns out to be long.

use super::plan::Plan;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::{Duration, Instant};

/// A run that is over sooner shows no bar.
const LONG_RUN: Duration = Duration::from_secs(1);

/// The bar is cleared when this is dropped.
pub struct Progress {
    is_wanted: bool,
    ticks: Option<u32>,
    first_tick_at: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn of(plan: &Plan, last_step: u32) -> Progress {
        Progress {
            // A bar would be torn by trace lines on the same terminal.
            is_wanted: plan.args.trace.is_empty(),
            ticks: plan.longest().map(|ticks| ticks.min(last_step)),
            first_tick_at: None,
            bar: None,
        }
    }

    pub fn show(&mut self, step: u32) {
        if self.is_wanted && self.first_tick_at.get_or_insert_with(Instant::now).elapsed() > LONG_RUN {
            self.bar.get_or_insert_with(|| new_bar(self.ticks)).set_position(step.into());
        }
    }
}

fn new_bar(ticks: Option<u32>) -> ProgressBar {
    let (bar, template) = match ticks {
        Some(ticks) => (ProgressBar::new(ticks.into()), "{wide_bar} tick {pos} of {len}, {eta} left"),
        None => (ProgressBar::no_length(), "tick {pos}, after {elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
