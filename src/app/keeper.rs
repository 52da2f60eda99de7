//! Decides when to save the profile, and the replays of the last and best attempts.

use super::Storage;
use crate::{
    formats::{Log, Profile},
    game::Game,
    machine::Reading,
    run::{AttemptStart, OutboxEvents, Run},
    state::{Slots, State},
};
use anyhow::Result;
use std::{collections::VecDeque, time::Duration};
use web_time::Instant;

/// A crash or a power cut loses no more of an attempt than this.
pub const BACKUP_INTERVAL: Duration = Duration::from_secs(2);

/// The keeper of one run.
pub struct Keeper {
    profile: Profile,
    /// The profile that the game still has, once another window has saved a newer one.
    outdated: Option<Profile>,
    /// Only a fair run changes the profile, or counts as a best.
    is_fair: bool,
    /// Whether an attempt is under way.
    is_running: bool,
    /// Copies of the kept records, and the latest to have arrived.
    arriving: VecDeque<Reading>,
    kept: Option<State>,
    /// Where the attempts since a restart began, from the first that may yet be saved.
    attempts: Vec<AttemptStart>,
    /// Replays that are waiting for their last hash: each one's kind, and its last step.
    unsaved_replays: Vec<(String, u32)>,
    backed_up_at: Instant,
    backed_up_step: u32,
}

impl Keeper {
    /// Puts the profile at the start of a run's log. `None` for a game that has nothing to keep.
    pub fn open(log: &mut Log, is_fair: bool, storage: &mut dyn Storage) -> Option<Keeper> {
        if kept_slots(&log.game).is_empty() && log.game.outbox.is_none() {
            return None;
        }
        let profile = storage.open_profile(&log.game);
        log.events.entry(0).or_default().splice(..0, profile.edits_for(&log.game.layout));
        Some(Keeper {
            profile,
            outdated: None,
            is_fair,
            is_running: false,
            arriving: VecDeque::new(),
            kept: None,
            attempts: Vec::new(),
            unsaved_replays: Vec::new(),
            backed_up_at: Instant::now(),
            backed_up_step: 0,
        })
    }

    /// Asks for the kept records. The first copy is what later ones are compared with, so it must be from before the first tick.
    pub fn read_kept_records(&mut self, run: &mut Run) {
        // A fair run is in the past only while it fills in a plot.
        if self.is_fair && !run.is_tampered() && !run.is_in_the_past() {
            self.arriving.push_back(run.read(&kept_slots(run.game())));
        }
    }

    /// Once a frame, before its ticks. With another window's scores in its tables, the game will rank its own among them.
    pub fn take_in_changes(&mut self, run: &mut Run, storage: &mut dyn Storage) -> Result<()> {
        self.notice_changes(storage);
        if self.is_fair
            && !run.is_in_the_past()
            && let Some(outdated) = self.outdated.take()
        {
            run.edit_fairly(&self.profile.edits_since(&outdated, &run.game().layout))?;
        }
        Ok(())
    }

    fn notice_changes(&mut self, storage: &mut dyn Storage) {
        if let Some(newer) = storage.take_changed_profile() {
            let older = std::mem::replace(&mut self.profile, newer);
            self.outdated.get_or_insert(older);
        }
    }

    /// Once a frame, with the events of the ticks that have come back.
    pub fn follow(
        &mut self,
        run: &mut Run,
        events: &[OutboxEvents],
        storage: &mut dyn Storage,
    ) -> Result<()> {
        if self.is_fair && run.is_tampered() {
            self.is_fair = false;
            if !kept_slots(run.game()).is_empty() {
                run.notify("After an edit, a reload or a change of time, scores will not be kept until the game is opened again".to_owned());
            }
        }
        for tick in events {
            if tick.finished {
                run.request_hash();
                let end = if run.is_seeking() { run.goal() } else { run.step() };
                self.end_attempt(tick, end);
            } else if tick.restarted && self.is_running {
                self.end_attempt(tick, tick.step - 1);
            }
            if tick.restarted && !run.is_tampered() {
                self.attempts.push(run.mark_attempt());
            }
            self.is_running = tick.is_running;
        }
        if self.backed_up_at.elapsed() >= BACKUP_INTERVAL {
            self.back_up(run, storage)?;
        }
        if !run.awaits_hashes() {
            self.save_replays(run, storage)?;
        }
        self.save_profile(storage)?;
        if self.arriving.is_empty() {
            self.read_kept_records(run);
        }
        Ok(())
    }

    /// Whether a copy of the kept records has yet to come back from the GPU.
    pub fn awaits_records(&self) -> bool {
        self.arriving.iter().any(|reading| !reading.has_arrived())
    }

    /// For readings that will never arrive.
    pub fn forget_arriving(&mut self) {
        self.arriving.clear();
        self.attempts.clear();
    }

    /// For a run that has had its last tick, and whose last readings have arrived or never will.
    pub fn finish(&mut self, run: &Run, storage: &mut dyn Storage) -> Result<()> {
        if self.is_running {
            self.unsaved_replays.push(("last".to_owned(), run.step()));
        }
        self.save_replays(run, storage)?;
        self.save_profile(storage)
    }

    fn end_attempt(&mut self, tick: &OutboxEvents, end: u32) {
        let mut kinds = vec!["last".to_owned()];
        if self.is_fair && tick.is_best {
            kinds.push("best".to_owned());
        }
        if self.is_fair
            && let Some(table) = &tick.first_in
        {
            kinds.push(format!("best-{table}"));
        }
        self.unsaved_replays.extend(kinds.into_iter().map(|kind| (kind, end)));
    }

    pub fn back_up(&mut self, run: &Run, storage: &mut dyn Storage) -> Result<()> {
        if run.step() != self.backed_up_step && self.is_running && !run.is_in_the_past() {
            self.backed_up_at = Instant::now();
            self.backed_up_step = run.step();
            self.save_replay("last", run.step(), run, storage)?;
        }
        Ok(())
    }

    fn save_replays(&mut self, run: &Run, storage: &mut dyn Storage) -> Result<()> {
        for (kind, end) in std::mem::take(&mut self.unsaved_replays) {
            self.save_replay(&kind, end.min(run.log().end), run, storage)?;
        }
        self.attempts.drain(..self.attempts.len().saturating_sub(1));
        Ok(())
    }

    /// Of the attempt that this step is in. After a rewind or an edit, only the whole run is sure to play again.
    fn save_replay(&mut self, kind: &str, end: u32, run: &Run, storage: &mut dyn Storage) -> Result<()> {
        if !run.is_tampered()
            && let Some(start) = self.attempts.iter_mut().rfind(|start| start.step() <= end)
            && let Some(log) = start.log_from(run.log())?
        {
            storage.save_replay(kind, &log, end - start.step());
        } else {
            storage.save_replay(kind, run.log(), end);
        }
        Ok(())
    }

    fn save_profile(&mut self, storage: &mut dyn Storage) -> Result<()> {
        self.notice_changes(storage);
        while let Some(reading) = self.arriving.pop_front_if(|reading| reading.has_arrived()) {
            let now = reading.state()?;
            if let Some(before) = &self.kept
                && before.parts != now.parts
            {
                self.profile.update(before, &now)?;
                storage.save_profile(&self.profile);
            }
            self.kept = Some(now);
        }
        Ok(())
    }
}

fn kept_slots(game: &Game) -> Vec<Slots> {
    let records = game.layout.records.iter().enumerate();
    records.filter(|(_, record)| record.kept).map(|(index, _)| Slots::whole(&game.layout, index)).collect()
}
