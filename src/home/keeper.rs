//! Keeps the profile and the replays of the last and best runs, writing on a thread of its own.

use super::{
    folders,
    profile::{self, Profile},
    set_aside, write_text,
};
use crate::{
    game::Game,
    history::{Log, Timeline},
    machine::Live,
    outbox::News,
    state::{Slots, State},
};
use anyhow::{Context, Result, bail, ensure};
use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    thread::JoinHandle,
};

/// The keeper of one run.
pub struct Keeper {
    /// What the player should be told.
    pub messages: Vec<String>,
    profile: Profile,
    /// The folder, and its lock. `None` if nothing may be written.
    home: Option<(PathBuf, File)>,
    is_fair: bool,
    is_running: bool,
    kept: Live,
    saved: Option<State>,
    writing: Option<JoinHandle<Result<()>>>,
}

impl Keeper {
    /// Puts the profile at the start of a run's log. Only from a fair run is it saved again.
    pub fn start(log: &mut Log, is_fair: bool) -> Keeper {
        let mut keeper = Keeper { is_fair, ..Keeper::idle() };
        if kept_slots(&log.game).is_empty() && log.game.outbox.is_none() {
            return keeper;
        }
        if let Err(error) = folder_of(&log.game).and_then(|folder| keeper.open(folder, log)) {
            keeper.messages.push(format!("Scores and options will not be kept: {error:#}"));
        }
        keeper
    }

    /// One that reads and writes nothing.
    pub fn idle() -> Keeper {
        let (profile, kept) = (Profile::new(), Live::default());
        Keeper {
            messages: Vec::new(),
            profile,
            home: None,
            is_fair: false,
            is_running: false,
            kept,
            saved: None,
            writing: None,
        }
    }

    /// Even without the lock, the profile is read.
    fn open(&mut self, folder: PathBuf, log: &mut Log) -> Result<()> {
        let (path, locked) = (folder.join("profile.json"), lock(&folder));
        let read = Profile::read(&path).and_then(|profile| {
            self.profile = profile;
            let (edits, outcome) = self.profile.edits_for(&log.game.layout);
            log.events.entry(0).or_default().splice(..0, edits);
            outcome
        });
        ensure!(self.profile.format <= profile::FORMAT, "{} is from a newer Texelstorm", path.display());
        let lock = locked?;
        if let Err(error) = read {
            let aside = set_aside(&path)?;
            self.messages.push(format!(
                "The profile cannot be read ({error:#}). It is set aside as {}",
                aside.display()
            ));
            write_text(&path, &serde_json::to_string_pretty(&self.profile)?)?;
        }
        self.home = Some((folder, lock));
        Ok(())
    }

    /// Once a frame, with the news of its ticks. It waits for the GPU only the first time, and when a run ends.
    pub fn follow(&mut self, timeline: &mut Timeline, news: &[News]) -> Result<()> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        if self.is_fair
            && timeline.is_tampered
            && self.home.is_some()
            && !kept_slots(&timeline.log.game).is_empty()
        {
            self.messages.push(
                "After an edit, a reload or a rewind, scores will not be kept until the game is opened again"
                    .to_owned(),
            );
        }
        self.is_fair &= !timeline.is_tampered;
        self.is_running = news.last().map_or(self.is_running, |latest| latest.is_running);
        let finished = news.iter().any(|news| news.finished);
        self.save_profile(timeline, finished || self.saved.is_none())?;
        if finished {
            let is_best = self.is_fair && news.iter().any(|news| news.is_best);
            self.save_replays(timeline, if is_best { &["best", "last"] } else { &["last"] })?;
        }
        Ok(())
    }

    /// After a last `follow`: saves all that is left, and lets go of the lock.
    pub fn finish(&mut self, timeline: &mut Timeline) -> Result<()> {
        let unfinished: &[&str] = if self.is_running { &["last"] } else { &[] };
        let saved = self.save_profile(timeline, true).and_then(|()| self.save_replays(timeline, unfinished));
        self.wait();
        self.home = None;
        saved
    }

    fn save_profile(&mut self, timeline: &mut Timeline, wait: bool) -> Result<()> {
        let Some((folder, _)) = self.home.as_ref().filter(|_| self.is_fair) else { return Ok(()) };
        let slots = kept_slots(&timeline.machine.game);
        self.kept.refresh(&mut timeline.machine, &slots, wait)?;
        let Some(now) = self.kept.state.take() else { return Ok(()) };
        if let Some(before) = self.saved.as_ref().filter(|before| before.parts != now.parts) {
            self.profile.update(before, &now)?;
            let (path, text) = (folder.join("profile.json"), serde_json::to_string_pretty(&self.profile)?);
            self.write(move || write_text(&path, &text));
        }
        self.saved = Some(now);
        Ok(())
    }

    fn save_replays(&mut self, timeline: &mut Timeline, kinds: &'static [&str]) -> Result<()> {
        let Some((folder, _)) = self.home.as_ref().filter(|_| !kinds.is_empty()) else {
            return Ok(());
        };
        timeline.settle()?;
        let (folder, log, end) = (folder.join("replays"), timeline.log.clone(), timeline.step());
        self.write(move || {
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
            kinds.iter().try_for_each(|kind| {
                log.save(&folder.join(format!("{}-{kind}.replay", log.game.package.name)), end)
            })
        });
        Ok(())
    }

    /// Each job follows the one before, so an older file never lands on a newer.
    fn write(&mut self, job: impl FnOnce() -> Result<()> + Send + 'static) {
        let earlier = self.writing.take();
        self.writing = Some(std::thread::spawn(move || outcome_of(earlier).and(job())));
    }

    fn wait(&mut self) {
        self.messages.extend(outcome_of(self.writing.take()).err().map(|error| format!("{error:#}")));
    }
}

fn outcome_of(job: Option<JoinHandle<Result<()>>>) -> Result<()> {
    job.and_then(|job| job.join().ok()).unwrap_or(Ok(()))
}

/// The built-in games share one profile. Any other game has its own, so that it cannot spoil theirs.
fn folder_of(game: &Game) -> Result<PathBuf> {
    let data = folders()?.data_dir().to_owned();
    Ok(if game.package.folders.is_empty() { data } else { data.join("games").join(&game.package.name) })
}

/// The system lets go of the lock when the program ends, however it ends.
fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("profile.lock")));
    let file = file.with_context(|| format!("cannot write in {}", folder.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("another copy of Texelstorm has the profile locked"),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock the profile"),
    }
}

fn kept_slots(game: &Game) -> Vec<Slots> {
    let records = game.layout.records.iter().enumerate();
    records.filter(|(_, record)| record.kept).map(|(index, _)| Slots::whole(&game.layout, index)).collect()
}
