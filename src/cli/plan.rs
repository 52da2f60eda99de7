//! Turns the options of `play`, `run` and `bench` into a plan, checking all that can be checked without a GPU.

use super::args::RunOptions;
use crate::{
    files::{Snapshot, all_of},
    game::{Game, Package},
    history::{Event, Log},
    session::{Plan, Script},
    sound::Recording,
    state::Assignment,
    terminal,
};
use anyhow::{Context, Result};
use std::{path::Path, sync::Arc};

const GIF_SIZE: [u32; 2] = [640, 360];

impl RunOptions {
    pub fn plan(&self, default_seed: u32) -> Result<Plan> {
        super::guard::check_outputs(self)?;
        let log = match &self.replay {
            Some(path) => read_replay(path, self.game.as_deref())?,
            None => self.new_log(default_seed)?,
        };
        let plan = Plan {
            is_replay: self.replay.is_some(),
            script: self.inputs.as_deref().map(Script::read).transpose()?,
            ticks: self.ticks,
            until: self.until.clone(),
            trace: self.trace.clone(),
            record: self.record.clone(),
            gif: self.gif.clone().map(|path| (path, self.size.unwrap_or(GIF_SIZE))),
            wav: self.wav.clone(),
            shows_state: self.show_state,
            history_mb: self.history_mb,
            log,
        };
        let (_, mistakes) = plan.watched_in(&plan.log.game);
        all_of(mistakes.into_iter().map(Err))?;
        self.check_wav_length(&plan)?;
        Ok(plan)
    }

    /// With `--until`, the run may well end sooner.
    pub fn check_wav_length(&self, plan: &Plan) -> Result<()> {
        match plan.longest() {
            Some(ticks) if self.wav.is_some() && self.until.is_none() => {
                Recording::check_length(ticks as usize)
            }
            _ => Ok(()),
        }
    }

    pub fn writes_files(&self) -> bool {
        [&self.record, &self.save, &self.screenshot, &self.gif, &self.wav].iter().any(|path| path.is_some())
    }

    /// Whether the game starts as its maker meant, with a person at the controls.
    pub fn is_fair(&self) -> bool {
        let files = [&self.load, &self.inputs, &self.replay];
        self.set.is_empty() && self.define.is_empty() && files.iter().all(|file| file.is_none())
    }

    /// A snapshot brings its own seed and defines, unless the options say otherwise.
    fn new_log(&self, default_seed: u32) -> Result<Log> {
        let snapshot = self.load.as_deref().map(Snapshot::read).transpose()?;
        let mut game = Game::load(self.game.as_deref().context("name a game")?, &self.define)?;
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
        let mut events: Vec<Event> = snapshot
            .map(|snapshot| Event::Load { state: Arc::new(snapshot.state), seed })
            .into_iter()
            .collect();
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
pub fn read_replay(path: &Path, named_game: Option<&str>) -> Result<Log> {
    let log = Log::read(path)?;
    if !log.games().all(|game| game.package.is_built_in()) {
        terminal::say("This replay runs shaders of its own, which are not the built-in ones.");
    }
    if let Some(name) = named_game
        && Package::read(name)?.files != log.game.package.files
    {
        terminal::say(format!("This replay runs its game as it was recorded, which differs from {name}."));
    }
    Ok(log)
}
