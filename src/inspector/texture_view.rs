//! Colours a texture on the GPU, so that showing a million texels reads none of them back.

use super::colour_of;
use crate::{
    game::{Field, HOST_WGSL, Kind, Layout, MAX_RECORDS, Role},
    machine::{Gpu, Machine, Shaders, Viewport},
};
use bytemuck::{Pod, Zeroable};
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Colouring {
    Record,
    Changed,
    /// One of a texel's four words.
    Channel(u32),
    Heat {
        record: usize,
        field: usize,
        range: [f32; 2],
    },
}

impl Colouring {
    pub fn all(layout: &Layout, texture: usize) -> Vec<Colouring> {
        let mut all = vec![Colouring::Record];
        all.extend((layout.textures[texture].role == Role::State).then_some(Colouring::Changed));
        all.extend((0..4).map(Colouring::Channel));
        for (index, record) in
            layout.records.iter().enumerate().filter(|(_, record)| record.texture == texture)
        {
            all.extend((0..record.fields.len()).map(|field| Colouring::Heat {
                record: index,
                field,
                range: [0.0, 1.0],
            }));
        }
        all
    }

    pub fn name(self, layout: &Layout) -> String {
        match self {
            Colouring::Record => "by record".to_owned(),
            Colouring::Changed => "what changed".to_owned(),
            Colouring::Channel(word) => format!("raw {}", ["red", "green", "blue", "alpha"][word as usize]),
            Colouring::Heat { record, field, .. } => {
                format!("{}.{}", layout.records[record].name, layout.records[record].fields[field].name)
            }
        }
    }
}

/// `View` in `texture_view.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct View {
    corner: [f32; 2],
    zoom: f32,
    column_bits: u32,
    range: [f32; 2],
    canvas_width: u32,
    gap: u32,
    field: [u32; 4],
    record_count: u32,
    subject: u32,
    padding: [u32; 2],
    regions: [[u32; 4]; MAX_RECORDS],
    alive_fields: [[u32; 4]; MAX_RECORDS],
}

pub struct TextureView {
    module: wgpu::ShaderModule,
    /// By fragment shader, compiled on first use.
    pipelines: HashMap<&'static str, wgpu::RenderPipeline>,
    uniform: wgpu::Buffer,
}

impl TextureView {
    pub fn new(gpu: &Gpu) -> TextureView {
        let module = gpu.shader("texture view", &[HOST_WGSL, include_str!("texture_view.wgsl")].concat());
        let uniform = gpu.buffer(
            "texture view",
            size_of::<View>() as u64,
            wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        );
        TextureView { module, pipelines: HashMap::new(), uniform }
    }

    /// The texture's `corner` and `zoom` are in the target's pixels.
    pub fn draw(
        &mut self,
        machine: &mut Machine,
        (target, area): (&wgpu::TextureView, Viewport),
        texture: usize,
        (corner, zoom): ([f32; 2], f32),
        colouring: Colouring,
    ) {
        let layout = &machine.game.layout;
        let (canvas_width, columns) = (layout.textures[texture].canvas[0], layout.textures[texture].columns);
        let mut view = View { corner, zoom, canvas_width, column_bits: columns.ilog2(), ..View::zeroed() };
        for (index, record) in
            layout.records.iter().enumerate().filter(|(_, record)| record.texture == texture)
        {
            let place = view.record_count as usize;
            view.regions[place] = [
                record.first_row,
                record.texels(),
                record.texels_per_slot,
                u32::from_le_bytes(colour_of(index).to_array()),
            ];
            view.alive_fields[place] = record.alive().map(describe).unwrap_or_default();
            view.record_count += 1;
        }
        let fragment;
        (fragment, view.subject) = match colouring {
            Colouring::Record => ("by_record", 0),
            Colouring::Changed => ("what_changed", 0),
            Colouring::Channel(word) => ("raw_channel", word),
            Colouring::Heat { record, field, range } => {
                let (record, field) = (&layout.records[record], &layout.records[record].fields[field]);
                (view.field, view.range) = (describe(field), range.map(|end| end * field.scale() as f32));
                ("heat_map", record.first_row)
            }
        };
        machine.commands.gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&view));
        let (latest, previous) = (machine.latest(texture).clone(), machine.previous(texture).clone());
        let resources = [
            self.uniform.as_entire_binding(),
            wgpu::BindingResource::TextureView(&latest),
            wgpu::BindingResource::TextureView(&previous),
        ];
        let shaders = Shaders::covering(&self.module, fragment, target.texture().format());
        let pipeline =
            self.pipelines.entry(fragment).or_insert_with(|| machine.commands.gpu.pipeline(&shaders, None));
        machine.commands.cover("texture view", target, pipeline, &resources, area);
    }
}

fn describe(field: &Field) -> [u32; 4] {
    [field.word, field.shift, field.bits, (field.kind == Kind::Signed).into()]
}
