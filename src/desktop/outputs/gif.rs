//! `--gif`: an animation, encoded on a thread of its own as the frames arrive.

use super::photograph;
use crate::{
    desktop::atomic::{Output, write_atomically},
    game::TICKS_PER_SECOND,
    machine::Photo,
    run::{Observer, Run, Verdict},
};
use anyhow::{Context, Result, anyhow};
use color_quant::NeuQuant;
use image::{Pixel, RgbImage};
use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::mpsc::{Receiver, SyncSender, sync_channel},
    thread::JoinHandle,
};

/// GIF counts in hundredths of a second, and this is the shortest whole number of both.
const TICKS_PER_FRAME: u32 = 3;
/// Bounds the pictures that are on their way from the GPU, and again those that wait for the encoder.
const MAX_WAITING_FRAMES: usize = 4;
/// The index that lets the frame before show through. The colours come before it.
const UNCHANGED: u8 = 255;
/// How many pixels a frame's colours are chosen from. If fewer have changed, some count twice.
const SAMPLES: usize = 10_000;

pub struct Gif {
    size: [u32; 2],
    show_state: bool,
    arriving: VecDeque<Photo>,
    /// `None` marks the end. If the sender goes away without it, nothing is written.
    frames: SyncSender<Option<RgbImage>>,
    encoder: JoinHandle<Result<()>>,
}

impl Gif {
    pub fn start(path: PathBuf, size: [u32; 2], show_state: bool) -> Gif {
        let (frames, waiting) = sync_channel(MAX_WAITING_FRAMES);
        let encoder = std::thread::spawn(move || write_atomically(&path, |out| encode(&waiting, size, out)));
        Gif { size, show_state, arriving: VecDeque::new(), frames, encoder }
    }

    /// If the device is lost, the animation ends with the last frame that arrived.
    pub fn finish(mut self) -> Result<()> {
        _ = self.collect();
        _ = self.frames.send(None);
        self.encoder.join().map_err(|_| anyhow!("the GIF encoder failed"))?
    }

    fn collect(&mut self) -> Result<()> {
        while let Some(photo) = self.arriving.pop_front_if(|photo| photo.has_arrived()) {
            // If the encoder has failed, `finish` says why.
            _ = self.frames.send(Some(photo.image()?));
        }
        Ok(())
    }
}

impl Observer for Gif {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        if run.step().is_multiple_of(TICKS_PER_FRAME) {
            self.arriving.push_back(photograph(run, self.size, self.show_state)?);
        }
        Ok(())
    }

    fn poll(&mut self, _: &mut Run) -> Result<Verdict> {
        self.collect()?;
        Ok(if self.arriving.len() < MAX_WAITING_FRAMES { Verdict::Go } else { Verdict::Hold })
    }
}

fn encode(
    frames: &Receiver<Option<RgbImage>>,
    [width, height]: [u32; 2],
    out: &mut dyn Output,
) -> Result<()> {
    let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut before = None;
    while let Some(picture) = frames.recv().context("the run was cut short")? {
        encoder.write_frame(&changes(before.as_ref(), &picture))?;
        before = Some(picture);
    }
    encoder.into_inner()?;
    Ok(())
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
        delay: (TICKS_PER_FRAME * 100 / TICKS_PER_SECOND) as u16,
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
