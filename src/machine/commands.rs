//! Gathers passes into bounded batches, each with its own slots of one uniform buffer.

use super::{Gpu, Stopwatch};
use anyhow::Result;
use std::time::{Duration, Instant};

/// The most that a uniform may hold, and the spacing that every driver accepts between two.
const UNIFORM_BYTES: usize = 256;
/// A batch is submitted once it has this many passes, because thousands freeze Metal.
const BATCH_PASSES: usize = 128;

pub struct Commands {
    pub gpu: Gpu,
    pub uniform_buffer: wgpu::Buffer,
    pub stopwatch: Option<Stopwatch>,
    /// Time spent inside the driver's submit, or waiting for the GPU.
    pub waited: Duration,
    encoder: Option<wgpu::CommandEncoder>,
    /// Every buffer write lands before its submit, so each tick of a batch needs its own slot.
    uniforms: Vec<u8>,
    passes: usize,
    last_submission: Option<wgpu::SubmissionIndex>,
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
}

impl Commands {
    pub fn new(gpu: &Gpu) -> Commands {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        Commands {
            gpu: gpu.clone(),
            uniform_buffer: gpu.buffer("uniforms", (BATCH_PASSES * UNIFORM_BYTES) as u64, usage),
            stopwatch: None,
            waited: Duration::ZERO,
            encoder: None,
            uniforms: Vec::new(),
            passes: 0,
            last_submission: None,
        }
    }

    /// Starts a tick or a frame. Returns its uniform's offset, which is good until the next submit.
    pub fn push_uniform(&mut self, uniform: &impl bytemuck::Pod) -> Result<u32> {
        if self.passes.max(self.uniforms.len() / UNIFORM_BYTES) >= BATCH_PASSES {
            self.submit()?;
        }
        let offset = self.uniforms.len();
        self.uniforms.extend(bytemuck::bytes_of(uniform));
        self.uniforms.resize(offset + UNIFORM_BYTES, 0);
        Ok(offset as u32)
    }

    pub fn encoder(&mut self) -> &mut wgpu::CommandEncoder {
        self.encoder.get_or_insert_with(|| self.gpu.device.create_command_encoder(&Default::default()))
    }

    pub fn begin_pass(&mut self, name: &str, target: Target) -> wgpu::RenderPass<'_> {
        self.passes += 1;
        let store = wgpu::StoreOp::Store;
        let ops =
            wgpu::Operations { load: target.clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store };
        let attachment = wgpu::RenderPassColorAttachment {
            view: target.view,
            depth_slice: None,
            resolve_target: target.resolve,
            ops,
        };
        let depth = target.depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: None,
        });
        let encoder =
            self.encoder.get_or_insert_with(|| self.gpu.device.create_command_encoder(&Default::default()));
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &[Some(attachment)],
            depth_stencil_attachment: depth,
            timestamp_writes: self.stopwatch.as_mut().and_then(|stopwatch| stopwatch.time(name)),
            ..Default::default()
        })
    }

    /// Hands the batch to the GPU, and waits for the one before it so that work cannot pile up.
    pub fn submit(&mut self) -> Result<()> {
        if !self.uniforms.is_empty() {
            self.gpu.queue.write_buffer(&self.uniform_buffer, 0, &self.uniforms);
        }
        self.uniforms.clear();
        self.passes = 0;
        let batch = self.encoder.take().map(wgpu::CommandEncoder::finish);
        let submission = self.count_as_waiting(|gpu| gpu.queue.submit(batch));
        self.gpu.check()?;
        self.last_submission.replace(submission).map_or(Ok(()), |before| self.wait_for(before))
    }

    /// Submits, and waits until the GPU has done everything.
    pub fn finish(&mut self) -> Result<()> {
        self.submit()?;
        self.last_submission.take().map_or(Ok(()), |submission| self.wait_for(submission))
    }

    /// Runs a call in which the driver may do, or wait for, the GPU's work.
    pub fn count_as_waiting<T>(&mut self, call: impl FnOnce(&Gpu) -> T) -> T {
        let started = Instant::now();
        let result = call(&self.gpu);
        self.waited += started.elapsed();
        result
    }

    fn wait_for(&mut self, submission: wgpu::SubmissionIndex) -> Result<()> {
        let wait = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        let polled = self.count_as_waiting(|gpu| gpu.poll(wait));
        self.gpu.check()?;
        polled
    }
}
