//! Baking a sound: a texture with a row for each tick, and in each texel one sample for both ears.

use super::{Commands, Download, Gpu, Region, Shaders, Viewport};
use crate::game::{Game, SAMPLES_PER_TICK, Sound};
use anyhow::Result;
use std::sync::Arc;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
/// A long sound is baked in strips, so that a frame never waits long for its turn on the GPU.
const STRIP_TICKS: u32 = 64;

pub struct SoundBaker {
    commands: Commands,
    game: Arc<Game>,
}

impl SoundBaker {
    pub fn new(gpu: &Gpu, game: &Arc<Game>) -> SoundBaker {
        SoundBaker { commands: Commands::new(gpu), game: game.clone() }
    }

    /// Left and right, for each sample.
    pub fn bake(&mut self, sound: &Sound) -> Result<Vec<[i16; 2]>> {
        let gpu = self.commands.gpu.clone();
        let target = gpu.texture(&sound.fragment, [SAMPLES_PER_TICK, sound.ticks], FORMAT)?;
        let program = self.game.program(&["whole_target", &sound.fragment], gpu.backend())?;
        let module = gpu.shader(&sound.fragment, &program.wgsl);
        let pipeline = gpu.pipeline(&Shaders::covering(&module, &program.entry_points[1], FORMAT), None);
        for first in (0..sound.ticks).step_by(STRIP_TICKS as usize) {
            let strip = Viewport {
                corner: [0, first],
                size: [SAMPLES_PER_TICK, STRIP_TICKS.min(sound.ticks - first)],
            };
            let mut render_pass = self.commands.begin_pass(&sound.fragment, super::Target::kept(&target));
            strip.apply(&mut render_pass);
            render_pass.set_pipeline(&pipeline);
            render_pass.draw(0..3, 0..1);
            drop(render_pass);
            self.commands.finish()?;
        }
        let words =
            Download::of_region(&mut self.commands, Region::whole(&target)).wait(&mut self.commands)?;
        Ok(bytemuck::pod_collect_to_vec(&words))
    }
}
