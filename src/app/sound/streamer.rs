//! Keeps a streamed song baked a little way ahead of where it is being played.

use super::tape::Tape;
use crate::{
    game::{Game, Sound},
    machine::{Commands, Download, Gpu, STREAM_STRIP_TICKS, StreamBaker},
    run::Music,
};
use anyhow::Result;
use std::collections::{HashMap, VecDeque};

/// About a second, which rides out a frame that is that late.
const STRIPS_AHEAD: u32 = 8;
/// The sound device may be a little behind the game.
const STRIPS_BEHIND: u32 = 2;

#[derive(Default)]
pub struct Streamer {
    /// By the sound's name.
    bakers: HashMap<String, StreamBaker>,
    /// The sound and the song that the tape is of.
    song: Option<(String, u32)>,
    tape: Tape,
    arriving: VecDeque<(u32, Download)>,
}

impl Streamer {
    pub fn new(gpu: &Gpu, game: &Game) -> Result<Streamer> {
        let mut streamer = Streamer::default();
        for (name, sound) in &game.sounds {
            if let Sound::Streamed(stream) = sound {
                streamer.bakers.insert(name.clone(), StreamBaker::new(gpu, game, stream)?);
            }
        }
        Ok(streamer)
    }

    /// `None` if this music is not streamed. A change of song starts a new tape.
    pub fn tape_for(&mut self, music: &Music) -> Option<Tape> {
        if !self.bakers.contains_key(&music.sound) {
            return None;
        }
        let song = Some((music.sound.clone(), music.song));
        if self.song != song {
            self.song = song;
            self.tape = Tape::default();
            self.arriving.clear();
        }
        Some(self.tape.clone())
    }

    /// Asks for the strips that will be played soonest, up to `most` of them.
    pub fn bake_ahead(&mut self, music: &Music, most: usize, commands: &mut Commands) {
        let (Some(tape), Some(baker)) = (self.tape_for(music), self.bakers.get(&music.sound)) else { return };
        let playing = music.tick / STREAM_STRIP_TICKS;
        tape.lock().keep_only(playing.saturating_sub(STRIPS_BEHIND)..playing + STRIPS_AHEAD);
        let mut wanted: Vec<u32> = (playing..playing + STRIPS_AHEAD).collect();
        wanted.retain(|strip| {
            !tape.lock().has(*strip) && self.arriving.iter().all(|(asked, _)| asked != strip)
        });
        for strip in wanted.into_iter().take(most) {
            self.arriving.push_back((strip, baker.queue_strip(commands, music.song, strip)));
        }
    }

    /// Puts the strips that have come back from the GPU on the tape.
    pub fn collect(&mut self) -> Result<()> {
        while let Some((strip, copy)) = self.arriving.pop_front_if(|(_, copy)| copy.has_arrived()) {
            let samples = bytemuck::cast_slice(&copy.words()?).to_vec();
            self.tape.lock().insert(strip, samples);
        }
        Ok(())
    }

    /// Whether this tick of the music could not yet be played to its end.
    pub fn is_short_of(&mut self, music: &Music) -> bool {
        let strips = [music.tick, music.tick + 2].map(|tick| tick / STREAM_STRIP_TICKS);
        self.tape_for(music).is_some_and(|tape| strips.iter().any(|strip| !tape.lock().has(*strip)))
    }
}
