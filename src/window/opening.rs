//! A game that is about to be played: the one that the user named, or one that another links to.

use crate::{
    game::{Game, Link, built_in_games},
    history::{Event, Log},
    session::{Plan, Session},
    state::{Assignment, FieldPath},
    text::find_name,
};
use anyhow::{Context, Result};
use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

pub struct Opening {
    pub plan: Plan,
    /// The game whose files to watch.
    pub source: Option<Arc<Game>>,
    /// Whether its scores count.
    pub is_fair: bool,
}

impl Opening {
    /// Of the options that `from` was started with, only the trace and the history's size carry on.
    pub fn following(link: &Link, from: &mut Session) -> Result<Opening> {
        find_name("built-in game", &link.game, built_in_games())?;
        let defines: Vec<_> =
            link.define.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        let game = Arc::new(Game::load(&link.game, &defines)?);
        let machine = &mut from.timeline.machine;
        let mut edits = Vec::new();
        for (path, source) in &link.set {
            let source = FieldPath::parse(&machine.game.layout, source)?;
            let stored = source.get(&machine.read(&[source.slots()])?).context("it has no value")?;
            let value = source.field.decode(stored).to_string();
            Assignment::parse(&game.layout, path, &value)?;
            edits.push(Event::Set { path: path.clone(), value });
        }
        let trace =
            from.plan.trace.iter().filter(|name| game.layout.record_named(name).is_ok()).cloned().collect();
        let mut plan =
            Plan { trace, history_mb: from.plan.history_mb, ..Plan::of(Log::new(game, fresh_seed())) };
        plan.log.events.insert(0, edits);
        // Another game could link to ours with anything set.
        let is_fair = link.set.is_empty() && link.define.is_empty() || machine.game.package.folder.is_none();
        Ok(Opening { plan, source: None, is_fair })
    }
}

pub fn fresh_seed() -> u32 {
    RandomState::new().hash_one(()) as u32
}

pub fn title(plan: &Plan) -> String {
    format!("Texelstorm: {}", plan.log.game.package.name)
}
