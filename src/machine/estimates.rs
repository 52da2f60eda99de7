//! Where there are no indirect draws, as on WebGL2, the picture is spared most of its idle vertices by a guess.
//!
//! Each frame asks for a copy of the draw passes' counts, and draws by the latest to have come back, with room to
//! grow. If a count leaps, the newest things show a frame or two late. That would not do for the rules, so a tick
//! never goes by a guess, and nor does a photograph.

use super::{Machine, Reading};
use crate::{
    game::{Game, Stage},
    state::{Slots, State},
};
use anyhow::Result;
use std::collections::VecDeque;

/// A count from further off than this many ticks says nothing.
const MAX_AGE: u32 = 30;
const MAX_ARRIVING: usize = 4;

#[derive(Default)]
pub struct Estimates {
    arriving: VecDeque<Reading>,
    latest: Option<State>,
}

impl Estimates {
    /// How many of a draw pass's instances, or else vertices, are worth running at this tick. `None` for all.
    pub fn count_for(&self, game: &Game, pass: usize, tick: u32) -> Option<u32> {
        let (record, word) = game.passes[pass].needed?;
        let latest = self.latest.as_ref().filter(|latest| latest.tick.abs_diff(tick) <= MAX_AGE)?;
        let count = latest.parts.iter().find(|part| part.slots.record == record)?.words[word as usize];
        let most = game.passes[pass].instances.unwrap_or(game.passes[pass].vertices);
        let room = count / 2 + (most / 256).max(2);
        Some(count.saturating_add(room).min(most))
    }
}

impl Machine {
    /// Once a frame.
    pub(super) fn refresh_estimates(&mut self) -> Result<()> {
        while let Some(reading) = self.estimates.arriving.pop_front_if(|reading| reading.has_arrived()) {
            self.estimates.latest = Some(reading.state()?);
        }
        if self.gpu().draws_indirectly() || self.estimates.arriving.len() >= MAX_ARRIVING {
            return Ok(());
        }
        let mut wanted = Vec::new();
        for (record, _) in self.game.passes_of(Stage::Draw).filter_map(|(_, pass)| pass.needed) {
            let slots = Slots::whole(&self.game.layout, record);
            if !wanted.contains(&slots) {
                wanted.push(slots);
            }
        }
        let reading = self.read(&wanted);
        self.estimates.arriving.push_back(reading);
        Ok(())
    }

    /// Makes the next frame run every vertex.
    pub fn forget_estimates(&mut self) {
        self.estimates = Estimates::default();
    }
}
