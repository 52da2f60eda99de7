//! `cargo bench --bench explain`: how long an answer takes, from the question to the checked steps.

use anyhow::{Result, ensure};
use std::{sync::Arc, time::Instant};
use texelstorm::{Event, Game, Gpu, Input, Log, Run, RunOptions, blocking, explain::Question};

const QUESTIONS: usize = 9;

fn main() -> Result<()> {
    let gpu = blocking::open_gpu()?;
    println!("{}; {QUESTIONS} questions each, on successive ticks", gpu.describe());
    let mut random = fastrand::Rng::with_seed(1);
    let mut any_bullet = |_| format!("bullet[{}].x", random.u32(..1_000_000));

    time(&mut played(&gpu, "classic", &[], 1190)?, |_| "player.life".to_owned())?;
    time(&mut played(&gpu, "classic", &[], 1190)?, |index| format!("bullet[{index}]"))?;
    time(&mut played(&gpu, "campaign", &[], 900)?, |_| "player.life".to_owned())?;
    time(&mut played(&gpu, "swarm", &[], 5)?, &mut any_bullet)?;
    time(&mut played(&gpu, "storm", &[("game.ghost", "1"), ("game.intensity", "255")], 400)?, &mut any_bullet)
}

fn played(gpu: &Gpu, game: &str, sets: &[(&str, &str)], ticks: u32) -> Result<Run> {
    let defines =
        if game == "swarm" { vec![("BULLETS".to_owned(), "1048576".to_owned())] } else { Vec::new() };
    let mut log = Log::new(Arc::new(Game::built_in(game, &defines)?), 0);
    let set = |(path, value): &(&str, &str)| Event::Set { path: path.to_string(), value: value.to_string() };
    log.events.insert(0, sets.iter().map(set).collect());
    let mut run = Run::start(gpu, log, RunOptions::default())?;
    for _ in 0..ticks {
        blocking::observe(&mut run, &mut ())?;
        run.tick(Input::holding(0))?;
    }
    Ok(run)
}

fn time(run: &mut Run, mut path_of: impl FnMut(usize) -> String) -> Result<()> {
    let (mut times, mut most_texels, mut path) = (Vec::new(), 0, String::new());
    for index in 0..QUESTIONS {
        run.tick(Input::holding(0))?;
        blocking::settle(run)?;
        path = path_of(index);
        let started = Instant::now();
        let explanation = blocking::explain(run, Question::about(&path))?;
        times.push(started.elapsed().as_secs_f64() * 1e3);
        ensure!(explanation.agrees == Some(true), "{path} was not followed to the GPU's bits");
        most_texels = most_texels.max(explanation.fetched_texels);
    }
    times.sort_by(f64::total_cmp);
    let (game, median, longest) = (&run.game().package.name, times[QUESTIONS / 2], times[QUESTIONS - 1]);
    println!(
        "{game}, such as {path}: median {median:.0} ms, longest {longest:.0} ms, at most {most_texels} texels read"
    );
    Ok(())
}
