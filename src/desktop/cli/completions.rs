//! `texelstorm completions SHELL`.

use super::args::Cli;
use crate::game::built_in_games;
use anyhow::Result;
use clap::{Arg, CommandFactory, builder::PossibleValuesParser};
use std::io::Write;

pub fn print(shell: clap_complete::Shell) -> Result<()> {
    // Only here are the built-in names the choices: a game can also be a path.
    let offering_games = |arg: Arg| match arg.get_id().as_str() {
        "game" | "from" => arg.value_parser(PossibleValuesParser::new(built_in_games())),
        _ => arg,
    };
    let mut command = Cli::command().mut_subcommands(|command| command.mut_args(offering_games));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "texelstorm", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
