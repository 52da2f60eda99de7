//! Going to another step: restore the last keyframe before it, and play the logged inputs from there.

use super::{Observer, Run};
use crate::{
    game::Input,
    machine::{Checkpoint, Gpu, Machine},
};
use anyhow::Result;
use std::sync::Arc;

/// A long seek goes on over many calls, so that a window can answer in between.
const TICKS_PER_CALL: u32 = 8;

pub(super) struct Seek {
    pub goal: u32,
    /// Whether to leap to a keyframe, or to go through every tick on the way.
    pub may_leap: bool,
}

/// A step to come back to exactly, for a run that plays ahead on trial.
pub struct Bookmark {
    step: u32,
    checkpoint: Checkpoint,
}

impl Run {
    /// Pauses, and sets out for a step of the log. [`Run::advance`] gets it there.
    pub fn seek(&mut self, goal: u32) {
        self.start_seeking(goal, true);
    }

    /// The same, but so that observers see each tick on the way forwards.
    pub fn seek_through(&mut self, goal: u32) {
        self.start_seeking(goal, goal < self.step);
    }

    fn start_seeking(&mut self, goal: u32, may_leap: bool) {
        self.is_tampered |= goal < self.log.end;
        self.transport.is_paused = true;
        self.transport.seek = Some(Seek { goal: goal.min(self.log.end), may_leap });
    }

    /// Goes back some ticks and through them again, for observers that missed them. The run comes out as it was.
    pub fn revisit(&mut self, ticks: u32) -> Result<()> {
        if self.is_ready() && !self.is_seeking() {
            self.transport.seek = Some(Seek { goal: self.step, may_leap: false });
            let jumps = self.jumps;
            self.leap_towards(self.step.saturating_sub(ticks))?;
            // The next tick to be played does follow from the last.
            self.jumps = jumps;
        }
        Ok(())
    }

    /// Starts again on another device, and seeks back to where it was. All that was on its way from the old one is lost.
    pub fn move_to(&mut self, gpu: &Gpu) -> Result<()> {
        self.transport.seek = Some(Seek { goal: self.goal(), may_leap: true });
        self.archive.forget_arriving();
        self.waiting_events.clear();
        self.carry_over = None;
        self.machine = Machine::new(gpu, self.log.game.clone(), self.log.seed)?;
        self.step = 0;
        self.jumps += 1;
        self.apply_logged_events()
    }

    /// Whether it is on its way to another step.
    pub fn is_seeking(&self) -> bool {
        self.transport.seek.is_some()
    }

    /// The step that it is seeking, or else the one that it is at.
    pub fn goal(&self) -> u32 {
        self.transport.seek.as_ref().map_or(self.step, |seek| seek.goal)
    }

    /// Takes in what has arrived, and takes any seek a few ticks further.
    pub fn catch_up(&mut self, observer: &mut dyn Observer) -> Result<()> {
        self.poll()?;
        for _ in 0..TICKS_PER_CALL {
            let Some(Seek { goal, may_leap }) = self.transport.seek else { break };
            if self.is_ready() && may_leap {
                self.leap_towards(goal)?;
            }
            if !self.is_ready() {
                break;
            }
            self.is_unobserved = false;
            observer.while_seeking(self);
            if self.step == goal {
                self.transport.seek = None;
            } else {
                self.tick(Input::default())?;
            }
        }
        Ok(())
    }

    /// Goes to the best place from which ticking reaches `goal`. That is short of it, where it can
    /// be, so that both halves of the ping-pong end up as they really were.
    fn leap_towards(&mut self, goal: u32) -> Result<()> {
        let keyframe = self.archive.keyframes.last_before(goal);
        let start = keyframe.map_or(0, |(step, _)| step);
        if (start..=goal).contains(&self.step) {
            return Ok(());
        }
        let game = keyframe.map_or(&self.log.game, |(_, keyframe)| &keyframe.game);
        if !Arc::ptr_eq(game, self.game()) {
            self.replace_machine(Machine::new(self.gpu(), game.clone(), self.log.seed)?)?;
        }
        self.jumps += 1;
        self.step = start;
        match self.archive.keyframes.last_before(goal) {
            Some((_, keyframe)) => self.machine.load(&keyframe.state, keyframe.seed),
            None => {
                self.machine.set_up(self.log.seed)?;
                self.apply_logged_events()
            }
        }
    }

    /// Forgets the future, so that live input counts from here.
    pub fn branch(&mut self) {
        self.transport.seek = None;
        if self.is_in_the_past() {
            self.is_tampered = true;
            self.log.truncate(self.step);
            self.archive.forget_from(self.step + 1);
        }
    }

    /// It is good until the next load or reload. Giving an earlier one saves making new textures.
    #[doc(hidden)]
    pub fn bookmark(&mut self, earlier: Option<Bookmark>) -> Result<Bookmark> {
        let checkpoint = self.machine.checkpoint(earlier.map(|bookmark| bookmark.checkpoint))?;
        Ok(Bookmark { step: self.step, checkpoint })
    }

    /// Goes back, as if the ticks since had never been.
    #[doc(hidden)]
    pub fn return_to(&mut self, bookmark: &Bookmark) {
        self.machine.restore(&bookmark.checkpoint);
        self.step = bookmark.step;
        self.branch();
    }
}
