//! The picture, and the shapes of the things in it. A run that shows nothing never compiles these passes.

use super::{Commands, Download, Machine, Pipeline, Region, Target, Viewport, pipeline::DEPTH_FORMAT};
use crate::{
    game::{Frame, SLOT_BITS, Stage},
    state::Slots,
};
use anyhow::{Context, Result};
use image::RgbImage;
use std::sync::Arc;
use wgpu::{Color, LoadOp, TextureFormat, TextureView};

/// What the shape passes write: the id of a thing, or 0 for nothing.
pub const ID_FORMAT: TextureFormat = TextureFormat::R32Uint;

/// The textures behind a picture of some size and format, for a game that needs them.
#[derive(Clone)]
pub(super) struct Backing {
    suits: ([u32; 2], TextureFormat),
    samples: Option<TextureView>,
    depth: Option<TextureView>,
}

/// One slot of one record.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thing {
    pub record: usize,
    pub slot: u32,
}

impl Thing {
    pub fn slots(self) -> Slots {
        Slots { record: self.record, first: self.slot, count: 1 }
    }

    /// The reverse of the generated `RECORD_id(slot)`.
    pub fn from_id(id: u32) -> Option<Thing> {
        Some(Thing { record: (id >> SLOT_BITS).checked_sub(1)? as usize, slot: id % (1 << SLOT_BITS) })
    }
}

impl Machine {
    /// Queues a frame: black, with the field in `viewport`, `progress` of the way from the previous tick to the latest.
    /// The target has eight bits a channel and is not sRGB, since colours are blended in gamma space.
    pub fn draw(&mut self, target: &TextureView, viewport: Viewport, progress: f32) -> Result<()> {
        let passes = self.compiled(Stage::Draw, target.texture().format())?;
        self.finish_canvases()?;
        let uniform = self.push_frame(viewport, progress)?;
        if passes.is_empty() {
            self.commands.begin_pass("clear", Target { clear: Some(Color::BLACK), ..Target::kept(target) });
        }
        let Backing { samples, depth, .. } = self.backing_for(target)?;
        let mut depth_load = LoadOp::Clear(1.0);
        for (index, pass) in passes.iter().enumerate() {
            let depth = depth.as_ref().filter(|_| self.game.passes[pass.pass].depth);
            let into = Target {
                view: samples.as_ref().unwrap_or(target),
                clear: (index == 0).then_some(Color::BLACK),
                resolve: (samples.is_some() && index + 1 == passes.len()).then_some(target),
                depth: depth.map(|view| (view, std::mem::replace(&mut depth_load, LoadOp::Load))),
            };
            pass.run(&mut self.commands, into, (self.half, uniform), &mut self.counts, |render_pass| {
                viewport.apply(render_pass)
            });
        }
        Ok(())
    }

    fn backing_for(&mut self, target: &TextureView) -> Result<Backing> {
        let (size, format, count) =
            (Region::whole(target).size, target.texture().format(), self.game.samples);
        if let Some(backing) = self.backing.as_ref().filter(|backing| backing.suits == (size, format)) {
            return Ok(backing.clone());
        }
        let create = |name, format| {
            self.commands.gpu.texture_for(wgpu::TextureUsages::empty(), name, size, (format, count))
        };
        let samples = (count > 1).then(|| create("samples", format)).transpose()?;
        let depth = self
            .game
            .passes
            .iter()
            .any(|pass| pass.depth)
            .then(|| create("depth", DEPTH_FORMAT))
            .transpose()?;
        Ok(self.backing.insert(Backing { suits: (size, format), samples, depth }).clone())
    }

    /// Fills `ids` with the shape of one thing or of all. It stands for the pixels from `corner` of a target that has `field`.
    pub fn draw_shapes(
        &mut self,
        ids: &TextureView,
        field: Viewport,
        only: Option<Thing>,
        corner: [u32; 2],
        progress: f32,
    ) -> Result<()> {
        let passes = self.compiled(Stage::Shape, ID_FORMAT)?;
        let uniform = self.push_frame(field, progress)?;
        let mut render_pass = self.commands.begin_pass("shapes", Target::zeroed(ids));
        let ([x, y], [width, height]) =
            ([0, 1].map(|axis| field.corner[axis] as f32 - corner[axis] as f32), field.size);
        render_pass.set_viewport(x, y, width as f32, height as f32, 0.0, 1.0);
        for pipeline in passes.iter() {
            let pass = &self.game.passes[pipeline.pass];
            let slots = match (pass.record, only) {
                (Some(record), None) => 0..self.game.layout.records[record].slots(),
                (Some(record), Some(thing)) if thing.record == record => thing.slot..thing.slot + 1,
                _ => continue,
            };
            pipeline.bind(&mut render_pass, self.half, uniform);
            render_pass.draw(slots.start * pass.vertices..slots.end * pass.vertices, 0..1);
        }
        Ok(())
    }

    /// A texture to draw a picture into.
    pub fn picture_target(&self, size: [u32; 2]) -> Result<TextureView> {
        self.commands.gpu.texture("the picture", size, self.commands.gpu.colour_format())
    }

    /// The latest tick, letterboxed in a picture of this size.
    pub fn screenshot(&mut self, size: [u32; 2]) -> Result<RgbImage> {
        let target = self.picture_target(size)?;
        self.draw(&target, Viewport::whole(&target).letterboxed(), 1.0)?;
        self.commands.read_picture(&target)
    }

    /// The passes of a stage for a target of this format, compiled on first use.
    pub(super) fn compiled(&mut self, stage: Stage, format: TextureFormat) -> Result<Arc<[Pipeline]>> {
        if let Some((.., passes)) =
            self.drawing_passes.iter().find(|(of, into, _)| (*of, *into) == (stage, format))
        {
            return Ok(passes.clone());
        }
        let passes: Arc<[Pipeline]> = self.compile(stage, format)?.into();
        self.drawing_passes.push((stage, format, passes.clone()));
        Ok(passes)
    }

    fn push_frame(&mut self, viewport: Viewport, progress: f32) -> Result<u32> {
        self.commands.push_uniform(&Frame {
            size: viewport.size.map(|side| side as f32),
            progress,
            padding: 0,
        })
    }
}

impl Commands {
    /// Runs one of the host's own fragment shaders over a part of a target, with its bindings in order.
    pub fn cover(
        &mut self,
        name: &str,
        target: &TextureView,
        pipeline: &wgpu::RenderPipeline,
        resources: &[wgpu::BindingResource],
        area: Viewport,
    ) {
        let bind_group =
            self.gpu.bind_group(&pipeline.get_bind_group_layout(0), (0..).zip(resources.iter().cloned()));
        let mut render_pass = self.begin_pass(name, Target::kept(target));
        area.apply(&mut render_pass);
        render_pass.set_pipeline(pipeline);
        render_pass.set_bind_group(0, &bind_group, &[]);
        render_pass.draw(0..3, 0..1);
    }

    /// Waits for a picture of eight bits a channel, and drops its alpha.
    pub fn read_picture(&mut self, target: &TextureView) -> Result<RgbImage> {
        let region = Region::whole(target);
        let blue_first = target.texture().format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let rgb = |pixel: u32| match pixel.to_le_bytes() {
            [blue, green, red, _] if blue_first => [red, green, blue],
            [red, green, blue, _] => [red, green, blue],
        };
        let pixels = Download::of_region(self, region).wait(self)?;
        RgbImage::from_raw(region.size[0], region.size[1], pixels.into_iter().flat_map(rgb).collect())
            .context("the picture is incomplete")
    }
}
