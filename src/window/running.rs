//! The game that is in the window, with its inspector and its keeper.

use super::Opening;
use crate::{
    files::{Snapshot, all_of, set_aside},
    history::Event,
    home::Keeper,
    inspector::Inspector,
    machine::Gpu,
    outbox::News,
    session::Session,
};
use anyhow::Result;
use std::{path::PathBuf, sync::Arc};

pub struct Running {
    pub session: Session,
    pub inspector: Inspector,
    pub keeper: Keeper,
    pub reads_pointer: bool,
}

impl Running {
    pub fn start(
        gpu: &Gpu,
        Opening { mut plan, source, is_fair }: Opening,
        inspect: bool,
    ) -> Result<Running> {
        // A replay brings the profile that it was recorded with.
        let keeper = if plan.is_replay { Keeper::idle() } else { Keeper::start(&mut plan.log, is_fair) };
        let mut session = Session::start(gpu, plan)?;
        let mut inspector = Inspector::new(&mut session.timeline, source.as_deref());
        if inspect {
            inspector.toggle(&mut session)?;
        }
        let reads_pointer = session.timeline.machine.game.wgsl.contains(".pointer");
        let mut running = Running { session, inspector, keeper, reads_pointer };
        running.news(true)?;
        Ok(running)
    }

    /// What the game has said since the last call. The keeper hears it first.
    pub fn news(&mut self, wait: bool) -> Result<Vec<News>> {
        let news = self.session.news(wait)?;
        self.keeper.follow(&mut self.session.timeline, &news)?;
        self.keeper.messages.drain(..).for_each(|message| self.inspector.notices.say(message));
        Ok(news)
    }

    /// The keeper saves what it can even if the device is lost.
    pub fn finish(&mut self) -> Result<()> {
        let results = [self.news(true).map(drop), self.keeper.finish(&mut self.session.timeline)];
        self.keeper.messages.drain(..).for_each(|message| self.inspector.notices.say(message));
        all_of(results)
    }

    /// A file that could not be loaded is not ours to overwrite.
    pub fn quick_save(&mut self) -> Result<String> {
        let (path, machine) = (self.quick_save_path(), &mut self.session.timeline.machine);
        if path.is_file() && Snapshot::read(&path).and_then(|old| old.check_fits(&machine.game)).is_err() {
            let aside = set_aside(&path)?;
            self.inspector
                .notices
                .say(format!("The file that was there is set aside as {}", aside.display()));
        }
        Snapshot::save(machine, &path)?;
        Ok(format!("Saved {}", path.display()))
    }

    pub fn quick_load(&mut self) -> Result<String> {
        let (path, timeline) = (self.quick_save_path(), &mut self.session.timeline);
        let snapshot = Snapshot::read(&path)?;
        snapshot.check_fits(&timeline.machine.game)?;
        timeline.branch()?;
        timeline.edit(&[Event::Load { state: Arc::new(snapshot.state), seed: snapshot.seed }])?;
        Ok(format!("Loaded {}", path.display()))
    }

    /// Named after the game as the user gave it: a replay's own names never reach the file system.
    fn quick_save_path(&self) -> PathBuf {
        let name =
            if self.session.plan.is_replay { "replay" } else { &self.session.plan.log.game.package.name };
        format!("{name}.snapshot.png").into()
    }
}
