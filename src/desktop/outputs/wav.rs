//! `--wav`: the outbox's events are gathered, and mixed into a file at the end.

use crate::{
    app::sound::{Mixer, Offline, SAMPLE_RATE, Streamer, sound_of},
    blocking,
    desktop::atomic::{Output, write_atomically},
    game::Sound,
    machine::Commands,
    run::{Observer, OutboxEvents, OutboxReader, Run, Verdict},
};
use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::{collections::BTreeSet, path::PathBuf};

/// Six hours, which is about as much as the format holds.
const MAX_TICKS: usize = 1_296_000;

pub struct Wav {
    path: PathBuf,
    outbox: OutboxReader,
    /// One for the start, and one for each tick.
    events: Vec<OutboxEvents>,
}

pub fn check_length(ticks: usize) -> Result<()> {
    ensure!(ticks <= MAX_TICKS, "--wav holds at most {MAX_TICKS} ticks, which is six hours");
    Ok(())
}

impl Wav {
    pub fn new(path: PathBuf) -> Wav {
        Wav { path, outbox: OutboxReader::default(), events: Vec::new() }
    }

    /// What tick N asks for starts N sixtieths of a second in, and the file ends at the last tick.
    pub fn finish(mut self, run: &mut Run) -> Result<()> {
        self.collect(run)?;
        self.events.pop();
        self.events.truncate(MAX_TICKS);
        let mut heard = BTreeSet::new();
        for tick in &self.events {
            heard.extend(&tick.sounds);
            heard.extend(tick.music.as_ref().map(|music| &music.sound));
        }
        let Ok(mut mixer) = Mixer::<Offline>::new();
        for (name, sound) in run.game().sounds.iter().filter(|(name, _)| heard.contains(name)) {
            if let Sound::Streamed(_) = sound {
                continue;
            }
            let samples = blocking::samples_of(run.gpu(), run.game(), sound)?;
            mixer.set_sound(name, Some(&sound_of(&samples, sound.sample_rate())));
        }
        write_atomically(&self.path, |out| self.mix(&mut mixer, run, out))
    }

    fn mix(&self, mixer: &mut Mixer<Offline>, run: &Run, out: &mut dyn Output) -> Result<()> {
        let spec = WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut wav = WavWriter::new(out, spec)?;
        let mut streamer = Streamer::new(run.gpu(), run.game())?;
        let mut commands = Commands::new(run.gpu());
        for tick in &self.events {
            if let Some(music) = tick.music.as_ref().filter(|music| streamer.is_short_of(music)) {
                streamer.bake_ahead(music, usize::MAX, &mut commands);
                commands.submit()?;
                blocking::wait_for(run.gpu())?;
                streamer.collect()?;
            }
            mixer.play_effects(tick);
            mixer.follow_music(tick, 1.0, &mut streamer);
            let samples = mixer.mix_a_tick();
            let mut block = wav.get_i16_writer(samples.len() as u32);
            for sample in samples {
                block.write_sample((sample * f32::from(i16::MAX)) as i16);
            }
            block.flush()?;
        }
        Ok(wav.finalize()?)
    }

    fn collect(&mut self, run: &mut Run) -> Result<()> {
        self.outbox.poll(run)?;
        self.events.extend(self.outbox.take());
        Ok(())
    }
}

impl Observer for Wav {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        self.outbox.after_tick(run)
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        self.collect(run)?;
        check_length(self.events.len().saturating_sub(1))?;
        Ok(Verdict::Go)
    }
}
