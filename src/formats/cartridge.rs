//! A cartridge: a PNG that shows a game, and holds all of its files in its pixels.
//!
//! As in a snapshot, nothing is in metadata. From the top: a stripe whose first row starts with the header, a
//! picture, the game's name, and then `Body` as deflated CBOR, three bytes to a pixel.

use super::{census::ensure_values_within, ensure_version, pixels, saved_state::is_name};
use crate::game::{Glyphs, MANIFEST, MAX_FILES, Package, Provenance};
use anyhow::{Context, Result, bail, ensure};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use image::{ImageFormat, Rgb, RgbImage, imageops};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::{
    collections::BTreeMap,
    io::{BufReader, Read},
};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 16] = b"TEXELSTORM GAME ";
const VERSION: u32 = 1;
/// After the magic come the version, a checksum of every later byte, and four numbers: the width, the height,
/// the first row of the files, and their length.
const CHECKSUM_AT: usize = 20;
const NUMBERS_AT: usize = 28;
const HEADER_BYTES: usize = 44;
/// For all of a game's files together, unpacked.
const MAX_BYTES: u64 = 128 << 20;

const PICTURE: [u32; 2] = [960, 540];
const LABEL_HEIGHT: u32 = 112;
const LABEL: Rgb<u8> = Rgb([14, 16, 34]);
/// Rescaling destroys the header, but these blocks of colour can still be told. So the error can say what has happened.
const STRIPE: [[u8; 3]; 8] = [
    [255, 64, 112],
    [255, 160, 32],
    [255, 240, 96],
    [64, 224, 128],
    [32, 192, 255],
    [64, 80, 240],
    [176, 64, 240],
    [240, 240, 255],
];
/// How many times wider than it is high the stripe is.
const STRIPE_ASPECT: u32 = 40;
const AS_CHAT_PROGRAMS_DO: &str = "as chat programs do to pictures. Have it sent as a file, or in a zip";

pub struct Cartridge;

#[derive(Serialize, Deserialize)]
struct Body {
    name: String,
    files: BTreeMap<String, ByteBuf>,
}

impl Cartridge {
    /// The size of the picture that `encode` takes.
    pub const PICTURE: [u32; 2] = PICTURE;

    /// Whether a file is a picture of any kind that a cartridge might have been turned into.
    pub fn is_picture(file: &[u8]) -> bool {
        use ImageFormat::*;
        matches!(image::guess_format(file), Ok(Png | Jpeg | WebP | Gif | Avif))
    }

    /// The pixels of the file.
    pub fn encode(package: &Package, picture: &RgbImage) -> Result<RgbImage> {
        let files =
            package.files.iter().map(|(name, bytes)| (name.clone(), ByteBuf::from(&**bytes))).collect();
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::default());
        ciborium::into_writer(&Body { name: package.name.clone(), files }, &mut deflater)?;
        deflater.try_finish()?;
        ensure!(deflater.total_in() < MAX_BYTES, "its files are past the limit of {} MiB", MAX_BYTES >> 20);
        let packed = deflater.finish()?;

        let pixels = (packed.len() as u32).div_ceil(3);
        let width = pixels.isqrt().max(PICTURE[0]);
        let picture_row = width / STRIPE_ASPECT;
        let files_row = picture_row + PICTURE[1] + LABEL_HEIGHT;
        let height = files_row + pixels.div_ceil(width);
        let mut image = RgbImage::from_fn(width, height, |x, y| {
            if y < picture_row { Rgb(STRIPE[(x * STRIPE.len() as u32 / width) as usize]) } else { LABEL }
        });
        imageops::replace(&mut image, picture, ((width - PICTURE[0]) / 2).into(), picture_row.into());
        write_name(&mut image, &package.name, picture_row + PICTURE[1]);

