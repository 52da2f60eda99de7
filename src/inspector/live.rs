//! A copy of some slots that is a frame or two old.

use crate::{
    machine::Reading,
    run::Run,
    state::{Slots, State},
};
use anyhow::Result;

#[derive(Default)]
pub struct Live {
    state: Option<State>,
    arriving: Option<Reading>,
}

impl Live {
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref()
    }

    /// Asks for a new copy, unless one is already on its way. Returns whether it asked.
    pub fn request(&mut self, run: &mut Run, wanted: &[Slots]) -> bool {
        let is_free = self.arriving.is_none();
        if is_free {
            self.arriving = Some(run.read(wanted));
        }
        is_free
    }

    /// Returns whether a new copy has arrived.
    pub fn collect(&mut self) -> Result<bool> {
        let Some(reading) = self.arriving.take_if(|reading| reading.has_arrived()) else { return Ok(false) };
        self.state = Some(reading.state()?);
        Ok(true)
    }
}
