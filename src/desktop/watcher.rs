//! Notices that a game's files have been saved, and builds the new version on a thread of its own.
//!
//! It looks at each file that the game asked for, by its path, many times a second. The system's own
//! notifications would follow a folder that has been replaced, know nothing of one that is yet to be
//! made, and tell of every other file in it.

use super::disk::{Disk, Stamp};
use crate::game::{Game, MANIFEST, Package, Provenance};
use anyhow::Result;
use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError, Weak},
    thread,
    time::Duration,
};

/// The time between two looks. An editor may take several steps to save, so the files must also stay still this long.
const INTERVAL: Duration = Duration::from_millis(20);
/// Files that never stay still are read anyway, after this many looks.
const MAX_SETTLING_LOOKS: u32 = 20;

/// The newest version that has not been taken, or its mistake.
type Saved = Mutex<Option<Result<Arc<Game>>>>;

/// Dropping it ends its thread.
pub struct Watcher(Arc<Saved>);

struct Watch {
    base: PathBuf,
    manifest: PathBuf,
    /// The latest version that had no mistake.
    game: Arc<Game>,
    /// The files as they were last read, whether or not they made a valid game.
    seen: Option<Package>,
    stamps: Vec<(PathBuf, Stamp)>,
}

impl Watcher {
    /// Each version will have the defines of `game`. `None` for a package that has no files on disk.
    pub fn start(package: Package, game: Arc<Game>) -> Option<Watcher> {
        let Provenance::Folder(_) = package.provenance else { return None };
        let watch = Watch {
            base: std::env::current_dir().unwrap_or_default(),
            manifest: package.origins.get(MANIFEST)?.clone(),
            game,
            seen: Some(package),
            stamps: Vec::new(),
        };
        let saved = Arc::default();
        let destination = Arc::downgrade(&saved);
        thread::spawn(move || watch.run(&destination));
        Some(Watcher(saved))
    }

    pub fn take_saved(&self) -> Option<Result<Arc<Game>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

impl Watch {
    /// It reads first, since a file may have been saved while the game was starting.
    fn run(mut self, destination: &Weak<Saved>) {
        while destination.strong_count() > 0 {
            if let (Some(game), Some(saved)) = (self.read_if_different(), destination.upgrade()) {
                *saved.lock().unwrap_or_else(PoisonError::into_inner) = Some(game);
            }
            while !self.look() && destination.strong_count() > 0 {}
            for _ in 0..MAX_SETTLING_LOOKS {
                if !self.look() {
                    break;
                }
            }
        }
    }

    /// Waits a moment. Returns whether any file has changed since the last look.
    fn look(&mut self) -> bool {
        thread::sleep(INTERVAL);
        let mut has_changed = false;
        for (path, stamp) in &mut self.stamps {
            let now = Stamp::of(path);
            has_changed |= now != *stamp;
            *stamp = now;
        }
        has_changed
    }

    fn read_if_different(&mut self) -> Option<Result<Arc<Game>>> {
        let disk = Disk::at(&self.base);
        let read = disk.read_package(&self.manifest);
        self.stamps = disk.into_stamps();
        let before = std::mem::replace(&mut self.seen, read.as_ref().ok().cloned());
        match read {
            Ok(package) if before.is_some_and(|before| before.files == package.files) => None,
            Ok(package) => Some(self.game.rebuild(package).map(|game| {
                self.game = Arc::new(game);
                self.game.clone()
            })),
            Err(error) => Some(Err(error)),
        }
    }
}
