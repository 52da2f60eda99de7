//! The map of one texture: choosing it and its colours, zooming and panning, and pointing at texels.

use super::{Request, SELECTED, arrows, colour_of, image_view::ImageView, viewport_of};
use crate::{
    explain::Explanation,
    game::{Game, Layout, Role, Texture},
    machine::Reading,
    run::Run,
    state::{SlotId, Slots},
    view::{Colouring, Placement, draw_texture},
};
use anyhow::Result;
use egui::{Align2, ComboBox, DragValue, FontId, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

/// Room to the left of the texture for the records' names.
const LABELS_WIDTH: f32 = 70.0;
const LABEL_HEIGHT: f32 = 13.0;
const MAX_ZOOM: f32 = 160.0;

pub struct TextureMap {
    hovered: Option<SlotId>,
    texture: usize,
    /// What is shown in its place.
    image: Option<ImageView>,
    colouring: Colouring,
    /// Whether to fit the heat map's range to the live values, and those values once they are asked for.
    wants_heat_range: bool,
    heat_values: Option<Reading>,
    /// `None` fits the whole texture in.
    camera: Option<Camera>,
    shown: Option<Shown>,
}

/// How it was when the panels were last laid out.
#[derive(Clone, Copy)]
struct Shown {
    rect: Rect,
    camera: Camera,
    pixels_per_point: f32,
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
            image: None,
            colouring: Colouring::ByField,
            wants_heat_range: false,
            heat_values: None,
            camera: None,
            shown: None,
        }
    }

    pub fn hovered(&self) -> Option<SlotId> {
        self.hovered
    }

    pub fn follow_reload(&mut self, old: &Layout, new: &Layout) {
        let texture = new.textures.iter().position(|texture| texture.name == old.textures[self.texture].name);
        self.texture = texture.unwrap_or_default();
        self.hovered = None;
        if let Colouring::Heat { .. } = self.colouring {
            self.colouring = Colouring::ByField;
        }
    }

    /// Brings a slot's texel into view.
    pub fn reveal(&mut self, layout: &Layout, id: SlotId) {
        let record = &layout.records[id.record];
        self.image = None;
        self.show_texture(record.texture);
        if let (Some(Shown { rect, .. }), Some(camera)) = (self.shown, &mut self.camera) {
            let texel = texel_of(layout, id, 0) + Vec2::splat(0.5);
            if !rect.contains(rect.min + camera.offset + texel * camera.zoom) {
                camera.offset = rect.size() / 2.0 - texel * camera.zoom;
            }
        }
    }

    fn show_texture(&mut self, texture: usize) {
        if std::mem::replace(&mut self.texture, texture) != texture {
            self.camera = None;
            if let Colouring::Heat { .. } = self.colouring {
                self.colouring = Colouring::ByField;
            }
        }
    }

    pub fn refresh(&mut self, run: &mut Run) -> Result<()> {
        let wants_range = std::mem::take(&mut self.wants_heat_range);
        let Colouring::Heat { record, field, range } = &mut self.colouring else {
            self.heat_values = None;
            return Ok(());
        };
        if wants_range {
            self.heat_values = Some(run.read(&[Slots::whole(&run.game().layout, *record)]));
        }
        if let Some(reading) = self.heat_values.take_if(|reading| reading.has_arrived()) {
            let state = reading.state()?;
            let record = &state.layout.records[*record];
            let field = &record.fields[*field];
            let values = || state.parts[0].live_slots(record).map(|(_, words)| field.get(words));
            let ends = [values().min().unwrap_or(0), values().max().unwrap_or(1)];
            *range = ends.map(|stored| (stored as f64 / field.scale()) as f32);
        }
        Ok(())
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        selected: Option<SlotId>,
        explanation: Option<&Explanation>,
        requests: &mut Vec<Request>,
    ) {
        let layout = &*game.layout;
        ui.horizontal_wrapped(|ui| self.controls_ui(ui, game));
        let image_named = |name: &str| game.assets.images.iter().find(|image| image.name == name);
        if let Some(view) = &mut self.image
            && let Some(image) = image_named(&view.name)
        {
            (self.shown, self.hovered) = (None, None);
            return view.ui(ui, image);
        }
        self.image = None;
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
        self.shown = Some(Shown { rect, camera, pixels_per_point: ui.pixels_per_point() });

        let corner = rect.min + camera.offset;
        self.hovered = response.hover_pos().and_then(|at| self.slot_at(layout, (at - corner) / camera.zoom));
        if response.clicked() {
            requests.push(Request::Select(self.hovered));
        }
        self.label_records(&painter, layout, corner, camera.zoom);
        if let Some(explanation) = explanation {
            let middle_of = |id: SlotId, part| {
                let is_shown = layout.records[id.record].texture == self.texture;
                is_shown.then(|| corner + (texel_of(layout, id, part) + Vec2::splat(0.5)) * camera.zoom)
            };
            let to = middle_of(explanation.subject.slot, explanation.subject.part);
            arrows::draw(&painter, explanation, to, |read| middle_of(read.slot, 0));
        }
        for (id, colour) in [(self.hovered, egui::Color32::WHITE), (selected, SELECTED)] {
            let Some(id) = id.filter(|id| layout.records[id.record].texture == self.texture) else {
                continue;
            };
            for part in 0..layout.records[id.record].texels_per_slot {
                let cell = Rect::from_min_size(
                    corner + texel_of(layout, id, part) * camera.zoom,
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

    fn controls_ui(&mut self, ui: &mut Ui, game: &Game) {
        let layout = &*game.layout;
        let name = |texture: &Texture| format!("{} ({:?})", texture.name, texture.role).to_lowercase();
        let (mut chosen, before) = (self.texture, self.colouring);
        let label = ui.label("Texture");
        let shown =
            self.image.as_ref().map_or(name(&layout.textures[self.texture]), |view| view.name.clone());
        let textures = |ui: &mut Ui| {
            for (index, texture) in layout.textures.iter().enumerate() {
                if ui.selectable_label(shown == name(texture), name(texture)).clicked() {
                    (chosen, self.image) = (index, None);
                }
            }
            for image in &game.assets.images {
                if ui.selectable_label(shown == image.name, &image.name).clicked() {
                    self.image = Some(ImageView::of(&image.name));
                }
            }
        };
        ComboBox::from_id_salt("texture")
            .height(400.0)
            .selected_text(&shown)
            .show_ui(ui, textures)
            .response
            .labelled_by(label.id);

        if let Some(view) = &mut self.image {
            if ui.button("Fit").clicked() {
                view.fit();
            }
            return;
        }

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
            self.camera = None;
            self.wants_heat_range = true;
        }
        if let Colouring::Heat { range: [coldest, hottest], .. } = &mut self.colouring {
            ui.add(DragValue::new(coldest).prefix("from ").max_decimals(2));
            ui.add(DragValue::new(hottest).prefix("to ").max_decimals(2));
        }
        self.show_texture(chosen);
    }

    fn slot_at(&self, layout: &Layout, texel: Vec2) -> Option<SlotId> {
        if texel.min_elem() < 0.0 {
            return None;
        }
        SlotId::at_texel(layout, self.texture, [texel.x as u32, texel.y as u32]).map(|(id, _)| id)
    }

    fn label_records(&self, painter: &Painter, layout: &Layout, corner: Pos2, zoom: f32) {
        let clip = painter.clip_rect();
        let mut free_from = clip.top();
        for (index, record) in layout.records_in(self.texture) {
            let size = vec2(record.columns as f32, record.texels().div_ceil(record.columns) as f32);
            let first = texel_of(layout, SlotId { record: index, slot: 0 }, 0);
            let region = Rect::from_min_size(corner + first * zoom, size * zoom);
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

    pub fn paint(&self, run: &mut Run, target: &wgpu::TextureView) -> Result<()> {
        let Some(Shown { rect, camera, pixels_per_point }) = self.shown else { return Ok(()) };
        let Some(clip) = viewport_of(rect, pixels_per_point, target) else { return Ok(()) };
        let corner = ((rect.min + camera.offset) * pixels_per_point).into();
        let placement = Placement { corner, zoom: camera.zoom * pixels_per_point, clip };
        draw_texture(run, target, self.texture, placement, self.colouring)
    }
}

fn texel_of(layout: &Layout, id: SlotId, part: u32) -> Vec2 {
    id.texel(layout, part).map(|side| side as f32).into()
}
