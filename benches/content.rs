//! `cargo bench --bench content`: how grids grow, and how quickly data loads and reloads.

use anyhow::{Result, ensure};
use std::{
    fs,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};
use texelstorm::{
    Game, Gpu, Input, Log, Run, RunOptions, blocking,
    desktop::{Watcher, load_game},
    game::TICKS_PER_SECOND,
};

const ROUNDS: usize = 9;
const ROWS: u32 = 100_000;

const MANIFEST: &str =
    "shaders = ['rules.wgsl']\ntextures.state.role = 'state'\n[[tick]]\ninto = 'state'\nfragment = 'tick'\n";
const RULES: &str = "
/// A row. @in(star)
struct Star {
    /// Where it is. @axes(x, y) @fraction(8)
    at: vec2i,
    /// How bright it is. @bits(8)
    light: u32,
    /// Another row. @enum(STAR_)
    twin: u32,
}
/// The first row's light. @in(state)
struct Game {
    /// As the table has it.
    light: u32,
}
@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return pack_game(Game(load_star(STAR_S0).light), vec2u(position.xy));
}";

fn main() -> Result<()> {
    let gpu = blocking::open_gpu()?;
    println!("{}; medians of {ROUNDS} rounds", gpu.describe());
    time_sand(&gpu)?;

    let folder = tempfile::tempdir()?;
    for ending in ["csv", "toml"] {
        write_game(folder.path(), ending, ROWS, 1)?;
        let load =
            median(|| timed(|| started(&gpu, load_game(&folder.path().to_string_lossy(), &[])?).map(drop)))?;
        println!("{ROWS} named rows of {ending}, from the files to tick 0: {load:.0} ms");
    }
    for rows in [100, 10_000, ROWS] {
        time_reload(&gpu, folder.path(), rows)?;
    }
    Ok(())
}

/// The two sizes take turns, so that a busy moment on the machine falls on both alike.
fn time_sand(gpu: &Gpu) -> Result<()> {
    let sand =
        |width: u32| started(gpu, Game::built_in("lesson-10", &[("WIDTH".to_owned(), width.to_string())])?);
    for widths in [[240, 759], [759, 2400]] {
        let (mut small, mut large) = (sand(widths[0])?, sand(widths[1])?);
        let mut small_times = Vec::new();
        let large_time = median(|| {
            small_times.push(time_ticks(&mut small)?);
            time_ticks(&mut large)
        })?;
        let small_time = median(|| Ok(small_times.remove(0)))?;
        let [few, many] = [&small, &large].map(|run| run.game().layout.records[0].slots());
        println!(
            "sand: {few} cells take {small_time:.2} ms a tick, and {many} take {large_time:.2} ms: {:.1} times as long",
            large_time / small_time
        );
    }
    Ok(())
}

fn time_ticks(run: &mut Run) -> Result<f64> {
    let all = timed(|| {
        (0..20).try_for_each(|_| run.tick(Input::default()))?;
        blocking::settle(run)
    })?;
    Ok(all / 20.0)
}

/// From the save until a tick that has used the new value is back, at 60 frames a second.
fn time_reload(gpu: &Gpu, folder: &Path, rows: u32) -> Result<()> {
    write_game(folder, "csv", rows, 0)?;
    let mut run = started(gpu, load_game(&folder.to_string_lossy(), &[])?)?;
    let watcher = Watcher::start(run.game().package.clone(), run.game().clone());
    let (pipelines, mut light) = (gpu.compiled_pipelines(), 0);
    let reload = median(|| {
        light += 1;
        std::thread::sleep(Duration::from_millis(100 + 7 * u64::from(light)));
        fs::write(folder.join("stars.csv"), rows_of("csv", rows, light))?;
        timed(|| {
            while blocking::state(&mut run)?.get("game.light")?.to_string() != light.to_string() {
                std::thread::sleep(Duration::from_secs(1) / TICKS_PER_SECOND);
                if let Some(saved) = watcher.as_ref().and_then(Watcher::take_saved) {
                    run.reload(saved?)?;
                }
                run.tick(Input::default())?;
            }
            Ok(())
        })
    })?;
    ensure!(gpu.compiled_pipelines() == pipelines, "a reload of data compiled something");
    println!("saving {rows} rows, until the game has used them: {reload:.0} ms");
    Ok(())
}

fn write_game(folder: &Path, ending: &str, rows: u32, light: u32) -> Result<()> {
    fs::write(folder.join("game.toml"), format!("data.star = 'stars.{ending}'\n{MANIFEST}"))?;
    fs::write(folder.join("rules.wgsl"), RULES)?;
    Ok(fs::write(folder.join(format!("stars.{ending}")), rows_of(ending, rows, light))?)
}

fn rows_of(ending: &str, rows: u32, light: u32) -> String {
    let mut text = String::from(if ending == "csv" { "name,x,y,light,twin\n" } else { "" });
    for row in 0..rows {
        let (x, y, twin) = (row % 1920, row % 1080, row * 7 % rows);
        text += &match ending {
            "csv" => format!("s{row},{x}.5,{y},{light},s{twin}\n"),
            _ => format!("[s{row}]\nat = [{x}.5, {y}]\nlight = {light}\ntwin = 's{twin}'\n"),
        };
    }
    text
}

fn started(gpu: &Gpu, game: Game) -> Result<Run> {
    let mut run = Run::start(gpu, Log::new(Arc::new(game), 0), RunOptions::default())?;
    blocking::settle(&mut run)?;
    Ok(run)
}

/// In milliseconds.
fn timed(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let started = Instant::now();
    work()?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

fn median(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = (0..ROUNDS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[ROUNDS / 2])
}
