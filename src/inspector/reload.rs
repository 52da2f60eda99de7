//! Hot reload: swaps a saved version of the rules in.

use super::{notices::Notices, watcher::Watcher};
use crate::{
    game::Game,
    history::{Event, Timeline},
};
use anyhow::Result;
use std::sync::Arc;

pub struct Reloader {
    watcher: Option<Watcher>,
    /// The newest version that works, once there has been a reload.
    latest: Option<Arc<Game>>,
}

impl Reloader {
    pub fn new(watcher: Option<Watcher>) -> Reloader {
        Reloader { watcher, latest: None }
    }

    pub fn poll(&mut self, timeline: &mut Timeline, notices: &mut Notices) -> Result<()> {
        let Some(built) = self.watcher.as_ref().and_then(Watcher::take_saved) else { return Ok(()) };
        match built.map(Arc::new).and_then(|game| timeline.edit(&[Event::Rules(game.clone())]).map(|()| game))
        {
            Ok(game) => {
                notices.error = None;
                notices.say(format!("Reloaded {}", game.package.name));
                self.latest = Some(game);
            }
            Err(error) => notices.fail(&error),
        }
        timeline.machine.commands.gpu.check()
    }

    /// Seeking shows the past as it was, old rules and all. Running on from there uses the new ones.
    pub fn bring_up_to_date(&self, timeline: &mut Timeline, notices: &mut Notices) -> Result<()> {
        if let Some(latest) =
            self.latest.as_ref().filter(|latest| !Arc::ptr_eq(latest, &timeline.machine.game))
        {
            timeline.edit(&[Event::Rules(latest.clone())])?;
            notices.say("Running on with the newest rules".to_owned());
        }
        Ok(())
    }
}
