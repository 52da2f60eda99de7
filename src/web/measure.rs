//! "Measure this machine": whether it gives the bits that every other does, and how many bullets it can keep moving.

use super::{address::Backend, batch::start_job, device::Device, output::printer, page};
use crate::{
    command::RunArgs,
    game::{FIELD, Input},
    machine::{Gpu, Needs, Viewport},
    waiting,
};
use anyhow::Result;
use std::time::Duration;
use web_time::Instant;

/// What `texelstorm run classic --seed 7 --set game.autopilot=1 --ticks 900 --hash` prints.
const KNOWN_HASH: u64 = 0x1efd3d50f70f010c;

/// The powers of two of the fewest and the most bullets that are tried.
const FEWEST: f64 = 8.0;
const MOST: f64 = 20.0;
/// The search ends when its bounds are within about a fifth of each other.
const PRECISION: f64 = 0.25;
const FRAME_BUDGET_MS: f64 = 1000.0 / 60.0;
const TIME_PER_TRY: Duration = Duration::from_millis(700);

pub async fn measure(backend: Option<Backend>) -> Result<()> {
    let gpu = Device::open(backend).await?.gpu;
    let mut out = printer();
    writeln!(out, "Texelstorm {}, {}", env!("CARGO_PKG_VERSION"), gpu.describe())?;
    writeln!(out, "{}", page::describe_browser())?;
    match hash_of_classic(&gpu).await? {
        KNOWN_HASH => writeln!(out, "Hash {KNOWN_HASH:016x}: right")?,
        other => writeln!(out, "Hash {other:016x}: WRONG, it should be {KNOWN_HASH:016x}")?,
    }

    // It climbs from the fewest, since a million bullets take seconds a frame on a slow machine.
    let (mut held, mut missed) = (None, None);
    let mut power = FEWEST;
    loop {
        let milliseconds = time_a_frame(&gpu, bullets(power)).await?;
        writeln!(out, "{:>9} bullets: {milliseconds:7.2} ms a frame", bullets(power))?;
        if milliseconds <= FRAME_BUDGET_MS {
            held = Some(power)
        } else {
            missed = Some(power)
        }
        power = match (held, missed) {
            (Some(held), None) if held < MOST => held + 2.0,
            (Some(held), Some(missed)) if missed - held > PRECISION => (held + missed) / 2.0,
            _ => break,
        };
    }
    let count = held.map_or(format!("fewer than {}", bullets(FEWEST)), |power| bullets(power).to_string());
    let limit = if missed.is_none() { ", which is all that there are" } else { "" };
    Ok(writeln!(out, "At {}x{}, 60 frames a second hold with {count} bullets{limit}.", FIELD[0], FIELD[1])?)
}

fn bullets(power: f64) -> u32 {
    power.exp2() as u32
}

async fn hash_of_classic(gpu: &Gpu) -> Result<u64> {
    let set = vec![("game.autopilot".to_owned(), "1".to_owned())];
    let args = RunArgs { seed: Some(7), ticks: Some(900), set, ..RunArgs::default() };
    let mut job = start_job(gpu, "classic", &args, Needs::default()).await?;
    page::show_progress("Checking a hash", 0.0);
    job.play_to(u32::MAX, |_| {}).await?;
    Ok(waiting::state(&mut job.run).await?.hash())
}

/// In milliseconds. Frames overlap, as they do in play, so the wait for the browser's word that one is done is not counted.
async fn time_a_frame(gpu: &Gpu, bullets: u32) -> Result<f64> {
    let args = RunArgs { define: vec![("BULLETS".to_owned(), bullets.to_string())], ..RunArgs::default() };
    let needs = Needs { picture: Some(gpu.colour_format()), ..Needs::default() };
    let mut run = start_job(gpu, "swarm", &args, needs).await?.run;
    let target = gpu.texture("the picture", FIELD, gpu.colour_format())?;
    page::show_progress(&format!("Timing {bullets} bullets"), f64::from(bullets).log2() / MOST);

    // The first tick spawns them all.
    run.tick(Input::default())?;
    waiting::settle(&mut run).await?;
    let (started, mut frames) = (Instant::now(), 0);
    while started.elapsed() < TIME_PER_TRY {
        run.tick(Input::default())?;
        run.draw(&target, Viewport::whole(&target), 1.0)?;
        run.submit()?;
        waiting::keep_pace(gpu).await?;
        frames += 1;
    }
    waiting::wait_for(gpu).await?;
    Ok(started.elapsed().as_secs_f64() * 1e3 / f64::from(frames))
}
