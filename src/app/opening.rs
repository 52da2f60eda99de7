//! A game that is about to be played: the one that the user named, or one that another links to.

use super::{Platform, Task};
use crate::{
    formats::{Event, Log, Script},
    game::{Game, Link, Provenance},
    machine::Reading,
    run::Run,
    state::{Assignment, FieldPath},
};
use anyhow::Result;
use std::sync::Arc;

/// Where a replay leads when it is left.
pub const TITLE_GAME: &str = "title";

pub struct Opening {
    /// How the run starts. For a replay, also all that follows.
    pub log: Log,
    pub script: Option<Script>,
    pub is_replay: bool,
    /// Whether its scores count.
    pub is_fair: bool,
    /// Whether it plays by itself, beside its state, until the player presses something.
    pub is_demo: bool,
}

impl Opening {
    pub fn of_replay(log: Log) -> Opening {
        Opening { log, script: None, is_replay: true, is_fair: false, is_demo: false }
    }
}

/// A link that is being followed.
pub struct Departure {
    link: Link,
    /// The fields of the game that is left, which the link hands on.
    fields: Reading,
    is_fair: bool,
}

impl Departure {
    pub fn start(link: Link, from: &mut Run) -> Result<Departure> {
        let mut slots = Vec::new();
        for source in link.set.values().filter(|source| !is_number(source)) {
            slots.push(FieldPath::parse(&from.game().layout, source)?.slots());
        }
        // Another game could link to ours with anything set.
        let changes_nothing = link.set.is_empty() && link.define.is_empty();
        let is_fair = changes_nothing || from.game().package.provenance == Provenance::BuiltIn;
        Ok(Departure { fields: from.read(&slots), link, is_fair })
    }

    pub fn destination(&self) -> &str {
        &self.link.game
    }

    pub fn is_demo(&self) -> bool {
        self.link.demo
    }

    pub fn build_game(&self, platform: &impl Platform) -> Task<Arc<Game>> {
        platform.build_game(self.link.game.clone(), self.link.defines())
    }

    pub fn arrive_at(&self, game: Arc<Game>, seed: u32) -> Result<Opening> {
        let fields = self.fields.state()?;
        let mut edits = Vec::new();
        for (path, source) in &self.link.set {
            let value = if is_number(source) { source.clone() } else { fields.get(source)?.to_string() };
            Assignment::parse(&game.layout, path, &value)?;
            edits.push(Event::Set { path: path.clone(), value });
        }
        let mut log = Log::new(game, seed);
        log.events.insert(0, edits);
        Ok(Opening { log, script: None, is_replay: false, is_fair: self.is_fair, is_demo: self.link.demo })
    }
}

fn is_number(source: &str) -> bool {
    source.parse::<f64>().is_ok()
}

pub fn title(game: &Game) -> String {
    format!("Texelstorm: {}", game.package.name)
}
