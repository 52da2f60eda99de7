//! What the user does to a run, other than by playing: edits, loads and reloads.

use super::Run;
use crate::{
    formats::Event,
    game::Game,
    machine::{Machine, Reading},
    state::{Assignment, State},
};
use anyhow::Result;
use std::sync::Arc;

/// A state on its way into another layout. Fields are matched by name on the CPU, and any that are new keep
/// their values from set-up, so it takes a reading. Meanwhile the old machine is still the one that is shown.
pub(super) struct CarryOver {
    old: OldState,
    machine: Machine,
    after_set_up: Reading,
}

enum OldState {
    Loaded(Arc<State>),
    Arriving(Reading),
}

impl CarryOver {
    fn has_arrived(&self) -> bool {
        let has_old_state = match &self.old {
            OldState::Loaded(_) => true,
            OldState::Arriving(reading) => reading.has_arrived(),
        };
        has_old_state && self.after_set_up.has_arrived()
    }
}

impl Run {
    /// Logs these events at this step, and applies them. The inputs of the future stay, to be played again.
    pub fn edit(&mut self, events: &[Event]) -> Result<()> {
        self.is_tampered = true;
        self.edit_fairly(events)
    }

    /// The same, for what the user did not do to get ahead, such as a score that comes from another window.
    #[doc(hidden)]
    pub fn edit_fairly(&mut self, events: &[Event]) -> Result<()> {
        self.archive.forget_from(self.step);
        for event in events {
            self.log.push_event(self.step, event.clone());
        }
        self.waiting_events.extend(events.iter().cloned());
        self.apply_waiting_events()
    }

    /// Swaps in another version of the rules, and keeps the state.
    pub fn reload(&mut self, game: Arc<Game>) -> Result<()> {
        self.notify(format!("Reloaded {}", game.package.name));
        self.newest_rules = Some(game.clone());
        self.edit(&[Event::Rules(game)])
    }

    /// The version that the next new tick will run under.
    pub fn newest_game(&self) -> &Arc<Game> {
        self.newest_rules.as_ref().unwrap_or(self.game())
    }

    /// Runs set-up again under the newest rules, and sets whatever was set at the start. The past stays, and the future goes.
    pub fn restart(&mut self) -> Result<()> {
        self.branch();
        self.adopt_newest_rules()?;
        let first_edits =
            self.log.events.get(&0).into_iter().flatten().filter(|event| matches!(event, Event::Set { .. }));
        self.edit(&[Event::SetUp].into_iter().chain(first_edits.cloned()).collect::<Vec<_>>())
    }

    /// Seeking shows the past as it was, old rules and all. Running on from there uses the newest.
    pub(super) fn adopt_newest_rules(&mut self) -> Result<()> {
        if let Some(newest) = self.newest_rules.clone()
            && !Arc::ptr_eq(&newest, self.game())
        {
            self.notify("Running on with the newest rules".to_owned());
            self.edit(&[Event::Rules(newest)])?;
        }
        Ok(())
    }

    /// How often the state has been replaced by another, rather than following from it.
    pub(super) fn jumps(&self) -> u32 {
        self.jumps
    }

    pub(super) fn apply_logged_events(&mut self) -> Result<()> {
        if let Some(events) = self.log.events.get(&self.step) {
            self.waiting_events.extend(events.iter().cloned());
        }
        self.apply_waiting_events()
    }

    pub(super) fn apply_waiting_events(&mut self) -> Result<()> {
        self.finish_carrying_over()?;
        let mut assignments = Vec::new();
        while self.is_ready()
            && let Some(event) = self.waiting_events.pop_front()
        {
            // Fields that are set one after another are set together.
            if !matches!(event, Event::Set { .. }) {
                self.machine.set(&std::mem::take(&mut assignments))?;
            }
            match event {
                // An edit of a field that a reload has since taken away does nothing.
                Event::Set { path, value } => {
                    assignments.extend(Assignment::parse(&self.game().layout, &path, &value))
                }
                Event::Load { state, seed } => {
                    self.start_carrying_over(OldState::Loaded(state), self.game().clone(), seed)?
                }
                Event::SetUp => {
                    self.machine.set_up(self.seed())?;
                    self.jumps += 1;
                }
                Event::Rules(game) if game.shares_program_with(self.game()) => {
                    self.machine.replace_data(game)?
                }
                Event::Rules(game) => {
                    let old = OldState::Arriving(self.machine.read_state());
                    self.start_carrying_over(old, game, self.seed())?;
                }
            }
        }
        self.machine.set(&assignments)
    }

    fn start_carrying_over(&mut self, old: OldState, game: Arc<Game>, seed: u32) -> Result<()> {
        self.machine.submit()?;
        let mut machine = Machine::new(self.gpu(), game, seed)?;
        let after_set_up = machine.read_state();
        machine.submit()?;
        self.carry_over = Some(CarryOver { old, machine, after_set_up });
        Ok(())
    }

    fn finish_carrying_over(&mut self) -> Result<()> {
        let arrived = self.carry_over.take_if(|carry_over| carry_over.has_arrived());
        let Some(CarryOver { old, mut machine, after_set_up }) = arrived else { return Ok(()) };
        let old = match old {
            OldState::Loaded(state) => state,
            OldState::Arriving(reading) => Arc::new(reading.state()?),
        };
        let mut state = after_set_up.state()?;
        let notes = old.translate_onto(&mut state);
        if !self.is_seeking() {
            self.notices.extend(notes);
        }
        machine.load(&state, machine.seed())?;
        self.replace_machine(machine)
    }

    pub(super) fn replace_machine(&mut self, machine: Machine) -> Result<()> {
        // Someone may be waiting for a reading of the old one.
        self.machine.submit()?;
        self.machine = machine;
        self.jumps += 1;
        Ok(())
    }
}
