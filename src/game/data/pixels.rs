//! An image as data: a cell for each pixel, with the very numbers that are in the file.

use super::check_grid;
use crate::text::find_name;
use anyhow::{Context, Result};
use image::{DynamicImage, ImageBuffer, ImageDecoder, Rgba, codecs::png::PngDecoder};
use std::io::Cursor;

/// What a field can be named, and so what it gets of each pixel.
#[derive(Clone, Copy)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
    /// As in `0xff8000`, with eight bits for each.
    Rgb,
}

const CHANNELS: [(&str, Channel); 7] = [
    ("red", Channel::Red),
    ("green", Channel::Green),
    ("blue", Channel::Blue),
    ("alpha", Channel::Alpha),
    // In a grey image the three colours are the same.
    ("grey", Channel::Red),
    ("gray", Channel::Red),
    ("rgb", Channel::Rgb),
];

pub struct Pixels {
    /// With sixteen bits a channel, whatever the file has.
    image: ImageBuffer<Rgba<u16>, Vec<u16>>,
    /// How many of those bits the file lacks.
    spare_bits: u32,
}

impl Channel {
    pub fn named(name: &str) -> Result<Channel> {
        Ok(CHANNELS[find_name("channel", name, CHANNELS.map(|(name, _)| name))?].1)
    }
}

impl Pixels {
    pub fn decode(png: &[u8]) -> Result<Pixels> {
        let decoder = PngDecoder::new(Cursor::new(png)).context("it is not a PNG image")?;
        let (width, height) = decoder.dimensions();
        check_grid([width as usize, height as usize])?;
        let kind = decoder.color_type();
        let spare_bits = 16 - u32::from(kind.bits_per_pixel() / u16::from(kind.channel_count()));
        let image = DynamicImage::from_decoder(decoder).context("it is damaged or cut short")?;
        Ok(Pixels { image: image.into_rgba16(), spare_bits })
    }

    pub fn size(&self) -> [u32; 2] {
        self.image.dimensions().into()
    }

    /// Each pixel's value, in reading order.
    pub fn values(&self, channel: Channel) -> impl Iterator<Item = i64> {
        self.image.pixels().map(move |pixel| {
            let [red, green, blue, alpha] = pixel.0.map(i64::from);
            match channel {
                Channel::Red => red >> self.spare_bits,
                Channel::Green => green >> self.spare_bits,
                Channel::Blue => blue >> self.spare_bits,
                Channel::Alpha => alpha >> self.spare_bits,
                Channel::Rgb => (red >> 8 << 16) | (green >> 8 << 8) | (blue >> 8),
            }
        })
    }
}
