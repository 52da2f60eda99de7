//! The options, and the start of the run that they describe.

use crate::{
    formats::{Event, Log, Snapshot},
    game::{Game, MAX_SIDE, Package},
    state::{Assignment, Comparison},
};
use anyhow::{Context, Result, ensure};
use clap::Args;
use std::sync::Arc;

#[derive(Args, Clone, Default)]
pub struct RunArgs {
    /// Replace a constant that the game offers, such as BULLETS=65536
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    pub define: Vec<(String, String)>,
    /// Stop after N ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u32>,
    /// Stop when this holds (also <, >, <=, >=, !=); fail if --ticks runs out first
    #[arg(long, value_name = "PATH=VALUE")]
    pub until: Option<Comparison>,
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
    /// The size of the picture [default: 1920x1080, and 1280x720 for play's window]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Show the state beside the field, as F2 does
    #[arg(long)]
    pub show_state: bool,
    /// How much memory a window may spend on copies of the state, to seek from
    #[arg(long, value_name = "MB", default_value_t = 256)]
    pub history_mb: u32,
}

#[derive(Args)]
pub struct BenchArgs {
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

impl RunArgs {
    /// A snapshot brings its own seed and defines, unless the options say otherwise.
    pub fn new_log(&self, package: Package, snapshot: Option<Snapshot>, default_seed: u32) -> Result<Log> {
        let mut game = Game::build(package, &self.define)?;
        if let Some(snapshot) = &snapshot {
            snapshot.check_fits(&game)?;
            let is_offered =
                |name: &str| game.offers.iter().any(|offer| offer.name.eq_ignore_ascii_case(name));
            let is_given = |name: &str| self.define.iter().any(|(given, _)| given.eq_ignore_ascii_case(name));
            let applies = |(name, _): &&(String, String)| is_offered(name) && !is_given(name);
            let defines: Vec<_> =
                snapshot.defines.iter().filter(applies).chain(&self.define).cloned().collect();
            if defines != game.defines {
                game = Game::build(game.package, &defines).context("with the snapshot's defines")?;
            }
        }

        let seed = self.seed.or(snapshot.as_ref().map(|snapshot| snapshot.seed)).unwrap_or(default_seed);
        let mut events = Vec::new();
        if let Some(snapshot) = snapshot {
            events.push(Event::Load { state: Arc::new(snapshot.state), seed });
        }
        for (path, value) in self.set.iter().cloned() {
            Assignment::parse(&game.layout, &path, &value)
                .with_context(|| format!("--set {path}={value}"))?;
            events.push(Event::Set { path, value });
        }
        let mut log = Log::new(Arc::new(game), seed);
        log.events.insert(0, events);
        Ok(log)
    }
}

pub fn name_and_value(text: &str) -> Result<(String, String)> {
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
