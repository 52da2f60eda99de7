//! The game's picture: click a thing to select it, drag it to move it, and see the selection outlined.
//!
//! The game's shape passes say what is where. A thing that has none is wherever its `x` and `y` say.

use super::{Requests, SELECTED, viewport_of};
use crate::{
    game::{Blend, FIELD, Game, HOST_WGSL},
    history::Event,
    machine::{Download, ID_FORMAT, Machine, Region, Shaders, Thing, Viewport},
    state::Slots,
};
use anyhow::Result;
use egui::{Align2, FontId, Pos2, Rect, Sense, Ui, Vec2, vec2};

/// How far a click may miss a shape, in screen pixels, or a bare position, in field pixels.
const SHAPE_SLACK: u32 = 6;
const POSITION_SLACK: f64 = 40.0;
/// The field pixels round a thing's position within which it is outlined.
const OUTLINE_REACH: f32 = 330.0;

#[derive(Default)]
pub struct Picture {
    /// Where the field is, in egui's points, and how many pixels a point is.
    field: Option<(Rect, f32)>,
    selection_at: Option<Pos2>,
    gesture: Option<Gesture>,
    /// The thing being dragged, and how far its position is from the pointer.
    held: Option<(Thing, Vec2)>,
    ids: Option<wgpu::TextureView>,
    outliner: Option<wgpu::RenderPipeline>,
}

/// In field pixels.
enum Gesture {
    Click(Pos2),
    Grab(Pos2),
    Drag(Pos2),
}

