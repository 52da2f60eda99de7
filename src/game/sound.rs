//! A game's sound: an effect, a loop of music, or songs that are streamed.

use super::{Recording, SAMPLES_PER_TICK, TICKS_PER_SECOND};
use std::sync::Arc;

#[derive(Clone)]
pub enum Sound {
    /// A fragment shader bakes it.
    Baked {
        fragment: String,
        ticks: u32,
    },
    Recorded(Arc<Recording>),
    Streamed(Stream),
}

/// A fragment shader that bakes any stretch of any of its songs.
#[derive(Clone)]
pub struct Stream {
    pub vertex: String,
    pub fragment: String,
    /// Those of the data that it reads.
    pub bindings: Vec<u32>,
}

impl Sound {
    /// How much of it is baked or decoded beforehand.
    pub fn ticks(&self) -> u32 {
        match self {
            Sound::Baked { ticks, .. } => *ticks,
            Sound::Recorded(recording) => recording.ticks(),
            Sound::Streamed(_) => 0,
        }
    }

    pub fn sample_rate(&self) -> u32 {
        match self {
            Sound::Baked { .. } | Sound::Streamed(_) => SAMPLES_PER_TICK * TICKS_PER_SECOND,
            Sound::Recorded(recording) => recording.sample_rate,
        }
    }

    pub fn fragment(&self) -> Option<&str> {
        match self {
            Sound::Baked { fragment, .. } | Sound::Streamed(Stream { fragment, .. }) => Some(fragment),
            Sound::Recorded(_) => None,
        }
    }
}
