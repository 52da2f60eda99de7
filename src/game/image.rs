//! The images that a shader can sample: a game's own PNGs, and the two sheets that the host makes for it.

use super::{Glyphs, layout::MAX_SIDE, sprites::SpriteSheet};
use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, RgbaImage, codecs::png::PngDecoder};
use std::{hash::Hash, io::Cursor, sync::Arc};
use xxhash_rust::xxh3::Xxh3;

/// Its pixels are made only on request, since a run that draws nothing needs none.
#[derive(Clone)]
pub struct Image {
    /// As WGSL has it.
    pub name: String,
    /// The same for any two images that have the same pixels.
    pub key: u128,
    contents: Arc<Contents>,
}

enum Contents {
    Png(Png),
    Sprites(SpriteSheet),
    Glyphs(Glyphs),
}

pub struct Png {
    /// For messages.
    pub file: String,
    pub bytes: Arc<[u8]>,
}

impl Image {
    pub(super) fn of_png(name: &str, png: Png) -> Image {
        Image {
            name: format!("{name}_image"),
            key: key_of(&png.bytes),
            contents: Arc::new(Contents::Png(png)),
        }
    }

    pub(super) fn of_sprites(sheet: SpriteSheet) -> Image {
        let key = key_of(("sprites", sheet.contents()));
        Image { name: "sprite_sheet".to_owned(), key, contents: Arc::new(Contents::Sprites(sheet)) }
    }

    pub(super) fn of_glyphs(glyphs: Glyphs) -> Image {
        let key = key_of(("glyphs", glyphs.contents()));
        Image { name: "glyph_sheet".to_owned(), key, contents: Arc::new(Contents::Glyphs(glyphs)) }
    }

    /// The capitals that the host labels things with.
    pub fn font() -> Image {
        let bytes: &[u8] = include_bytes!("../../shaders/arcade/capitals.png");
        Image::of_png("font", Png { file: "capitals.png".to_owned(), bytes: bytes.into() })
    }

    /// The pixels with alpha premultiplied, so that filtering leaves no dark fringe.
    pub fn decode(&self) -> Result<RgbaImage> {
        match &*self.contents {
            Contents::Png(png) => png.decode(),
            Contents::Sprites(sheet) => sheet.pixels(),
            Contents::Glyphs(glyphs) => Ok(glyphs.sheet()),
        }
    }
}

pub(super) fn key_of(contents: impl Hash) -> u128 {
    let mut hasher = Xxh3::new();
    contents.hash(&mut hasher);
    hasher.digest128()
}

impl Png {
    pub fn size(&self) -> Result<[u32; 2]> {
        self.read(|decoder| Ok(decoder.dimensions().into()))
    }

    pub fn decode(&self) -> Result<RgbaImage> {
        let mut image = self.read(|decoder| Ok(DynamicImage::from_decoder(decoder)?.into_rgba8()))?;
        for pixel in image.pixels_mut() {
            let [red, green, blue, alpha] = pixel.0;
            let weighted = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            pixel.0 = [weighted(red), weighted(green), weighted(blue), alpha];
        }
        Ok(image)
    }

    fn read<T>(&self, read: impl FnOnce(PngDecoder<Cursor<&[u8]>>) -> Result<T>) -> Result<T> {
        let attempt = || {
            let decoder = PngDecoder::new(Cursor::new(&*self.bytes))?;
            let (width, height) = decoder.dimensions();
            ensure!(width.max(height) <= MAX_SIDE, "it is {width}x{height}; the limit is {MAX_SIDE} a side");
            read(decoder)
        };
        attempt().with_context(|| format!("cannot use {} as a PNG image", self.file))
    }
}
