//! Copying texels to the GPU and back. Both kinds of texture hold whole 32-bit words.

use super::{Commands, Gpu};
use crate::game::Texture;
use anyhow::{Context, Result};
use std::sync::{Arc, OnceLock};

/// A rectangle of a texture.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    pub view: &'a wgpu::TextureView,
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl<'a> Region<'a> {
    pub fn whole(view: &'a wgpu::TextureView) -> Region<'a> {
        Region { view, corner: [0, 0], size: [view.texture().width(), view.texture().height()] }
    }

    /// All of a layout's texture but its canvas.
    pub fn of_records(view: &'a wgpu::TextureView, texture: &Texture) -> Region<'a> {
        Region { view, corner: [texture.canvas[0], 0], size: [texture.columns, texture.rows] }
    }

    /// Lands before the next submit, and so before any pass that is not yet submitted.
    pub fn upload(&self, gpu: &Gpu, bytes: &[u8]) {
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.row_bytes()), ..Default::default() };
        gpu.queue.write_texture(self.start(), bytes, layout, self.extent());
    }

    /// Copies the region into a buffer, with its rows padded as wgpu demands.
    pub fn copy_into(&self, commands: &mut Commands, buffer: &wgpu::Buffer) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(self.padded_row_bytes()),
            ..Default::default()
        };
        commands.encoder().copy_texture_to_buffer(
            self.start(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            self.extent(),
        );
    }

    pub fn start(&self) -> wgpu::TexelCopyTextureInfo<'a> {
        let origin = wgpu::Origin3d { x: self.corner[0], y: self.corner[1], z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() }
    }

    pub fn extent(&self) -> wgpu::Extent3d {
        wgpu::Extent3d { width: self.size[0], height: self.size[1], depth_or_array_layers: 1 }
    }

    fn row_bytes(&self) -> u32 {
        self.size[0] * self.view.texture().format().block_copy_size(None).unwrap_or_default()
    }

    fn padded_row_bytes(&self) -> u32 {
        self.row_bytes().next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }
}

/// A copy on its way back from the GPU. Asking for it stalls nothing; only `wait` does.
pub struct Download {
    buffer: wgpu::Buffer,
    row_bytes: usize,
    padded_row_bytes: usize,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Download {
    pub fn of_region(commands: &mut Commands, region: Region) -> Download {
        let (row_bytes, padded_row_bytes) = (region.row_bytes().into(), region.padded_row_bytes().into());
        Download::start(commands, row_bytes, padded_row_bytes, region.size[1], |commands, buffer| {
            region.copy_into(commands, buffer);
        })
    }

    pub fn of_buffer(commands: &mut Commands, source: &wgpu::Buffer, bytes: u64) -> Download {
        Download::start(commands, bytes, bytes, 1, |commands, buffer| {
            commands.encoder().copy_buffer_to_buffer(source, 0, buffer, 0, bytes);
        })
    }

    fn start(
        commands: &mut Commands,
        row_bytes: u64,
        padded_row_bytes: u64,
        rows: u32,
        copy: impl FnOnce(&mut Commands, &wgpu::Buffer),
    ) -> Download {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = commands.gpu.buffer("download", padded_row_bytes * u64::from(rows), usage);
        copy(commands, &buffer);
        let mapped = Arc::new(OnceLock::new());
        let outcome = mapped.clone();
        commands
            .encoder()
            .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| _ = outcome.set(result));
        Download {
            buffer,
            row_bytes: row_bytes as usize,
            padded_row_bytes: padded_row_bytes as usize,
            mapped,
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.mapped.get().is_some()
    }

    /// The rows, one after another with no padding.
    pub fn wait(self, commands: &mut Commands) -> Result<Vec<u32>> {
        while !self.has_arrived() {
            commands.finish()?;
        }
        commands.gpu.check()?;
        let bytes = self.buffer.get_mapped_range(..).context("cannot read back from the GPU")?;
        let mut words = Vec::with_capacity(bytes.len() / size_of::<u32>());
        for row in bytes.chunks(self.padded_row_bytes) {
            words.extend(row[..self.row_bytes].as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)));
        }
        Ok(words)
    }
}
