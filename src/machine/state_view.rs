//! F2 and `--show-state`: the live state beside the picture, a panel for each record.

use super::{Gpu, Machine, Shaders, Viewport};
use crate::game::{Files, HOST_WGSL, Image, Kind, Layout, MAX_FIELDS, Record, Texture};
use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use std::path::Path;

const FONT: &str = "assets/font.png";
const LABEL_LETTERS: usize = 32;

pub struct StateView {
    pipeline: wgpu::RenderPipeline,
    font: wgpu::TextureView,
    sampler: wgpu::Sampler,
    /// One for each panel.
    uniforms: Vec<wgpu::Buffer>,
}

/// `Panel` in `state_view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Panel {
    corner: [f32; 2],
    texel_size: f32,
    label_height: f32,
    first_texel: [u32; 2],
    columns: u32,
    texels: u32,
    texels_per_slot: u32,
    field_count: u32,
    padding: [u32; 2],
    label: [u8; LABEL_LETTERS],
    fields: [[u32; 4]; MAX_FIELDS],
}

impl StateView {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<StateView> {
        let module = &gpu.shader("state view", &[HOST_WGSL, include_str!("state_view.wgsl")].concat());
        let shaders = Shaders::covering(module, "show_panel", format);
        Ok(StateView {
            pipeline: gpu.pipeline(&shaders, None),
            font: gpu.image(&Image {
                name: "font".to_owned(),
                file: FONT.to_owned(),
                png: Files::BuiltIn.read(Path::new(FONT))?.into(),
            })?,
            sampler: gpu.bilinear_sampler(),
            uniforms: Vec::new(),
        })
    }

    /// Draws the picture, with the state to its right. Returns where the field is.
    pub fn draw(
        &mut self,
        machine: &mut Machine,
        target: &wgpu::TextureView,
        progress: f32,
    ) -> Result<Viewport> {
        let [width, height] = Viewport::whole(target).size;
        let side = (width * 3 / 10).min(height * 3 / 5);
        let field = Viewport { corner: [0, 0], size: [width - side, height] }.letterboxed();
        machine.draw(target, field, progress)?;
        self.draw_panels(machine, target, Viewport { corner: [width - side, 0], size: [side, height] });
        Ok(field)
    }

    pub fn screenshot(&mut self, machine: &mut Machine, size: [u32; 2]) -> Result<image::RgbImage> {
        let target = machine.picture_target(size)?;
        self.draw(machine, &target, 1.0)?;
        machine.commands.read_picture(&target)
    }

    fn draw_panels(&mut self, machine: &mut Machine, target: &wgpu::TextureView, room: Viewport) {
        let (layout, gpu) = (machine.game.layout.clone(), machine.commands.gpu.clone());
        let (records, usage) =
            (layout.state_records(), wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        self.uniforms.resize_with(records.len(), || gpu.buffer("panel", size_of::<Panel>() as u64, usage));
        for ((&record, uniform), area) in records.iter().zip(&self.uniforms).zip(Self::arrange(&layout, room))
        {
            gpu.queue.write_buffer(
                uniform,
                0,
                bytemuck::bytes_of(&panel(&layout.records[record], layout.texture_of(record), &area)),
            );
            let state = machine.latest(layout.records[record].texture).clone();
            let resources = [
                uniform.as_entire_binding(),
                wgpu::BindingResource::TextureView(&state),
                wgpu::BindingResource::TextureView(&self.font),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            if !area.viewport.size.contains(&0) {
                machine.commands.cover("state view", target, &self.pipeline, &resources, area.viewport);
            }
        }
    }

    /// Stacks the panels, each as wide as its texture, as large as fits.
    fn arrange(layout: &Layout, room: Viewport) -> Vec<Area> {
        let [width, height] = room.size.map(|side| side as f32 * 0.94);
        let shape = |record: usize| {
            let columns = layout.texture_of(record).columns;
            (columns as f32, layout.records[record].texels().div_ceil(columns) as f32)
        };
        let shapes: Vec<(f32, f32)> = layout.state_records().into_iter().map(shape).collect();
        let label_height = (height / 28.0).min(height / 2.0 / shapes.len() as f32);
        let height_per_width: f32 = shapes.iter().map(|(columns, rows)| rows / columns).sum();
        let panel_width = width.min((height - label_height * shapes.len() as f32) / height_per_width);

        let left = room.corner[0] as f32 + (room.size[0] as f32 - panel_width) / 2.0;
        let all = panel_width * height_per_width + label_height * shapes.len() as f32;
        let mut top = (room.size[1] as f32 - all) / 2.0;
        let place = |(columns, rows): (f32, f32)| {
            let (texel_size, corner) = (panel_width / columns, [left as u32, top as u32]);
            let size = [panel_width, label_height + rows * texel_size];
            top += size[1];
            Area {
                viewport: Viewport { corner, size: size.map(|side| side as u32) },
                texel_size,
                label_height,
            }
        };
        shapes.into_iter().map(place).collect()
    }
}

struct Area {
    viewport: Viewport,
    texel_size: f32,
    label_height: f32,
}

fn panel(record: &Record, texture: &Texture, area: &Area) -> Panel {
    let mut panel = Panel {
        corner: area.viewport.corner.map(|side| side as f32),
        texel_size: area.texel_size,
        label_height: area.label_height,
        first_texel: [texture.canvas[0], record.first_row],
        columns: texture.columns,
        texels: record.texels(),
        texels_per_slot: record.texels_per_slot,
        field_count: record.fields.len() as u32,
        label: [b' '; LABEL_LETTERS],
        ..Panel::zeroed()
    };
    let label = record.pool.map_or(record.name.clone(), |slots| format!("{} [{slots}]", record.name));
    panel.label.iter_mut().zip(label.to_uppercase().bytes()).for_each(|(place, letter)| *place = letter);
    for (place, field) in panel.fields.iter_mut().zip(&record.fields) {
        let signed = u32::from(field.kind == Kind::Signed);
        *place = [field.word, field.shift, field.bits, field.fraction * 2 + signed];
    }
    panel
}