impl Picture {
    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Returns its room.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        selected: Option<Thing>,
        position: Option<[f64; 2]>,
    ) -> Rect {
        let (room, field_size) = (ui.available_rect_before_wrap(), Vec2::from(FIELD.map(|side| side as f32)));
        let rect = Rect::from_center_size(
            room.center(),
            field_size * (room.size() / field_size).min_elem().max(0.001),
        );
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "The picture"));
        self.field = Some((rect, ui.pixels_per_point()));

        let to_field = egui::emath::RectTransform::from_to(rect, Rect::from_min_size(Pos2::ZERO, field_size));
        let (pointer, pressed_at) =
            (response.interact_pointer_pos(), ui.input(|input| input.pointer.press_origin()));
        self.gesture = match (pointer, pressed_at) {
            (Some(at), _) if response.clicked() => Some(Gesture::Click(to_field * at)),
            (_, Some(at)) if response.drag_started() => Some(Gesture::Grab(to_field * at)),
            (Some(at), _) if response.dragged() || response.drag_stopped() => {
                Some(Gesture::Drag(to_field * at))
            }
            _ => None,
        };

        self.selection_at = position.map(|[x, y]| to_field.inverse() * Pos2::new(x as f32, y as f32));
        if let Some((thing, at)) = selected.zip(self.selection_at) {
            let (painter, name) =
                (ui.painter_at(rect), game.layout.records[thing.record].slot_name(thing.slot));
            // A dark ring under the bright one keeps it visible among a million bullets.
            painter.circle_stroke(at, 7.0, (4.0, egui::Color32::BLACK));
            painter.circle_stroke(at, 8.0, (1.5, SELECTED));
            let text = painter.layout_no_wrap(name, FontId::monospace(12.0), SELECTED);
            let label = Align2::CENTER_TOP.anchor_size(at + vec2(0.0, 14.0), text.size());
            painter.rect_filled(label.expand(2.0), 2, egui::Color32::from_black_alpha(200));
            painter.galley(label.min, text, SELECTED);
        }
        room
    }

    pub fn follow_pointer(&mut self, machine: &mut Machine, requests: &mut Requests) -> Result<()> {
        match self.gesture.take() {
            Some(Gesture::Click(at)) => requests.select = Some(self.thing_at(machine, at)?),
            Some(Gesture::Grab(at)) => {
                let Some(thing) = self.thing_at(machine, at)? else { return Ok(()) };
                let state = machine.read(&[thing.slots()])?;
                let position = state.record_of(&state.parts[0]).position(&state.parts[0].words);
                self.held = position.map(|[x, y]| (thing, Pos2::new(x as f32, y as f32) - at));
                requests.select = Some(Some(thing));
            }
            Some(Gesture::Drag(at)) => {
                let Some((thing, offset)) = self.held else { return Ok(()) };
                let record = &machine.game.layout.records[thing.record];
                for (axis, value) in [("x", at.x + offset.x), ("y", at.y + offset.y)] {
                    requests.edits.push(Event::Set {
                        path: format!("{}.{axis}", record.slot_name(thing.slot)),
                        value: value.round().to_string(),
                    });
                }
            }
            None => self.let_go(),
        }
        Ok(())
    }

    fn thing_at(&self, machine: &mut Machine, at: Pos2) -> Result<Option<Thing>> {
        self.shape_at(machine, at)?.map_or_else(|| nearest_position(machine, at), |thing| Ok(Some(thing)))
    }

    fn shape_at(&self, machine: &mut Machine, at: Pos2) -> Result<Option<Thing>> {
        let Some((rect, pixels_per_point)) = self.field else { return Ok(None) };
        let size = <[f32; 2]>::from(rect.size() * pixels_per_point)
            .map(|side| (side as u32).clamp(1, machine.commands.gpu.max_side()));
        let pixel = [0, 1]
            .map(|axis| ((at[axis] / FIELD[axis] as f32 * size[axis] as f32) as u32).min(size[axis] - 1));
        let corner = pixel.map(|side| side.saturating_sub(SHAPE_SLACK));
        let around = [0, 1].map(|axis| (pixel[axis] + SHAPE_SLACK + 1).min(size[axis]) - corner[axis]);
        let ids = machine.commands.gpu.texture("ids", around, ID_FORMAT)?;
        machine.draw_shapes(&ids, Viewport { corner: [0, 0], size }, None, corner, 1.0)?;

        let found =
            Download::of_region(&mut machine.commands, Region::whole(&ids)).wait(&mut machine.commands)?;
        let distance = |index: u32| {
            (corner[0] + index % around[0]).abs_diff(pixel[0]).pow(2)
                + (corner[1] + index / around[0]).abs_diff(pixel[1]).pow(2)
        };
        let exists = |thing: &Thing| {
            machine.game.layout.records.get(thing.record).is_some_and(|record| thing.slot < record.slots())
        };
        let things = (0..)
            .zip(found)
            .filter_map(|(index, id)| Some((distance(index), Thing::from_id(id).filter(exists)?)));
        Ok(things.min_by_key(|(distance, _)| *distance).map(|(_, thing)| thing))
    }

    /// Returns where the field is.
    pub fn paint(
        &mut self,
        machine: &mut Machine,
        target: &wgpu::TextureView,
        selected: Option<Thing>,
        progress: f32,
    ) -> Result<Viewport> {
        let field =
            self.field.and_then(|(rect, pixels_per_point)| viewport_of(rect, pixels_per_point, target));
        let field = field.unwrap_or(Viewport { corner: [0, 0], size: [1, 1] });
        machine.draw(target, field, progress)?;
        if let Some(thing) = selected.filter(|thing| has_shape(&machine.game, thing.record)) {
            self.outline(machine, target, field, thing, progress)?;
        }
        Ok(field)
    }

    fn outline(
        &mut self,
        machine: &mut Machine,
        target: &wgpu::TextureView,
        field: Viewport,
        thing: Thing,
        progress: f32,
    ) -> Result<()> {
        let Some((rect, pixels_per_point)) = self.field else { return Ok(()) };
        let reach = Vec2::splat(2.0 * OUTLINE_REACH * rect.width() / FIELD[0] as f32);
        let around = self.selection_at.map_or(rect, |at| Rect::from_center_size(at, reach).intersect(rect));
        let Some(around) = viewport_of(around, pixels_per_point, target) else { return Ok(()) };

        let (gpu, size) = (machine.commands.gpu.clone(), around.size);
        let ids = self
            .ids
            .take()
            .filter(|ids| Region::whole(ids).size == size)
            .map_or_else(|| gpu.texture("ids", size, ID_FORMAT), Ok)?;
        machine.draw_shapes(&ids, field, Some(thing), around.corner, progress)?;
        let outliner = self.outliner.get_or_insert_with(|| {
            let module = gpu.shader("outline", &[HOST_WGSL, include_str!("outline.wgsl")].concat());
            gpu.pipeline(
                &Shaders {
                    vertex: "place_ids",
                    blend: Blend::Over,
                    ..Shaders::covering(&module, "outline", target.texture().format())
                },
                None,
            )
        });
        machine.commands.cover(
            "outline",
            target,
            outliner,
            &[wgpu::BindingResource::TextureView(&ids)],
            around,
        );
        self.ids = Some(ids);
        Ok(())
    }
}

fn has_shape(game: &Game, record: usize) -> bool {
    game.passes.iter().any(|pass| pass.record == Some(record))
}

fn nearest_position(machine: &mut Machine, at: Pos2) -> Result<Option<Thing>> {
    let layout = &machine.game.layout;
    let mut shapeless = Slots::of_state(layout);
    shapeless.retain(|slots| {
        !has_shape(&machine.game, slots.record) && layout.records[slots.record].field("x").is_some()
    });
    let state = machine.read(&shapeless)?;
    let things = state.parts.iter().flat_map(|part| {
        let record = state.record_of(part);
        part.live_slots(record).filter_map(|(slot, words)| {
            let [x, y] = record.position(words)?;
            Some((
                (x - f64::from(at.x)).hypot(y - f64::from(at.y)),
                Thing { record: part.slots.record, slot },
            ))
        })
    });
    Ok(things
        .filter(|(distance, _)| *distance <= POSITION_SLACK)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, thing)| thing))
}
