//! Runs a game's draw passes. A run that shows nothing never builds one.

use super::{Download, Machine, Pipeline, Region};
use crate::game::{FIELD, Frame, Stage};
use anyhow::{Context, Result};
use image::RgbImage;

pub struct Painter {
    passes: Vec<Pipeline>,
    format: wgpu::TextureFormat,
}

/// A rectangle of the target, in its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Viewport {
    pub fn whole(target: &wgpu::TextureView) -> Viewport {
        Viewport { corner: [0, 0], size: Region::whole(target).size }
    }

    /// The largest centred part that has the field's shape.
    pub fn letterboxed(self) -> Viewport {
        let scale = (self.size[0] as f32 / FIELD[0] as f32).min(self.size[1] as f32 / FIELD[1] as f32);
        let size = FIELD.map(|side| ((side as f32 * scale).round() as u32).max(1));
        Viewport { corner: [0, 1].map(|axis| self.corner[axis] + (self.size[axis] - size[axis]) / 2), size }
    }

    /// The field pixel at this point of the target.
    pub fn field_pixel(self, point: [f64; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            let across = (point[axis] - f64::from(self.corner[axis])) / f64::from(self.size[axis]);
            (across * f64::from(FIELD[axis])).floor() as i32
        })
    }

    pub fn apply(self, render_pass: &mut wgpu::RenderPass) {
        let ([x, y], [width, height]) = (self.corner, self.size);
        render_pass.set_viewport(x as f32, y as f32, width as f32, height as f32, 0.0, 1.0);
        render_pass.set_scissor_rect(x, y, width, height);
    }
}

impl Painter {
    /// A painter for pictures that no window shows.
    pub fn offscreen(machine: &mut Machine) -> Result<Painter> {
        Painter::new(machine, machine.commands.gpu.colour_format())
    }

    /// `format` is `Rgba8Unorm` or `Bgra8Unorm`: colours are written and blended in gamma space.
    pub fn new(machine: &mut Machine, format: wgpu::TextureFormat) -> Result<Painter> {
        Ok(Painter { passes: machine.compile(Stage::Draw, format)?, format })
    }

    /// Queues a frame: black, with the field in `viewport`, `progress` of the way from the previous tick to the latest.
    pub fn draw(
        &self,
        machine: &mut Machine,
        target: &wgpu::TextureView,
        viewport: Viewport,
        progress: f32,
    ) -> Result<()> {
        machine.finish_canvases()?;
        let frame = Frame { size: viewport.size.map(|side| side as f32), progress, padding: 0 };
        let uniform = machine.commands.push_uniform(&frame)?;
        let mut load = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        if self.passes.is_empty() {
            machine.commands.begin_pass("clear", target, load);
        }
        for pass in &self.passes {
            pass.run(&mut machine.commands, (target, load), (machine.half, uniform), |render_pass| {
                viewport.apply(render_pass)
            });
            load = wgpu::LoadOp::Load;
        }
        Ok(())
    }

    pub fn target(&self, machine: &Machine, size: [u32; 2]) -> Result<wgpu::TextureView> {
        machine.commands.gpu.texture("the picture", size, self.format)
    }

    /// The latest tick, letterboxed in a picture of this size.
    pub fn screenshot(&self, machine: &mut Machine, size: [u32; 2]) -> Result<RgbImage> {
        let target = self.target(machine, size)?;
        self.draw(machine, &target, Viewport::whole(&target).letterboxed(), 1.0)?;
        machine.commands.read_picture(&target)
    }
}

impl super::Commands {
    /// Waits for a picture of eight bits a channel, and drops its alpha.
    pub fn read_picture(&mut self, target: &wgpu::TextureView) -> Result<RgbImage> {
        let region = Region::whole(target);
        let blue_first = target.texture().format().remove_srgb_suffix() == wgpu::TextureFormat::Bgra8Unorm;
        let rgb = |pixel: u32| match pixel.to_le_bytes() {
            [blue, green, red, _] if blue_first => [red, green, blue],
            [red, green, blue, _] => [red, green, blue],
        };
        let pixels = Download::of_region(self, region).wait(self)?;
        RgbImage::from_raw(region.size[0], region.size[1], pixels.into_iter().flat_map(rgb).collect())
            .context("the picture is incomplete")
    }
}
