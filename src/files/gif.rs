//! An animation, encoded on a thread of its own as the frames arrive.

use super::write_atomically;
use crate::game::TICKS_PER_SECOND;
use anyhow::{Context, Result, anyhow};
use color_quant::NeuQuant;
use image::{Pixel, RgbImage};
use std::{
    path::PathBuf,
    sync::mpsc::{SyncSender, sync_channel},
    thread::JoinHandle,
};

/// The index that lets the frame before show through. The colours come before it.
const UNCHANGED: u8 = 255;
/// How many pixels a frame's colours are chosen from. If fewer have changed, some count twice.
const SAMPLES: usize = 10_000;

pub struct GifWriter {
    pub size: [u32; 2],
    /// `None` marks the end. If the sender goes away without it, nothing is written.
    frames: SyncSender<Option<RgbImage>>,
    encoder: JoinHandle<Result<()>>,
}

impl GifWriter {
    /// GIF counts in hundredths of a second, and this is the shortest whole number of both.
    pub const TICKS_PER_FRAME: u64 = 3;

    pub fn start(path: PathBuf, size: [u32; 2]) -> GifWriter {
        let (frames, arriving) = sync_channel::<Option<RgbImage>>(4);
        let [width, height] = size.map(|side| side as u16);
        let encode = move |out: &mut dyn super::atomic::Output| {
            let mut encoder = gif::Encoder::new(out, width, height, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite)?;
            let mut before = None;
            while let Some(picture) = arriving.recv().context("the run was cut short")? {
                encoder.write_frame(&changes(before.as_ref(), &picture))?;
                before = Some(picture);
            }
            Ok(encoder.into_inner().map(drop)?)
        };
        GifWriter { size, frames, encoder: std::thread::spawn(move || write_atomically(&path, encode)) }
    }

    /// If the encoder has failed, `finish` says why.
    pub fn add(&self, picture: RgbImage) {
        _ = self.frames.send(Some(picture));
    }

    pub fn finish(self) -> Result<()> {
        _ = self.frames.send(None);
        self.encoder.join().map_err(|_| anyhow!("the GIF encoder failed"))?
    }
}

/// A frame of only the pixels that have changed, which is both smaller and quicker to make.
fn changes(before: Option<&RgbImage>, picture: &RgbImage) -> gif::Frame<'static> {
    let changed = |(x, y, pixel): (u32, u32, &image::Rgb<u8>)| {
        before.is_none_or(|before| before.get_pixel(x, y) != pixel).then(|| pixel.to_rgba().0)
    };
    let pixels: Vec<Option<[u8; 4]>> = picture.enumerate_pixels().map(changed).collect();
    let fresh: Vec<[u8; 4]> = pixels.iter().flatten().copied().collect();
    let samples: Vec<[u8; 4]> =
        (0..SAMPLES).filter_map(|index| fresh.get(index * fresh.len() / SAMPLES)).copied().collect();
    let colours = NeuQuant::new(1, UNCHANGED.into(), samples.as_flattened());
    gif::Frame {
        width: picture.width() as u16,
        height: picture.height() as u16,
        delay: (GifWriter::TICKS_PER_FRAME * 100 / u64::from(TICKS_PER_SECOND)) as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some([colours.color_map_rgb(), vec![0; 3]].concat()),
        buffer: pixels
            .iter()
            .map(|pixel| pixel.map_or(UNCHANGED, |rgba| colours.index_of(&rgba) as u8))
            .collect(),
        ..Default::default()
    }
}
