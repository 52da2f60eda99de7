//! The machine: a game's passes, run on ping-ponged textures.
//!
//! It knows no game and no window, and it never waits. It only queues work for the GPU, and whatever is
//! read back arrives later. [`Machine::tick`] is the whole trick; the other files are its plumbing.

mod cache;
mod checkpoint;
mod commands;
mod draw_counts;
mod drawing;
mod editing;
mod estimates;
mod frozen;
mod gpu;
mod loader;
mod pass;
mod pipeline;
mod reading;
mod resources;
mod sounds;
mod stopwatch;
mod streams;
mod transfer;
mod viewport;

pub use checkpoint::Checkpoint;
pub use commands::{Commands, Target};
pub use drawing::{ID_FORMAT, Photo, ShapeQuery};
pub use frozen::{FrozenTick, Moment};
pub use gpu::Gpu;
pub use loader::{Loader, Needs, WarmUp};
pub use pipeline::PipelineDescription;
pub use reading::Reading;
pub use resources::STATE_FORMAT;
pub use sounds::SoundBaker;
pub use stopwatch::PassTime;
pub use streams::{STREAM_STRIP_TICKS, StreamBaker};
pub use transfer::{Download, Region};
pub use viewport::Viewport;

use crate::game::{Game, Input, Role, Stage};
use anyhow::Result;
use draw_counts::DrawCounts;
use pass::BoundPass;
use resources::Resources;
use std::sync::Arc;

pub struct Machine {
    game: Arc<Game>,
    commands: Commands,
    resources: Resources,
    tick_passes: Arc<[TextureUpdate]>,
    draw_counts: DrawCounts,
    estimates: estimates::Estimates,
    drawing: drawing::Drawing,
    /// Which half of each state texture the latest tick wrote: 0 or 1.
    half: usize,
    /// What the latest tick was given.
    input: Input,
}

/// The passes that write one texture, in order.
struct TextureUpdate {
    texture: usize,
    passes: Vec<BoundPass>,
}

impl Machine {
    /// Bakes the tables and runs set-up. It compiles whatever a [`Loader`] has not.
    pub fn new(gpu: &Gpu, game: Arc<Game>, seed: u32) -> Result<Machine> {
        gpu.check_can_run(&game)?;
        let commands = Commands::new(gpu);
        let resources = Resources::new(&commands, &game)?;
        let mut machine = Machine {
            tick_passes: updates_of(Stage::Tick, &game, &resources)?.into(),
            draw_counts: DrawCounts::new(gpu, &game, &resources)?,
            estimates: estimates::Estimates::default(),
            drawing: drawing::Drawing::default(),
            half: 0,
            input: Input::default(),
            game,
            commands,
            resources,
        };
        machine.bake_tables()?;
        machine.set_up(seed)?;
        Ok(machine)
    }

    fn bake_tables(&mut self) -> Result<()> {
        for table in updates_of(Stage::Bake, &self.game, &self.resources)? {
            self.update(&table, 0);
        }
        Ok(())
    }

    /// Runs tick 0, on a state of all zeroes.
    pub fn set_up(&mut self, seed: u32) -> Result<()> {
        self.clear(Role::State);
        self.rebuild_scratch();
        self.run_tick(Input { seed, ..Input::default() })?;
        self.make_halves_equal();
        Ok(())
    }

    /// Queues the next tick.
    pub fn tick(&mut self, input: Input) -> Result<()> {
        self.run_tick(Input { tick: self.input.tick.wrapping_add(1), seed: self.input.seed, ..input })
    }

    /// Swaps the halves, so that what was last written is now read, and runs each pass into the other half.
    fn run_tick(&mut self, input: Input) -> Result<()> {
        self.input = input;
        self.half = 1 - self.half;
        let uniform = self.commands.push_uniform(&input)?;
        for update in self.tick_passes.clone().iter() {
            self.update(update, uniform);
        }
        Ok(())
    }

    /// Shades a texture's records.
    fn update(&mut self, update: &TextureUpdate, uniform: u32) {
        let records = Viewport::of_records(&self.game.layout.textures[update.texture]);
        self.shade(update, records, uniform);
    }

    fn shade(&mut self, update: &TextureUpdate, area: Viewport, uniform: u32) {
        // A pass may cover only part of its target, so what is there stays.
        let target = Target::kept(&self.resources.halves[update.texture][self.half]);
        // Passes share a render pass where they can, since each one has a cost of its own.
        let keeps_apart = self.commands.is_timing() || self.draw_counts.come_from(update.texture);
        for passes in update.passes.chunk_by(|_, _| !keeps_apart) {
            self.draw_counts.refresh_for(passes, &mut self.commands);
            let mut render_pass = self.commands.begin_pass(passes[0].name(), target);
            area.clip(&mut render_pass);
            for pass in passes {
                pass.draw(&mut render_pass, self.half, uniform, &self.draw_counts);
            }
            self.draw_counts.note_write(update.texture);
        }
    }

    /// Hands all that has been queued to the GPU.
    pub fn submit(&mut self) -> Result<()> {
        self.commands.submit()
    }

    /// For drawing over the picture, in the same batch.
    pub fn commands(&mut self) -> &mut Commands {
        &mut self.commands
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    pub fn gpu(&self) -> &Gpu {
        self.commands.gpu()
    }

    /// The number of the latest tick.
    pub fn now(&self) -> u32 {
        self.input.tick
    }

    pub fn seed(&self) -> u32 {
        self.input.seed
    }

    /// A texture of the layout, as the latest tick left it.
    pub fn latest(&self, texture: usize) -> &wgpu::TextureView {
        &self.resources.halves[texture][self.half]
    }

    /// A state texture as the tick before left it. Any other has only the one half.
    pub fn previous(&self, texture: usize) -> &wgpu::TextureView {
        &self.resources.halves[texture][1 - self.half]
    }
}

fn updates_of(stage: Stage, game: &Game, resources: &Resources) -> Result<Vec<TextureUpdate>> {
    let mut updates: Vec<TextureUpdate> = Vec::new();
    for (index, pass) in resources.gpu.passes_of(game, stage) {
        let bound = BoundPass::new(game, index, STATE_FORMAT, resources)?;
        match (updates.last_mut(), pass.target) {
            (Some(update), Some(texture)) if update.texture == texture => update.passes.push(bound),
            (_, Some(texture)) => updates.push(TextureUpdate { texture, passes: vec![bound] }),
            (_, None) => {}
        }
    }
    Ok(updates)
}
