//! Finding what the pointer is on in the picture, and dragging it.
//!
//! The game's shape passes say what is where. A record that has none is wherever its `x` and `y` say, or
//! for a grid its cells, in the units that it declares.
//! Either answer takes a frame or two to come back from the GPU.

use super::Request;
use crate::{
    formats::Event,
    game::{FIELD, Game},
    machine::{Download, ID_FORMAT, Reading, Region, ShapeQuery, Viewport},
    run::Run,
    state::{SlotId, Slots, State},
};
use anyhow::Result;
use egui::Pos2;

/// How far a click may miss a shape, in screen pixels, or a bare position, in field pixels.
const SHAPE_SLACK: u32 = 6;
const POSITION_SLACK: f64 = 40.0;
/// A thing that is grabbed further than this from where its `x` and `y` put it must be counted in some other unit.
const MAX_REACH: f64 = 400.0;

/// What the pointer did in the picture.
pub struct Gesture {
    pub kind: GestureKind,
    /// In field pixels.
    pub at: Pos2,
    /// The picture's size on screen, in pixels.
    pub picture_size: [u32; 2],
}

#[derive(PartialEq)]
pub enum GestureKind {
    Click,
    Grab,
    Drag,
}

#[derive(Default)]
pub struct Picker {
    stage: Stage,
    /// Where the pointer has been dragged to, if the slot has not yet been moved there.
    dragged_to: Option<Pos2>,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Searching(Search),
    /// A slot was grabbed at this point, and its own position is on its way.
    Grabbing {
        slot: SlotId,
        at: Pos2,
        position: Reading,
    },
    /// The slot had these coordinates when it was grabbed at this point.
    Holding {
        slot: SlotId,
        at: Pos2,
        coordinates: [f64; 2],
    },
}

struct Search {
    gesture: Gesture,
    /// The ids of the shapes in a small square of the picture, and the pointer's place in it.
    ids: Download,
    width: u32,
    pointer: [u32; 2],
    shapeless: Reading,
}

impl Picker {
    /// Once a frame.
    pub fn follow(
        &mut self,
        gesture: Option<Gesture>,
        run: &mut Run,
        requests: &mut Vec<Request>,
    ) -> Result<()> {
        match gesture {
            Some(gesture) if gesture.kind == GestureKind::Drag => self.dragged_to = Some(gesture.at),
            Some(gesture) => {
                *self = Picker { stage: Stage::Searching(Search::start(gesture, run)?), dragged_to: None }
            }
            None => {}
        }
        match &self.stage {
            Stage::Searching(search) if search.has_arrived() => {
                let found = search.result(run.game())?;
                let Gesture { at, ref kind, .. } = search.gesture;
                if found.is_some() || *kind == GestureKind::Click {
                    requests.push(Request::Select(found));
                }
                self.stage = match found {
                    Some(slot) if *kind == GestureKind::Grab => {
                        let camera = Slots::of_camera(&run.game().layout, slot.record);
                        let wanted: Vec<Slots> = camera.into_iter().chain([slot.slots()]).collect();
                        Stage::Grabbing { slot, at, position: run.read(&wanted) }
                    }
                    _ => Stage::Idle,
                };
            }
            Stage::Grabbing { slot, at, position } if position.has_arrived() => {
                self.stage = hold(*slot, *at, &position.state()?, run);
            }
            _ => {}
        }
        if let Stage::Holding { slot, at, coordinates } = self.stage
            && let Some(pointer) = self.dragged_to.take()
        {
            let record = &run.game().layout.records[slot.record];
            for (axis, name) in ["x", "y"].into_iter().enumerate() {
                let Some(field) = record.field(name) else { continue };
                let moved = coordinates[axis] + f64::from(pointer[axis] - at[axis]) / record.unit()[axis];
                // To the nearest pixel, unless the field cannot be that exact.
                let steps = record.unit()[axis].min(field.scale());
                let stored = ((moved * steps).round() / steps * field.scale()).round() as i64;
                let value =
                    field.decode(stored.clamp(*field.range().start(), *field.range().end())).to_string();
                let path = format!("{}.{name}", record.slot_name(slot.slot));
                requests.push(Request::Edit(Event::Set { path, value }));
            }
        }
        Ok(())
    }
}

