//! Lets a pass run only as many vertices as the game says that it needs.
//!
//! The count goes from a texel to an indirect draw without leaving the GPU. On the way, a tiny pass
//! holds it to the manifest's constant. It only saves time: where the device cannot do this, a tick
//! runs every vertex, the picture goes by `estimates.rs`, and the shader hides those that are spare.

use super::{
    Commands, Gpu, PipelineDescription, Region, Target,
    pass::BoundPass,
    resources::{Resources, STATE_FORMAT},
};
use crate::game::{BYTES_PER_TEXEL, Game, Pass, WORDS_PER_TEXEL};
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
    bind_group: wgpu::BindGroup,
    /// One texel is just the four words that an indirect draw takes.
    argument_texels: wgpu::TextureView,
    arguments: wgpu::Buffer,
}

impl DrawCounts {
    pub fn new(gpu: &Gpu, game: &Game, resources: &Resources) -> Result<DrawCounts> {
        let mut sources = Vec::new();
        for (texture, halves) in resources.halves.iter().enumerate() {
            let is_counted_here = |pass: &Pass| {
                pass.needed.is_some_and(|(record, _)| game.layout.records[record].texture == texture)
            };
            let passes: Vec<usize> =
                (0..game.passes.len()).filter(|&pass| is_counted_here(&game.passes[pass])).collect();
            if gpu.draws_indirectly() && !passes.is_empty() {
                sources.push(Source::new(gpu, game, texture, &halves[0], passes)?);
            }
        }
        Ok(DrawCounts { sources })
    }

    pub fn note_write(&mut self, texture: usize) {
        for source in &mut self.sources {
            source.is_stale |= source.texture == texture;
        }
    }

    pub fn come_from(&self, texture: usize) -> bool {
        self.sources.iter().any(|source| source.texture == texture)
    }

    /// Brings the counts of these passes up to date. It cannot be done once their render pass has begun.
    pub fn refresh_for(&mut self, passes: &[BoundPass], commands: &mut Commands) {
        for source in &mut self.sources {
            if source.is_stale && passes.iter().any(|pass| source.passes.contains(&pass.index())) {
                source.refresh(commands);
            }
        }
    }

    pub fn refresh_all(&mut self, commands: &mut Commands) {
        for source in &mut self.sources {
            source.refresh(commands);
        }
    }

    /// The buffer and offset for a pass to draw from, if it has a count.
    pub fn arguments_for(&self, pass: usize) -> Option<(&wgpu::Buffer, u64)> {
        self.sources.iter().find_map(|source| {
            let column = source.passes.iter().position(|counted| *counted == pass)?;
            Some((&source.arguments, column as u64 * u64::from(BYTES_PER_TEXEL)))
        })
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
        let (mut places, mut limits) = (Vec::new(), Vec::new());
        for pass in passes.iter().map(|&pass| &game.passes[pass]) {
            let (record, word) = pass.needed.unwrap_or_default();
            let (offset, columns) = (word / WORDS_PER_TEXEL, game.layout.records[record].columns);
            let row = game.layout.records[record].first_row + offset / columns;
            places.push([offset % columns, row, word % WORDS_PER_TEXEL, pass.instances.is_some().into()]);
            limits.push([pass.vertices, pass.instances.unwrap_or(1), 0, 0]);
        }
        let width = passes.len() as u32;
        let draws = gpu.texture("draws", [width, 2], STATE_FORMAT)?;
        Region::whole(&draws).upload(gpu, bytemuck::cast_slice(&[places, limits].concat()));

        let description = PipelineDescription::covering("draw_arguments", STATE_FORMAT);
        let pipeline = gpu.host_pipeline(include_str!("draw_counts.wgsl"), &description)?;
        let usage = BufferUsages::INDIRECT | BufferUsages::COPY_DST;
        Ok(Source {
            texture,
            passes,
            is_stale: true,
            bind_group: gpu.bind_in_order(&pipeline, &[&draws, scratch].map(BindingResource::TextureView)),
            pipeline,
            argument_texels: gpu.texture("draw arguments", [width, 1], STATE_FORMAT)?,
            arguments: gpu.buffer("draw arguments", (width * BYTES_PER_TEXEL).into(), usage),
        })
    }

    fn refresh(&mut self, commands: &mut Commands) {
        self.is_stale = false;
        let mut render_pass = commands.begin_pass("draw counts", Target::kept(&self.argument_texels));
        render_pass.set_pipeline(&self.pipeline);
        render_pass.set_bind_group(0, &self.bind_group, &[]);
        render_pass.draw(0..3, 0..1);
        drop(render_pass);
        Region::whole(&self.argument_texels).copy_into(commands, &self.arguments, 0);
    }
}
