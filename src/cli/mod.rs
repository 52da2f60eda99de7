//! The command line.

mod args;
mod bench;
mod completions;
mod inspect;
mod plan;

use crate::{
    files::{Snapshot, write_folder, write_png, write_with_folders},
    game::{FIELD, Files, Game, Manifest, Package, built_in_games, library},
    machine::Gpu,
    session::{Plan, Session, print_json},
    text::find_name,
    window::{self, Opening, Play, WindowOptions},
};
use anyhow::{Context, Result, bail, ensure};
use args::{Cli, Command, RunOptions};
use clap::Parser;
use std::{
    io::{ErrorKind, Write, stdout},
    path::Path,
    process::ExitCode,
};

const DEFAULT_GAME: &str = "title";

pub fn main() -> ExitCode {
    Gpu::silence_caught_panics();
    let command =
        Cli::parse().command.or_else(|| Cli::parse_from(["texelstorm", "play", DEFAULT_GAME]).command);
    match command.map_or(Ok(()), execute) {
        Ok(()) => ExitCode::SUCCESS,
        // Whatever was reading our output, such as `head`, has seen enough.
        Err(error)
            if error
                .downcast_ref()
                .is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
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
    let first = Opening { plan, source: options.game.clone(), is_fair: options.is_fair() };
    let (play, outcome) = window::run(window, |screen| Play::start(screen, first, inspect))?;
    let (mut session, outcome) = play.close(outcome);
    conclude(options, &mut session, outcome)
}

fn run(options: &RunOptions) -> Result<()> {
    let mut plan = options.plan(0)?;
    if plan.until.is_none() && !plan.is_replay {
        plan.ticks.get_or_insert(
            plan.script.as_ref().map_or(0, |script| script.ticks().try_into().unwrap_or(u32::MAX)),
        );
    }
    let mut session = Session::start(&Gpu::headless()?, plan)?;
    let outcome = session.run(u32::MAX);
    conclude(options, &mut session, outcome)
}

/// Writes what the options ask for at the end of a run. If the run failed, it keeps what it can.
fn conclude(options: &RunOptions, session: &mut Session, outcome: Result<()>) -> Result<()> {
    let written = outcome.and_then(|()| write_results(options, session));
    session.rescuing(Path::new(""), written)?;
    session.check_hashes()?;
    match &options.until {
        Some(until) if !session.condition_held => {
            bail!("{until} did not hold within {} ticks", session.timeline.step())
        }
        _ => Ok(()),
    }
}

/// One file that cannot be written does not stop the others.
fn write_results(options: &RunOptions, session: &mut Session) -> Result<()> {
    let finished = session.finish();
    let shot = options
        .screenshot
        .as_ref()
        .map_or(Ok(()), |path| write_png(path, &session.screenshot(options.size.unwrap_or(FIELD))?));
    let machine = &mut session.timeline.machine;
    let saved = options.save.as_ref().map_or(Ok(()), |path| Snapshot::save(machine, path));
    finished.and(saved).and(shot)?;
    if options.json || options.hash {
        let state = machine.state()?;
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
        return Ok(write!(stdout(), "{}", game.wgsl)?);
    }
    let (records, passes) = (game.layout.records.len(), game.passes.len());
    Ok(writeln!(stdout(), "{name} is valid (records: {records}, passes: {passes})")?)
}

fn new(folder: &Path, from: &str) -> Result<()> {
    write_folder(folder, &Package::read(from)?)?;
    // A bare name could be taken for a built-in game's.
    let path = Path::new(".").join(folder);
    eprintln!(
        "Copied {from}. Play it with `texelstorm play {} --inspect`; saving a file reloads it.",
        path.display()
    );
    Ok(())
}

fn copy_library(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "there is no folder at {}", folder.display());
    let mut missing = library();
    missing.retain(|(name, _)| folder.join(name).symlink_metadata().is_err());
    missing.iter().try_for_each(|(name, bytes)| write_with_folders(&folder.join(name), bytes))?;
    eprintln!(
        "Added {} files. List those that you need in game.toml, as in \"lib/random.wgsl\".",
        missing.len()
    );
    Ok(())
}

fn list() -> Result<()> {
    for name in built_in_games() {
        let (files, manifest) = Files::locate(name)?;
        writeln!(stdout(), "{name:<12} {}", Manifest::read(&files, &manifest)?.0.about)?;
    }
    Ok(())
}
