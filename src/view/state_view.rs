//! F2 and `--show-state`: the live state beside the picture, with a labelled panel for each record.

use super::texels::{Colouring, Placement, draw_record};
use crate::{
    game::{Image, Layout},
    machine::{Commands, Photo, PipelineDescription, Viewport},
    run::Run,
};
use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use std::sync::LazyLock;
use wgpu::{BindingResource, TextureView};

const LABEL_LETTERS: usize = 32;
/// Keeps the texels of a tiny texture from taking all the room.
const MIN_TEXELS_ACROSS: u32 = 8;
/// The shares of a column's width, and of the room's height, that are left empty at each side.
const COLUMN_MARGIN: f32 = 0.04;
const ROOM_MARGIN: f32 = 0.02;

static FONT: LazyLock<Image> = LazyLock::new(Image::font);

/// `Label` in `label.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Label {
    corner: [f32; 2],
    height: f32,
    padding: u32,
    letters: [u8; LABEL_LETTERS],
}

struct Panel {
    record: usize,
    label: Viewport,
    /// The side of a texel.
    zoom: f32,
}

/// Draws the picture, with the state to its right. Returns where the field is.
pub fn draw_with_state(run: &mut Run, target: &TextureView, progress: f32) -> Result<Viewport> {
    let [width, height] = Viewport::whole(target).size;
    let side = (width * 3 / 10).min(height * 3 / 5);
    let field = Viewport { corner: [0, 0], size: [width - side, height] }.letterboxed();
    run.draw(target, field, progress)?;

    let room = Viewport { corner: [width - side, 0], size: [side, height] };
    for panel in arrange(&run.game().layout, room) {
        draw_label(run, target, &panel, room)?;
        let [left, top] = panel.label.corner;
        let corner = [left as f32, (top + panel.label.size[1]) as f32];
        draw_record(
            run,
            target,
            panel.record,
            Placement { corner, zoom: panel.zoom, clip: room },
            Colouring::ByField,
        )?;
    }
    Ok(field)
}

pub fn photograph_with_state(run: &mut Run, size: [u32; 2]) -> Result<Photo> {
    let target = run.gpu().texture("the picture", size, run.gpu().colour_format())?;
    run.forget_estimates();
    draw_with_state(run, &target, 1.0)?;
    Ok(Photo::of(run.commands(), &target))
}

fn draw_label(run: &mut Run, target: &TextureView, panel: &Panel, room: Viewport) -> Result<()> {
    let Some(area) = panel.label.within(room) else { return Ok(()) };
    let record = &run.game().layout.records[panel.record];
    let text = match record.pool {
        Some(slots) => format!("{} [{slots}]", record.name),
        None => record.name.clone(),
    };
    let mut letters = [b' '; LABEL_LETTERS];
    for (place, letter) in letters.iter_mut().zip(text.to_uppercase().bytes()) {
        *place = letter;
    }
    let corner = panel.label.corner.map(|side| side as f32);
    let label = Label { corner, height: panel.label.size[1] as f32, padding: 0, letters };
    shade_label(run.commands(), target, area, &label)
}

pub fn warm_up_labels(commands: &mut Commands, target: &TextureView) -> Result<()> {
    shade_label(commands, target, Viewport::whole(target), &Label { height: 9.0, ..Label::zeroed() })
}

fn shade_label(commands: &mut Commands, target: &TextureView, area: Viewport, label: &Label) -> Result<()> {
    let gpu = commands.gpu();
    let description = PipelineDescription::covering("show_label", target.texture().format());
    let pipeline = gpu.host_pipeline(include_str!("label.wgsl"), &description)?;
    let (uniform, font, sampler) =
        (gpu.uniform_buffer("label", label), gpu.image(&FONT)?, gpu.bilinear_sampler());
    let resources = [
        uniform.as_entire_binding(),
        BindingResource::TextureView(&font),
        BindingResource::Sampler(&sampler),
    ];
    commands.cover(target, area, &pipeline, &resources);
    Ok(())
}

/// Tries narrower and narrower columns until the panels fit.
fn arrange(layout: &Layout, room: Viewport) -> Vec<Panel> {
    let mut column_widths = (0..100).map(|step| room.size[0] as f32 * 0.95_f32.powi(step));
    column_widths.find_map(|column_width| flow(layout, room, column_width)).unwrap_or_default()
}

/// Places the panels down one column after another. `None` if they do not fit.
fn flow(layout: &Layout, room: Viewport, column_width: f32) -> Option<Vec<Panel>> {
    let [room_width, room_height] = room.size.map(|side| side as f32);
    let columns = (room_width / column_width).floor().max(1.0);
    let left =
        room.corner[0] as f32 + (room_width - columns * column_width) / 2.0 + COLUMN_MARGIN * column_width;
    let top = room.corner[1] as f32 + ROOM_MARGIN * room_height;
    let panel_width = (1.0 - 2.0 * COLUMN_MARGIN) * column_width;
    let column_height = (1.0 - 2.0 * ROOM_MARGIN) * room_height;
    let label_height = (column_width / 10.5).min(room_height / 28.0);

    let mut panels = Vec::new();
    let (mut column, mut y) = (0.0, 0.0);
    // The profile hardly ever changes, so it would only take up room.
    for record in layout.state_records().into_iter().filter(|record| !layout.records[*record].kept) {
        let across = layout.records[record].columns;
        let zoom = panel_width / across.max(MIN_TEXELS_ACROSS) as f32;
        let height = label_height + layout.records[record].texels().div_ceil(across) as f32 * zoom;
        if y + height > column_height {
            column += 1.0;
            y = 0.0;
        }
        if column >= columns || height > column_height {
            return None;
        }
        let corner = [(left + column * column_width) as u32, (top + y) as u32];
        panels.push(Panel {
            record,
            label: Viewport { corner, size: [panel_width as u32, label_height as u32] },
            zoom,
        });
        y += height;
    }
    Some(panels)
}
