//! A game's sound: an effect, or a loop of music.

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
}

impl Sound {
    pub fn ticks(&self) -> u32 {
        match self {
            Sound::Baked { ticks, .. } => *ticks,
            Sound::Recorded(recording) => recording.ticks(),
        }
    }

    pub fn sample_rate(&self) -> u32 {
        match self {
            Sound::Baked { .. } => SAMPLES_PER_TICK * TICKS_PER_SECOND,
            Sound::Recorded(recording) => recording.sample_rate,
        }
    }

    pub fn fragment(&self) -> Option<&str> {
        match self {
            Sound::Baked { fragment, .. } => Some(fragment),
            Sound::Recorded(_) => None,
        }
    }
}
