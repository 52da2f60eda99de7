//! Turns the options of `play`, `run` and `bench` into a plan, checking all that can be checked without a GPU.

use super::{args::RunArgs, guard::check_outputs};
use crate::{
    desktop::{
        disk::{load_game, read_package, read_replay, read_script, read_snapshot},
        outputs::Requested,
        terminal,
    },
    formats::{Event, Log, Script},
    game::Game,
    state::Assignment,
};
use anyhow::{Context, Result};
use std::{path::Path, sync::Arc};

pub struct Plan {
    /// How the run starts. For a replay, also all that follows.
    pub log: Log,
    pub script: Option<Script>,
    pub requested: Requested,
}

impl Plan {
    /// The most ticks that the run can take, if that is known.
    pub fn longest(&self) -> Option<u32> {
        match self.requested.ticks {
            _ if self.requested.is_replay => Some(self.log.end.min(self.requested.ticks.unwrap_or(u32::MAX))),
            ticks => ticks,
        }
    }
}

impl RunArgs {
    pub fn plan(&self, default_seed: u32) -> Result<Plan> {
        check_outputs(self)?;
        let log = match &self.replay {
            Some(path) => open_replay(path, self.game.as_deref())?,
            None => self.new_log(default_seed)?,
        };
        let requested = Requested {
            ticks: self.ticks,
            until: self.until.clone(),
            is_replay: self.replay.is_some(),
            trace: self.trace.clone(),
            json: self.json,
            hash: self.hash,
            record: self.record.clone(),
            save: self.save.clone(),
            screenshot: self.screenshot.clone(),
            gif: self.gif.clone(),
            wav: self.wav.clone(),
            size: self.size,
            show_state: self.show_state,
            ..Requested::default()
        };
        Ok(Plan { log, script: self.inputs.as_deref().map(read_script).transpose()?, requested })
    }

    /// Whether the game starts as its maker meant, with a person at the controls.
    pub fn is_fair(&self) -> bool {
        let files = [&self.load, &self.inputs, &self.replay];
        self.set.is_empty() && self.define.is_empty() && files.iter().all(|file| file.is_none())
    }

    /// A snapshot brings its own seed and defines, unless the options say otherwise.
    fn new_log(&self, default_seed: u32) -> Result<Log> {
        let snapshot = self.load.as_deref().map(read_snapshot).transpose()?;
        let mut game = load_game(self.game.as_deref().context("name a game")?, &self.define)?;
        if let Some(snapshot) = &snapshot {
            snapshot.check_fits(&game)?;
            let is_offered = |name: &str| game.offers.iter().any(|offer| offer.eq_ignore_ascii_case(name));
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

/// Reads a replay, and says if its shaders are not the ones that the user might take them for.
pub fn open_replay(path: &Path, named_game: Option<&str>) -> Result<Log> {
    let log = read_replay(path)?;
    if !log.games().all(|game| game.package.is_built_in()) {
        terminal::say("This replay runs shaders of its own, which are not the built-in ones.");
    }
    if let Some(name) = named_game
        && read_package(name)?.files != log.game.package.files
    {
        terminal::say(format!("This replay runs its game as it was recorded, which differs from {name}."));
    }
    Ok(log)
}
