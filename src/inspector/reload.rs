//! Hot reload: notices that a game's files have been saved, and swaps the new rules in.

use super::notices::Notices;
use crate::{
    game::{Game, Package},
    history::{Event, Timeline},
};
use anyhow::Result;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

/// An editor may take several steps to save a file.
const SETTLING: Duration = Duration::from_millis(60);

pub struct Reloader {
    watching: Option<Watching>,
    /// The newest version that works, once there has been a reload.
    latest: Option<Arc<Game>>,
}

struct Watching {
    source: String,
    watcher: RecommendedWatcher,
    changes: mpsc::Receiver<Instant>,
    changed_at: Option<Instant>,
    /// The files as they were last read, whether or not they worked.
    seen: Option<Package>,
}

impl Reloader {
    pub fn new(source: Option<&str>, notices: &mut Notices) -> Reloader {
        let watching = source.map_or(Ok(None), Watching::start).unwrap_or_else(|error| {
            notices.say(format!("Saved changes will not be noticed: {error:#}"));
            None
        });
        Reloader { watching, latest: None }
    }

    pub fn poll(&mut self, timeline: &mut Timeline, notices: &mut Notices) -> Result<()> {
        let Some(saved) = self.watching.as_mut().and_then(Watching::saved_package) else { return Ok(()) };
        let built = saved.and_then(|package| Game::build(package, &timeline.machine.game.defines));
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

impl Watching {
    /// `None` for a built-in game, which has no files.
    fn start(source: &str) -> Result<Option<Watching>> {
        let package = Package::read(source)?;
        if package.folders.is_empty() {
            return Ok(None);
        }
        let (sender, changes) = mpsc::channel();
        // Reading the files is an event too, and would set off the next reading.
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send(Instant::now());
            }
        })?;
        let mut watching =
            Watching { source: source.to_owned(), watcher, changes, changed_at: None, seen: None };
        watching.watch(&package)?;
        watching.seen = Some(package);
        Ok(Some(watching))
    }

    /// Folders rather than files, because an editor that saves by renaming ends a file's watch.
    fn watch(&mut self, package: &Package) -> Result<()> {
        Ok(package
            .folders
            .iter()
            .try_for_each(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))?)
    }

    /// The game's files, if they have settled after a change to any of them.
    fn saved_package(&mut self) -> Option<Result<Package>> {
        self.changed_at = self.changes.try_iter().last().or(self.changed_at);
        self.changed_at.take_if(|at| at.elapsed() >= SETTLING)?;
        let read = Package::read(&self.source).and_then(|package| self.watch(&package).map(|()| package));
        let before = std::mem::replace(&mut self.seen, read.as_ref().ok().cloned());
        let is_unchanged =
            before.zip(self.seen.as_ref()).is_some_and(|(before, now)| before.files == now.files);
        (!is_unchanged).then_some(read)
    }
}
