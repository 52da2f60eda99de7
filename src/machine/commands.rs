//! Gathers passes into bounded batches, each with its own slots of one uniform buffer.

use super::{Gpu, Region, Viewport, stopwatch::Stopwatch, transfer::Staging};
use anyhow::Result;

/// The most that a uniform may hold, and the spacing that every driver accepts between two.
const UNIFORM_BYTES: usize = 256;
/// A batch is submitted once it has this many passes, because thousands freeze Metal.
const BATCH_PASSES: usize = 128;

pub struct Commands {
    gpu: Gpu,
    encoder: Option<wgpu::CommandEncoder>,
    uniform_buffer: wgpu::Buffer,
    /// Every buffer write lands before its submit, so each tick of a batch needs its own slot.
    uniforms: Vec<u8>,
    passes: usize,
    /// Where this batch's small downloads go.
    pub(super) staging: Option<Staging>,
    pub(super) stopwatch: Option<Stopwatch>,
}

/// What a pass draws into.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub view: &'a wgpu::TextureView,
    pub clear: Option<wgpu::Color>,
    /// Where the average of each pixel's samples goes.
    pub resolve: Option<&'a wgpu::TextureView>,
    pub depth: Option<(&'a wgpu::TextureView, wgpu::LoadOp<f32>)>,
}

impl<'a> Target<'a> {
    pub fn kept(view: &'a wgpu::TextureView) -> Self {
        Target { view, clear: None, resolve: None, depth: None }
    }

    pub fn zeroed(view: &'a wgpu::TextureView) -> Self {
        Target { clear: Some(wgpu::Color::TRANSPARENT), ..Target::kept(view) }
    }

    pub fn blackened(view: &'a wgpu::TextureView) -> Self {
        Target { clear: Some(wgpu::Color::BLACK), ..Target::kept(view) }
    }
}

impl Commands {
    pub fn new(gpu: &Gpu) -> Commands {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Commands {
            gpu: gpu.clone(),
            encoder: None,
            uniform_buffer: gpu.buffer("uniforms", (BATCH_PASSES * UNIFORM_BYTES) as u64, usage),
            uniforms: Vec::new(),
            passes: 0,
            staging: None,
            stopwatch: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(super) fn uniform_buffer(&self) -> &wgpu::Buffer {
        &self.uniform_buffer
    }

    /// Starts a tick or a frame. Returns its uniform's offset, which is good until the next submit.
    pub(super) fn push_uniform(&mut self, uniform: &impl bytemuck::Pod) -> Result<u32> {
        if self.passes.max(self.uniforms.len() / UNIFORM_BYTES) >= BATCH_PASSES {
            self.submit()?;
        }
        let offset = self.uniforms.len();
        self.uniforms.extend(bytemuck::bytes_of(uniform));
        self.uniforms.resize(offset + UNIFORM_BYTES, 0);
        Ok(offset as u32)
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.encoder.get_or_insert_with(|| self.gpu.device().create_command_encoder(&Default::default()))
    }

    pub fn begin_pass(&mut self, name: &str, target: Target) -> wgpu::RenderPass<'_> {
        self.passes += 1;
        let store = wgpu::StoreOp::Store;
        let load = target.clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let colour = wgpu::RenderPassColorAttachment {
            view: target.view,
            depth_slice: None,
            resolve_target: target.resolve,
            ops: wgpu::Operations { load, store },
        };
        let depth = target.depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        });
        let encoder =
            self.encoder.get_or_insert_with(|| self.gpu.device().create_command_encoder(&Default::default()));
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth,
            timestamp_writes: self.stopwatch.as_mut().and_then(|stopwatch| stopwatch.time(name)),
            ..Default::default()
        })
    }

    /// The whole of one texture onto another of its size.
    pub fn copy(&mut self, from: &wgpu::TextureView, to: &wgpu::TextureView) {
        let (from, to) = (Region::whole(from), Region::whole(to));
        self.encoder().copy_texture_to_texture(from.start(), to.start(), from.extent());
    }

    /// Runs one of the host's own fragment shaders over a part of a target, with its bindings in order.
    pub fn cover(
        &mut self,
        target: &wgpu::TextureView,
        area: Viewport,
        pipeline: &wgpu::RenderPipeline,
        resources: &[wgpu::BindingResource],
    ) {
        let bind_group = self.gpu.bind_in_order(pipeline, resources);
        let mut render_pass = self.begin_pass("host", Target::kept(target));
        area.apply(&mut render_pass);
        render_pass.set_pipeline(pipeline);
        render_pass.set_bind_group(0, &bind_group, &[]);
        render_pass.draw(0..3, 0..1);
    }

    /// Hands the batch to the GPU, which runs it in its own time.
    pub fn submit(&mut self) -> Result<()> {
        if !self.uniforms.is_empty() {
            self.gpu.queue().write_buffer(&self.uniform_buffer, 0, &self.uniforms);
        }
        self.uniforms.clear();
        self.passes = 0;
        self.staging = None;
        if let Some(encoder) = self.encoder.take() {
            self.gpu.submit(encoder.finish());
        }
        self.gpu.check()
    }
}
