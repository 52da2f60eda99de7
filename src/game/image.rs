//! A game's PNG images.

use super::{Files, layout::MAX_SIDE};
use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, RgbaImage, codecs::png::PngDecoder};
use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

pub struct Image {
    pub name: String,
    path: PathBuf,
    /// Kept compressed, since a run that draws nothing needs no pixels.
    png: Vec<u8>,
}

impl Image {
    pub fn read(files: &Files, name: &str, path: &Path) -> Result<Image> {
        Ok(Image { name: name.to_owned(), path: path.to_owned(), png: files.read(path)? })
    }

    /// The pixels with alpha premultiplied, so that filtering leaves no dark fringe.
    pub fn decode(&self) -> Result<RgbaImage> {
        let decode = || {
            let decoder = PngDecoder::new(Cursor::new(&self.png))?;
            let (width, height) = decoder.dimensions();
            ensure!(width.max(height) <= MAX_SIDE, "it is {width}x{height}; the limit is {MAX_SIDE} a side");
            Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
        };
        let mut image =
            decode().with_context(|| format!("cannot use {} as a PNG image", self.path.display()))?;
        for pixel in image.pixels_mut() {
            let [red, green, blue, alpha] = pixel.0;
            let weighted = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            pixel.0 = [weighted(red), weighted(green), weighted(blue), alpha];
        }
        Ok(image)
    }
}
