//! `--wav`: the run's news is gathered, and mixed into a file at the end.

use super::{Mixer, Offline, SAMPLE_RATE, mixer::sound_of};
use crate::{
    files::write_atomically,
    machine::{Machine, SoundBaker},
    outbox::News,
};
use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::{collections::BTreeSet, path::Path};

#[derive(Default)]
pub struct Recording(Vec<News>);

impl Recording {
    /// Six hours, which is about as much as the format holds.
    const MAX_TICKS: usize = 1_296_000;

    pub fn check_length(ticks: usize) -> Result<()> {
        ensure!(
            ticks <= Self::MAX_TICKS,
            "--wav holds at most {} ticks, which is six hours",
            Self::MAX_TICKS
        );
        Ok(())
    }

    pub fn add(&mut self, news: &[News]) -> Result<()> {
        self.0.extend_from_slice(news);
        Recording::check_length(self.0.len().saturating_sub(1))
    }

    /// What tick N asks for starts N sixtieths of a second in, and the file ends at the last tick.
    pub fn save(mut self, machine: &Machine, path: &Path) -> Result<()> {
        self.0.pop();
        let Ok(mut mixer) = Mixer::<Offline>::new();
        let mut baker = SoundBaker::new(&machine.commands.gpu, &machine.game);
        let tunes = self.0.iter().filter_map(|news| Some(&news.music.as_ref()?.sound));
        let heard: BTreeSet<_> = self.0.iter().flat_map(|news| &news.sounds).chain(tunes).collect();
        for (name, sound) in machine.game.sounds.iter().filter(|(name, _)| heard.contains(name)) {
            mixer.learn(name.clone(), sound_of(&baker.bake(sound)?));
        }
        write_atomically(path, |out| {
            let spec = WavSpec {
                channels: 2,
                sample_rate: SAMPLE_RATE,
                bits_per_sample: 16,
                sample_format: SampleFormat::Int,
            };
            let mut wav = WavWriter::new(out, spec)?;
            for news in &self.0 {
                mixer.play_effects(news);
                mixer.follow_music(news, 1.0);
                let samples = mixer.mix_a_tick();
                let mut block = wav.get_i16_writer(samples.len() as u32);
                samples.iter().for_each(|sample| block.write_sample((sample * f32::from(i16::MAX)) as i16));
                block.flush()?;
            }
            Ok(wav.finalize()?)
        })
    }
}
