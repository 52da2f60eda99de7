//! Where a record's slots are in the picture, so that the inspector can pick, mark and drag them.

use super::{FIELD, Record};

/// From a record's `@unit` and `@origin`.
#[derive(Clone, Debug, Default)]
pub struct Placement {
    /// The field pixels to one of its `x` and `y`, or to one of its cells.
    pub unit: Option<f64>,
    pub origin: Origin,
}

/// Where its (0, 0) is.
#[derive(Clone, Debug)]
pub enum Origin {
    /// In field pixels.
    Fixed([f64; 2]),
    /// The name of a single record, whose `x` and `y` say which pixel is at the field's top left.
    Camera(String),
}

impl Default for Origin {
    fn default() -> Origin {
        Origin::Fixed([0.0; 2])
    }
}

impl Record {
    /// The field pixels to one step on each axis. A grid that does not say fills the field.
    pub fn unit(&self) -> [f64; 2] {
        match (self.placement.unit, self.grid) {
            (Some(unit), _) => [unit; 2],
            (None, Some(size)) => [0, 1].map(|axis| f64::from(FIELD[axis]) / f64::from(size[axis])),
            (None, None) => [1.0; 2],
        }
    }

    /// A slot's `x` and `y`, or its place in the grid.
    pub fn coordinates(&self, slot: u32, words: &[u32]) -> Option<[f64; 2]> {
        if let Some(cell) = self.cell_of(slot) {
            return Some(cell.map(f64::from));
        }
        let axis = |name| self.field(name).map(|field| field.get(words) as f64 / field.scale());
        Some([axis("x")?, axis("y")?])
    }

    /// Whether its coordinates name whole squares, rather than points.
    pub fn is_in_squares(&self) -> bool {
        self.grid.is_some()
            || (self.placement.unit.is_some() && self.field("x").is_some_and(|x| x.fraction == 0))
    }
}
