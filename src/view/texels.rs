//! One record's texels, enlarged and coloured.

use crate::{
    game::{Field, Kind, Layout, MAX_FIELDS, Record, Role, WORDS_PER_TEXEL},
    machine::{Commands, PipelineDescription, STATE_FORMAT, Viewport},
    run::Run,
};
use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use wgpu::{BindingResource, TextureView};

/// A word holds at least one field.
const MAX_TEXELS_PER_SLOT: usize = MAX_FIELDS / WORDS_PER_TEXEL as usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Colouring {
    ByField,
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
    /// Those that make sense for a texture.
    pub fn all(layout: &Layout, texture: usize) -> Vec<Colouring> {
        let mut all = vec![Colouring::ByField];
        if layout.textures[texture].role == Role::State {
            all.push(Colouring::Changed);
        }
        all.extend((0..WORDS_PER_TEXEL).map(Colouring::Channel));
        for (index, record) in layout.records_in(texture) {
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
            Colouring::ByField => "by field".to_owned(),
            Colouring::Changed => "what changed".to_owned(),
            Colouring::Channel(word) => format!("raw {}", ["red", "green", "blue", "alpha"][word as usize]),
            Colouring::Heat { record, field, .. } => {
                let record = &layout.records[record];
                format!("{}.{}", record.name, record.fields[field].name)
            }
        }
    }
}

/// Where some texels go on a target, in its pixels.
#[derive(Clone, Copy)]
pub struct Placement {
    /// That of the first texel. It may lie outside the target.
    pub corner: [f32; 2],
    /// The side of a texel.
    pub zoom: f32,
    /// Nothing is drawn outside this.
    pub clip: Viewport,
}

/// `View` in `texels.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct View {
    corner: [f32; 2],
    zoom: f32,
    columns: u32,
    first_texel: [u32; 2],
    texels: u32,
    texels_per_slot: u32,
    range: [f32; 2],
    channel: u32,
    padding: u32,
    heat: ViewField,
    alive: ViewField,
    stripes: [Stripes; MAX_TEXELS_PER_SLOT],
    fields: [ViewField; MAX_FIELDS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ViewField {
    word: u32,
    shift: u32,
    bits: u32,
    is_signed: u32,
    fraction: u32,
    number: u32,
    padding: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Stripes {
    first: u32,
    count: u32,
    padding: [u32; 2],
}

/// Draws all of a texture: its canvas, and each of its records where it lies.
pub fn draw_texture(
    run: &mut Run,
    target: &TextureView,
    texture: usize,
    placement: Placement,
    colouring: Colouring,
) -> Result<()> {
    let layout = run.game().layout.clone();
    let [canvas_width, canvas_height] = layout.textures[texture].canvas;
    if layout.textures[texture].has_canvas() {
        let view = View { columns: canvas_width, texels: canvas_width * canvas_height, ..View::zeroed() };
        draw(run, target, texture, placement, "canvas", view)?;
    }
    for (index, record) in layout.records_in(texture) {
        let [x, y] = placement.corner;
        let corner = [x + canvas_width as f32 * placement.zoom, y + record.first_row as f32 * placement.zoom];
        draw_record(run, target, index, Placement { corner, ..placement }, colouring)?;
    }
    Ok(())
}

pub fn draw_record(
    run: &mut Run,
    target: &TextureView,
    index: usize,
    placement: Placement,
    colouring: Colouring,
) -> Result<()> {
    let layout = run.game().layout.clone();
    let (record, texture) = (&layout.records[index], layout.texture_of(index));
    let mut view = View {
        columns: record.columns,
        first_texel: [texture.canvas[0], record.first_row],
        texels: record.texels(),
        texels_per_slot: record.texels_per_slot,
        alive: record.alive().map_or(ViewField::zeroed(), |alive| ViewField::of(alive, 0)),
        ..View::zeroed()
    };
    view.add_stripes(record);
    let fragment = match colouring {
        Colouring::ByField => "by_field",
        Colouring::Changed => "what_changed",
        Colouring::Channel(word) => {
            view.channel = word;
            "raw_channel"
        }
        Colouring::Heat { record: heated, field, range } => {
            if heated == index {
                view.heat = ViewField::of(&record.fields[field], 0);
                view.range = range.map(|end| end * record.fields[field].scale() as f32);
            }
            "heat_map"
        }
    };
    draw(run, target, record.texture, placement, fragment, view)
}

fn draw(
    run: &mut Run,
    target: &TextureView,
    texture: usize,
    placement: Placement,
    fragment: &str,
    view: View,
) -> Result<()> {
    let Placement { corner, zoom, clip } = placement;
    let texels = [view.columns, view.texels.div_ceil(view.columns)];
    let start = corner.map(|side| side.round() as u32);
    let end = [0, 1].map(|axis| (corner[axis] + texels[axis] as f32 * zoom).ceil() as u32);
    let covered = Viewport { corner: start, size: [0, 1].map(|axis| end[axis].saturating_sub(start[axis])) };
    let Some(area) = covered.within(clip) else { return Ok(()) };

    let halves = [run.latest(texture).clone(), run.previous(texture).clone()];
    shade(run.commands(), target, area, fragment, &View { corner, zoom, ..view }, &halves)
}

pub fn warm_up(commands: &mut Commands, target: &TextureView, fragment: &str) -> Result<()> {
    let texel = commands.gpu().texture("warm-up", [1, 1], STATE_FORMAT)?;
    let view = View { zoom: 16.0, columns: 1, texels: 1, texels_per_slot: 1, ..View::zeroed() };
    shade(commands, target, Viewport::whole(target), fragment, &view, &[texel.clone(), texel])
}

fn shade(
    commands: &mut Commands,
    target: &TextureView,
    area: Viewport,
    fragment: &str,
    view: &View,
    [latest, previous]: &[TextureView; 2],
) -> Result<()> {
    let description = PipelineDescription::covering(fragment, target.texture().format());
    let pipeline = commands.gpu().host_pipeline(include_str!("texels.wgsl"), &description)?;
    let uniform = commands.gpu().uniform_buffer("texel view", view);
    let resources = [
        uniform.as_entire_binding(),
        BindingResource::TextureView(latest),
        BindingResource::TextureView(previous),
    ];
    commands.cover(target, area, &pipeline, &resources);
    Ok(())
}

impl View {
    /// Lists the fields texel by texel.
    fn add_stripes(&mut self, record: &Record) {
        let mut next = 0;
        for (part, stripes) in (0..record.texels_per_slot).zip(&mut self.stripes) {
            stripes.first = next;
            for (number, field) in (0..).zip(&record.fields) {
                if field.word / WORDS_PER_TEXEL == part {
                    self.fields[next as usize] = ViewField::of(field, number);
                    next += 1;
                }
            }
            stripes.count = next - stripes.first;
        }
    }
}

impl ViewField {
    fn of(field: &Field, number: u32) -> ViewField {
        let Field { word, shift, bits, fraction, .. } = *field;
        ViewField {
            word,
            shift,
            bits,
            is_signed: (field.kind == Kind::Signed).into(),
            fraction,
            number,
            padding: [0; 2],
        }
    }
}
