//! One tick, frozen for study: a copy on the GPU of every texture, from before it and from after it.

use super::{
    Commands, Download, Gpu, Machine, Region, STATE_FORMAT, Target, Viewport, pass::BoundPass,
    resources::Resources,
};
use crate::game::{Game, Input, Role};
use anyhow::Result;
use std::{ops::Range, sync::Arc};
use wgpu::TextureView;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Moment {
    Before,
    After,
}

pub struct FrozenTick {
    game: Arc<Game>,
    input: Input,
    commands: Commands,
    /// Its halves are the two moments, so a pass that is bound to it sees just what it saw.
    resources: Resources,
    /// Made for the first trial: a texel of `MARK`, a target, and the pass that was last tried.
    trial: Option<(TextureView, TextureView, BoundPass)>,
}

impl Machine {
    /// The latest tick, whose two halves are still here. The scratch from before it is worked out again.
    pub fn freeze_latest_tick(&mut self) -> Result<FrozenTick> {
        let mut earlier = Machine::new(self.gpu(), self.game.clone(), self.seed())?;
        earlier.submit()?;
        for (index, texture) in self.game.layout.textures.iter().enumerate() {
            if texture.role == Role::State {
                self.commands.copy(&self.resources.halves[index][1 - self.half], earlier.latest(index));
            }
        }
        let after = self.copies()?;
        self.submit()?;
        earlier.make_halves_equal();
        earlier.rebuild_scratch();
        let before = (0..after.len()).map(|texture| earlier.latest(texture).clone()).collect();
        earlier.input = self.input;
        earlier.into_frozen(before, after)
    }

    /// Runs one more tick, or with `None` the set-up again.
    pub fn freeze_next_tick(mut self, input: Option<Input>) -> Result<FrozenTick> {
        if input.is_none() {
            self.clear(Role::State);
            self.rebuild_scratch();
        }
        let before = self.copies()?;
        match input {
            Some(input) => self.tick(input)?,
            None => self.set_up(self.seed())?,
        }
        let after = (0..before.len()).map(|texture| self.latest(texture).clone()).collect();
        self.into_frozen(before, after)
    }

    /// Of each texture as it is now. A table is copied too, since a reload may write over it.
    fn copies(&mut self) -> Result<Vec<TextureView>> {
        let mut copies = Vec::new();
        for (texture, halves) in self.game.layout.textures.iter().zip(&self.resources.halves) {
            let made = self.commands.gpu().texture("frozen", texture.size(), STATE_FORMAT)?;
            self.commands.copy(&halves[self.half], &made);
            copies.push(made);
        }
        Ok(copies)
    }

    fn into_frozen(mut self, before: Vec<TextureView>, after: Vec<TextureView>) -> Result<FrozenTick> {
        self.submit()?;
        let Machine { game, input, commands, mut resources, .. } = self;
        resources.halves = before.into_iter().zip(after).map(Into::into).collect();
        Ok(FrozenTick { game, input, commands, resources, trial: None })
    }
}

impl FrozenTick {
    /// Words that no shader is likely to write.
    pub const MARK: [u32; 4] = [0x9e37_79b9, 0x7f4a_7c15, 0xf39c_c060, 0x5ced_c834];

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn gpu(&self) -> &Gpu {
        self.commands.gpu()
    }

    pub fn input(&self) -> Input {
        self.input
    }

    pub fn download(&mut self, texture: usize, moment: Moment, area: Viewport) -> Download {
        let view = &self.resources.halves[texture][moment as usize];
        Download::of_region(&mut self.commands, Region { view, corner: area.corner, size: area.size })
    }

    /// Draws some of a pass's primitives again, onto one texel that holds `MARK`, and asks for that texel.
    pub fn try_drawing(&mut self, pass: usize, primitives: Range<u32>, texel: [u32; 2]) -> Result<Download> {
        let (mark, target, bound) = match self.trial.take() {
            Some(trial) if trial.2.index() == pass => trial,
            Some((mark, target, _)) => {
                (mark, target, BoundPass::new(&self.game, pass, STATE_FORMAT, &self.resources)?)
            }
            None => {
                let mark = self.gpu().texture("mark", [1, 1], STATE_FORMAT)?;
                Region::whole(&mark).upload(self.gpu(), bytemuck::cast_slice(&FrozenTick::MARK));
                let size =
                    self.game.layout.textures[self.game.passes[pass].target.unwrap_or_default()].size();
                let bound = BoundPass::new(&self.game, pass, STATE_FORMAT, &self.resources)?;
                (mark, self.gpu().texture("trial", size, STATE_FORMAT)?, bound)
            }
        };
        let uniform = self.commands.push_uniform(&self.input)?;
        let spot = Region { view: &target, corner: texel, size: [1, 1] };
        self.commands.encoder().copy_texture_to_texture(
            Region::whole(&mark).start(),
            spot.start(),
            spot.extent(),
        );

        let mut render_pass = self.commands.begin_pass("trial", Target::kept(&target));
        Viewport { corner: texel, size: [1, 1] }.clip(&mut render_pass);
        bound.bind(&mut render_pass, Moment::After as usize, uniform);
        let corners = self.game.passes[pass].primitive.corners();
        let to_instance = self.game.passes[pass].vertices / corners;
        let mut first = primitives.start;
        while first < primitives.end {
            // The rest of one instance, or else all the whole instances that there are.
            let (instance, within) = (first / to_instance, first % to_instance);
            let count = (primitives.end - first).min(to_instance - within);
            let instances = if count == to_instance { (primitives.end - first) / to_instance } else { 1 };
            render_pass.draw(within * corners..(within + count) * corners, instance..instance + instances);
            first += count * instances;
        }
        drop(render_pass);
        let download = Download::of_region(&mut self.commands, spot);
        self.trial = Some((mark, target, bound));
        Ok(download)
    }

    pub fn submit(&mut self) -> Result<()> {
        self.commands.submit()
    }
}
