//! Sound. Shaders bake it, the outbox asks for it, and kira mixes it: for a device, or into a file.

mod mixer;
mod music;
mod speaker;
mod streamer;
mod tape;

pub use mixer::{Mixer, Offline, sound_of};
pub use speaker::Speaker;
pub use streamer::Streamer;

use crate::game::{SAMPLES_PER_TICK, TICKS_PER_SECOND};

pub const SAMPLE_RATE: u32 = SAMPLES_PER_TICK * TICKS_PER_SECOND;
