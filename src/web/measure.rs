//! "Measure this machine": whether it gives the bits that every other does, and how large a game it can keep up with.
//!
//! `measure.toml` says which games.

use super::{
    address::{Address, Backend, Task},
    batch::start_job,
    device::Device,
    output::printer,
    page,
};
use crate::{
    command::RunArgs,
    game::{FIELD, Input},
    machine::{Gpu, Needs, Viewport},
    waiting,
};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::time::Duration;
use web_time::Instant;

/// The powers of two of the least and the most that the constant is set to.
const FEWEST: f64 = 8.0;
const MOST: f64 = 20.0;
/// The search ends when its bounds are within about a fifth of each other.
const PRECISION: f64 = 0.25;
const FRAME_BUDGET_MS: f64 = 1000.0 / 60.0;
const TIME_PER_TRY: Duration = Duration::from_millis(700);

#[derive(Deserialize)]
struct Plan {
    known_run: String,
    known_hash: String,
    game: String,
    constant: String,
}

pub async fn measure(backend: Option<Backend>) -> Result<()> {
    let plan: Plan = toml::from_str(include_str!("measure.toml"))?;
    let gpu = Device::open(backend).await?.gpu;
    let mut out = printer();
    writeln!(out, "Texelstorm {}, {}", env!("CARGO_PKG_VERSION"), gpu.describe())?;
    writeln!(out, "{}", page::describe_browser())?;

    let hash = format!("{:016x}", hash_of(&gpu, &plan.known_run).await?);
    if hash == plan.known_hash {
        writeln!(out, "Hash {hash}: right")?;
    } else {
        writeln!(out, "Hash {hash}: WRONG, it should be {}", plan.known_hash)?;
    }

    // It climbs from the fewest, since the most take seconds a frame on a slow machine.
    let things = plan.constant.to_lowercase();
    let (mut held, mut missed) = (None, None);
    let mut power = FEWEST;
    loop {
        let milliseconds = time_a_frame(&gpu, &plan, count_at(power)).await?;
        writeln!(out, "{:>9} {things}: {milliseconds:7.2} ms a frame", count_at(power))?;
        if milliseconds <= FRAME_BUDGET_MS {
            held = Some(power);
        } else {
            missed = Some(power);
        }
        power = match (held, missed) {
            (Some(held), None) if held < MOST => held + 2.0,
            (Some(held), Some(missed)) if missed - held > PRECISION => (held + missed) / 2.0,
            _ => break,
        };
    }
    let found = match (held, missed) {
        (None, _) => format!("fewer than {} {things}", count_at(FEWEST)),
        (Some(power), None) => format!("{} {things}, which is all that there are", count_at(power)),
        (Some(power), Some(_)) => format!("{} {things}", count_at(power)),
    };
    Ok(writeln!(out, "At {}x{}, 60 frames a second hold with {found}.", FIELD[0], FIELD[1])?)
}

fn count_at(power: f64) -> u32 {
    power.exp2() as u32
}

async fn hash_of(gpu: &Gpu, query: &str) -> Result<u64> {
    let address = Address::parse(query)?;
    let Task::Run(game) = address.task() else { bail!("the known run names no game") };
    let mut job = start_job(gpu, game, &address.run_args, Needs::default()).await?;
    page::show_progress("Checking a hash", 0.0);
    job.play_to(u32::MAX, |_| {}).await?;
    Ok(waiting::state(&mut job.run).await?.hash())
}

/// In milliseconds. Frames overlap, as they do in play, so the wait for the browser's word that one is done is not counted.
async fn time_a_frame(gpu: &Gpu, plan: &Plan, count: u32) -> Result<f64> {
    let args = RunArgs { define: vec![(plan.constant.clone(), count.to_string())], ..RunArgs::default() };
    let needs = Needs { picture: Some(gpu.colour_format()), ..Needs::default() };
    let mut run = start_job(gpu, &plan.game, &args, needs).await?.run;
    let target = gpu.texture("the picture", FIELD, gpu.colour_format())?;
    page::show_progress(&format!("Timing {}={count}", plan.constant), f64::from(count).log2() / MOST);

    // Set-up and the first tick are not timed.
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
