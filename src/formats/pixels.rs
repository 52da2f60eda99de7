//! The pixels of a snapshot or a cartridge.

use crate::game::MAX_SIDE;
use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, RgbImage, codecs::png::PngDecoder};
use std::io::Cursor;

pub fn decode(png: &[u8]) -> Result<RgbImage> {
    let decoder = PngDecoder::new(Cursor::new(png)).context("it is not a PNG, or is cut short")?;
    let (width, height) = decoder.dimensions();
    ensure!(width.max(height) <= MAX_SIDE, "it is {width}x{height}; the limit is {MAX_SIDE} a side");
    Ok(DynamicImage::from_decoder(decoder).context("it is damaged or cut short")?.into_rgb8())
}
