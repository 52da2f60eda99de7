//! What a run is to do.

use super::Script;
use crate::{
    game::Game,
    history::{DEFAULT_BUDGET_MB, Log},
    state::{Comparison, Condition, Slots},
};
use anyhow::{Context, Result};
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

    pub fn watched_in(&self, game: &Arc<Game>) -> Result<Watched> {
        let condition =
            |until| Condition::new(&game.layout, until).with_context(|| format!("--until {until}"));
        let mut trace = Vec::new();
        for name in &self.trace {
            let slots = Slots::whole(&game.layout, game.layout.record_named(name.trim()).context("--trace")?);
            trace.extend((!trace.contains(&slots)).then_some(slots));
        }
        Ok(Watched { game: game.clone(), until: self.until.as_ref().map(condition).transpose()?, trace })
    }
}
