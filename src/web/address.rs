//! The query of the page's address. It has the command line's options, by the same names.

use super::page;
use crate::{
    command::{BenchArgs, RunArgs},
    formats::{Event, Log},
    state::FieldPath,
};
use anyhow::{Result, anyhow};
use clap::{ArgGroup, CommandFactory, Parser, ValueEnum};

/// What an address with no query plays.
pub const DEFAULT_GAME: &str = "title";

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true, group = ArgGroup::new("task"))]
pub struct Address {
    #[arg(long, value_name = "GAME", group = "task")]
    play: Option<String>,
    #[arg(long, value_name = "GAME", group = "task")]
    run: Option<String>,
    #[arg(long, value_name = "GAME", group = "task")]
    bench: Option<String>,
    #[arg(long, group = "task")]
    measure: bool,
    #[arg(long, ignore_case = true)]
    pub backend: Option<Backend>,
    #[arg(long)]
    pub inspect: bool,
    #[command(flatten)]
    pub run_args: RunArgs,
    #[command(flatten)]
    pub bench_args: BenchArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Backend {
    Webgl,
    Webgpu,
}

pub enum Task<'a> {
    Play(Option<&'a str>),
    Run(&'a str),
    Bench(&'a str),
    Measure,
}

impl Address {
    pub fn parse(query: &str) -> Result<Address> {
        let pairs: Vec<(String, String)> = form_urlencoded::parse(query.trim_start_matches('?').as_bytes())
            .map(|(name, value)| (name.to_lowercase().replace('_', "-"), value.into_owned()))
            .collect();
        let is_for_a_result = pairs.iter().any(|(name, _)| name == "run" || name == "bench");
        let command = Address::command();

        let mut arguments = Vec::new();
        for (name, value) in pairs {
            let is_known = command.get_arguments().any(|argument| argument.get_long() == Some(&name));
            if !is_known && !is_for_a_result {
                // Sites add words of their own to a link that is shared there, and it must still play.
                page::log(&format!("The address has `{name}`, which means nothing here."));
            } else if value.is_empty() {
                arguments.push(format!("--{name}"));
            } else {
                arguments.push(format!("--{name}={value}"));
            }
        }
        Address::try_parse_from(arguments).map_err(|mistake| {
            // The rest is advice for a terminal.
            let message = mistake.to_string();
            let cause = message.split("\n\nUsage:").next().unwrap_or_default().trim_start_matches("error: ");
            anyhow!("in the address, {}", cause.trim_end().replace("'--", "'"))
        })
    }

    pub fn task(&self) -> Task<'_> {
        match (&self.play, &self.run, &self.bench) {
            (_, Some(game), _) => Task::Run(game),
            (_, _, Some(game)) => Task::Bench(game),
            _ if self.measure => Task::Measure,
            (game, _, _) => Task::Play(game.as_deref()),
        }
    }
}

/// The query that starts this run's game in the same way, with a new seed.
pub fn query_for(log: &Log) -> String {
    let game = &log.game;
    let mut query = form_urlencoded::Serializer::new(String::new());
    if game.package.name != DEFAULT_GAME {
        query.append_pair("play", &game.package.name);
    }
    for (name, value) in &game.defines {
        query.append_pair("define", &format!("{name}={value}"));
    }
    for event in log.events.get(&0).into_iter().flatten() {
        // The kept fields come from the profile.
        if let Event::Set { path, value } = event
            && FieldPath::parse(&game.layout, path).is_ok_and(|field| !game.layout.records[field.record].kept)
        {
            query.append_pair("set", &format!("{path}={value}"));
        }
    }
    // Only the first `=` of a pair divides it, and the others read better as they are.
    query.finish().replace("%3D", "=")
}
