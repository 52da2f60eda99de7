//! One pass of a game, with a bind group ready for each half of the ping-pong.

use super::{PipelineDescription, draw_counts::DrawCounts, pipeline::Pipeline, resources::Resources};
use crate::game::{Game, Resource};
use anyhow::{Context, Result};
use std::{collections::HashMap, sync::Arc};
use wgpu::BindingResource;

pub struct BoundPass {
    index: usize,
    name: String,
    pipeline: Arc<Pipeline>,
    /// Indexed by the half that the latest tick writes.
    bind_groups: [wgpu::BindGroup; 2],
    has_uniform: bool,
    vertices: u32,
    instances: Option<u32>,
}

impl BoundPass {
    pub fn new(
        game: &Game,
        index: usize,
        format: wgpu::TextureFormat,
        resources: &Resources,
    ) -> Result<BoundPass> {
        let is_picture = game.passes[index].target.is_none();
        BoundPass::with_text(
            game,
            index,
            format,
            resources,
            if is_picture { &resources.shown_text } else { &resources.text },
        )
    }

    /// `text` is one of the two tables of texts in `resources`.
    pub fn with_text(
        game: &Game,
        index: usize,
        format: wgpu::TextureFormat,
        resources: &Resources,
        text: &wgpu::TextureView,
    ) -> Result<BoundPass> {
        let (gpu, pass) = (&resources.gpu, &game.passes[index]);
        let pipeline = gpu.game_pipeline(game, &PipelineDescription::of_pass(game, pass, format))?;
        let mut images = HashMap::new();
        for image in game.images_read_by(pass) {
            images.insert(image, gpu.image(&game.assets.images[image])?);
        }

        let bind_group = |new_half: usize| {
            let old_half = 1 - new_half;
            let entry = |binding: u32| {
                let resource = match game.resources[binding as usize] {
                    Resource::Input => resources.input_uniform(),
                    Resource::Frame => resources.frame_uniform(),
                    Resource::Sampler => BindingResource::Sampler(&resources.sampler),
                    Resource::Texture(texture) if game.is_written_before(texture, pass) => {
                        BindingResource::TextureView(&resources.halves[texture][new_half])
                    }
                    Resource::Texture(texture) | Resource::Previous(texture) => {
                        BindingResource::TextureView(&resources.halves[texture][old_half])
                    }
                    Resource::Image(image) => BindingResource::TextureView(&images[&image]),
                    Resource::TextTable => BindingResource::TextureView(text),
                };
                wgpu::BindGroupEntry { binding, resource }
            };
            let entries: Vec<_> = pass.bindings().map(entry).collect();
            let layout = &pipeline.raw.get_bind_group_layout(0);
            gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &entries,
            })
        };
        let bind_groups = gpu.catching_refusals(|| Ok([0, 1].map(bind_group)));

        let is_uniform =
            |binding: u32| matches!(game.resources[binding as usize], Resource::Input | Resource::Frame);
        Ok(BoundPass {
            index,
            name: pass.name.clone(),
            bind_groups: bind_groups.with_context(|| format!("cannot build the pass `{}`", pass.name))?,
            pipeline,
            has_uniform: pass.bindings().any(is_uniform),
            vertices: pass.vertices,
            instances: pass.instances,
        })
    }

    /// Its place in `Game::passes`.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn pipeline(&self) -> &Arc<Pipeline> {
        &self.pipeline
    }

    /// `uniform` is the offset of this tick's input, or of this frame's facts.
    pub fn draw(&self, render_pass: &mut wgpu::RenderPass, half: usize, uniform: u32, counts: &DrawCounts) {
        self.bind(render_pass, half, uniform);
        match counts.arguments_for(self.index) {
            Some((buffer, offset)) => render_pass.draw_indirect(buffer, offset),
            None => render_pass.draw(0..self.vertices, 0..self.instances.unwrap_or(1)),
        }
    }

    /// Only so many of its instances, or else of its vertices.
    pub fn draw_first(&self, render_pass: &mut wgpu::RenderPass, half: usize, uniform: u32, count: u32) {
        self.bind(render_pass, half, uniform);
        match self.instances {
            Some(_) => render_pass.draw(0..self.vertices, 0..count),
            None => render_pass.draw(0..count, 0..1),
        }
    }

    pub fn bind(&self, render_pass: &mut wgpu::RenderPass, half: usize, uniform: u32) {
        let offsets: &[u32] = if self.has_uniform { &[uniform] } else { &[] };
        render_pass.set_pipeline(&self.pipeline.raw);
        render_pass.set_bind_group(0, &self.bind_groups[half], offsets);
    }
}
