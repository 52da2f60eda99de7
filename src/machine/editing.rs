//! Changing the state from outside: setting fields, loading, and new data. Nothing is read back to do it.

use super::{
    Commands, Machine, PipelineDescription, Region, STATE_FORMAT, Target, Viewport, drawing::Drawing,
    reading::Rows, resources::text_table, updates_of,
};
use crate::{
    game::{BindingNames, Game, Input, Role, Stage, WORDS_PER_TEXEL},
    state::{Assignment, Slots, State},
};
use anyhow::Result;
use std::sync::Arc;
use wgpu::BindingResource::TextureView;

impl Machine {
    /// Sets fields, in order.
    pub fn set(&mut self, assignments: &[Assignment]) -> Result<()> {
        if assignments.is_empty() {
            return Ok(());
        }
        self.make_halves_equal();
        for record in 0..self.game.layout.records.len() {
            let of_record: Vec<&Assignment> =
                assignments.iter().filter(|set| set.path.record == record).collect();
            self.set_in_record(record, &of_record)?;
        }
        self.make_halves_equal();
        self.rebuild_scratch();
        Ok(())
    }

    fn set_in_record(&mut self, record: usize, assignments: &[&Assignment]) -> Result<()> {
        let slots = || assignments.iter().map(|assignment| assignment.path.slot);
        let (Some(first), Some(last)) = (slots().min(), slots().max()) else { return Ok(()) };
        let rows = Rows::holding(Slots { record, first, count: last - first + 1 }, &self.game.layout);
        let words_per_slot = self.game.layout.records[record].words_per_slot();

        let mut edit = MaskedWrite::of_nothing(Viewport { corner: rows.corner, size: rows.size });
        for Assignment { path, stored } in assignments {
            let start = rows.words.start + (path.slot - first) as usize * words_per_slot;
            path.field.set(&mut edit.bits[start..], *stored);
            path.field.set(&mut edit.masks[start..], -1);
        }
        let halves = &self.resources.halves[rows.texture];
        edit.queue(&mut self.commands, &halves[1 - self.half], &halves[self.half])
    }

    /// Replaces the whole state with one of this layout, whose parts start at their first slots. Slots that it lacks are empty.
    pub fn load(&mut self, state: &State, seed: u32) -> Result<()> {
        self.input = Input { tick: state.tick, seed, ..Input::default() };
        self.clear(Role::State);
        // An upload lands before every pass that is not yet submitted, the clearing included.
        self.commands.submit()?;
        for part in state.parts.iter().filter(|part| part.slots.count > 0) {
            let Rows { texture, corner, size, .. } = Rows::holding(part.slots, &self.game.layout);
            let mut words = part.words.clone();
            words.resize((size[0] * size[1] * WORDS_PER_TEXEL) as usize, 0);
            Region { view: self.latest(texture), corner, size }
                .upload(self.gpu(), bytemuck::cast_slice(&words));
        }
        self.make_halves_equal();
        self.rebuild_scratch();
        Ok(())
    }

    /// Swaps in a version of the game that shares its program, and so has only other data. It comes out as a
    /// new machine would that was loaded with this one's state.
    pub fn replace_data(&mut self, game: Arc<Game>) -> Result<()> {
        self.clear(Role::Table);
        // An upload lands before every pass that is not yet submitted.
        self.commands.submit()?;
        self.resources.fill_tables(&game);
        self.resources.text = text_table(self.gpu(), &game, &BindingNames::default())?;
        self.resources.shown_text = self.resources.text.clone();
        self.tick_passes = updates_of(Stage::Tick, &game, &self.resources)?.into();
        self.drawing = Drawing::default();
        self.game = game;
        self.bake_tables()?;
        self.make_halves_equal();
        self.rebuild_scratch();
        Ok(())
    }

    pub(super) fn clear(&mut self, role: Role) {
        for (index, texture) in self.game.layout.textures.iter().enumerate() {
            if texture.role == role {
                for half in self.resources.distinct_halves(index) {
                    self.commands.begin_pass("clear", Target::zeroed(half));
                }
                self.draw_counts.note_write(index);
            }
        }
    }

    /// Scratch starts from zero, so that nothing of an earlier state can linger in it.
    pub(super) fn rebuild_scratch(&mut self) {
        self.clear(Role::Scratch);
        for update in self.tick_passes.clone().iter() {
            if self.game.layout.textures[update.texture].role == Role::Scratch {
                self.update(update, 0);
            }
        }
    }

    /// Forgets the previous tick, so that nothing is drawn sliding in from it.
    pub(super) fn make_halves_equal(&mut self) {
        for (texture, halves) in self.game.layout.textures.iter().zip(&self.resources.halves) {
            if texture.role == Role::State {
                let latest = Region::of_records(&halves[self.half], texture);
                let previous = Region::of_records(&halves[1 - self.half], texture);
                self.commands.encoder().copy_texture_to_texture(
                    latest.start(),
                    previous.start(),
                    latest.extent(),
                );
            }
        }
    }
}

/// A change to some of the bits in a rectangle of a state texture.
pub(super) struct MaskedWrite {
    area: Viewport,
    /// For each word: its new bits, and which of them count.
    bits: Vec<u32>,
    masks: Vec<u32>,
}

impl MaskedWrite {
    pub fn of_nothing(area: Viewport) -> MaskedWrite {
        let words = (area.size[0] * area.size[1] * WORDS_PER_TEXEL) as usize;
        MaskedWrite { area, bits: vec![0; words], masks: vec![0; words] }
    }

    /// The other bits come from `source`.
    pub fn queue(
        &self,
        commands: &mut Commands,
        source: &wgpu::TextureView,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        let gpu = commands.gpu();
        let texture_of = |words: &[u32]| {
            let texture = gpu.texture("edit", self.area.size, STATE_FORMAT)?;
            Region::whole(&texture).upload(gpu, bytemuck::cast_slice(words));
            anyhow::Ok(texture)
        };
        let (bits, masks) = (texture_of(&self.bits)?, texture_of(&self.masks)?);
        let rows = gpu.uniform_buffer("edited rows", &[self.area.corner, self.area.size]);
        let pipeline = gpu
            .host_pipeline(include_str!("edit.wgsl"), &PipelineDescription::covering("edit", STATE_FORMAT))?;
        let resources =
            [rows.as_entire_binding(), TextureView(&bits), TextureView(&masks), TextureView(source)];
        commands.cover(target, self.area, &pipeline, &resources);
        Ok(())
    }
}
