//! The part of a streamed song that has been baked. The frames add to it, and the sound device's thread reads it.

use crate::{game::SAMPLES_PER_TICK, machine::STREAM_STRIP_TICKS};
use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

const STRIP_SAMPLES: u64 = (STREAM_STRIP_TICKS * SAMPLES_PER_TICK) as u64;

/// The song itself and then each layer, for the left ear and the right.
pub type Sample = [[i16; 2]; 4];

#[derive(Clone, Default)]
pub struct Tape(Arc<Mutex<Strips>>);

/// By their numbers.
#[derive(Default)]
pub struct Strips(BTreeMap<u32, Vec<Sample>>);

impl Tape {
    pub fn lock(&self) -> MutexGuard<'_, Strips> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is(&self, other: &Tape) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Strips {
    pub fn has(&self, strip: u32) -> bool {
        self.0.contains_key(&strip)
    }

    pub fn insert(&mut self, strip: u32, samples: Vec<Sample>) {
        self.0.insert(strip, samples);
    }

    pub fn keep_only(&mut self, strips: Range<u32>) {
        self.0.retain(|strip, _| strips.contains(strip));
    }

    /// Silence, where it has not been baked.
    pub fn sample(&self, index: u64) -> Sample {
        match self.0.get(&((index / STRIP_SAMPLES) as u32)) {
            Some(strip) => strip[(index % STRIP_SAMPLES) as usize],
            None => Sample::default(),
        }
    }
}
