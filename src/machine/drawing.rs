//! The picture, and the shapes of the things in it. A run that shows nothing never compiles these passes.

use super::{
    Commands, Download, Machine, Region, STATE_FORMAT, Target, TextureUpdate, Viewport, pass::BoundPass,
    pipeline::DEPTH_FORMAT, resources::text_table,
};
use crate::{
    game::{BindingNames, Frame, Stage},
    state::SlotId,
};
use anyhow::{Context, Result};
use image::RgbImage;
use std::{collections::HashMap, sync::Arc};
use wgpu::{LoadOp, TextureFormat, TextureView};

/// What the shape passes write: the id of a slot, or 0 for nothing.
pub const ID_FORMAT: TextureFormat = TextureFormat::R32Uint;

/// What a machine has made in order to draw, each when it was first needed.
#[derive(Default)]
pub(super) struct Drawing {
    /// By the format of their target. That of the shape passes is [`ID_FORMAT`].
    passes: HashMap<TextureFormat, Arc<[BoundPass]>>,
    attachments: Option<Attachments>,
    /// What the hints in the picture say.
    binding_names: BindingNames,
}

/// The textures behind a picture of some size and format, for a game that needs them.
#[derive(Clone)]
struct Attachments {
    size: [u32; 2],
    format: TextureFormat,
    samples: Option<TextureView>,
    depth: Option<TextureView>,
}

/// Which shapes to draw, and where.
pub struct ShapeQuery {
    /// Where the field is in the picture.
    pub field: Viewport,
    /// The pixel of the picture that the first texel of the ids stands for.
    pub corner: [u32; 2],
    /// `None` for all.
    pub only: Option<SlotId>,
    pub progress: f32,
}

/// A picture on its way back from the GPU.
pub struct Photo {
    pixels: Download,
    size: [u32; 2],
    is_blue_first: bool,
}

impl Machine {
    /// Queues a frame: black, with the field in `viewport`, `progress` of the way from the previous tick to the latest.
    /// The target has eight bits a channel and is not sRGB, since colours are blended in gamma space.
    pub fn draw(&mut self, target: &TextureView, viewport: Viewport, progress: f32) -> Result<()> {
        let passes = self.passes_for(Stage::Draw, target.texture().format())?;
        self.shade_canvases()?;
        self.refresh_estimates()?;
        let uniform = self.push_frame(viewport, progress)?;
        if passes.is_empty() {
            self.commands.begin_pass("clear", Target::blackened(target));
        }
        let Attachments { samples, depth, .. } = self.attachments_for(target)?;
        let view = samples.as_ref().unwrap_or(target);
        let mut depth_load = LoadOp::Clear(1.0);
        self.draw_counts.refresh_for(&passes, &mut self.commands);
        for (number, pass) in passes.iter().enumerate() {
            let mut into = if number == 0 { Target::blackened(view) } else { Target::kept(view) };
            if samples.is_some() && number + 1 == passes.len() {
                into.resolve = Some(target);
            }
            if let Some(depth) = depth.as_ref().filter(|_| self.game.passes[pass.index()].depth) {
                into.depth = Some((depth, depth_load));
                depth_load = LoadOp::Load;
            }
            let mut render_pass = self.commands.begin_pass(pass.name(), into);
            viewport.apply(&mut render_pass);
            match self.estimates.count_for(&self.game, pass.index(), self.input.tick) {
                Some(count) => pass.draw_first(&mut render_pass, self.half, uniform, count),
                None => pass.draw(&mut render_pass, self.half, uniform, &self.draw_counts),
            }
        }
        Ok(())
    }

    /// The same, but over what the target already shows. It is for a game with no depth and no antialiasing.
    pub fn draw_over(&mut self, target: &TextureView, viewport: Viewport) -> Result<()> {
        let passes = self.passes_for(Stage::Draw, target.texture().format())?;
        let uniform = self.push_frame(viewport, 1.0)?;
        for pass in passes.iter() {
            let mut render_pass = self.commands.begin_pass(pass.name(), Target::kept(target));
            viewport.apply(&mut render_pass);
            pass.draw(&mut render_pass, self.half, uniform, &self.draw_counts);
        }
        Ok(())
    }

    /// For the hints in the frames that follow.
    pub fn show_bindings(&mut self, names: &BindingNames) -> Result<()> {
        if self.drawing.binding_names != *names {
            self.resources.shown_text = text_table(self.gpu(), &self.game, names)?;
            self.drawing.binding_names = names.clone();
            // Their bind groups have the old table.
            self.drawing.passes.clear();
        }
        Ok(())
    }

