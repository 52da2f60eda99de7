//! Plays the effects that the outbox asks for, and keeps the music at the game's tick.

use super::{
    SAMPLE_RATE, Streamer,
    music::{MusicHandle, Playback, Source, frame_of},
};
use crate::{
    game::{SAMPLES_PER_TICK, TICKS_PER_SECOND},
    run::OutboxEvents,
};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Tween,
    backend::{Backend, Renderer},
    effect::compressor::CompressorBuilder,
    sound::{
        PlaybackState,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::MainTrackBuilder,
};
use std::{
    collections::{HashMap, VecDeque},
    convert::Infallible,
    time::Duration,
};

/// One more effect than this ends the oldest.
const MAX_VOICES: usize = 16;
/// Music that is further than this from the game, in seconds, jumps there.
const MAX_DRIFT: f64 = 0.08;
/// Nearer, it catches up by a change of speed too small to hear.
const MAX_NUDGE: f64 = 0.005;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    sounds: HashMap<String, StaticSoundData>,
    voices: VecDeque<StaticSoundHandle>,
    music: Option<MusicHandle>,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    pub fn new() -> Result<Mixer<B>, B::Error> {
        // With no attack time, this lets no sample past its threshold, so nothing clips.
        let limiter = CompressorBuilder::new().threshold(-1.0).ratio(1000.0).attack_duration(Duration::ZERO);
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })?;
        Ok(Mixer { manager, sounds: HashMap::new(), voices: VecDeque::new(), music: None })
    }

    /// `None` for a sound that has not been baked yet.
    pub fn set_sound(&mut self, name: &str, sound: Option<&StaticSoundData>) {
        match sound {
            Some(sound) => self.sounds.insert(name.to_owned(), sound.clone()),
            None => self.sounds.remove(name),
        };
    }

    pub fn play_effects(&mut self, events: &OutboxEvents) {
        self.voices.retain(|voice| voice.state() != PlaybackState::Stopped);
        for sound in events.sounds.iter().filter_map(|name| self.sounds.get(name)) {
            if self.voices.len() >= MAX_VOICES
                && let Some(mut oldest) = self.voices.pop_front()
            {
                oldest.stop(Tween::default());
            }
            self.voices.extend(self.manager.play(sound.volume(decibels(events.sounds_muted))).ok());
        }
    }

    /// `pace` is how fast the game's ticks are coming: 1 in real time, and 0 when they have stopped.
    pub fn follow_music(&mut self, events: &OutboxEvents, pace: f64, streamer: &mut Streamer) {
        let Some(music) = events.music.as_ref().filter(|music| !music.is_held && pace > 0.0) else {
            return self.stop_music();
        };
        let source = match (streamer.tape_for(music), self.sounds.get(&music.sound)) {
            (Some(tape), _) => Source::Stream(tape),
            (None, Some(sound)) => {
                Source::Loop { frames: sound.frames.clone(), sample_rate: sound.sample_rate }
            }
            (None, None) => return self.stop_music(),
        };
        let due = Playback {
            position: f64::from(music.tick) / f64::from(TICKS_PER_SECOND),
            rate: pace,
            volume: decibels(events.music_muted).as_amplitude(),
            layers: music.layers,
            is_stopped: false,
        };

        if let Some(playing) = self.music.as_ref().filter(|playing| playing.source.is(&source)) {
            let mut playback = playing.playback();
            let behind = source.lead(due.position, playback.position);
            if behind.abs() <= MAX_DRIFT {
                let nudge = (behind / 4.0).clamp(-MAX_NUDGE, MAX_NUDGE);
                *playback = Playback { position: playback.position, rate: pace * (1.0 + nudge), ..due };
                return;
            }
        }
        self.stop_music();
        self.music = self.manager.play(MusicHandle::new(source, due)).ok();
    }

    pub fn stop_music(&mut self) {
        if let Some(playing) = self.music.take() {
            playing.playback().is_stopped = true;
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Mixer<kira::DefaultBackend> {
    /// Since the last call. kira notes the time that it spends on each of the device's requests.
    pub fn has_been_asked_for_samples(&mut self) -> bool {
        std::iter::from_fn(|| self.manager.backend_mut().pop_cpu_usage()).count() > 0
    }
}

/// Half the volume sounds about half as loud.
fn decibels(muted: f32) -> Decibels {
    Decibels((33.0 * (1.0 - muted).log10()).max(Decibels::SILENCE.0))
}

pub fn sound_of(samples: &[[i16; 2]], sample_rate: u32) -> StaticSoundData {
    let frames = samples.iter().copied().map(frame_of).collect();
    StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None }
}

/// In place of a device: sound is mixed only when it is asked for.
pub struct Offline(Option<Renderer>);

impl Backend for Offline {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Offline, u32), Infallible> {
        Ok((Offline(None), SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

impl Mixer<Offline> {
    /// The next sixtieth of a second, left and right by turns.
    pub fn mix_a_tick(&mut self) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * SAMPLES_PER_TICK as usize];
        if let Offline(Some(renderer)) = self.manager.backend_mut() {
            renderer.on_start_processing();
            renderer.process(&mut samples, 2);
            // This is when kira lets go of the sounds that have ended.
            renderer.on_start_processing();
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Music;

    const TRACK_TICKS: u32 = 600;

    /// Its music is a ramp, so each sample says where in the loop it is from.
    fn mixer() -> Mixer<Offline> {
        let Ok(mut mixer) = Mixer::new();
        let length = TRACK_TICKS * SAMPLES_PER_TICK;
        let ramp: Vec<_> =
            (0..length).map(|at| [(f64::from(at) / f64::from(length) * 16384.0) as i16; 2]).collect();
        mixer.set_sound("ramp", Some(&sound_of(&ramp, SAMPLE_RATE)));
        mixer.set_sound("loud", Some(&sound_of(&[[i16::MAX; 2]; 44100], SAMPLE_RATE)));
        mixer
    }

    fn heard_tick(mixer: &mut Mixer<Offline>, tick: u32, is_held: bool, pace: f64) -> f32 {
        let music = Some(Music { sound: "ramp".to_owned(), tick, is_held, ..Music::default() });
        mixer.follow_music(
            &OutboxEvents { music, ..OutboxEvents::default() },
            pace,
            &mut Streamer::default(),
        );
        mixer.mix_a_tick().last().unwrap() * 2.0 * TRACK_TICKS as f32
    }

    #[test]
    fn music_follows_the_tick_through_a_pause_slow_motion_a_rewind_and_its_loop() {
        let mut mixer = mixer();
        let mut follow = |ticks: std::ops::Range<u32>, slowness: u32| {
            for tick in ticks {
                for _ in 0..slowness {
                    let heard = heard_tick(&mut mixer, tick, false, 1.0 / f64::from(slowness));
                    let due = (tick % TRACK_TICKS) as f32 + 0.5;
                    assert!(
                        (heard - due).abs() < 1.0 || tick % TRACK_TICKS == TRACK_TICKS - 1,
                        "{heard} at {tick}"
                    );
                }
            }
            assert_eq!([(); 3].map(|()| heard_tick(&mut mixer, 0, true, 1.0))[2], 0.0);
        };
        follow(10..100, 1);
        follow(100..200, 4);
        follow(30..700, 1);

        let heard = [300, 301, 50, 51].map(|tick| heard_tick(&mut mixer, tick, false, 1.0).round());
        assert_eq!(heard, [301.0, 302.0, 51.0, 52.0]);
    }

    #[test]
    fn any_number_of_effects_keeps_to_the_cap_and_never_clips() {
        let mut mixer = mixer();
        for _ in 0..100 {
            mixer.play_effects(&OutboxEvents {
                sounds: vec!["loud".to_owned(); 5],
                ..OutboxEvents::default()
            });
            let peak = mixer.mix_a_tick().into_iter().fold(0.0, f32::max);
            assert!((0.3..0.95).contains(&peak), "{peak}");
            assert!(mixer.manager.main_track().num_sounds() <= MAX_VOICES);
        }
    }
}
