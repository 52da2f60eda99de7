//! `cargo bench --bench tick`: what a tick of the pools costs, with nothing drawn.
//!
//! The cases take turns, so that a busy moment on the machine falls on them all alike.

mod baselines;

use anyhow::Result;
use baselines::Baselines;
use std::{sync::Arc, time::Instant};
use texelstorm::{
    blocking,
    game::{BYTES_PER_TEXEL, Game, Input, Role},
    machine::{Gpu, Machine},
    state::{Assignment, FieldPath},
};

const MILLION: u32 = 1 << 20;
const ROUNDS: usize = 15;
const TICKS_PER_ROUND: u32 = 10;

type Work<'a> = Box<dyn FnMut() -> Result<()> + 'a>;

fn main() -> Result<()> {
    let gpu = blocking::open_gpu()?;
    println!("{}; medians of {ROUNDS} rounds of {TICKS_PER_ROUND} ticks", gpu.describe());
    let storm =
        |intensity| started(&gpu, "storm", MILLION, &[("game.ghost", "1"), ("game.intensity", intensity)]);
    let (mut swarm, mut full, mut calm) =
        (started(&gpu, "swarm", MILLION, &[])?, storm("255")?, storm("36")?);
    let mut tenth = started(&gpu, "swarm", MILLION / 10, &[])?;
    let (mut as_swarm, mut as_storm, mut copy) =
        (Baselines::new(&mut swarm)?, Baselines::new(&mut full)?, Baselines::new(&mut swarm)?);
    println!(
        "GPU memory of storm's textures: {:.1} bytes a bullet slot",
        texture_bytes(full.game()) / f64::from(MILLION)
    );

    let [swarm, full, calm, tenth, as_swarm, as_storm, copy] = median_times([
        ticking(&mut swarm)?,
        ticking(&mut full)?,
        ticking(&mut calm)?,
        ticking(&mut tenth)?,
        ("compute baseline, swarm's bullets".to_owned(), Box::new(|| as_swarm.compute(TICKS_PER_ROUND))),
        ("compute baseline, storm's bullets".to_owned(), Box::new(|| as_storm.compute(TICKS_PER_ROUND))),
        ("copy baseline".to_owned(), Box::new(|| copy.copy(TICKS_PER_ROUND))),
    ])?;
    println!(
        "swarm / compute {:.2}, storm / compute {:.2}, swarm / copy {:.2}",
        swarm / as_swarm,
        full / as_storm,
        swarm / copy
    );
    println!("calm storm / full storm {:.2}, swarm / a tenth of it {:.1}", calm / full, swarm / tenth);
    Ok(())
}

/// A game that has run long enough for its pool to settle.
fn started(gpu: &Gpu, name: &str, bullets: u32, fields: &[(&str, &str)]) -> Result<Machine> {
    let game = Arc::new(Game::built_in(name, &[("BULLETS".to_owned(), bullets.to_string())])?);
    let assignments: Result<Vec<_>> =
        fields.iter().map(|(path, value)| Assignment::parse(&game.layout, path, value)).collect();
    let mut machine = Machine::new(gpu, game, 0)?;
    machine.set(&assignments?)?;
    tick(&mut machine, 400)?;
    Ok(machine)
}

fn tick(machine: &mut Machine, ticks: u32) -> Result<()> {
    (0..ticks).try_for_each(|_| machine.tick(Input::holding(0)))?;
    machine.submit()?;
    blocking::wait_for(machine.gpu())
}

fn ticking(machine: &mut Machine) -> Result<(String, Work<'_>)> {
    let game = machine.game().clone();
    let count = FieldPath::parse(&game.layout, "game.bullets")?;
    let reading = machine.read(&[count.slots()]);
    tick(machine, 0)?;
    let live = count.get(&reading.state()?).unwrap_or_default();
    Ok((format!("{}, {live} live", game.package.name), Box::new(|| tick(machine, TICKS_PER_ROUND))))
}

/// Prints and returns each case's milliseconds a tick.
fn median_times<const N: usize>(mut cases: [(String, Work); N]) -> Result<[f64; N]> {
    let mut times = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for ((_, work), times) in cases.iter_mut().zip(&mut times) {
            let started = Instant::now();
            work()?;
            times[round] = started.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS_PER_ROUND);
        }
    }
    let medians = times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
    for ((name, _), median) in cases.iter().zip(medians) {
        println!("  {name:<36}{median:>8.2} ms/tick");
    }
    Ok(medians)
}

fn texture_bytes(game: &Game) -> f64 {
    let texels = game
        .layout
        .textures
        .iter()
        .map(|texture| texture.columns * texture.rows * if texture.role == Role::State { 2 } else { 1 });
    f64::from(texels.sum::<u32>() * BYTES_PER_TEXEL)
}
