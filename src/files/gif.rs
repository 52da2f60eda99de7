//! An animation, encoded on a thread of its own as the frames arrive.

use super::write_atomically;
use crate::game::TICKS_PER_SECOND;
use anyhow::{Context, Result, anyhow};
use image::RgbImage;
use std::{
    path::PathBuf,
    sync::mpsc::{SyncSender, sync_channel},
    thread::JoinHandle,
};

/// From 1, for the best colours, to 30.
const QUANTISER_SPEED: i32 = 20;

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
            while let Some(picture) = arriving.recv().context("the run was cut short")? {
                let mut frame = gif::Frame::from_rgb_speed(width, height, &picture, QUANTISER_SPEED);
                frame.delay = (GifWriter::TICKS_PER_FRAME * 100 / u64::from(TICKS_PER_SECOND)) as u16;
                encoder.write_frame(&frame)?;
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
