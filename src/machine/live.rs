//! A copy of some slots that keeps itself fresh without stalling the game.

use super::{Machine, Reading};
use crate::state::{Slots, State};
use anyhow::Result;

#[derive(Default)]
pub struct Live {
    pub state: Option<State>,
    pending: Option<Reading>,
}

impl Live {
    /// While the game runs, the copy is a frame or two old. When it is `still`, the copy is exact.
    pub fn refresh(&mut self, machine: &mut Machine, wanted: &[Slots], still: bool) -> Result<()> {
        if still {
            (self.pending, self.state) = (None, Some(machine.read(wanted)?));
            return Ok(());
        }
        if let Some(reading) = self.pending.take_if(|reading| reading.has_arrived()) {
            self.state = Some(machine.finish_reading(reading)?);
        }
        self.pending.get_or_insert_with(|| machine.start_reading(wanted));
        Ok(())
    }
}
