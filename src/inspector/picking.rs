//! Finding what the pointer is on in the picture, and dragging it.
//!
//! The game's shape passes say what is where. A record that has none is wherever its `x` and `y` say.
//! Either answer takes a frame or two to come back from the GPU.

use super::Request;
use crate::{
    formats::Event,
    game::{FIELD, Game},
    machine::{Download, ID_FORMAT, Reading, Region, ShapeQuery, Viewport},
    run::Run,
    state::{SlotId, Slots},
};
use anyhow::Result;
use egui::{Pos2, Vec2};

/// How far a click may miss a shape, in screen pixels, or a bare position, in field pixels.
const SHAPE_SLACK: u32 = 6;
const POSITION_SLACK: f64 = 40.0;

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
    /// `offset` is how far the slot's position is from the pointer.
    Holding {
        slot: SlotId,
        offset: Vec2,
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
                        Stage::Grabbing { slot, at, position: run.read(&[slot.slots()]) }
                    }
                    _ => Stage::Idle,
                };
            }
            Stage::Grabbing { slot, at, position } if position.has_arrived() => {
                let words = &position.state()?.parts[0].words;
                self.stage = match run.game().layout.records[slot.record].position(words) {
                    Some([x, y]) => {
                        Stage::Holding { slot: *slot, offset: Pos2::new(x as f32, y as f32) - *at }
                    }
                    None => Stage::Idle,
                };
            }
            _ => {}
        }
        if let Stage::Holding { slot, offset } = self.stage
            && let Some(pointer) = self.dragged_to.take()
        {
            let name = run.game().layout.records[slot.record].slot_name(slot.slot);
            for (axis, value) in [("x", pointer.x + offset.x), ("y", pointer.y + offset.y)] {
                requests.push(Request::Edit(Event::Set {
                    path: format!("{name}.{axis}"),
                    value: value.round().to_string(),
                }));
            }
        }
        Ok(())
    }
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

    fn result(&self, game: &Game) -> Result<Option<SlotId>> {
        match self.nearest_shape(game)? {
            Some(slot) => Ok(Some(slot)),
            None => self.nearest_position(),
        }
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

    fn nearest_position(&self) -> Result<Option<SlotId>> {
        let state = self.shapeless.state()?;
        let mut nearest = None;
        let mut least = POSITION_SLACK;
        for part in &state.parts {
            let record = state.record_of(part);
            for (slot, words) in part.live_slots(record) {
                let Some([x, y]) = record.position(words) else { continue };
                let distance = (x - f64::from(self.gesture.at.x)).hypot(y - f64::from(self.gesture.at.y));
                if distance < least {
                    nearest = Some(SlotId { record: part.slots.record, slot });
                    least = distance;
                }
            }
        }
        Ok(nearest)
    }
}

pub fn has_shape(game: &Game, record: usize) -> bool {
    game.passes.iter().any(|pass| pass.record == Some(record))
}
