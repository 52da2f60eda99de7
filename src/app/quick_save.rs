//! F5 and F9: saving a snapshot and loading it again, without holding up a frame.

use super::{Platform, task::Task};
use crate::{
    formats::{Event, Snapshot},
    game::Game,
    machine::{Photo, Reading},
    run::Run,
};
use anyhow::Result;
use std::sync::Arc;

pub struct QuickSave {
    name: String,
    wants_save: bool,
    saving: Option<Saving>,
    /// A load that was asked for during a save waits for it.
    wants_load: bool,
    loading: Option<Task<Snapshot>>,
}

struct Saving {
    game: Arc<Game>,
    seed: u32,
    state: Reading,
    picture: Photo,
}

impl QuickSave {
    /// It is named after the game as the user gave it: a replay's own names never reach the file system.
    pub fn new(game: &Game, is_replay: bool) -> QuickSave {
        let name = format!("{}.snapshot.png", if is_replay { "replay" } else { &game.package.name });
        QuickSave { name, wants_save: false, saving: None, wants_load: false, loading: None }
    }

    pub fn save(&mut self) {
        self.wants_save = true;
    }

    pub fn load(&mut self) {
        self.wants_load = true;
    }

    /// Once a frame, before its ticks.
    pub fn start_saving(&mut self, run: &mut Run) -> Result<()> {
        if std::mem::take(&mut self.wants_save) {
            let (game, seed) = (run.game().clone(), run.seed());
            self.saving = Some(Saving {
                game,
                seed,
                state: run.read_state(),
                picture: run.photograph(Snapshot::PICTURE)?,
            });
        }
        Ok(())
    }

    /// Once a frame, after them.
    pub fn go_on(&mut self, run: &mut Run, platform: &mut impl Platform) -> Result<()> {
        if let Some(Saving { game, seed, state, picture }) =
            self.saving.take_if(|saving| saving.state.has_arrived() && saving.picture.has_arrived())
        {
            let snapshot = Snapshot::of(&game, seed, state.state()?);
            platform.storage().save_snapshot(&self.name, &game, snapshot, picture.image()?);
        }
        if self.wants_load && self.saving.is_none() {
            self.wants_load = false;
            let read = platform.storage().snapshot_reader(&self.name);
            self.loading = Some(Task::spawn(platform, read));
        }
        if let Some(read) = self.loading.as_ref().and_then(Task::take) {
            self.loading = None;
            let loaded = read.and_then(|snapshot| load_into(run, snapshot));
            run.notify(match loaded {
                Ok(()) => format!("Loaded {}", self.name),
                Err(error) => format!("{error:#}"),
            });
        }
        Ok(())
    }
}

fn load_into(run: &mut Run, snapshot: Snapshot) -> Result<()> {
    snapshot.check_fits(run.game())?;
    run.branch();
    run.edit(&[Event::Load { state: Arc::new(snapshot.state), seed: snapshot.seed }])
}
