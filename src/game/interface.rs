//! The host's side of `host.wgsl`: the two uniforms, and all else that a shader can bind.

use super::Button;
use anyhow::Result;
use bytemuck::{Pod, Zeroable};

/// The size of the picture in field pixels, whatever its size on screen.
pub const FIELD: [u32; 2] = [1920, 1080];
pub const TICKS_PER_SECOND: u32 = 60;

/// A sound's texture has a row for each tick, and this many samples to a row: 44,100 a second.
pub const SAMPLES_PER_TICK: u32 = 735;
/// How far a stick can be pushed.
pub const FULL_STICK: i32 = 256;

/// What the player does during one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Input {
    /// Filled in by the machine.
    pub tick: u32,
    /// A bit for each button that is held.
    pub buttons: u32,
    /// The mouse, in field pixels.
    pub pointer: [i32; 2],
    /// Filled in by the machine.
    pub seed: u32,
    /// 0 while the player is looking away.
    pub focused: u32,
    /// A gamepad's stick, up to 256 from the middle.
    pub stick: [i32; 2],
    /// The second player's.
    pub second_stick: [i32; 2],
}

impl Input {
    /// Only these bits of `buttons`.
    pub const fn holding(buttons: u32) -> Input {
        Input { tick: 0, buttons, pointer: [0, 0], seed: 0, focused: 1, stick: [0, 0], second_stick: [0, 0] }
    }

    /// Only these buttons, by the names that input scripts use.
    pub fn pressing(names: &[&str]) -> Result<Input> {
        let mut buttons = 0;
        for name in names {
            buttons |= Button::named(name)?.mask();
        }
        Ok(Input::holding(buttons))
    }
}

/// Nothing is held.
impl Default for Input {
    fn default() -> Input {
        Input::holding(0)
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Frame {
    pub size: [f32; 2],
    pub progress: f32,
    pub padding: u32,
}

/// Something that a shader can read. Its place in `Game::resources` is its binding number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Input,
    Frame,
    Sampler,
    /// The newest contents of a texture of the layout.
    Texture(usize),
    /// A state texture as it was at the end of the previous tick.
    Previous(usize),
    Image(usize),
    /// The letters of every text that does not hold its own.
    TextTable,
}

impl Resource {
    pub fn all(layout: &super::Layout, images: usize) -> Vec<Resource> {
        let textures = 0..layout.textures.len();
        let is_state = |texture: &usize| layout.textures[*texture].role == super::Role::State;
        [Resource::Input, Resource::Frame, Resource::Sampler]
            .into_iter()
            .chain(textures.clone().map(Resource::Texture))
            .chain(textures.filter(is_state).map(Resource::Previous))
            .chain((0..images).map(Resource::Image))
            .chain([Resource::TextTable])
            .collect()
    }
}