        let raw: &mut [u8] = &mut image;
        raw[(files_row * width * 3) as usize..][..packed.len()].copy_from_slice(&packed);
        raw[..CHECKSUM_AT].copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes()].concat());
        let numbers = [width, height, files_row, packed.len() as u32];
        raw[NUMBERS_AT..HEADER_BYTES].copy_from_slice(numbers.map(u32::to_le_bytes).as_flattened());
        let checksum = xxh3_64(&raw[NUMBERS_AT..]);
        raw[CHECKSUM_AT..NUMBERS_AT].copy_from_slice(&checksum.to_le_bytes());
        Ok(image)
    }

    /// `None` for a picture that was never a cartridge.
    pub fn decode(file: &[u8]) -> Result<Option<Package>> {
        if let Ok(format) = image::guess_format(file)
            && format != ImageFormat::Png
        {
            let format = format!("{format:?}").to_uppercase();
            bail!(
                "it is a {format}, and not a PNG. If it was a cartridge, it has been rescaled or converted, {AS_CHAT_PROGRAMS_DO}"
            );
        }
        let image = pixels::decode(file)?;
        let raw: &[u8] = &image;
        if !raw.starts_with(MAGIC) || raw.len() < HEADER_BYTES {
            ensure!(
                !has_stripe(&image),
                "it is a cartridge that has been rescaled or recompressed, {AS_CHAT_PROGRAMS_DO}"
            );
            return Ok(None);
        }

        let numbers: [u32; 7] =
            std::array::from_fn(|index| u32::from_le_bytes(raw[MAGIC.len()..].as_chunks().0[index]));
        let [version, _, _, width, height, files_row, length] = numbers;
        ensure_version("cartridge", version, VERSION)?;
        ensure!(
            (width, height) == image.dimensions(),
            "it was {width}x{height}, and has been cropped or rescaled, {AS_CHAT_PROGRAMS_DO}"
        );
        ensure!(
            version > 0 && raw[CHECKSUM_AT..NUMBERS_AT] == xxh3_64(&raw[NUMBERS_AT..]).to_le_bytes(),
            "its pixels have been altered: the checksum differs"
        );
        let start = files_row.min(height) * width * 3;
        unpack(raw[start as usize..].get(..length as usize).context("its header is malformed")?).map(Some)
    }
}

fn unpack(packed: &[u8]) -> Result<Package> {
    let unpacked = || BufReader::new(DeflateDecoder::new(packed).take(MAX_BYTES));
    ensure_values_within(unpacked(), 2 * MAX_FILES + 16)?;
    let Body { name, files } = ciborium::from_reader(unpacked())
        .with_context(|| format!("it is malformed, or unpacks to over {} MiB", MAX_BYTES >> 20))?;
    ensure!(
        files.keys().all(|name| is_name(name)) && files.contains_key(MANIFEST),
        "its names are malformed"
    );

    // Its scores, its replays and its snapshots are kept under this name.
    let is_plain = |letter: char| letter.is_alphanumeric() || letter == '-';
    let name: String =
        name.chars().take(40).map(|letter| if is_plain(letter) { letter } else { '_' }).collect();
    let files: BTreeMap<_, _> =
        files.into_iter().map(|(name, bytes)| (name, bytes.into_vec().into())).collect();
    let provenance = Provenance::Cartridge(format!("{name}-{:016x}", xxh3_64(packed)));
    Ok(Package { name, files, provenance, ..Package::default() })
}

fn has_stripe(image: &RgbImage) -> bool {
    let blocks = STRIPE.len() as u32;
    (0..blocks).zip(STRIPE).all(|(block, colour)| {
        let middle = image.get_pixel_checked(
            (2 * block + 1) * image.width() / (2 * blocks),
            image.width() / STRIPE_ASPECT / 2,
        );
        middle.is_some_and(|pixel| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) < 48))
    })
}

/// As much of it as fits, and as our font has.
fn write_name(image: &mut RgbImage, name: &str, top: u32) {
    let [cell_width, cell_height] = Glyphs::CELL;
    let letters: Vec<char> = name.chars().take((image.width() / cell_width) as usize - 1).collect();
    let left = (image.width() - letters.len() as u32 * cell_width) / 2;
    for (column, letter) in (0..).zip(letters) {
        Glyphs::default().draw(&letter.to_string(), |x, y, ink| {
            let pixel = image
                .get_pixel_mut(left + column * cell_width + x, top + (LABEL_HEIGHT - cell_height) / 2 + y);
            pixel.0 = pixel.0.map(|channel| channel.max(ink));
        });
    }
}
