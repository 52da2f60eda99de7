//! What a run is to do.

use super::Script;
use crate::{
    game::Game,
    history::{DEFAULT_BUDGET_MB, Log},
    state::{Comparison, Condition, Slots},
};
use anyhow::Error;
use std::{path::PathBuf, sync::Arc};

/// What the user asked for.
pub struct Plan {
    /// How the run starts. For a replay, also all that follows.
    pub log: Log,
    pub is_replay: bool,
    pub script: Option<Script>,
    pub ticks: Option<u32>,
    pub until: Option<Comparison>,
    pub trace: Vec<String>,
    pub record: Option<PathBuf>,
    pub gif: Option<(PathBuf, [u32; 2])>,
    pub wav: Option<PathBuf>,
    /// Whether pictures have the state beside the field.
    pub shows_state: bool,
    pub history_mb: u32,
}

/// The plan's names, looked up in one version of the game.
pub struct Watched {
    pub game: Arc<Game>,
    pub until: Option<Condition>,
    pub trace: Vec<Slots>,
}

impl Plan {
    /// Plays the log, and then goes on for ever, writing nothing.
    pub fn of(log: Log) -> Plan {
        let (is_replay, history_mb) = (false, DEFAULT_BUDGET_MB);
        Plan {
            log,
            is_replay,
            script: None,
            ticks: None,
            until: None,
            trace: Vec::new(),
            record: None,
            gif: None,
            wav: None,
            shows_state: false,
            history_mb,
        }
    }

    /// The most ticks that the run can take, if that is known.
    pub fn longest(&self) -> Option<u32> {
        [self.ticks, self.is_replay.then_some(self.log.end)].into_iter().flatten().min()
    }

    /// Also returns a mistake for each name that this version of the game lacks.
    pub fn watched_in(&self, game: &Arc<Game>) -> (Watched, Vec<Error>) {
        let mut watched = Watched { game: game.clone(), until: None, trace: Vec::new() };
        let mut mistakes = Vec::new();
        for name in &self.trace {
            match game.layout.record_named(name.trim()).map(|record| Slots::whole(&game.layout, record)) {
                Ok(slots) if watched.trace.contains(&slots) => {}
                Ok(slots) => watched.trace.push(slots),
                Err(error) => mistakes.push(error.context("--trace")),
            }
        }
        if let Some(until) = &self.until {
            match Condition::new(&game.layout, until) {
                Ok(condition) => watched.until = Some(condition),
                Err(error) => mistakes.push(error.context(format!("--until {until}"))),
            }
        }
        (watched, mistakes)
    }
}
