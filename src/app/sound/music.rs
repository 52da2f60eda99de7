//! Music as one of kira's sounds: a loop, or a streamed song with its layers, at a speed and a volume that can change.

use super::{SAMPLE_RATE, tape::Tape};
use kira::{
    Frame,
    info::Info,
    sound::{Sound, SoundData},
};
use std::{
    convert::Infallible,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

/// How long the volume takes to go from silent to full, in seconds: too short to hear, but with no click.
const FADE: f32 = 0.01;
/// The same for a layer, which should be heard to come and go.
const LAYER_FADE: f32 = 0.2;

#[derive(Clone)]
pub enum Source {
    Loop { frames: Arc<[Frame]>, sample_rate: u32 },
    Stream(Tape),
}

impl Source {
    pub fn is(&self, other: &Source) -> bool {
        match (self, other) {
            (Source::Loop { frames: one, .. }, Source::Loop { frames: other, .. }) => Arc::ptr_eq(one, other),
            (Source::Stream(one), Source::Stream(other)) => one.is(other),
            _ => false,
        }
    }

    fn sample_rate(&self) -> u32 {
        match self {
            Source::Loop { sample_rate, .. } => *sample_rate,
            Source::Stream(_) => SAMPLE_RATE,
        }
    }

    /// How far one place is ahead of another, in seconds. In a loop it is the short way round.
    pub fn lead(&self, ahead: f64, behind: f64) -> f64 {
        let Source::Loop { frames, sample_rate } = self else { return ahead - behind };
        let length = frames.len() as f64 / f64::from(*sample_rate);
        (ahead - behind + length / 2.0).rem_euclid(length) - length / 2.0
    }
}

/// What the mixer sets, and the sound follows.
#[derive(Clone, Copy, Default)]
pub struct Playback {
    /// In seconds. This one the sound moves on.
    pub position: f64,
    pub rate: f64,
    /// Amplitudes: of the whole, and of each layer within it.
    pub volume: f32,
    pub layers: [f32; 3],
    pub is_stopped: bool,
}

#[derive(Clone)]
pub struct MusicHandle {
    pub source: Source,
    playback: Arc<Mutex<Playback>>,
}

impl MusicHandle {
    pub fn new(source: Source, playback: Playback) -> MusicHandle {
        MusicHandle { source, playback: Arc::new(Mutex::new(playback)) }
    }

    pub fn playback(&self) -> MutexGuard<'_, Playback> {
        self.playback.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the position on by this much of the device's time. Returns the playback as it was before.
    fn advance(&self, seconds: f64) -> Playback {
        let mut playback = self.playback();
        let before = *playback;
        playback.position += before.rate * seconds;
        before
    }
}

impl SoundData for MusicHandle {
    type Error = Infallible;
    type Handle = MusicHandle;

    fn into_sound(self) -> Result<(Box<dyn Sound>, MusicHandle), Infallible> {
        let layers = self.playback().layers;
        Ok((Box::new(MusicSound { handle: self.clone(), volume: 0.0, layers, frames: Vec::new() }), self))
    }
}

/// Its amplitudes are those of the moment, on their way to the playback's.
struct MusicSound {
    handle: MusicHandle,
    volume: f32,
    layers: [f32; 3],
    /// The stretch of the source that is being played. It is kept only so as not to allocate each time.
    frames: Vec<Frame>,
}

impl MusicSound {
    /// Reads a stretch of the source into `frames`, with any layers mixed in.
    fn read(&mut self, indices: Range<u64>) {
        self.frames.clear();
        match &self.handle.source {
            Source::Loop { frames, .. } => {
                let length = frames.len() as u64;
                self.frames.extend(indices.map(|index| frames[(index % length) as usize]));
            }
            Source::Stream(tape) => {
                let strips = tape.lock();
                for index in indices {
                    let [song, layers @ ..] = strips.sample(index);
                    let mut frame = frame_of(song);
                    for (layer, amplitude) in layers.into_iter().zip(self.layers) {
                        frame += frame_of(layer) * amplitude;
                    }
                    self.frames.push(frame);
                }
            }
        }
    }
}

impl Sound for MusicSound {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let seconds = dt * out.len() as f64;
        let playback = self.handle.advance(seconds);
        for (layer, wanted) in self.layers.iter_mut().zip(playback.layers) {
            *layer = towards(*layer, wanted, seconds as f32 / LAYER_FADE);
        }

        // Each frame that goes out is worked out from the four round its place in the source.
        let sample_rate = f64::from(self.handle.source.sample_rate());
        let (start, step) = ((playback.position * sample_rate).max(1.0), playback.rate * dt * sample_rate);
        let first = start as u64 - 1;
        self.read(first..(start + step * out.len() as f64) as u64 + 4);
        let wanted_volume = if playback.is_stopped { 0.0 } else { playback.volume };
        for (number, frame) in out.iter_mut().enumerate() {
            let place = start + step * number as f64 - first as f64;
            let near = &self.frames[place as usize - 1..];
            self.volume = towards(self.volume, wanted_volume, dt as f32 / FADE);
            *frame = kira::interpolate_frame(near[0], near[1], near[2], near[3], place.fract() as f32)
                * self.volume;
        }
    }

    fn finished(&self) -> bool {
        self.handle.playback().is_stopped && self.volume == 0.0
    }
}

fn towards(now: f32, wanted: f32, step: f32) -> f32 {
    wanted.clamp(now - step, now + step)
}

pub fn frame_of([left, right]: [i16; 2]) -> Frame {
    Frame::new(f32::from(left), f32::from(right)) / f32::from(i16::MAX)
}
