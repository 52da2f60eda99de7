//! One pass of a game, checked and ready for the machine to compile.

use super::{Blend, Primitive, When};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Pass {
    /// Its stage and fragment shader, and its vertex shader too if another pass has the same.
    pub name: String,
    pub stage: Stage,
    pub vertex: String,
    pub fragment: String,
    /// The file and line of the fragment shader.
    pub declared_at: String,
    /// The record that a shape pass is for.
    pub record: Option<usize>,
    pub vertices: u32,
    pub instances: Option<u32>,
    /// The record, and the word in it, that says how many instances, or else vertices, matter.
    pub needed: Option<(usize, u32)>,
    pub primitive: Primitive,
    /// The texture that it writes; `None` for the picture.
    pub target: Option<usize>,
    pub blend: Blend,
    pub depth: bool,
    pub when: When,
    /// The binding numbers that each of its shaders uses.
    pub vertex_bindings: BTreeSet<u32>,
    pub fragment_bindings: BTreeSet<u32>,
}

impl Pass {
    pub fn bindings(&self) -> impl Iterator<Item = u32> {
        self.vertex_bindings.union(&self.fragment_bindings).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Bake,
    Tick,
    Draw,
    /// Writes ids in place of colours, so that the inspector knows what is where.
    Shape,
}

impl Stage {
    pub const ALL: [Stage; 4] = [Stage::Bake, Stage::Tick, Stage::Draw, Stage::Shape];

    pub fn name(self) -> &'static str {
        match self {
            Stage::Bake => "bake",
            Stage::Tick => "tick",
            Stage::Draw => "draw",
            Stage::Shape => "shape",
        }
    }
}
