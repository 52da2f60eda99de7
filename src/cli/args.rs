//! The commands and their options.

use crate::{
    game::{Game, MAX_SIDE},
    session::{Plan, Script},
    state::{Assignment, Comparison, Condition, Slots},
};
use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use std::{path::PathBuf, sync::Arc};

/// A shoot-'em-up whose whole state is pixels. With no command, plays the default game.
#[derive(Parser)]
#[command(version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in a window
    Play(RunOptions),
    /// Run a game with no window, as fast as it goes
    Run(RunOptions),
    /// Time a game's frames, and each of its passes
    Bench(BenchOptions),
    /// Validate a game, with no GPU
    Check {
        #[command(flatten)]
        game: GameOptions,
        /// Write the joined WGSL, with all that is generated for it
        #[arg(long)]
        print: bool,
    },
    /// List the built-in games
    List,
}

#[derive(Args)]
pub struct GameOptions {
    /// A built-in name, or the path of a game's folder or manifest
    #[arg(value_name = "GAME")]
    pub name: String,
    /// Replace a constant that the game offers, such as ENEMIES=8
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub define: Vec<(String, String)>,
}

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub game: GameOptions,
    /// Stop after N ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Stop when this holds (also <, >, <=, >=, !=); fail if --ticks runs out first
    #[arg(long, value_name = "PATH=VALUE")]
    pub until: Option<Comparison>,
    /// Take the buttons from an input script
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// The random seed [default: a new one for play, otherwise 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Write one field before the first tick, such as player.x=300
    #[arg(long, value_name = "PATH=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
    /// Print the final state as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print these records after every tick, one JSON object a line
    #[arg(long, value_name = "RECORD,...", value_delimiter = ',')]
    pub trace: Vec<String>,
    /// Print a hash of the final state
    #[arg(long)]
    pub hash: bool,
    /// Write the final picture
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// The size of the picture [default: 1920x1080, and 1280x720 for play's window]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
}

#[derive(Args)]
pub struct BenchOptions {
    #[command(flatten)]
    pub run: RunOptions,
    /// How many frames to time, of one tick each [default: 40, or up to --ticks or --until]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// How many frames to draw before timing
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub warm_up: u32,
    /// How many ticks to run first, without drawing
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub skip: u32,
    /// Present every frame to a window, without vsync
    #[arg(long)]
    pub window: bool,
}

impl GameOptions {
    pub fn load(&self) -> Result<Game> {
        Game::load(&self.name, &self.define)
    }
}

impl RunOptions {
    /// Checks every option against the game, before a GPU is opened or a tick is run.
    pub fn plan(&self, default_seed: u32) -> Result<Plan> {
        let game = Arc::new(self.game.load()?);
        let layout = &game.layout;
        let assignment = |(path, value): &(String, String)| {
            Assignment::parse(layout, path, value).with_context(|| format!("--set {path}={value}"))
        };
        let condition = |until| Condition::new(layout, until).with_context(|| format!("--until {until}"));
        let mut trace = Vec::new();
        for name in &self.trace {
            let slots = Slots::whole(layout, layout.record_named(name.trim()).context("--trace")?);
            trace.extend((!trace.contains(&slots)).then_some(slots));
        }
        if let Some(folder) = self.screenshot.as_ref().and_then(|path| path.parent()) {
            ensure!(folder.join(".").is_dir(), "--screenshot: there is no folder {}", folder.display());
        }
        Ok(Plan {
            seed: self.seed.unwrap_or(default_seed),
            assignments: self.set.iter().map(assignment).collect::<Result<_>>()?,
            script: self.inputs.as_deref().map(Script::read).transpose()?,
            ticks: self.ticks.map(u64::from),
            until: self.until.as_ref().map(condition).transpose()?,
            trace,
            game,
        })
    }
}

fn name_and_value(text: &str) -> Result<(String, String)> {
    let (name, value) = text.split_once('=').context("it has no `=`")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn size(text: &str) -> Result<[u32; 2]> {
    let sides: Vec<_> = text.split(['x', 'X', '×']).map(|side| side.trim().parse::<u32>()).collect();
    let [Ok(width), Ok(height)] = sides[..] else {
        anyhow::bail!("write a width and a height, as in 1280x720")
    };
    ensure!(
        [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)),
        "each side is from 1 to the limit of {MAX_SIDE}"
    );
    Ok([width, height])
}
