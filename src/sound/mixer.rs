//! Plays the effects that the news asks for, and keeps the music at the game's tick.

use super::SAMPLE_RATE;
use crate::{
    game::{SAMPLES_PER_TICK, TICKS_PER_SECOND},
    outbox::{Music, News},
};
use kira::{
    AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Frame, Tween,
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
    music: Option<(String, StaticSoundHandle)>,
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    pub fn new() -> Result<Mixer<B>, B::Error> {
        // With no attack time, this lets no sample past its threshold, so nothing clips.
        let limiter = CompressorBuilder::new().threshold(-1.0).ratio(1000.0).attack_duration(Duration::ZERO);
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let manager = AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })?;
        Ok(Mixer { manager, sounds: HashMap::new(), voices: VecDeque::new(), music: None })
    }

    pub fn learn(&mut self, name: String, sound: StaticSoundData) {
        self.stop_music_if(|playing| playing == name);
        self.sounds.insert(name, sound);
    }

    pub fn knows(&self, name: &str, sound: &StaticSoundData) -> bool {
        self.sounds.get(name).is_some_and(|known| std::sync::Arc::ptr_eq(&known.frames, &sound.frames))
    }

    pub fn play_effects(&mut self, news: &News) {
        self.voices.retain(|voice| voice.state() != PlaybackState::Stopped);
        for sound in news.sounds.iter().filter_map(|name| self.sounds.get(name)) {
            if self.voices.len() >= MAX_VOICES {
                self.voices.pop_front().iter_mut().for_each(|oldest| oldest.stop(Tween::default()));
            }
            self.voices.extend(self.manager.play(sound.volume(decibels(news.sounds_muted))).ok());
        }
    }

    /// `pace` is how fast the game's ticks are coming: 1 in real time, and 0 when they have stopped.
    pub fn follow_music(&mut self, news: &News, pace: f64) {
        let wanted = news.music.as_ref().filter(|music| !music.is_held && pace > 0.0);
        let Some((Music { sound: name, tick, .. }, sound)) =
            wanted.and_then(|music| Some((music, self.sounds.get(&music.sound)?.clone())))
        else {
            return self.stop_music_if(|_| true);
        };
        let ticks = sound.num_frames() as u32 / SAMPLES_PER_TICK;
        let [due, length] = [tick % ticks, ticks].map(|ticks| f64::from(ticks) / f64::from(TICKS_PER_SECOND));
        let volume = decibels(news.music_muted);
        if let Some((_, playing)) = self.music.as_mut().filter(|(playing, _)| playing == name) {
            let behind = (due - playing.position() + length / 2.0).rem_euclid(length) - length / 2.0;
            if behind.abs() <= MAX_DRIFT {
                playing.set_playback_rate(
                    pace * (1.0 + (behind / 4.0).clamp(-MAX_NUDGE, MAX_NUDGE)),
                    Tween::default(),
                );
                return playing.set_volume(volume, Tween::default());
            }
        }
        self.stop_music_if(|_| true);
        let from_here = sound.start_position(due).loop_region(..).playback_rate(pace).volume(volume);
        self.music = self
            .manager
            .play(from_here.fade_in_tween(Tween::default()))
            .ok()
            .map(|handle| (name.clone(), handle));
    }

    pub fn stop_music_if(&mut self, test: impl Fn(&str) -> bool) {
        if let Some((_, mut playing)) = self.music.take_if(|(name, _)| test(name)) {
            playing.stop(Tween::default());
        }
    }
}

impl Mixer<DefaultBackend> {
    /// Since the last call. kira notes the time that it spends on each of the device's requests.
    pub fn has_been_asked_for_samples(&mut self) -> bool {
        std::iter::from_fn(|| self.manager.backend_mut().pop_cpu_usage()).count() > 0
    }
}

/// Half the volume sounds about half as loud.
fn decibels(muted: f32) -> Decibels {
    Decibels((33.0 * (1.0 - muted).log10()).max(Decibels::SILENCE.0))
}

pub fn sound_of(samples: &[[i16; 2]]) -> StaticSoundData {
    let frame = |sample: &[i16; 2]| {
        let [left, right] = sample.map(|side| f32::from(side) / f32::from(i16::MAX));
        Frame { left, right }
    };
    let frames = samples.iter().map(frame).collect();
    StaticSoundData { sample_rate: SAMPLE_RATE, frames, settings: Default::default(), slice: None }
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
            // This is when kira brings each sound's position up to date.
            renderer.on_start_processing();
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TRACK_TICKS: u32 = 600;

    /// Its music is a ramp, so each sample says where in the loop it is from.
    fn mixer() -> Mixer<Offline> {
        let Ok(mut mixer) = Mixer::new();
        let length = TRACK_TICKS * SAMPLES_PER_TICK;
        let ramp: Vec<_> =
            (0..length).map(|at| [(f64::from(at) / f64::from(length) * 16384.0) as i16; 2]).collect();
        mixer.learn("ramp".to_owned(), sound_of(&ramp));
        mixer.learn("loud".to_owned(), sound_of(&[[i16::MAX; 2]; 44100]));
        mixer
    }

    fn heard_tick(mixer: &mut Mixer<Offline>, tick: u32, is_held: bool, pace: f64) -> f32 {
        let music = Some(Music { sound: "ramp".to_owned(), tick, is_held });
        mixer.follow_music(&News { music, ..News::default() }, pace);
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
            mixer.play_effects(&News { sounds: vec!["loud".to_owned(); 5], ..News::default() });
            let peak = mixer.mix_a_tick().into_iter().fold(0.0, f32::max);
            assert!((0.3..0.95).contains(&peak), "{peak}");
            assert!(mixer.manager.main_track().num_sounds() <= MAX_VOICES);
        }
    }
}
