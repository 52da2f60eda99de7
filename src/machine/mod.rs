//! The machine: a game's passes, run on ping-ponged textures. It knows no game and no window.
//!
//! [`Machine::tick`] is the whole trick.

mod commands;
mod draw_counts;
mod drawing;
mod gpu;
mod live;
mod pipeline;
mod records;
mod resources;
mod sounds;
mod state_view;
mod stopwatch;
mod transfer;
mod viewport;

pub use commands::{Commands, Target};
pub use drawing::{ID_FORMAT, Thing};
pub use gpu::Gpu;
pub use live::Live;
pub use pipeline::Shaders;
pub use records::Reading;
pub use sounds::SoundBaker;
pub use state_view::StateView;
pub use stopwatch::Stopwatch;
pub use transfer::{Download, Region};
pub use viewport::Viewport;

use crate::game::{Game, Input, Role, Stage};
use anyhow::Result;
use draw_counts::DrawCounts;
use pipeline::Pipeline;
use resources::{Resources, STATE_FORMAT};
use std::sync::Arc;

pub struct Machine {
    pub game: Arc<Game>,
    pub commands: Commands,
    resources: Resources,
    counts: DrawCounts,
    tick_passes: Arc<[Pipeline]>,
    drawing_passes: Vec<(Stage, wgpu::TextureFormat, Arc<[Pipeline]>)>,
    backing: Option<drawing::Backing>,
    /// Which half of each state texture the latest tick wrote.
    half: usize,
    /// What the latest tick was given.
    input: Input,
}

/// Which part of a texture that has a canvas a pass shades.
#[derive(Clone, Copy)]
enum Area {
    Records,
    Canvas,
}

impl Machine {
    /// Bakes the tables, and runs set-up.
    pub fn new(gpu: &Gpu, game: Arc<Game>, seed: u32) -> Result<Machine> {
        if gpu.cuts_loops_short() {
            game.check_loops()?;
        }
        let commands = Commands::new(gpu);
        let resources = Resources::new(&commands, &game)?;
        let mut machine = Machine {
            counts: DrawCounts::new(gpu, &game, &resources)?,
            resources,
            tick_passes: Arc::default(),
            drawing_passes: Vec::new(),
            backing: None,
            half: 0,
            input: Input::holding(0),
            game,
            commands,
        };
        machine.tick_passes = machine.compile(Stage::Tick, STATE_FORMAT)?.into();
        for pass in machine.compile(Stage::Bake, STATE_FORMAT)? {
            machine.run(&pass, 0, Area::Records);
        }
        machine.set_up(seed)?;
        Ok(machine)
    }

    /// Runs tick 0, on a state of all zeroes.
    pub fn set_up(&mut self, seed: u32) -> Result<()> {
        self.clear(Role::State);
        self.rebuild_scratch();
        self.step(Input { seed, ..Input::holding(0) })?;
        self.make_halves_equal();
        Ok(())
    }

    /// Becomes a machine for another version of the game, or fails and stays as it is.
    pub fn switch_to(&mut self, game: &Arc<Game>) -> Result<()> {
        if Arc::ptr_eq(game, &self.game) {
            return Ok(());
        }
        self.commands.finish()?;
        let mut other = Machine::new(&self.commands.gpu, game.clone(), self.seed())?;
        for (stage, format, _) in &self.drawing_passes {
            other.compiled(*stage, *format)?;
        }
        *self = other;
        Ok(())
    }

    /// Queues the next tick.
    pub fn tick(&mut self, input: Input) -> Result<()> {
        self.step(Input { tick: self.input.tick.wrapping_add(1), seed: self.input.seed, ..input })
    }

    /// Swaps the halves, so that what was written is now read, and runs each pass into the other.
    fn step(&mut self, input: Input) -> Result<()> {
        self.input = input;
        self.half = 1 - self.half;
        let uniform = self.commands.push_uniform(&input)?;
        for pass in self.tick_passes.clone().iter() {
            self.run(pass, uniform, Area::Records);
        }
        Ok(())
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

    fn run(&mut self, pass: &Pipeline, uniform: u32, area: Area) {
        let Some(target) = self.game.passes[pass.pass].target else { return };
        let (view, texture) = (&self.resources.halves[target][self.half], &self.game.layout.textures[target]);
        let ([x, y], [width, height]) = match area {
            Area::Records => ([texture.canvas[0], 0], [texture.columns, texture.rows]),
            Area::Canvas => ([0, 0], texture.canvas),
        };
        // A pass may cover only part of its target, so what is there stays.
        pass.run(
            &mut self.commands,
            Target::kept(view),
            (self.half, uniform),
            &mut self.counts,
            |render_pass| {
                render_pass.set_scissor_rect(x, y, width, height);
            },
        );
        self.counts.note_write(target);
    }

    /// A tick shades only the records. If it is to be displayed, this shades the rest of its target.
    fn finish_canvases(&mut self) -> Result<()> {
        let uniform = self.commands.push_uniform(&self.input)?;
        for pass in self.tick_passes.clone().iter() {
            if self.target_of(pass).is_some_and(|texture| texture.has_canvas()) {
                self.run(pass, uniform, Area::Canvas);
            }
        }
        Ok(())
    }

    fn clear(&mut self, role: Role) {
        for (texture, halves) in self.game.layout.textures.iter().zip(&self.resources.halves) {
            let distinct = if role == Role::State { &halves[..] } else { &halves[..1] };
            for half in distinct.iter().filter(|_| texture.role == role) {
                self.commands.begin_pass("clear", Target::zeroed(half));
            }
        }
    }

    /// Scratch starts from zero, so that nothing of an earlier state can linger in it.
    fn rebuild_scratch(&mut self) {
        self.clear(Role::Scratch);
        (0..self.game.layout.textures.len()).for_each(|texture| self.counts.note_write(texture));
        for pass in self.tick_passes.clone().iter() {
            if self.target_of(pass).is_some_and(|texture| texture.role == Role::Scratch) {
                self.run(pass, 0, Area::Records);
            }
        }
    }

    /// Forgets the previous tick, so that nothing is drawn sliding in from it.
    fn make_halves_equal(&mut self) {
        for (texture, halves) in self.game.layout.textures.iter().zip(&self.resources.halves) {
            if texture.role == Role::State {
                let records = |half: usize| Region::of_records(&halves[half], texture);
                let (from, to) = (records(self.half), records(1 - self.half));
                self.commands.encoder().copy_texture_to_texture(from.start(), to.start(), from.extent());
            }
        }
    }

    fn target_of(&self, pass: &Pipeline) -> Option<&crate::game::Texture> {
        self.game.passes[pass.pass].target.map(|texture| &self.game.layout.textures[texture])
    }

    fn compile(&mut self, stage: Stage, format: wgpu::TextureFormat) -> Result<Vec<Pipeline>> {
        let of_stage = (0..self.game.passes.len()).filter(|&pass| self.game.passes[pass].stage == stage);
        of_stage
            .map(|pass| Pipeline::new(&self.commands, &mut self.resources, &self.game, pass, format))
            .collect()
    }
}
