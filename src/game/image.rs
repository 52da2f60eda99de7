//! A game's PNG images.

use super::layout::MAX_SIDE;
use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, RgbaImage, codecs::png::PngDecoder};
use std::{io::Cursor, sync::Arc};

pub struct Image {
    pub name: String,
    pub file: String,
    /// Kept compressed, since a run that draws nothing needs no pixels.
    pub png: Arc<[u8]>,
}

impl Image {
    /// The capitals that the host labels things with.
    pub fn font() -> Image {
        let png: &[u8] = include_bytes!("../../assets/font.png");
        Image { name: "font".to_owned(), file: "assets/font.png".to_owned(), png: png.into() }
    }

    /// The pixels with alpha premultiplied, so that filtering leaves no dark fringe.
    pub fn decode(&self) -> Result<RgbaImage> {
        let decode = || {
            let decoder = PngDecoder::new(Cursor::new(&self.png))?;
            let (width, height) = decoder.dimensions();
            ensure!(width.max(height) <= MAX_SIDE, "it is {width}x{height}; the limit is {MAX_SIDE} a side");
            Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
        };
        let mut image = decode().with_context(|| format!("cannot use {} as a PNG image", self.file))?;
        for pixel in image.pixels_mut() {
            let [red, green, blue, alpha] = pixel.0;
            let weighted = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            pixel.0 = [weighted(red), weighted(green), weighted(blue), alpha];
        }
        Ok(image)
    }
}
