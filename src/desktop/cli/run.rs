//! `run` and `verify`: a game with no window, as fast as it goes.

use super::{
    args::RunArgs,
    plan::{Plan, open_replay},
};
use crate::{
    blocking,
    desktop::{
        outputs::{Outputs, Requested},
        terminal,
    },
    machine::Gpu,
    run::{Run, RunOptions, Verdict},
};
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::{Write, stdout},
    path::Path,
    time::{Duration, Instant},
};

/// A run that is over sooner shows no progress bar.
const LONG_RUN: Duration = Duration::from_secs(1);

/// A run, and what has been asked of it.
pub struct Job {
    pub run: Run,
    pub outputs: Outputs,
    longest: Option<u32>,
    /// A bar would be torn by trace lines on the same terminal.
    shows_progress: bool,
}

pub fn run(args: &RunArgs) -> Result<()> {
    let mut plan = args.plan(0)?;
    if plan.requested.until.is_none() && !plan.requested.is_replay {
        let scripted = plan.script.as_ref().map_or(0, |script| script.ticks().try_into().unwrap_or(u32::MAX));
        plan.requested.ticks.get_or_insert(scripted);
    }
    run_to_the_end(plan).map(drop)
}

pub fn verify(path: &Path) -> Result<()> {
    let log = open_replay(path, None)?;
    let hashes = log.hashes.len();
    ensure!(hashes > 0, "{} holds no hash to check; play it with --replay", path.display());
    let run = run_to_the_end(Plan {
        log,
        script: None,
        requested: Requested { is_replay: true, ..Requested::default() },
    })?;
    ensure!(!run.is_in_the_past(), "it was interrupted after {} ticks", run.step());
    Ok(writeln!(stdout(), "verified: {} ticks, {hashes} hashes", run.step())?)
}

fn run_to_the_end(plan: Plan) -> Result<Run> {
    let outputs = Outputs::new(plan.requested.clone(), &plan.log.game, plan.longest())?;
    let Requested { gif, wav, screenshot, save, .. } = &plan.requested;
    if gif.is_none() && wav.is_none() {
        // SAFETY: no thread has been started yet.
        #[cfg(target_os = "linux")]
        unsafe {
            crate::desktop::linux::shade_small_passes_on_one_thread(&plan.log.game)
        };
    }
    let gpu = open_gpu()?;
    blocking::compile(&gpu, &plan.log.game, gif.is_some() || screenshot.is_some() || save.is_some());
    let mut job = Job::start(&gpu, plan, outputs)?;
    let outcome = job.play_to(u32::MAX);
    job.outputs.finish(&mut job.run, outcome.map(drop))?;
    Ok(job.run)
}

pub fn open_gpu() -> Result<Gpu> {
    let gpu = blocking::open_gpu()?;
    #[cfg(target_os = "linux")]
    crate::desktop::linux::keep_freed_memory(&gpu);
    Ok(gpu)
}

impl Job {
    pub fn start(gpu: &Gpu, plan: Plan, mut outputs: Outputs) -> Result<Job> {
        let (longest, shows_progress) = (plan.longest(), plan.requested.trace.is_empty());
        let options = RunOptions { script: plan.script, hashes: plan.requested.is_replay, history_mb: 0 };
        let mut run = Run::start(gpu, plan.log, options)?;
        blocking::settle(&mut run)?;
        run.take_notices().into_iter().for_each(terminal::say);
        outputs.begin(&mut run)?;
        Ok(Job { run, outputs, longest, shows_progress })
    }

    /// Ticks with nothing held until the run is over, or reaches `last_step`. Returns whether it is over.
    pub fn play_to(&mut self, last_step: u32) -> Result<bool> {
        let started = Instant::now();
        let mut bar = None;
        let is_over = loop {
            let is_over = blocking::observe(&mut self.run, &mut self.outputs)? == Verdict::Stop
                || self.run.has_diverged();
            if is_over || self.run.step() >= last_step {
                break is_over;
            }
            self.outputs.play_on(&mut self.run, last_step)?;
            if self.shows_progress && started.elapsed() > LONG_RUN {
                let length = self.longest.map(|ticks| ticks.min(last_step));
                bar.get_or_insert_with(|| progress_bar(length)).set_position(self.run.step().into());
            }
        };
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
        Ok(is_over)
    }
}

fn progress_bar(ticks: Option<u32>) -> ProgressBar {
    let (bar, template) = match ticks {
        Some(ticks) => (ProgressBar::new(ticks.into()), "{wide_bar} tick {pos} of {len}, {eta} left"),
        None => (ProgressBar::no_length(), "tick {pos}, after {elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
