//! The map of one texture: choosing it and its colours, zooming and panning, and pointing at texels.

use super::{
    Requests, SELECTED, colour_of,
    texture_view::{Colouring, TextureView},
    viewport_of,
};
use crate::{
    game::{Layout, Record, Role, Texture},
    machine::{Machine, Thing},
    state::Slots,
};
use anyhow::Result;
use egui::{Align2, ComboBox, DragValue, FontId, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

/// Room to the left of the texture for the records' names.
const LABELS_WIDTH: f32 = 70.0;
const LABEL_HEIGHT: f32 = 13.0;
const MAX_ZOOM: f32 = 160.0;

pub struct TextureMap {
    pub hovered: Option<Thing>,
    texture: usize,
    colouring: Colouring,
    wants_heat_range: bool,
    /// `None` fits the whole texture in.
    camera: Option<Camera>,
    /// Where it was last shown, and how many pixels a point is.
    shown: Option<(Rect, Camera, f32)>,
    view: Option<TextureView>,
}

#[derive(Clone, Copy)]
struct Camera {
    /// From the map's corner to the texture's, in points.
    offset: Vec2,
    /// Points to a texel.
    zoom: f32,
}

impl TextureMap {
    /// Starts on the largest state texture that is not the profile's.
    pub fn new(layout: &Layout) -> TextureMap {
        let is_kept = |index| layout.records.iter().any(|record| record.texture == index && record.kept);
        let rank = |(index, texture): &(usize, &Texture)| {
            (texture.role == Role::State, !is_kept(*index), texture.columns * texture.rows)
        };
        let texture = layout.textures.iter().enumerate().max_by_key(rank).map_or(0, |(index, _)| index);
        TextureMap {
            hovered: None,
            texture,
            colouring: Colouring::Record,
            wants_heat_range: false,
            camera: None,
            shown: None,
            view: None,
        }
    }

    pub fn follow_reload(&mut self, old: &Layout, new: &Layout) {
        let texture = new.textures.iter().position(|texture| texture.name == old.textures[self.texture].name);
        (self.texture, self.hovered) = (texture.unwrap_or_default(), None);
        if let Colouring::Heat { .. } = self.colouring {
            self.colouring = Colouring::Record;
        }
    }

    /// Brings a thing's texel into view.
    pub fn reveal(&mut self, layout: &Layout, thing: Thing) {
        let record = &layout.records[thing.record];
        self.show_texture(record.texture);
        if let Some(((rect, ..), camera)) = self.shown.zip(self.camera.as_mut()) {
            let texel =
                texel_of(layout.texture_of(thing.record), record, thing.slot * record.texels_per_slot)
                    + Vec2::splat(0.5);
            if !rect.contains(rect.min + camera.offset + texel * camera.zoom) {
                camera.offset = rect.size() / 2.0 - texel * camera.zoom;
            }
        }
    }

    fn show_texture(&mut self, texture: usize) {
        if std::mem::replace(&mut self.texture, texture) != texture {
            self.camera = None;
            if let Colouring::Heat { .. } = self.colouring {
                self.colouring = Colouring::Record;
            }
        }
    }

    /// Fits the heat map's range to the live values, when asked to.
    pub fn read(&mut self, machine: &mut Machine) -> Result<()> {
        if let (true, Colouring::Heat { record, field, range }) =
            (std::mem::take(&mut self.wants_heat_range), &mut self.colouring)
        {
            let state = machine.read(&[Slots::whole(&machine.game.layout, *record)])?;
            let (record, field) =
                (&state.layout.records[*record], &state.layout.records[*record].fields[*field]);
            let values = || state.parts[0].live_slots(record).map(|(_, words)| field.get(words));
            *range = [values().min().unwrap_or(0), values().max().unwrap_or(1)]
                .map(|stored| (stored as f64 / field.scale()) as f32);
        }
        Ok(())
    }

    pub fn ui(&mut self, ui: &mut Ui, layout: &Layout, selected: Option<Thing>, requests: &mut Requests) {
        ui.horizontal_wrapped(|ui| self.controls_ui(ui, layout));
        let texture = &layout.textures[self.texture];
        let (response, painter) =
            ui.allocate_painter(ui.available_size().max(Vec2::splat(8.0)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "The texture"));
        let rect = response.rect;
        let size = Vec2::from(texture.size().map(|side| side as f32));
        let fitting = ((rect.size() - vec2(LABELS_WIDTH, 6.0)) / size).min_elem().clamp(0.01, 56.0);
        let mut camera = self.camera.unwrap_or(Camera { offset: vec2(LABELS_WIDTH, 2.0), zoom: fitting });

        let factor = ui.input(|input| (input.smooth_scroll_delta.y * 0.01).exp() * input.zoom_delta());
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            let (zoom, anchor) = ((camera.zoom * factor).clamp(fitting / 2.0, MAX_ZOOM), pointer - rect.min);
            camera = Camera { offset: anchor - (anchor - camera.offset) * zoom / camera.zoom, zoom };
            self.camera = Some(camera);
        }
        if response.dragged() {
            camera.offset += response.drag_delta();
            self.camera = Some(camera);
        }
        self.shown = Some((rect, camera, ui.pixels_per_point()));

        let corner = rect.min + camera.offset;
        self.hovered = response.hover_pos().and_then(|at| self.thing_at(layout, (at - corner) / camera.zoom));
        if response.clicked() {
            requests.select = Some(self.hovered);
        }
        self.label_records(&painter, layout, corner, camera.zoom);
        for (thing, colour) in [(self.hovered, egui::Color32::WHITE), (selected, SELECTED)] {
            let Some(thing) = thing.filter(|thing| layout.records[thing.record].texture == self.texture)
            else {
                continue;
            };
            let record = &layout.records[thing.record];
            for offset in thing.slot * record.texels_per_slot..(thing.slot + 1) * record.texels_per_slot {
                let cell = Rect::from_min_size(
                    corner + texel_of(texture, record, offset) * camera.zoom,
                    Vec2::splat(camera.zoom),
                );
                painter.rect_stroke(
                    cell.expand((4.0 - camera.zoom / 2.0).max(0.0)),
                    0,
                    (2.0, colour),
                    StrokeKind::Middle,
                );
            }
        }
    }

    fn controls_ui(&mut self, ui: &mut Ui, layout: &Layout) {
        let name = |texture: &Texture| format!("{} ({:?})", texture.name, texture.role).to_lowercase();
        let (mut chosen, before) = (self.texture, self.colouring);
        let label = ui.label("Texture");
        let textures = |ui: &mut Ui| {
            (0..)
                .zip(&layout.textures)
                .for_each(|(index, texture)| _ = ui.selectable_value(&mut chosen, index, name(texture)))
        };
        ComboBox::from_id_salt("texture")
            .height(400.0)
            .selected_text(name(&layout.textures[self.texture]))
            .show_ui(ui, textures)
            .response
            .labelled_by(label.id);

        let label = ui.label("Colour");
        let colourings = |ui: &mut Ui| {
            for colouring in Colouring::all(layout, self.texture) {
                let name = colouring.name(layout);
                ui.selectable_value(&mut self.colouring, colouring, name);
            }
        };
        ComboBox::from_id_salt("colouring")
            .height(500.0)
            .selected_text(before.name(layout))
            .show_ui(ui, colourings)
            .response
            .labelled_by(label.id);
        self.wants_heat_range = self.colouring != before;
        if ui
            .button("Fit")
            .on_hover_text(
                "Show all of it, and fit a heat map to the live values. Scroll to zoom, and drag to pan.",
            )
            .clicked()
        {
            (self.camera, self.wants_heat_range) = (None, true);
        }
        if let Colouring::Heat { range, .. } = &mut self.colouring {
            range
                .iter_mut()
                .zip(["from ", "to "])
                .for_each(|(end, prefix)| _ = ui.add(DragValue::new(end).prefix(prefix).max_decimals(2)));
        }
        self.show_texture(chosen);
    }

    fn records<'a>(&self, layout: &'a Layout) -> impl Iterator<Item = (usize, &'a Record)> {
        layout.records.iter().enumerate().filter(|(_, record)| record.texture == self.texture)
    }

    fn thing_at(&self, layout: &Layout, texel: Vec2) -> Option<Thing> {
        let texture = &layout.textures[self.texture];
        let column = (texel.x as u32)
            .checked_sub(texture.canvas[0])
            .filter(|column| *column < texture.columns && texel.min_elem() >= 0.0)?;
        self.records(layout).find_map(|(index, record)| {
            let offset = (texel.y as u32)
                .checked_sub(record.first_row)?
                .checked_mul(texture.columns)?
                .checked_add(column)?;
            (offset < record.texels())
                .then_some(Thing { record: index, slot: offset / record.texels_per_slot })
        })
    }

    fn label_records(&self, painter: &Painter, layout: &Layout, corner: Pos2, zoom: f32) {
        let (texture, clip) = (&layout.textures[self.texture], painter.clip_rect());
        let mut free_from = clip.top();
        for (index, record) in self.records(layout) {
            let size = vec2(texture.columns as f32, record.texels().div_ceil(texture.columns) as f32);
            let region = Rect::from_min_size(corner + texel_of(texture, record, 0) * zoom, size * zoom);
            if region.intersects(clip) {
                painter.rect_stroke(region, 0, (1.0, colour_of(index)), StrokeKind::Inside);
                let text =
                    painter.layout_no_wrap(record.name.clone(), FontId::proportional(12.0), colour_of(index));
                let at = Pos2::new(
                    (region.left() - 5.0).max(clip.left() + text.size().x),
                    region.top().max(free_from),
                );
                let label = Align2::RIGHT_TOP.anchor_size(at, text.size());
                painter.rect_filled(label, 0, egui::Color32::BLACK);
                painter.galley(label.min, text, colour_of(index));
                free_from = at.y + LABEL_HEIGHT;
            }
        }
    }

    pub fn paint(&mut self, machine: &mut Machine, target: &wgpu::TextureView) {
        let Some((rect, camera, pixels_per_point)) = self.shown else { return };
        let size = Vec2::from(machine.game.layout.textures[self.texture].size().map(|side| side as f32));
        let whole = Rect::from_min_size(rect.min + camera.offset, size * camera.zoom);
        let Some(area) = viewport_of(whole.intersect(rect), pixels_per_point, target) else { return };
        let view = self.view.get_or_insert_with(|| TextureView::new(&machine.commands.gpu));
        let placing = ((whole.min * pixels_per_point).into(), camera.zoom * pixels_per_point);
        view.draw(machine, (target, area), self.texture, placing, self.colouring);
    }
}

/// Where the texel is that comes `offset` after a record's start.
fn texel_of(texture: &Texture, record: &Record, offset: u32) -> Vec2 {
    vec2(
        (texture.canvas[0] + offset % texture.columns) as f32,
        (record.first_row + offset / texture.columns) as f32,
    )
}
