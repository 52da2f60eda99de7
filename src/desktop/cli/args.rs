//! The commands and their options.

use crate::{game::MAX_SIDE, state::Comparison};
use anyhow::{Context, Result, ensure};
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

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
    Play {
        #[command(flatten)]
        run: RunArgs,
        /// Open the inspector, as F1 does
        #[arg(long)]
        inspect: bool,
    },
    /// Run a game with no window, as fast as it goes
    Run(RunArgs),
    /// Print a snapshot's records, or the fields that differ between two
    Inspect(InspectArgs),
    /// Run a replay with no window, and check its hashes
    Verify { replay: PathBuf },
    /// Validate a game, with no GPU
    Check {
        /// A built-in name, or the path of a game's folder or manifest
        game: String,
        /// Replace a constant that the game offers
        #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
        define: Vec<(String, String)>,
        /// Write the joined WGSL, with all that is generated for it
        #[arg(long)]
        print: bool,
    },
    /// Time a game's frames, and each of its passes
    Bench(BenchArgs),
    /// Copy a game out, ready to edit
    New {
        folder: PathBuf,
        /// The game to copy
        #[arg(long, value_name = "GAME", default_value = "classic")]
        from: String,
    },
    /// Copy the shader library into a game's folder, leaving any file that is already there
    Library { folder: PathBuf },
    /// List the built-in games
    List,
    /// Print a script that completes commands, options and games in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct InspectArgs {
    #[arg(value_name = "A.png")]
    pub snapshot: PathBuf,
    /// A second snapshot, to compare with
    #[arg(value_name = "B.png")]
    pub other: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print each texel's four words
    #[arg(long, conflicts_with_all = ["json", "other"])]
    pub raw: bool,
}

#[derive(Args)]
pub struct RunArgs {
    /// A built-in name, or the path of a game's folder or manifest
    #[arg(required_unless_present = "replay")]
    pub game: Option<String>,
    /// Replace a constant that the game offers, such as BULLETS=65536
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub define: Vec<(String, String)>,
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
    /// Show the state beside the field, as F2 does
    #[arg(long)]
    pub show_state: bool,
    /// Write a snapshot at the end
    #[arg(long, value_name = "FILE.png")]
    pub save: Option<PathBuf>,
    /// Start from a snapshot
    #[arg(long, value_name = "FILE.png")]
    pub load: Option<PathBuf>,
    /// Write a replay at the end
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a replay, with the game's files as they were when it was recorded
    #[arg(long, value_name = "FILE", conflicts_with_all = ["define", "inputs", "seed", "set", "load"])]
    pub replay: Option<PathBuf>,
    /// Write the run's sound, as 16-bit PCM
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Write the run as an animation, 640x360 unless --size says otherwise
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// How much memory a window may spend on copies of the state, to seek from
    #[arg(long, value_name = "MB", default_value_t = 256)]
    pub history_mb: u32,
}

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub run: RunArgs,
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
