//! Lets a pass run only as many vertices as the game says that it needs.
//!
//! The count goes from a texel to an indirect draw without leaving the GPU. On the way, a tiny pass
//! holds it to the manifest's constant. It only saves time: where the device cannot do this, every
//! vertex runs, and the shader hides those that are spare.

use super::{
    Commands, Gpu, Region, Shaders, Viewport,
    resources::{Resources, STATE_FORMAT},
};
use crate::game::{BYTES_PER_TEXEL, Game, HOST_WGSL, Pass, WORDS_PER_TEXEL};
use anyhow::Result;
use wgpu::{BindingResource, BufferUsages};

pub struct DrawCounts {
    sources: Vec<Source>,
}

/// All of the counts that one scratch texture holds.
struct Source {
    texture: usize,
    /// The passes that they are for, in the order of their columns.
    passes: Vec<usize>,
    /// Whether the texture has been written since `arguments` was.
    is_stale: bool,
    pipeline: wgpu::RenderPipeline,
    scratch: wgpu::TextureView,
    draws: wgpu::TextureView,
    /// One texel is just the four words that an indirect draw takes.
    argument_texels: wgpu::TextureView,
    arguments: wgpu::Buffer,
}

impl DrawCounts {
    pub fn new(gpu: &Gpu, game: &Game, resources: &Resources) -> Result<DrawCounts> {
        let mut sources = Vec::new();
        for texture in 0..game.layout.textures.len() {
            let is_counted_here = |pass: &Pass| {
                pass.needed.is_some_and(|(record, _)| game.layout.records[record].texture == texture)
            };
            let passes: Vec<usize> =
                (0..game.passes.len()).filter(|&pass| is_counted_here(&game.passes[pass])).collect();
            if gpu.draws_indirectly && !passes.is_empty() {
                sources.push(Source::new(gpu, game, texture, &resources.halves[texture][0], passes)?);
            }
        }
        Ok(DrawCounts { sources })
    }

    pub fn note_write(&mut self, texture: usize) {
        for source in &mut self.sources {
            source.is_stale |= source.texture == texture;
        }
    }

    /// The buffer and offset for a pass to draw from, if it has a count. Brings them up to date first.
    pub fn arguments_for(&mut self, pass: usize, commands: &mut Commands) -> Option<(&wgpu::Buffer, u64)> {
        for source in &mut self.sources {
            if let Some(column) = source.passes.iter().position(|counted| *counted == pass) {
                source.refresh(commands);
                return Some((&source.arguments, column as u64 * u64::from(BYTES_PER_TEXEL)));
            }
        }
        None
    }
}

impl Source {
    fn new(
        gpu: &Gpu,
        game: &Game,
        texture: usize,
        scratch: &wgpu::TextureView,
        passes: Vec<usize>,
    ) -> Result<Source> {
        let columns = game.layout.textures[texture].columns;
        let (mut places, mut limits) = (Vec::new(), Vec::new());
        for pass in passes.iter().map(|&pass| &game.passes[pass]) {
            let (record, word) = pass.needed.unwrap_or_default();
            let offset = word / WORDS_PER_TEXEL;
            let row = game.layout.records[record].first_row + offset / columns;
            places.push([offset % columns, row, word % WORDS_PER_TEXEL, pass.instances.is_some().into()]);
            limits.push([pass.vertices, pass.instances.unwrap_or(1), 0, 0]);
        }
        let width = passes.len() as u32;
        let draws = gpu.texture("draws", [width, 2], STATE_FORMAT)?;
        Region::whole(&draws).upload(gpu, bytemuck::cast_slice(&[places, limits].concat()));

        let module = gpu.shader("draw counts", &[HOST_WGSL, include_str!("draw_counts.wgsl")].concat());
        let usage = BufferUsages::INDIRECT | BufferUsages::COPY_DST;
        Ok(Source {
            texture,
            passes,
            is_stale: true,
            pipeline: gpu.pipeline(&Shaders::covering(&module, "draw_arguments", STATE_FORMAT), None),
            scratch: scratch.clone(),
            draws,
            argument_texels: gpu.texture("draw arguments", [width, 1], STATE_FORMAT)?,
            arguments: gpu.buffer("draw arguments", (width * BYTES_PER_TEXEL).into(), usage),
        })
    }

    fn refresh(&mut self, commands: &mut Commands) {
        if std::mem::take(&mut self.is_stale) {
            let (target, inputs) =
                (&self.argument_texels, [&self.draws, &self.scratch].map(BindingResource::TextureView));
            commands.cover("draw counts", target, &self.pipeline, &inputs, Viewport::whole(target));
            Region::whole(target).copy_into(commands, &self.arguments);
        }
    }
}
