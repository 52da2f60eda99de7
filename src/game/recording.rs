//! A sound that comes from a WAV or an Ogg Vorbis file.

use super::TICKS_PER_SECOND;
use anyhow::{Context, Result, ensure};
use std::{
    io::Cursor,
    sync::{Arc, OnceLock},
};
use symphonia::core::{
    formats::{FormatReader, Track, TrackType, probe::Hint},
    io::MediaSourceStream,
};

const SAMPLE_RATES: std::ops::RangeInclusive<u32> = 1000..=192_000;

pub struct Recording {
    /// For messages.
    file: String,
    bytes: Arc<[u8]>,
    /// The same for any two that would sound the same.
    pub key: u128,
    pub sample_rate: u32,
    /// In samples for each ear.
    length: u64,
    /// Decoded when they are first wanted, since a run with no sound needs none.
    samples: OnceLock<Result<Vec<[i16; 2]>, String>>,
}

impl Recording {
    /// Reads only its length and its rate.
    pub fn open(bytes: Arc<[u8]>, file: String) -> Result<Recording> {
        let measure = || {
            let (_, track) = reader_of(&bytes)?;
            let audio = track.codec_params.as_ref().and_then(|codec| codec.audio());
            let rate = audio.and_then(|audio| audio.sample_rate).context("it gives no sample rate")?;
            ensure!(
                SAMPLE_RATES.contains(&rate),
                "its sample rate is {rate}, outside the limits of {SAMPLE_RATES:?}"
            );
            Ok((rate, track.num_frames.filter(|length| *length > 0).context("it is empty, or is cut short")?))
        };
        let (sample_rate, length) = measure().with_context(|| format!("cannot use {file} as a sound"))?;
        let key = xxhash_rust::xxh3::xxh3_128(&bytes);
        Ok(Recording { file, bytes, key, sample_rate, length, samples: OnceLock::new() })
    }

    pub fn ticks(&self) -> u32 {
        let ticks = self.length.saturating_mul(TICKS_PER_SECOND.into()).div_ceil(self.sample_rate.into());
        ticks.try_into().unwrap_or(u32::MAX)
    }

    /// Left and right.
    pub fn samples(&self) -> Result<&[[i16; 2]]> {
        let decoded = self.samples.get_or_init(|| self.decode().map_err(|error| format!("{error:#}")));
        decoded.as_deref().map_err(|cause| anyhow::anyhow!("cannot use {} as a sound: {cause}", self.file))
    }

    fn decode(&self) -> Result<Vec<[i16; 2]>> {
        let (mut reader, track) = reader_of(&self.bytes)?;
        let audio =
            track.codec_params.as_ref().and_then(|codec| codec.audio()).context("it holds no sound")?;
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(audio, &Default::default())
            .context("a WAV must hold plain samples, and an Ogg must hold Vorbis")?;
        let (mut samples, mut block) = (Vec::new(), Vec::<i16>::new());
        // The limit on a game's sounds goes by the length that each declares.
        while (samples.len() as u64) < self.length
            && let Some(packet) = reader.next_packet().context("it is damaged or cut short")?
        {
            if packet.track_id == track.id {
                let decoded = decoder.decode(&packet).context("it is damaged")?;
                let channels = decoded.spec().channels().count();
                ensure!(matches!(channels, 1 | 2), "it has {channels} channels; save it as mono or stereo");
                block.resize(decoded.samples_interleaved(), 0);
                decoded.copy_to_slice_interleaved(&mut block);
                samples.extend(block.chunks(channels).map(|sample| [sample[0], sample[channels - 1]]));
            }
        }
        ensure!(!samples.is_empty(), "it is cut short");
        Ok(samples)
    }
}

fn reader_of(bytes: &Arc<[u8]>) -> Result<(Box<dyn FormatReader>, Track)> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
    let reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .context("it is not a WAV or an Ogg file, or is cut short")?;
    let track = reader.default_track(TrackType::Audio).context("it holds no sound")?.clone();
    Ok((reader, track))
}
