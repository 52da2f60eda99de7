//! Lets a pass run only as many vertices as the game says that it needs.
//!
//! The count goes from a texel to an indirect draw without leaving the GPU. It only saves time:
//! where the device cannot do this, every vertex runs, and the shader hides those that are spare.

use super::{Commands, Gpu, Region, resources::Resources};
use crate::game::{BYTES_PER_TEXEL, Layout, Pass, WORDS_PER_TEXEL};
use wgpu::{BufferUsages, util::DrawIndirectArgs};

const WORD_BYTES: u64 = 4;

pub struct VertexCount {
    scratch: wgpu::TextureView,
    corner: [u32; 2],
    word_in_texel: u64,
    /// The arguments are the number of vertices, and then of instances.
    word_in_arguments: u64,
    texel: wgpu::Buffer,
    arguments: wgpu::Buffer,
}

impl VertexCount {
    pub fn new(gpu: &Gpu, resources: &Resources, layout: &Layout, pass: &Pass) -> Option<VertexCount> {
        let (record, word) = pass.needed.filter(|_| gpu.draws_indirectly)?;
        let one_instance =
            DrawIndirectArgs { vertex_count: pass.vertices, instance_count: 1, ..Default::default() };
        let arguments = gpu.buffer(
            "draw arguments",
            size_of_val(&one_instance) as u64,
            BufferUsages::INDIRECT | BufferUsages::COPY_DST,
        );
        gpu.queue.write_buffer(&arguments, 0, one_instance.as_bytes());
        let (columns, record, offset) =
            (layout.texture_of(record).columns, &layout.records[record], word / WORDS_PER_TEXEL);
        Some(VertexCount {
            scratch: resources.halves[record.texture][0].clone(),
            corner: [offset % columns, record.first_row + offset / columns],
            word_in_texel: (word % WORDS_PER_TEXEL).into(),
            word_in_arguments: pass.instances.is_some().into(),
            texel: gpu.buffer(
                "vertex count",
                BYTES_PER_TEXEL.into(),
                BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            ),
            arguments,
        })
    }

    /// Queues the copy of the latest count, and returns the buffer to draw from.
    pub fn arguments(&self, commands: &mut Commands) -> &wgpu::Buffer {
        Region { view: &self.scratch, corner: self.corner, size: [1, 1] }.copy_into(commands, &self.texel);
        commands.encoder().copy_buffer_to_buffer(
            &self.texel,
            self.word_in_texel * WORD_BYTES,
            &self.arguments,
            self.word_in_arguments * WORD_BYTES,
            WORD_BYTES,
        );
        &self.arguments
    }
}
