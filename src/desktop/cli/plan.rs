//! Turns the options of `play`, `run` and `bench` into a plan, checking all that can be checked without a GPU.

use super::{args::GameArgs, guard::check_outputs};
use crate::{
    command::RunArgs,
    desktop::{
        disk::{read_package, read_replay, read_script, read_snapshot},
        outputs::{OutputFiles, Outputs},
        terminal,
    },
    formats::{Log, Script},
};
use anyhow::{Context, Result};
use std::path::Path;

pub struct Plan {
    /// How the run starts. For a replay, also all that follows.
    pub log: Log,
    pub script: Option<Script>,
    pub is_replay: bool,
    pub args: RunArgs,
    pub files: OutputFiles,
}

impl Plan {
    /// The most ticks that the run can take, if that is known.
    pub fn longest(&self) -> Option<u32> {
        if self.is_replay {
            Some(self.log.end.min(self.args.ticks.unwrap_or(u32::MAX)))
        } else {
            self.args.ticks
        }
    }

    pub fn outputs(&self) -> Result<Outputs> {
        // With `--until`, the run may well end sooner.
        self.files.check_length(self.longest().filter(|_| self.args.until.is_none()))?;
        Outputs::new(&self.args, self.files.clone(), self.is_replay, &self.log.game)
    }
}

impl GameArgs {
    pub fn plan(&self, default_seed: u32) -> Result<Plan> {
        check_outputs(self)?;
        let log = match &self.replay {
            Some(path) => open_replay(path, self.game.as_deref())?,
            None => {
                let snapshot = self.load.as_deref().map(read_snapshot).transpose()?;
                let package = read_package(self.game.as_deref().context("name a game")?)?;
                self.run.new_log(package, snapshot, default_seed)?
            }
        };
        Ok(Plan {
            log,
            script: self.inputs.as_deref().map(read_script).transpose()?,
            is_replay: self.replay.is_some(),
            args: self.run.clone(),
            files: self.files.clone(),
        })
    }

    /// Whether the game starts as its maker meant, with a person at the controls.
    pub fn is_fair(&self) -> bool {
        let files = [&self.load, &self.inputs, &self.replay];
        self.run.set.is_empty() && self.run.define.is_empty() && files.iter().all(|file| file.is_none())
    }
}

/// Reads a replay, and says if its shaders are not the ones that the user might take them for.
pub fn open_replay(path: &Path, named_game: Option<&str>) -> Result<Log> {
    let log = read_replay(path)?;
    if let Some(caveat) = log.caveat() {
        terminal::say(caveat);
    }
    if let Some(name) = named_game
        && read_package(name)?.files != log.game.package.files
    {
        terminal::say(format!("This replay runs its game as it was recorded, which differs from {name}."));
    }
    Ok(log)
}
