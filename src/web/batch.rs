//! `run` and `bench`: a game with no one at the controls.

use super::{address::Address, device::Device, games::fetch_package, output::printer, page};
use crate::{
    command::{Bench, Job, Report, RunArgs},
    game::FIELD,
    machine::{Gpu, Loader, Needs},
    run::{Observer, Run},
    waiting,
};
use anyhow::{Context, Result};
use web_time::Instant;

/// The progress is shown after each of so many ticks.
const TICKS_PER_UPDATE: u32 = 32;

pub async fn run(game: &str, address: &Address) -> Result<()> {
    let mut args = address.run_args.clone();
    if args.until.is_none() {
        args.ticks.get_or_insert(0);
    }
    let gpu = Device::open(address.backend).await?.gpu;
    let mut job = start_job(&gpu, game, &args, Needs::default()).await?;
    job.play_to(u32::MAX, |step| show_step(step, args.ticks)).await?;
    finish(&mut job.run, &mut job.outputs).await
}

pub async fn bench(game: &str, address: &Address) -> Result<()> {
    let device = Device::open(address.backend).await?;
    let (gpu, args) = (&device.gpu, &address.bench_args);
    let needs = Needs { picture: Some(gpu.colour_format()), ..Needs::default() };
    let job = start_job(gpu, game, &address.run_args, needs).await?;
    let mut bench = Bench::start(job, args, |step| show_step(step, Some(args.skip))).await?;
    page::show_progress("Timing frames", 1.0);
    if args.window {
        present_frames(&mut bench, &device, address.run_args.size.unwrap_or(FIELD)).await?;
    } else {
        bench.run_offscreen().await?;
    }
    let Bench { mut job, times, .. } = bench;
    finish(&mut job.run, &mut job.outputs).await?;
    if let Some(caveat) = times.caveat() {
        page::log(caveat);
    }
    times.print(&job.run, &mut printer())
}

/// Compiles a pipeline at a time, so that the page answers in between.
pub async fn start_job(gpu: &Gpu, game: &str, args: &RunArgs, needs: Needs) -> Result<Job<Report>> {
    let log = args.new_log(fetch_package(game).await?, None, 0)?;
    let report = Report::new(args, false, &log.game, printer)?;
    let loader = Loader::new(gpu, &log.game, needs, 0);
    while !loader.is_done()? {
        page::show_progress(&format!("Compiling {game}"), loader.progress().into());
        loader.warm_up_next();
        waiting::wait_for(gpu).await?;
    }
    Job::start(gpu, log, None, report).await
}

/// Prints what is left to print, and fails if the run did not go as it was asked to.
pub async fn finish(run: &mut Run, report: &mut Report) -> Result<()> {
    if report.is_replay() {
        run.request_hash();
    }
    waiting::settle(run).await?;
    report.trace().poll(run)?;
    report.print_state(run).await?;
    run.check_hashes()?;
    report.check_until(run)
}

fn show_step(step: u32, last: Option<u32>) {
    if step.is_multiple_of(TICKS_PER_UPDATE) {
        page::show_progress(
            &format!("Tick {step}"),
            last.map_or(1.0, |last| f64::from(step) / f64::from(last)),
        );
    }
}

async fn present_frames(bench: &mut Bench<Report>, device: &Device, [width, height]: [u32; 2]) -> Result<()> {
    let Device { surface, adapter, gpu, .. } = device;
    let config = surface.get_default_config(adapter, width, height).context("cannot draw to the canvas")?;
    surface.configure(gpu.device(), &wgpu::SurfaceConfiguration { format: gpu.colour_format(), ..config });
    gpu.check()?;
    page::show_game(&bench.job.run.game().package.name, true, "");
    while !bench.is_over() {
        let started = Instant::now();
        let wgpu::CurrentSurfaceTexture::Success(picture) = surface.get_current_texture() else {
            anyhow::bail!("cannot draw to the canvas");
        };
        let target = picture.texture.create_view(&Default::default());
        let present = |_: &mut Run| {
            gpu.queue().present(picture);
            gpu.check()
        };
        bench.time_frame(&target, started.elapsed(), present).await?;
    }
    Ok(())
}
