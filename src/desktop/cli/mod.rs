//! The command line.

mod args;
mod bench;
mod completions;
mod explain;
mod games;
mod guard;
mod inspect;
mod pack;
mod plan;
mod play;
mod progress;
mod run;

use super::{signals, terminal};
use anyhow::Result;
use args::{Cli, Command};
use clap::Parser;
use std::process::ExitCode;

const DEFAULT_COMMAND: [&str; 3] = ["texelstorm", "play", "title"];

pub fn main() -> ExitCode {
    let command = Cli::parse().command.or_else(|| Cli::parse_from(DEFAULT_COMMAND).command);
    let status = match command.map_or(Ok(()), execute).or_else(terminal::unless_closed_pipe) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::say(format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    };
    signals::pass_on();
    status
}

fn execute(command: Command) -> Result<()> {
    match command {
        Command::Play { game, inspect } => play::play(&game, inspect),
        Command::Run(options) => run::run(&options),
        Command::Explain { game, path, all } => explain::explain(&game, &path, all),
        Command::Verify { replay } => run::verify(&replay),
        Command::Bench { game, bench } => bench::bench(&game, &bench),
        Command::Inspect(options) => inspect::inspect(&options),
        Command::Check { game, define, print } => games::check(&game, &define, print),
        Command::New { folder, from } => games::new(&folder, &from),
        Command::Pack(options) => pack::pack(&options),
        Command::Library { folder } => games::copy_library(&folder),
        Command::List => games::list(),
        Command::Completions { shell } => completions::print(shell),
    }
}
