//! Where slots are in the picture, by their records' placements.

use super::{SlotId, Slots, State};
use crate::game::{Layout, Origin, Record};

impl Slots {
    /// What must be read along with a record's slots to know where they are: its camera, if it has one.
    pub fn of_camera(layout: &Layout, record: usize) -> Option<Slots> {
        let Origin::Camera(name) = &layout.records[record].placement.origin else { return None };
        Some(Slots::whole(layout, layout.record_named(name).ok()?))
    }
}

impl State {
    /// The words of a slot, if it was read and is not empty. One that has just died may still say where it was.
    pub fn words_in_use(&self, id: SlotId) -> Option<&[u32]> {
        let (record, words) = (&self.layout.records[id.record], self.words_of(id)?);
        if record.alive().is_none() || words.iter().any(|word| *word != 0) { Some(words) } else { None }
    }

    /// The field pixel at the middle of a slot.
    pub fn position_of(&self, id: SlotId) -> Option<[f64; 2]> {
        let record = &self.layout.records[id.record];
        let words = if record.grid.is_some() { &[] } else { self.words_in_use(id)? };
        let (coordinates, origin, unit) =
            (record.coordinates(id.slot, words)?, self.origin_of(record)?, record.unit());
        let to_middle = if record.is_in_squares() { 0.5 } else { 0.0 };
        Some([0, 1].map(|axis| origin[axis] + (coordinates[axis] + to_middle) * unit[axis]))
    }

    /// The cell of a grid that is at this field pixel.
    pub fn cell_under(&self, record: usize, pixel: [f64; 2]) -> Option<SlotId> {
        let grid = &self.layout.records[record];
        let origin = self.origin_of(grid)?;
        let [x, y] = [0, 1].map(|axis| (pixel[axis] - origin[axis]) / grid.unit()[axis]);
        let slot = if x.min(y) < 0.0 { None } else { grid.slot_at([x as u32, y as u32]) };
        Some(SlotId { record, slot: slot? })
    }

    fn origin_of(&self, record: &Record) -> Option<[f64; 2]> {
        match &record.placement.origin {
            Origin::Fixed(pixel) => Some(*pixel),
            Origin::Camera(name) => {
                let part = self.part_named(name)?;
                let camera = self.record_of(part);
                let corner = camera.coordinates(0, &part.words)?;
                Some([0, 1].map(|axis| -corner[axis] * camera.unit()[axis]))
            }
        }
    }
}
