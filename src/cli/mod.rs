//! The command line.

mod args;
mod bench;
mod completions;
mod guard;
mod inspect;
mod plan;

use crate::{
    files::{Snapshot, all_of, write_folder, write_png, write_with_folders},
    game::{FIELD, Files, Game, Manifest, Package, built_in_games, library},
    machine::Gpu,
    session::{Plan, Session, print_json},
    signals, terminal,
    text::{find_name, printable},
    window::{self, Opening, Play, WindowOptions},
};
use anyhow::{Context, Result, bail, ensure};
use args::{Cli, Command, RunOptions};
use clap::Parser;
use std::{
    io::{ErrorKind, Write, stdout},
    path::Path,
    process::ExitCode,
    sync::Arc,
};

const DEFAULT_GAME: &str = "title";

pub fn main() -> ExitCode {
    Gpu::silence_caught_panics();
    let command =
        Cli::parse().command.or_else(|| Cli::parse_from(["texelstorm", "play", DEFAULT_GAME]).command);
    let status = match command.map_or(Ok(()), execute) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    };
    signals::pass_on();
    status
}

/// Whatever was reading our output, such as `head`, has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe)
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Play { run, inspect } => play(&run, inspect),
        Command::Run(options) => run(&options),
        Command::Bench(options) => bench::bench(&options),
        Command::Inspect(options) => inspect::inspect(&options),
        Command::Verify { replay } => verify(&replay),
        Command::Check { game, define, print } => check(&game, &define, print),
        Command::New { folder, from } => new(&folder, &from),
        Command::Library { folder } => copy_library(&folder),
        Command::List => list(),
        Command::Completions { shell } => completions::print(shell),
    }
}

fn play(options: &RunOptions, inspect: bool) -> Result<()> {
    let plan = options.plan(window::fresh_seed())?;
    let window = WindowOptions { title: window::title(&plan), size: options.size, vsync: true };
    // A replay's own game has no files to watch, but a game that is named beside it has.
    let source = match &options.game {
        Some(name) if plan.is_replay => Game::load(name, &plan.log.game.defines).ok().map(Arc::new),
        _ => Some(plan.log.game.clone()),
    };
    let first = Opening { plan, source, is_fair: options.is_fair() };
    window::run(
        window,
        |screen| Play::start(screen, first, inspect),
        |play, outcome| {
            let (mut session, outcome) = play.close(outcome);
            conclude(options, &mut session, outcome)
        },
    )
}

fn run(options: &RunOptions) -> Result<()> {
    let mut plan = options.plan(0)?;
    if plan.until.is_none() && !plan.is_replay {
        plan.ticks.get_or_insert(
            plan.script.as_ref().map_or(0, |script| script.ticks().try_into().unwrap_or(u32::MAX)),
        );
    }
    options.check_wav_length(&plan)?;
    let mut session = Session::start(&Gpu::headless()?, plan)?;
    signals::catch()?;
    let outcome = session.run(u32::MAX);
    conclude(options, &mut session, outcome)
}

/// The one way out of a run, however it ended. Every output is tried, whatever became of the others.
fn conclude(options: &RunOptions, session: &mut Session, outcome: Result<()>) -> Result<()> {
    let is_cut_short = session.is_output_closed;
    let mut results = vec![outcome, session.finish()];
    if let Some(path) = &options.save {
        results.push(Snapshot::save(&mut session.timeline.machine, path));
    }
    if let Some(path) = &options.screenshot {
        let picture = session.screenshot(options.size.unwrap_or(FIELD));
        results.push(picture.and_then(|picture| write_png(path, &picture)));
    }
    results.push(
        print_state(options, session)
            .or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) }),
    );
    session.rescuing(Path::new(""), all_of(results))?;
    session.check_hashes()?;

    let ticks = session.timeline.step();
    if is_cut_short {
        ensure!(
            !options.writes_files(),
            "standard output was closed, so the run and its files end after {ticks} ticks"
        );
    } else if let Some(until) = options.until.as_ref().filter(|_| !signals::is_ending()) {
        ensure!(session.condition_held, "{until} did not hold within {ticks} ticks");
    }
    Ok(())
}

fn print_state(options: &RunOptions, session: &mut Session) -> Result<()> {
    if options.json || options.hash {
        let state = session.timeline.machine.state()?;
        if options.json {
            print_json(&state)?;
        }
        if options.hash {
            writeln!(stdout(), "{:016x}", state.hash())?;
        }
    }
    Ok(())
}

fn verify(path: &Path) -> Result<()> {
    let plan = Plan { is_replay: true, ..Plan::of(plan::read_replay(path, None)?) };
    let hashes = plan.log.hashes.len();
    if hashes == 0 {
        bail!("{} holds no hash to check; play it with --replay", path.display());
    }
    let mut session = Session::start(&Gpu::headless()?, plan)?;
    session.run(u32::MAX)?;
    session.finish()?;
    session.check_hashes()?;
    Ok(writeln!(stdout(), "verified: {} ticks, {hashes} hashes", session.timeline.step())?)
}

fn check(name: &str, defines: &[(String, String)], print: bool) -> Result<()> {
    let game = Game::load(name, defines)?;
    game.images.iter().try_for_each(|image| image.decode().map(drop))?;
    for (name, link) in &game.links {
        find_name("built-in game", &link.game, built_in_games()).with_context(|| format!("link `{name}`"))?;
    }
    if print {
        return Ok(write!(stdout(), "{}", printable(&game.wgsl))?);
    }
    game.check_loops()?;
    for note in game.float_arithmetic() {
        terminal::say(format!("note: {note}"));
    }
    let (records, passes) = (game.layout.records.len(), game.passes.len());
    let name = printable(name);
    Ok(writeln!(stdout(), "{name} is valid (records: {records}, passes: {passes})")?)
}

fn new(folder: &Path, from: &str) -> Result<()> {
    write_folder(folder, &Package::read(from)?)?;
    // A bare name could be taken for a built-in game's.
    let path = Path::new(".").join(folder);
    terminal::say(format!(
        "Copied {from}. Play it with `texelstorm play {} --inspect`; saving a file reloads it.",
        path.display()
    ));
    Ok(())
}

fn copy_library(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "there is no folder at {}", folder.display());
    let mut missing = library();
    missing.retain(|(name, _)| folder.join(name).symlink_metadata().is_err());
    missing.iter().try_for_each(|(name, bytes)| write_with_folders(&folder.join(name), bytes))?;
    terminal::say(format!(
        "Added {} files. List those that you need in game.toml, as in \"lib/random.wgsl\".",
        missing.len()
    ));
    Ok(())
}

fn list() -> Result<()> {
    for name in built_in_games() {
        let (files, manifest) = Files::locate(name)?;
        writeln!(stdout(), "{name:<12} {}", Manifest::read(&files, &manifest)?.about)?;
    }
    Ok(())
}
