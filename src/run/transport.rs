//! A run in real time: playing, pausing, stepping and slow motion.

use super::{Observer, Run, Verdict, seeking::Seek};
use crate::game::Input;
use anyhow::Result;

pub(super) struct Transport {
    pub is_paused: bool,
    pub seek: Option<Seek>,
    slowness: u32,
    /// One tick is to run although it is paused.
    is_stepping: bool,
    /// Whether someone is looking on who may take the controls in the past, as the inspector's user may.
    is_inspected: bool,
    has_been_inspected: bool,
}

impl Default for Transport {
    fn default() -> Transport {
        Transport {
            is_paused: false,
            seek: None,
            slowness: 1,
            is_stepping: false,
            is_inspected: false,
            has_been_inspected: false,
        }
    }
}

impl Run {
    /// One frame's worth: goes on with a seek, or plays the ticks that are `due`, asking `live` for the input of each.
    /// Those that an observer holds up are dropped.
    pub fn advance(
        &mut self,
        mut due: u32,
        live: &mut dyn FnMut() -> Input,
        observer: &mut dyn Observer,
    ) -> Result<Verdict> {
        self.catch_up(observer)?;
        loop {
            if self.is_seeking() {
                return observer.poll(self);
            }
            let verdict = self.observe(observer)?;
            let wants_tick = if self.transport.is_paused { self.transport.is_stepping } else { due > 0 };
            if verdict != Verdict::Go || !wants_tick {
                return Ok(verdict);
            }
            self.adopt_newest_rules()?;
            if self.is_ready() {
                self.play_a_tick(live(), observer)?;
                due = due.saturating_sub(1);
            }
        }
    }

    fn play_a_tick(&mut self, input: Input, observer: &mut dyn Observer) -> Result<()> {
        if self.transport.is_inspected && input.buttons != 0 {
            self.branch();
        }
        // Single steps and slow motion make a game easier.
        self.is_tampered |= self.transport.is_stepping || self.transport.slowness > 1;
        self.transport.is_stepping = false;
        let was_in_the_past = self.is_in_the_past();
        observer.before_tick(self);
        self.tick(input)?;
        if self.transport.is_inspected && was_in_the_past && !self.is_in_the_past() {
            self.transport.is_paused = true;
        }
        Ok(())
    }

    /// While it is inspected, even a large state is copied to seek from, and a button pressed in the past takes over.
    /// When that ends it plays on at full speed.
    pub fn set_inspected(&mut self, is_inspected: bool) {
        self.archive.keeps_large_states = is_inspected;
        self.transport.is_inspected = is_inspected;
        self.transport.has_been_inspected |= is_inspected;
        if !is_inspected {
            self.transport.is_paused = false;
            self.transport.is_stepping = false;
            self.transport.slowness = 1;
        }
    }

    /// Has even a large state copied to seek from, as for a replay that is being watched.
    #[doc(hidden)]
    pub fn prepare_for_seeking(&mut self) {
        self.archive.keeps_large_states = true;
    }

    /// Whether it has ever been.
    pub fn has_been_inspected(&self) -> bool {
        self.transport.has_been_inspected
    }

    /// Whether [`Run::advance`] is leaving out the ticks that fall due. The game itself knows nothing of this pause.
    pub fn is_paused(&self) -> bool {
        self.transport.is_paused
    }

    /// Pauses, or plays on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.transport.is_paused = is_paused;
    }

    /// Pauses on a tick that the user could not have picked by hand.
    pub fn interrupt(&mut self) {
        self.is_tampered = true;
        self.transport.is_paused = true;
    }

    /// Pauses after one more tick.
    pub fn step_forward(&mut self) {
        self.transport.is_paused = true;
        self.transport.is_stepping = true;
    }

    /// Pauses a tick earlier.
    pub fn step_back(&mut self) {
        self.seek(self.goal().saturating_sub(1));
    }

    /// How many times slower than real time its ticks should fall due.
    pub fn slowness(&self) -> u32 {
        self.transport.slowness
    }

    /// 1 is real time.
    pub fn set_slowness(&mut self, slowness: u32) {
        self.transport.slowness = slowness.max(1);
    }

    /// Whether it is paused or seeking.
    pub fn is_still(&self) -> bool {
        self.transport.is_paused || self.is_seeking()
    }
}
