//! The game's picture, with the selection outlined and named.

use super::{
    SELECTED, arrows,
    picking::{Gesture, GestureKind, has_shape},
    viewport_of,
};
use crate::{
    explain::Explanation,
    game::{Blend, FIELD, Game},
    machine::{Commands, ID_FORMAT, PipelineDescription, Region, ShapeQuery, Viewport},
    run::Run,
    state::SlotId,
};
use anyhow::Result;
use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, emath::RectTransform, vec2,
};

/// The field pixels round a slot's position within which it is outlined.
const OUTLINE_REACH: f32 = 330.0;

#[derive(Default)]
pub struct Picture {
    shown: Option<Shown>,
    gesture: Option<Gesture>,
    ids: Option<wgpu::TextureView>,
}

/// Where things were when the panels were last laid out, in egui's points.
#[derive(Clone, Copy)]
struct Shown {
    field: Rect,
    selection: Option<Pos2>,
    pixels_per_point: f32,
}

impl Picture {
    pub fn take_gesture(&mut self) -> Option<Gesture> {
        self.gesture.take()
    }

    /// `position` is that of the selection, in field pixels. Returns the picture's room.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        selected: Option<SlotId>,
        position: Option<[f64; 2]>,
        explanation: Option<&Explanation>,
    ) -> Rect {
        let room = ui.available_rect_before_wrap();
        let field_size = Vec2::from(FIELD.map(|side| side as f32));
        let field = Rect::from_center_size(
            room.center(),
            field_size * (room.size() / field_size).min_elem().max(0.001),
        );
        let response = ui.allocate_rect(field, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "The picture"));

        let to_field = RectTransform::from_to(field, Rect::from_min_size(Pos2::ZERO, field_size));
        let pixels_per_point = ui.pixels_per_point();
        if let Some((kind, at)) = gesture_of(ui, &response) {
            let picture_size = [field.width(), field.height()].map(|side| (side * pixels_per_point) as u32);
            self.gesture = Some(Gesture { kind, at: to_field * at, picture_size });
        }

        let on_screen = |position: Option<[f64; 2]>| {
            position.map(|[x, y]| to_field.inverse() * Pos2::new(x as f32, y as f32))
        };
        let (selection, painter) = (on_screen(position), ui.painter_at(field));
        if let Some(explanation) = explanation {
            arrows::draw(&painter, explanation, on_screen(explanation.position), |read| {
                on_screen(read.position)
            });
        }
        if let Some(slot) = selected {
            mark(&painter, selection, game.layout.records[slot.record].slot_name(slot.slot));
        }
        self.shown = Some(Shown { field, selection, pixels_per_point });
        room
    }

    /// Returns where the field is.
    pub fn paint(
        &mut self,
        run: &mut Run,
        target: &wgpu::TextureView,
        selected: Option<SlotId>,
        progress: f32,
    ) -> Result<Viewport> {
        let field = self.shown.and_then(|shown| viewport_of(shown.field, shown.pixels_per_point, target));
        let field = field.unwrap_or(Viewport { corner: [0, 0], size: [1, 1] });
        run.draw(target, field, progress)?;
        if selected.is_some_and(|slot| has_shape(run.game(), slot.record))
            && let Some(around) = self.around_selection(target)
        {
            self.outline(
                run,
                target,
                around,
                &ShapeQuery { field, corner: around.corner, only: selected, progress },
            )?;
        }
        Ok(field)
    }

    fn around_selection(&self, target: &wgpu::TextureView) -> Option<Viewport> {
        let Shown { field, selection, pixels_per_point } = self.shown?;
        let size = Vec2::splat(2.0 * OUTLINE_REACH * field.width() / FIELD[0] as f32);
        let around = selection.map_or(field, |at| Rect::from_center_size(at, size).intersect(field));
        viewport_of(around, pixels_per_point, target)
    }

    fn outline(
        &mut self,
        run: &mut Run,
        target: &wgpu::TextureView,
        around: Viewport,
        query: &ShapeQuery,
    ) -> Result<()> {
        let ids = match &self.ids {
            Some(ids) if Region::whole(ids).size == around.size => ids,
            _ => self.ids.insert(run.gpu().texture("ids", around.size, ID_FORMAT)?),
        };
        run.draw_shapes(ids, query)?;
        draw_edges(run.commands(), target, around, ids)
    }
}

pub fn warm_up_outline(commands: &mut Commands, target: &wgpu::TextureView) -> Result<()> {
    let ids = commands.gpu().texture("warm-up", [1, 1], ID_FORMAT)?;
    draw_edges(commands, target, Viewport::whole(target), &ids)
}

fn draw_edges(
    commands: &mut Commands,
    target: &wgpu::TextureView,
    area: Viewport,
    ids: &wgpu::TextureView,
) -> Result<()> {
    let description = PipelineDescription {
        vertex: "place_ids",
        blend: Blend::Over,
        ..PipelineDescription::covering("outline", target.texture().format())
    };
    let pipeline = commands.gpu().host_pipeline(include_str!("outline.wgsl"), &description)?;
    commands.cover(target, area, &pipeline, &[wgpu::BindingResource::TextureView(ids)]);
    Ok(())
}

fn gesture_of(ui: &Ui, response: &Response) -> Option<(GestureKind, Pos2)> {
    if response.clicked() {
        Some((GestureKind::Click, response.interact_pointer_pos()?))
    } else if response.drag_started() {
        Some((GestureKind::Grab, ui.input(|input| input.pointer.press_origin())?))
    } else if response.dragged() || response.drag_stopped() {
        Some((GestureKind::Drag, response.interact_pointer_pos()?))
    } else {
        None
    }
}

/// What is outside the picture is marked at the nearest edge, and what has no place is marked round the whole.
fn mark(painter: &Painter, position: Option<Pos2>, name: String) {
    let field = painter.clip_rect();
    let at = position.map_or(field.left_top(), |at| field.clamp(at));
    if position.is_some() {
        // A dark ring under the bright one keeps it visible among a million bullets.
        painter.circle_stroke(at, 7.0, (4.0, Color32::BLACK));
        painter.circle_stroke(at, 8.0, (1.5, SELECTED));
    } else {
        painter.rect_stroke(field, 0, (1.5, SELECTED), egui::StrokeKind::Inside);
    }
    let name = if position.is_some_and(|position| position != at) { name + ", outside" } else { name };
    let text = painter.layout_no_wrap(name, FontId::monospace(12.0), SELECTED);
    let below = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 14.0), text.size());
    let corner = below.min.min(field.max - text.size() - Vec2::splat(4.0)).max(field.min + Vec2::splat(4.0));
    let label = Rect::from_min_size(corner, text.size());
    painter.rect_filled(label.expand(2.0), 2, Color32::from_black_alpha(200));
    painter.galley(label.min, text, SELECTED);
}