/// Takes hold of a slot, if it is one that can be moved.
fn hold(slot: SlotId, at: Pos2, state: &State, run: &mut Run) -> Stage {
    let record = &state.layout.records[slot.record];
    let coordinates = state.words_in_use(slot).and_then(|words| record.coordinates(slot.slot, words));
    let (Some(coordinates), Some(position), None) = (coordinates, state.position_of(slot), record.grid)
    else {
        return Stage::Idle;
    };
    if distance(position, at) > MAX_REACH.max(record.unit()[0]) {
        let advice = "To drag it, tag its struct with `@unit` and `@origin`";
        run.notify(format!("The x and y of {} are not in field pixels. {advice}", record.name));
        return Stage::Idle;
    }
    Stage::Holding { slot, at, coordinates }
}

fn distance([x, y]: [f64; 2], pointer: Pos2) -> f64 {
    (x - f64::from(pointer.x)).hypot(y - f64::from(pointer.y))
}

impl Search {
    fn start(gesture: Gesture, run: &mut Run) -> Result<Search> {
        let size = gesture.picture_size.map(|side| side.clamp(1, run.gpu().max_side()));
        let pixel = [0, 1].map(|axis| {
            ((gesture.at[axis] / FIELD[axis] as f32 * size[axis] as f32) as u32).min(size[axis] - 1)
        });
        let corner = pixel.map(|side| side.saturating_sub(SHAPE_SLACK));
        let square = [0, 1].map(|axis| (pixel[axis] + SHAPE_SLACK + 1).min(size[axis]) - corner[axis]);
        let ids = run.gpu().texture("ids", square, ID_FORMAT)?;
        run.draw_shapes(
            &ids,
            &ShapeQuery { field: Viewport { corner: [0, 0], size }, corner, only: None, progress: 1.0 },
        )?;

        let game = run.game();
        let mut shapeless = Slots::of_state(&game.layout);
        shapeless.retain(|slots| {
            !has_shape(game, slots.record) && game.layout.records[slots.record].field("x").is_some()
        });
        shapeless.extend(
            (0..game.layout.records.len()).filter_map(|record| Slots::of_camera(&game.layout, record)),
        );
        Ok(Search {
            gesture,
            ids: Download::of_region(run.commands(), Region::whole(&ids)),
            width: square[0],
            pointer: [pixel[0] - corner[0], pixel[1] - corner[1]],
            shapeless: run.read(&shapeless),
        })
    }

    fn has_arrived(&self) -> bool {
        self.ids.has_arrived() && self.shapeless.has_arrived()
    }

    /// A thing comes before the cell that it stands on, and the state before a table.
    fn result(&self, game: &Game) -> Result<Option<SlotId>> {
        let (layout, state) = (&game.layout, self.shapeless.state()?);
        let shape = self.nearest_shape(game)?;
        if shape.is_some_and(|id| layout.records[id.record].grid.is_none()) {
            return Ok(shape);
        }
        let pixel = [self.gesture.at.x, self.gesture.at.y].map(f64::from);
        let records = layout.state_records().into_iter().chain(0..layout.records.len());
        let cell =
            records.filter(|record| !has_shape(game, *record)).find_map(|grid| state.cell_under(grid, pixel));
        Ok(self.nearest_position(&state).or(shape).or(cell))
    }

    fn nearest_shape(&self, game: &Game) -> Result<Option<SlotId>> {
        let mut nearest = None;
        let mut least = u32::MAX;
        for (index, id) in (0_u32..).zip(self.ids.words()?) {
            let distance = (index % self.width).abs_diff(self.pointer[0]).pow(2)
                + (index / self.width).abs_diff(self.pointer[1]).pow(2);
            if distance < least
                && let Some(slot) = SlotId::decode(id, &game.layout)
            {
                nearest = Some(slot);
                least = distance;
            }
        }
        Ok(nearest)
    }

    fn nearest_position(&self, state: &State) -> Option<SlotId> {
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for part in &state.parts {
            let record = state.record_of(part);
            for (slot, _) in part.live_slots(record) {
                let id = SlotId { record: part.slots.record, slot };
                let Some(position) = state.position_of(id) else { continue };
                let away = distance(position, self.gesture.at);
                let is_within_square = |axis: usize| {
                    (position[axis] - f64::from(self.gesture.at[axis])).abs() <= record.unit()[axis] / 2.0
                };
                let is_near = (is_within_square(0) && is_within_square(1))
                    || (!record.is_in_squares() && away < POSITION_SLACK);
                if is_near && away < least {
                    nearest = Some(id);
                    least = away;
                }
            }
        }
        nearest
    }
}

pub fn has_shape(game: &Game, record: usize) -> bool {
    game.passes.iter().any(|pass| pass.record == Some(record))
}