    /// A tick shades only the records. If it is to be displayed, this shades the rest of its target.
    fn shade_canvases(&mut self) -> Result<()> {
        let uniform = self.commands.push_uniform(&self.input)?;
        for update in self.tick_passes.clone().iter() {
            let texture = &self.game.layout.textures[update.texture];
            if texture.has_canvas() {
                // A canvas is only a picture, so its hints may name the player's own keys.
                let (game, resources) = (&self.game, &self.resources);
                let rebind = |pass: &BoundPass| {
                    BoundPass::with_text(game, pass.index(), STATE_FORMAT, resources, &resources.shown_text)
                };
                let passes = update.passes.iter().map(rebind).collect::<Result<_>>()?;
                let canvas = Viewport { corner: [0, 0], size: texture.canvas };
                self.shade(&TextureUpdate { texture: update.texture, passes }, canvas, uniform);
            }
        }
        Ok(())
    }

    fn attachments_for(&mut self, target: &TextureView) -> Result<Attachments> {
        let (size, format) = (Region::whole(target).size, target.texture().format());
        match &self.drawing.attachments {
            Some(kept) if kept.size == size && kept.format == format => return Ok(kept.clone()),
            _ => {}
        }
        let mut made = Attachments { size, format, samples: None, depth: None };
        if self.game.samples > 1 {
            made.samples = Some(self.gpu().attachment("samples", size, format, self.game.samples)?);
        }
        if self.game.passes.iter().any(|pass| pass.depth) {
            made.depth = Some(self.gpu().attachment("depth", size, DEPTH_FORMAT, self.game.samples)?);
        }
        self.drawing.attachments = Some(made.clone());
        Ok(made)
    }

    /// Fills `ids` with the id of the slot whose shape covers each pixel.
    pub fn draw_shapes(&mut self, ids: &TextureView, query: &ShapeQuery) -> Result<()> {
        let passes = self.passes_for(Stage::Shape, ID_FORMAT)?;
        let uniform = self.push_frame(query.field, query.progress)?;
        let mut render_pass = self.commands.begin_pass("shapes", Target::zeroed(ids));
        let [x, y] = [0, 1].map(|axis| query.field.corner[axis] as f32 - query.corner[axis] as f32);
        let [width, height] = query.field.size.map(|side| side as f32);
        render_pass.set_viewport(x, y, width, height, 0.0, 1.0);
        for bound in passes.iter() {
            let pass = &self.game.passes[bound.index()];
            let slots = match (pass.record, query.only) {
                (Some(record), None) => 0..self.game.layout.records[record].slots(),
                (Some(record), Some(only)) if only.record == record => only.slot..only.slot + 1,
                _ => continue,
            };
            bound.bind(&mut render_pass, self.half, uniform);
            render_pass.draw(slots.start * pass.vertices..slots.end * pass.vertices, 0..1);
        }
        Ok(())
    }

    /// Asks for the latest tick, letterboxed in a picture of this size.
    pub fn photograph(&mut self, size: [u32; 2]) -> Result<Photo> {
        let target = self.gpu().texture("the picture", size, self.gpu().colour_format())?;
        self.forget_estimates();
        self.draw(&target, Viewport::whole(&target).letterboxed(), 1.0)?;
        Ok(Photo::of(&mut self.commands, &target))
    }

    fn passes_for(&mut self, stage: Stage, format: TextureFormat) -> Result<Arc<[BoundPass]>> {
        if !self.drawing.passes.contains_key(&format) {
            let bind = |(index, _)| BoundPass::new(&self.game, index, format, &self.resources);
            let bound = self.gpu().passes_of(&self.game, stage).map(bind).collect::<Result<_>>()?;
            self.drawing.passes.insert(format, bound);
        }
        Ok(self.drawing.passes[&format].clone())
    }

    fn push_frame(&mut self, viewport: Viewport, progress: f32) -> Result<u32> {
        let size = viewport.size.map(|side| side as f32);
        self.commands.push_uniform(&Frame { size, progress, padding: 0 })
    }
}

impl Photo {
    /// Of a target with eight bits a channel.
    pub fn of(commands: &mut Commands, target: &TextureView) -> Photo {
        let region = Region::whole(target);
        let is_blue_first = target.texture().format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        Photo { pixels: Download::of_region(commands, region), size: region.size, is_blue_first }
    }

    pub fn has_arrived(&self) -> bool {
        self.pixels.has_arrived()
    }

    /// Fails if it has not arrived.
    pub fn image(&self) -> Result<RgbImage> {
        let rgb = |pixel: u32| match pixel.to_le_bytes() {
            [blue, green, red, _] if self.is_blue_first => [red, green, blue],
            [red, green, blue, _] => [red, green, blue],
        };
        let bytes = self.pixels.words()?.into_iter().flat_map(rgb).collect();
        RgbImage::from_raw(self.size[0], self.size[1], bytes).context("the picture is incomplete")
    }
}
