//! F2 and `--show-state`: the live state beside the picture, a panel for each record.

use super::{Gpu, Machine, Shaders, Viewport};
use crate::game::{Files, HOST_WGSL, Image, Kind, Layout, MAX_FIELDS, Record, Texture};
use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use std::path::Path;

const FONT: &str = "assets/font.png";
const LABEL_LETTERS: usize = 32;
/// Keeps the texels of a tiny texture from taking all the room.
const MIN_TEXELS_ACROSS: u32 = 8;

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
        // The profile hardly ever changes, so it would only take up room.
        let records: Vec<_> =
            layout.state_records().into_iter().filter(|record| !layout.records[*record].kept).collect();
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        self.uniforms.resize_with(records.len(), || gpu.buffer("panel", size_of::<Panel>() as u64, usage));
        for ((&record, uniform), area) in
            records.iter().zip(&self.uniforms).zip(arrange(&layout, &records, room))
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
}

/// Flows the panels down as many columns as lets them be widest.
fn arrange(layout: &Layout, records: &[usize], room: Viewport) -> Vec<Area> {
    let [left, top] = room.corner.map(|side| side as f32);
    let [width, height] = room.size.map(|side| side as f32);
    let flow = |(columns, pitch): (u32, f32)| {
        let (panel_width, label_height) = (pitch * 0.92, (pitch / 10.5).min(height / 28.0));
        let (mut column, mut y, mut areas) = (0, 0.0, Vec::new());
        for &record in records {
            let across = layout.texture_of(record).columns;
            let texel_size = panel_width / across.max(MIN_TEXELS_ACROSS) as f32;
            let size = [
                panel_width,
                label_height + layout.records[record].texels().div_ceil(across) as f32 * texel_size,
            ];
            if y + size[1] > height * 0.96 {
                (column, y) = (column + 1, 0.0);
            }
            (column < columns && size[1] <= height * 0.96).then_some(())?;
            let corner = [
                left + (width - pitch * columns as f32) / 2.0 + pitch * (column as f32 + 0.04),
                top + height * 0.02 + y,
            ];
            let [corner, size_in_pixels] = [corner, size].map(|pair| pair.map(|side| side as u32));
            areas.push(Area {
                viewport: Viewport { corner, size: size_in_pixels },
                texel_size,
                label_height,
            });
            y += size[1];
        }
        Some(areas)
    };
    let pitches = (0..100).map(|step| width * 0.95_f32.powi(step));
    pitches.map(|pitch| (((width / pitch) as u32).max(1), pitch)).find_map(flow).unwrap_or_default()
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
