//! The commands and their options.

use crate::{
    command::{BenchArgs, RunArgs, name_and_value},
    desktop::outputs::OutputFiles,
};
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
        game: GameArgs,
        /// Open the inspector, as F1 does
        #[arg(long)]
        inspect: bool,
    },
    /// Run a game with no window, as fast as it goes
    Run(GameArgs),
    /// Run a game, and say how a field got its value on the last tick
    Explain {
        #[command(flatten)]
        game: GameArgs,
        /// The field, such as player.life; or a slot, such as enemy[3], for all of its first texel
        #[arg(long)]
        path: String,
        /// Print every step, and not only those that the value depends on
        #[arg(long)]
        all: bool,
    },
    /// Print a snapshot's records, or the fields that differ between two
    Inspect(InspectArgs),
    /// Run a replay with no window, and check its hashes
    Verify { replay: PathBuf },
    /// Validate a game, with no GPU
    Check {
        /// A built-in name, or the path of a game's folder, manifest or cartridge
        game: String,
        /// Replace a constant that the game offers
        #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
        define: Vec<(String, String)>,
        /// Write the joined WGSL, with all that is generated for it
        #[arg(long)]
        print: bool,
    },
    /// Time a game's frames, and each of its passes
    Bench {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        bench: BenchArgs,
    },
    /// Copy a game out, ready to edit
    New {
        folder: PathBuf,
        /// The game to copy, such as `starter`, or a cartridge or a replay to unpack
        #[arg(long, value_name = "GAME", default_value = "classic")]
        from: String,
    },
    /// Write a game as a cartridge: one picture that holds all of its files
    Pack(PackArgs),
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
pub struct PackArgs {
    /// A built-in name, or the path of a game's folder, manifest or cartridge
    pub game: String,
    #[arg(value_name = "FILE.png")]
    pub file: PathBuf,
    /// How many ticks to run before the picture is taken
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub ticks: u32,
    /// An input script for those ticks
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Write one field before them; only the picture is changed
    #[arg(long, value_name = "PATH=VALUE", value_parser = name_and_value)]
    pub set: Vec<(String, String)>,
}

/// The options of `play`, `run` and `bench`.
#[derive(Args)]
pub struct GameArgs {
    /// A built-in name, or the path of a game's folder, manifest or cartridge
    #[arg(required_unless_present = "replay")]
    pub game: Option<String>,
    #[command(flatten)]
    pub run: RunArgs,
    /// Take the buttons from an input script
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Start from a snapshot
    #[arg(long, value_name = "FILE.png")]
    pub load: Option<PathBuf>,
    /// Play a replay, with the game's files as they were when it was recorded
    #[arg(long, value_name = "FILE", conflicts_with_all = ["define", "inputs", "seed", "set", "load"])]
    pub replay: Option<PathBuf>,
    #[command(flatten)]
    pub files: OutputFiles,
}
