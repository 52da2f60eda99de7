//! The command line.

mod args;
mod bench;

use crate::{
    game::{FIELD, Files, Game, Manifest, built_in_games},
    machine::{Gpu, Painter},
    session::{Script, Session, print_json},
    window::{self, Play, WindowOptions},
};
use anyhow::{Context, Result, bail};
use args::{Cli, Command, GameOptions, RunOptions};
use clap::Parser;
use std::{
    hash::{BuildHasher, RandomState},
    io::{ErrorKind, Write, stdout},
    process::ExitCode,
};

const DEFAULT_GAME: &str = "classic";

pub fn main() -> ExitCode {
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
        Command::Play(options) => play(&options),
        Command::Run(options) => run(&options),
        Command::Bench(options) => bench::bench(&options),
        Command::Check { game, print } => check(&game, print),
        Command::List => list(),
    }
}

fn play(options: &RunOptions) -> Result<()> {
    let plan = options.plan(RandomState::new().hash_one(()) as u32)?;
    let window = WindowOptions { title: title(&plan.game), size: options.size, vsync: true };
    let mut play = window::run(window, |screen| Play::start(screen, plan))?;
    report(options, &mut play.session, Some(&play.painter))
}

fn run(options: &RunOptions) -> Result<()> {
    let mut plan = options.plan(0)?;
    if plan.until.is_none() {
        plan.ticks.get_or_insert(plan.script.as_ref().map_or(0, Script::ticks));
    }
    let mut session = Session::start(&Gpu::headless()?, plan)?;
    session.run(u64::MAX)?;
    report(options, &mut session, None)
}

/// Writes what the options ask for at the end of a run.
fn report(options: &RunOptions, session: &mut Session, painter: Option<&Painter>) -> Result<()> {
    session.finish()?;
    let (game, machine) = (&session.plan.game, &mut session.machine);
    if options.json || options.hash {
        let state = machine.state()?;
        if options.json {
            print_json(game, &state)?;
        }
        if options.hash {
            writeln!(stdout(), "{:016x}", state.hash(&game.layout))?;
        }
    }
    if let Some(path) = &options.screenshot {
        let size = options.size.unwrap_or(FIELD);
        let picture = match painter {
            Some(painter) => painter.screenshot(machine, size)?,
            None => Painter::offscreen(machine)?.screenshot(machine, size)?,
        };
        picture
            .save_with_format(path, image::ImageFormat::Png)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    match &options.until {
        Some(until) if !session.condition_held => {
            bail!("{until} did not hold within {} ticks", session.elapsed)
        }
        _ => Ok(()),
    }
}

fn check(options: &GameOptions, print: bool) -> Result<()> {
    let game = options.load()?;
    game.images.iter().try_for_each(|image| image.decode().map(drop))?;
    if print {
        return Ok(write!(stdout(), "{}", game.wgsl)?);
    }
    let (records, passes) = (game.layout.records.len(), game.passes.len());
    Ok(writeln!(stdout(), "{} is valid (records: {records}, passes: {passes})", game.name)?)
}

fn list() -> Result<()> {
    for name in built_in_games() {
        let (files, manifest) = Files::locate(name)?;
        writeln!(stdout(), "{name:<12} {}", Manifest::read(&files, &manifest)?.about)?;
    }
    Ok(())
}

fn title(game: &Game) -> String {
    format!("Texelstorm: {}", game.name)
}
