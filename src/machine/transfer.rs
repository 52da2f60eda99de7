//! Copying texels to the GPU and back. Both kinds of texture hold whole 32-bit words.

use super::{Commands, Gpu};
use crate::game::Texture;
use anyhow::{Context, Result, ensure};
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
        gpu.queue().write_texture(self.start(), bytes, layout, self.extent());
    }

    /// Copies the region into a buffer, with its rows padded as wgpu demands.
    pub fn copy_into(&self, commands: &mut Commands, buffer: &wgpu::Buffer, offset: u64) {
        let layout = wgpu::TexelCopyBufferLayout {
            offset,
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

/// Small copies share a buffer of this size, since making and mapping one costs more than filling it.
const SHARED_BUFFER_BYTES: u64 = 16 << 10;

/// A buffer that the CPU can read, once the batch that fills it has run.
#[derive(Clone)]
pub(super) struct Staging {
    buffer: wgpu::Buffer,
    /// The first byte that is not yet spoken for.
    free: u64,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Staging {
    fn new(commands: &mut Commands, bytes: u64) -> Staging {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = commands.gpu().buffer("download", bytes, usage);
        let mapped = Arc::new(OnceLock::new());
        let outcome = mapped.clone();
        commands
            .encoder()
            .map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| _ = outcome.set(result));
        Staging { buffer, free: 0, mapped }
    }
}

/// A copy on its way back from the GPU. It sets out with the next submit.
pub struct Download {
    staging: Staging,
    offset: u64,
    row_bytes: u64,
    padded_row_bytes: u64,
    rows: u64,
}

impl Download {
    pub fn of_region(commands: &mut Commands, region: Region) -> Download {
        let download = Download::reserve(commands, region.row_bytes().into(), region.size[1].into());
        region.copy_into(commands, &download.staging.buffer, download.offset);
        download
    }

    pub fn of_buffer(commands: &mut Commands, source: &wgpu::Buffer, bytes: u64) -> Download {
        let download = Download::reserve(commands, bytes, 1);
        commands.encoder().copy_buffer_to_buffer(source, 0, &download.staging.buffer, download.offset, bytes);
        download
    }

    fn reserve(commands: &mut Commands, row_bytes: u64, rows: u64) -> Download {
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT.into());
        // Direct3D copies to other offsets only by way of a second buffer.
        let bytes = (padded_row_bytes * rows).next_multiple_of(512);
        let mut staging = match commands.staging.take() {
            Some(shared) if shared.free + bytes <= shared.buffer.size() => shared,
            _ => Staging::new(commands, bytes.max(SHARED_BUFFER_BYTES)),
        };
        let offset = staging.free;
        staging.free += bytes;
        commands.staging = Some(staging.clone());
        Download { staging, offset, row_bytes, padded_row_bytes, rows }
    }

    pub fn has_arrived(&self) -> bool {
        self.staging.mapped.get().is_some()
    }

    /// The rows, one after another with no padding.
    pub fn words(&self) -> Result<Vec<u32>> {
        ensure!(matches!(self.staging.mapped.get(), Some(Ok(()))), "a copy has not come back from the GPU");
        let range = self.offset..self.offset + self.padded_row_bytes * self.rows;
        let bytes = self.staging.buffer.get_mapped_range(range).context("cannot read back from the GPU")?;
        let mut words = Vec::with_capacity(bytes.len() / size_of::<u32>());
        for row in bytes.chunks(self.padded_row_bytes as usize) {
            let row = row[..self.row_bytes as usize].as_chunks().0;
            words.extend(row.iter().map(|word| u32::from_le_bytes(*word)));
        }
        Ok(words)
    }
}
