//! Reading records back from the machine, and editing them in it.

use super::{Download, Machine, Region};
use crate::{
    game::{Input, Layout, Role, WORDS_PER_TEXEL},
    state::{Assignment, Part, Slots, State},
};
use anyhow::Result;
use std::{ops::Range, sync::Arc};

/// Some slots as they were at one tick, on their way back from the GPU.
pub struct Reading {
    layout: Arc<Layout>,
    tick: u32,
    /// Each download is of whole rows, and the range picks the slots' words from them.
    parts: Vec<(Slots, Download, Range<usize>)>,
}

impl Reading {
    pub fn has_arrived(&self) -> bool {
        self.parts.iter().all(|(_, download, _)| download.has_arrived())
    }
}

impl Machine {
    /// Asks for a copy of these slots as of the latest tick. More ticks may be queued meanwhile.
    pub fn start_reading(&mut self, wanted: &[Slots]) -> Reading {
        let mut parts = Vec::new();
        for &slots in wanted {
            let (view, corner, size, words) = self.rows_holding(slots);
            parts.push((
                slots,
                Download::of_region(&mut self.commands, Region { view: &view, corner, size }),
                words,
            ));
        }
        Reading { layout: self.game.layout.clone(), tick: self.now(), parts }
    }

    pub fn finish_reading(&mut self, reading: Reading) -> Result<State> {
        let mut parts = Vec::new();
        for (slots, download, wanted) in reading.parts {
            let mut words = download.wait(&mut self.commands)?;
            words.truncate(wanted.end);
            words.drain(..wanted.start);
            parts.push(Part { slots, words });
        }
        Ok(State { layout: reading.layout, tick: reading.tick, parts })
    }

    pub fn read(&mut self, wanted: &[Slots]) -> Result<State> {
        let reading = self.start_reading(wanted);
        self.finish_reading(reading)
    }

    /// Every record of the state.
    pub fn state(&mut self) -> Result<State> {
        self.read(&Slots::of_state(&self.game.layout))
    }

    /// Writes these parts over both halves of the ping-pong, and works the scratch out again.
    pub fn write(&mut self, parts: &[Part]) -> Result<()> {
        self.commands.submit()?;
        for part in parts {
            self.upload(part);
        }
        self.make_halves_equal();
        self.rebuild_scratch();
        self.commands.submit()
    }

    /// Replaces the whole state with one of this layout. Slots that it lacks are empty.
    pub fn load(&mut self, state: &State, seed: u32) -> Result<()> {
        self.input = Input { tick: state.tick, seed, ..Input::holding(0) };
        self.clear(Role::State);
        self.write(&state.parts)
    }

    /// Sets fields, in order.
    pub fn set(&mut self, assignments: &[Assignment]) -> Result<()> {
        if assignments.is_empty() {
            return Ok(());
        }
        let mut sorted: Vec<&Assignment> = assignments.iter().collect();
        sorted.sort_by_key(|assignment| (assignment.path.record, assignment.path.slot));
        let by_slot: Vec<_> = sorted.chunk_by(|a, b| a.path.slots() == b.path.slots()).collect();
        let mut state = self.read(&by_slot.iter().map(|same| same[0].path.slots()).collect::<Vec<_>>())?;
        for (part, same) in state.parts.iter_mut().zip(by_slot) {
            same.iter().for_each(|assignment| assignment.path.field.set(&mut part.words, assignment.stored));
        }
        self.write(&state.parts)
    }

    /// Slots may start and end in the middle of a row, so this takes up to three rectangles.
    fn upload(&self, part: &Part) {
        let (view, [left, mut row], [columns, _], words) = self.rows_holding(part.slots);
        let (mut column, mut texels) = (words.start as u32 / WORDS_PER_TEXEL, part.words.as_chunks::<4>().0);
        while !texels.is_empty() {
            let width = (columns - column).min(texels.len() as u32);
            let height = if width == columns { texels.len() as u32 / columns } else { 1 };
            let (rectangle, rest) = texels.split_at((width * height) as usize);
            Region { view: &view, corner: [left + column, row], size: [width, height] }
                .upload(&self.commands.gpu, bytemuck::cast_slice(rectangle));
            (column, row, texels) = (0, row + height, rest);
        }
    }

    /// The texture, corner and size of the rows that hold these slots, and the slots' words among them.
    fn rows_holding(&self, slots: Slots) -> (wgpu::TextureView, [u32; 2], [u32; 2], Range<usize>) {
        let (record, texture) =
            (&self.game.layout.records[slots.record], self.game.layout.texture_of(slots.record));
        let (start, count) = (slots.first * record.texels_per_slot, slots.count * record.texels_per_slot);
        let (row, column) = (start / texture.columns, start % texture.columns);
        let words = (column * WORDS_PER_TEXEL) as usize..((column + count) * WORDS_PER_TEXEL) as usize;
        let size = [texture.columns, (column + count).div_ceil(texture.columns)];
        (self.latest(record.texture).clone(), [texture.canvas[0], record.first_row + row], size, words)
    }
}
