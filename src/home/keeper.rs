//! Keeps the profile, and the replays of the last and best runs.

use super::{
    game_folder::folder_for,
    profile::{self, Profile},
    set_aside,
};
use crate::{
    files::{Backups, Writer},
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
};

const REPLAYS: &str = "replays";

/// The keeper of one run.
pub struct Keeper {
    /// What the player should be told.
    pub messages: Vec<String>,
    profile: Profile,
    /// `None` if nothing may be written.
    home: Option<Home>,
    is_fair: bool,
    is_running: bool,
    kept: Live,
    saved: Option<State>,
    backups: Backups,
}

/// A folder that this copy of the program alone may write in.
struct Home {
    folder: PathBuf,
    writer: Writer,
    _lock: File,
}

impl Keeper {
    /// Puts the profile at the start of a run's log. Only from a fair run is it saved again.
    pub fn start(log: &mut Log, is_fair: bool) -> Keeper {
        let mut keeper = Keeper { is_fair, ..Keeper::idle() };
        if kept_slots(&log.game).is_empty() && log.game.outbox.is_none() {
            return keeper;
        }
        if let Err(error) = folder_for(&log.game).and_then(|folder| keeper.open(folder, log)) {
            keeper.messages.push(format!("Scores and options will not be kept: {error:#}"));
        }
        keeper
    }

    /// One that reads and writes nothing.
    pub fn idle() -> Keeper {
        Keeper {
            messages: Vec::new(),
            profile: Profile::default(),
            home: None,
            is_fair: false,
            is_running: false,
            kept: Live::default(),
            saved: None,
            backups: Backups::start(),
        }
    }

    /// Even without the lock, the profile is read.
    fn open(&mut self, folder: PathBuf, log: &mut Log) -> Result<()> {
        let path = folder.join(Profile::FILE);
        let locked = lock(&folder);
        let read = Profile::read(&path).and_then(|profile| {
            self.profile = profile;
            let (edits, outcome) = self.profile.edits_for(&log.game.layout);
            log.events.entry(0).or_default().splice(..0, edits);
            outcome
        });
        ensure!(self.profile.format <= profile::FORMAT, "{} is from a newer Texelstorm", path.display());
        let lock = locked?;
        let has_lost_scores = read.is_err() || !path.exists();
        if has_lost_scores && let Some(copies) = copy_best_replays(&folder.join(REPLAYS))? {
            self.messages.push(format!("The best replays so far are copied to {}", copies.display()));
            if read.is_ok() {
                self.profile.write(&path)?;
            }
        }
        if let Err(error) = read {
            let aside = set_aside(&path)?;
            self.messages.push(format!(
                "The profile cannot be read ({error:#}). It is set aside as {}",
                aside.display()
            ));
            self.profile.write(&path)?;
        }
        self.home = Some(Home { folder, writer: Writer::start(), _lock: lock });
        Ok(())
    }

    /// Once a frame, with the news of its ticks. It waits for the GPU only the first time, and when a run ends.
    pub fn follow(&mut self, timeline: &mut Timeline, news: &[News]) -> Result<()> {
        let Some(home) = &self.home else { return Ok(()) };
        for error in home.writer.new_failures() {
            self.messages.push(format!("{error:#}. It will be tried again"));
        }
        if self.is_fair && timeline.is_tampered {
            self.is_fair = false;
            if !kept_slots(&timeline.log.game).is_empty() {
                self.messages.push(
                    "After an edit, a reload or a change of time, scores will not be kept until the game is opened again"
                        .to_owned(),
                );
            }
        }
        timeline.hashing |= timeline.machine.game.outbox.is_some();
        self.is_running = news.last().map_or(self.is_running, |latest| latest.is_running);
        if self.is_running && !timeline.is_in_the_past() {
            let path = || home.replay_path(&timeline.log, "last");
            self.backups.save_if_due(&home.writer, path, &timeline.log, timeline.step());
        }
        let finish = news.iter().find(|news| news.finished);
        self.save_profile(timeline, finish.is_some() || self.saved.is_none())?;
        if let Some(finish) = finish {
            let mut kinds = vec!["last".to_owned()];
            if self.is_fair && finish.is_best {
                kinds.push("best".to_owned());
            }
            if self.is_fair
                && let Some(table) = &finish.first_in
            {
                kinds.push(format!("best-{table}"));
            }
            self.save_replays(timeline, &kinds);
        }
        Ok(())
    }

    /// After a last `follow`: saves all that is left, and lets go of the lock.
    pub fn finish(&mut self, timeline: &mut Timeline) -> Result<()> {
        let saved = self.save_profile(timeline, true);
        if self.is_running {
            self.save_replays(timeline, &["last".to_owned()]);
        }
        if let Some(home) = self.home.take() {
            self.messages.extend(home.writer.finish().iter().map(|error| format!("{error:#}")));
        }
        saved
    }

    fn save_profile(&mut self, timeline: &mut Timeline, wait: bool) -> Result<()> {
        // A fair run is in the past only while it fills in a plot.
        let Some(home) = self.home.as_ref().filter(|_| self.is_fair && !timeline.is_in_the_past()) else {
            return Ok(());
        };
        let slots = kept_slots(&timeline.machine.game);
        self.kept.refresh(&mut timeline.machine, &slots, wait)?;
        let Some(now) = self.kept.state.take() else { return Ok(()) };
        if let Some(before) = self.saved.as_ref().filter(|before| before.parts != now.parts) {
            self.profile.update(before, &now)?;
            let profile = self.profile.clone();
            home.writer.write(home.folder.join(Profile::FILE), move |path| profile.write(path));
        }
        self.saved = Some(now);
        Ok(())
    }

    fn save_replays(&self, timeline: &mut Timeline, kinds: &[String]) {
        let Some(home) = &self.home else { return };
        // If the device is lost there is no last hash, but the log is whole.
        _ = timeline.settle();
        for kind in kinds {
            let (log, end) = (timeline.log.clone(), timeline.step());
            home.writer.write(home.replay_path(&log, kind), move |path| log.save(path, end));
        }
    }
}

impl Home {
    fn replay_path(&self, log: &Log, kind: &str) -> PathBuf {
        let replays = self.folder.join(REPLAYS);
        // If this fails then so does the write, which says why.
        _ = fs::create_dir_all(&replays);
        replays.join(format!("{}-{kind}.replay", log.game.package.name))
    }
}

/// With its scores gone, a game takes its next run for the best. Returns where the copies are, if there were any to make.
fn copy_best_replays(replays: &Path) -> Result<Option<PathBuf>> {
    let mut bests = Vec::new();
    for entry in fs::read_dir(replays).into_iter().flatten() {
        let name = entry?.file_name();
        if name.to_string_lossy().contains("-best") {
            bests.push(name);
        }
    }
    if bests.is_empty() {
        return Ok(None);
    }
    let mut names = (1..).map(|number| replays.join(format!("earlier-{number}")));
    let copies = names.find(|name| !name.exists()).unwrap_or_default();
    fs::create_dir(&copies)?;
    for name in bests {
        fs::copy(replays.join(&name), copies.join(&name))?;
    }
    Ok(Some(copies))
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
