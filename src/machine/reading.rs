//! Reading records back from the machine.

use super::{Download, Machine, Region};
use crate::{
    game::{Layout, WORDS_PER_TEXEL},
    state::{Part, Slots, State},
};
use anyhow::Result;
use std::{ops::Range, sync::Arc};

/// Some slots as they were at one tick, on their way back from the GPU.
pub struct Reading {
    layout: Arc<Layout>,
    tick: u32,
    parts: Vec<ArrivingPart>,
}

struct ArrivingPart {
    slots: Slots,
    rows: Download,
    words: Range<usize>,
}

/// The whole rows of a texture that hold some slots.
pub(super) struct Rows {
    pub texture: usize,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// Which of the rows' words are the slots'.
    pub words: Range<usize>,
}

impl Rows {
    pub fn holding(slots: Slots, layout: &Layout) -> Rows {
        let record = &layout.records[slots.record];
        let texture = layout.texture_of(slots.record);
        let first_texel = slots.first * record.texels_per_slot;
        let start = first_texel % record.columns;
        let end = start + slots.count * record.texels_per_slot;
        Rows {
            texture: record.texture,
            corner: [texture.canvas[0], record.first_row + first_texel / record.columns],
            size: [record.columns, end.div_ceil(record.columns)],
            words: (start * WORDS_PER_TEXEL) as usize..(end * WORDS_PER_TEXEL) as usize,
        }
    }
}

impl Reading {
    /// It can arrive only after a submit, and is noticed only by a poll.
    pub fn has_arrived(&self) -> bool {
        self.parts.iter().all(|part| part.rows.has_arrived())
    }

    /// Fails if it has not arrived.
    pub fn state(&self) -> Result<State> {
        let mut parts = Vec::new();
        for part in &self.parts {
            let mut words = part.rows.words()?;
            words.truncate(part.words.end);
            words.drain(..part.words.start);
            parts.push(Part { slots: part.slots, words });
        }
        Ok(State { layout: self.layout.clone(), tick: self.tick, parts })
    }
}

impl Machine {
    /// Asks for a copy of these slots as of the latest tick. More ticks may be queued meanwhile.
    pub fn read(&mut self, wanted: &[Slots]) -> Reading {
        let mut parts = Vec::new();
        for &slots in wanted {
            let Rows { texture, corner, size, words } = Rows::holding(slots, &self.game.layout);
            let region = Region { view: &self.resources.halves[texture][self.half], corner, size };
            parts.push(ArrivingPart { slots, rows: Download::of_region(&mut self.commands, region), words });
        }
        Reading { layout: self.game.layout.clone(), tick: self.now(), parts }
    }

    /// Asks for every record of the state.
    pub fn read_state(&mut self) -> Reading {
        self.read(&Slots::of_state(&self.game.layout))
    }
}
