//! `run` and `verify`: a game with no window, as fast as it goes.

use super::{
    args::GameArgs,
    plan::{Plan, open_replay},
    progress::Progress,
};
use crate::{
    blocking,
    command::{Job, RunArgs},
    desktop::{
        outputs::{OutputFiles, Outputs},
        terminal,
    },
    machine::Gpu,
    run::Run,
};
use anyhow::{Result, ensure};
use pollster::block_on;
use std::{
    io::{Write, stdout},
    path::Path,
};

pub fn run(args: &GameArgs) -> Result<()> {
    run_to_the_end(plan_of(args)?).map(drop)
}

/// With nothing to say when to stop, it stops at the end of its script.
pub fn plan_of(args: &GameArgs) -> Result<Plan> {
    let mut plan = args.plan(0)?;
    if plan.args.until.is_none() && !plan.is_replay {
        let scripted = plan.script.as_ref().map_or(0, |script| script.ticks().try_into().unwrap_or(u32::MAX));
        plan.args.ticks.get_or_insert(scripted);
    }
    Ok(plan)
}

pub fn verify(path: &Path) -> Result<()> {
    let log = open_replay(path, None)?;
    let hashes = log.hashes.len();
    ensure!(hashes > 0, "{} holds no hash to check; play it with --replay", path.display());
    let run = run_to_the_end(Plan {
        log,
        script: None,
        is_replay: true,
        args: RunArgs::default(),
        files: OutputFiles::default(),
    })?;
    ensure!(!run.is_in_the_past(), "it was interrupted after {} ticks", run.step());
    Ok(writeln!(stdout(), "verified: {} ticks, {hashes} hashes", run.step())?)
}

pub fn run_to_the_end(plan: Plan) -> Result<Run> {
    let outputs = plan.outputs()?;
    let OutputFiles { gif, wav, screenshot, save, .. } = &plan.files;
    if gif.is_none() && wav.is_none() {
        // SAFETY: no thread has been started yet.
        #[cfg(target_os = "linux")]
        unsafe {
            crate::desktop::linux::shade_small_passes_on_one_thread(&plan.log.game)
        };
    }
    let gpu = open_gpu()?;
    blocking::compile(&gpu, &plan.log.game, gif.is_some() || screenshot.is_some() || save.is_some());
    let mut progress = Progress::of(&plan, u32::MAX);
    let mut job = start_job(&gpu, plan, outputs)?;
    let outcome = block_on(job.play_to(u32::MAX, move |step| progress.show(step)));
    job.outputs.finish(&mut job.run, outcome.map(drop))?;
    Ok(job.run)
}

pub fn open_gpu() -> Result<Gpu> {
    let gpu = blocking::open_gpu()?;
    #[cfg(target_os = "linux")]
    crate::desktop::linux::keep_freed_memory(&gpu);
    Ok(gpu)
}

pub fn start_job(gpu: &Gpu, plan: Plan, outputs: Outputs) -> Result<Job<Outputs>> {
    let mut job = block_on(Job::start(gpu, plan.log, plan.script, outputs))?;
    job.run.take_notices().into_iter().for_each(terminal::say);
    job.outputs.begin(&mut job.run)?;
    Ok(job)
}
