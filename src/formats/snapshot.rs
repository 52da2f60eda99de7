//! A snapshot: a PNG whose pixels are the state, under a picture of the moment.
//!
//! Everything is in opaque RGB pixels and nothing in metadata, so any tool that keeps the pixels keeps
//! the snapshot. From the top: one row of header, the picture, a description in JSON, and the texels.

use super::{ensure_version, pixels, saved_state};
use crate::{
    game::{BYTES_PER_TEXEL, Game, Record},
    state::State,
};
use anyhow::{Context, Result, ensure};
use image::{RgbImage, imageops};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 16] = b"TEXELSTORM STATE";
const VERSION: u32 = 1;
/// After the magic come the version, a checksum of every later byte, and the six numbers of `Shape`.
const CHECKSUM_AT: usize = 20;
const SHAPE_AT: usize = 28;
const HEADER_BYTES: usize = 52;
const PICTURE: [u32; 2] = [960, 540];
/// A texel's 16 bytes fill a tile of 3 by 2 cells, each of one colour.
const TILE: [u32; 2] = [3, 2];
const MAX_CELL_SIDE: u32 = 10;

pub struct Snapshot {
    pub game: String,
    pub seed: u32,
    pub defines: Vec<(String, String)>,
    pub state: State,
}

#[derive(Serialize, Deserialize)]
struct Description {
    game: String,
    tick: u32,
    seed: u32,
    defines: Vec<(String, String)>,
    records: Vec<Record>,
}

/// Where things are in the image.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Shape {
    width: u32,
    height: u32,
    description_row: u32,
    description_bytes: u32,
    texels: u32,
    /// In pixels. A small state is drawn large enough to see.
    cell_side: u32,
}

impl Snapshot {
    /// The size of the picture that `encode` takes.
    pub const PICTURE: [u32; 2] = PICTURE;

    pub fn of(game: &Game, seed: u32, state: State) -> Snapshot {
        Snapshot { game: game.package.name.clone(), seed, defines: game.defines.clone(), state }
    }

    /// Refuses a snapshot that has nothing to do with a game.
    pub fn check_fits(&self, game: &Game) -> Result<()> {
        let shares_a_record =
            game.layout.records.iter().any(|record| self.state.part_named(&record.name).is_some());
        ensure!(
            shares_a_record,
            "the snapshot is of {}, and has no record in common with {}",
            self.game,
            game.package.name
        );
        Ok(())
    }

    /// The pixels of the file.
    pub fn encode(&self, picture: &RgbImage) -> Result<RgbImage> {
        let (game, defines, records) =
            (self.game.clone(), self.defines.clone(), saved_state::records_of(&self.state));
        let description = serde_json::to_vec(&Description {
            game,
            tick: self.state.tick,
            seed: self.seed,
            defines,
            records,
        })?;
        let bytes = saved_state::bytes_of(&self.state);
        let shape = Shape::fitting(description.len() as u32, bytes.len() as u32 / BYTES_PER_TEXEL);

        let mut image = RgbImage::new(shape.width, shape.height);
        imageops::replace(&mut image, picture, ((shape.width - PICTURE[0]) / 2).into(), 1);
        for (texel, bytes) in (0..).zip(bytes.chunks(BYTES_PER_TEXEL as usize)) {
            for ([x, y], bytes) in shape.cells(texel).zip(bytes.chunks(3)) {
                let colour = std::array::from_fn(|channel| bytes.get(channel).copied().unwrap_or(0));
                for pixel in 0..shape.cell_side.pow(2) {
                    image.put_pixel(x + pixel % shape.cell_side, y + pixel / shape.cell_side, colour.into());
                }
            }
        }
        let raw: &mut [u8] = &mut image;
        raw[shape.description_start()..][..description.len()].copy_from_slice(&description);
        raw[..CHECKSUM_AT].copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes()].concat());
        raw[SHAPE_AT..HEADER_BYTES]
            .copy_from_slice(bytemuck::cast::<_, [u32; 6]>(shape).map(u32::to_le_bytes).as_flattened());
        let checksum = xxh3_64(&raw[SHAPE_AT..]);
        raw[CHECKSUM_AT..SHAPE_AT].copy_from_slice(&checksum.to_le_bytes());
        Ok(image)
    }

    pub fn decode(png: &[u8]) -> Result<Snapshot> {
        let image = pixels::decode(png)?;
        let (width, height) = image.dimensions();
        let raw: &[u8] = &image;
        ensure!(
            raw.starts_with(MAGIC) && raw.len() >= HEADER_BYTES,
            "it is not a Texelstorm snapshot, or it has been rescaled or recoloured"
        );

        let numbers: [u32; 9] =
            std::array::from_fn(|index| u32::from_le_bytes(raw[MAGIC.len()..].as_chunks().0[index]));
        let [version, _, _, shape @ ..] = numbers;
        let shape: Shape = bytemuck::cast(shape);
        ensure_version("snapshot", version, VERSION)?;
        ensure!(
            (shape.width, shape.height) == (width, height),
            "it was {}x{}, and has been cropped or rescaled",
            shape.width,
            shape.height
        );
        ensure!(
            version > 0 && raw[CHECKSUM_AT..SHAPE_AT] == xxh3_64(&raw[SHAPE_AT..]).to_le_bytes(),
            "its pixels have been altered: the checksum differs"
        );
        ensure!(shape.is_consistent(), "its header is malformed");

        let description = &raw[shape.description_start()..][..shape.description_bytes as usize];
        let Description { game, tick, seed, defines, records } =
            serde_json::from_slice(description).context("its description is malformed")?;
        ensure!(
            defines
                .iter()
                .flat_map(|(name, value)| [name, value])
                .chain([&game])
                .all(|name| saved_state::is_name(name)),
            "its names are malformed"
        );
        let mut bytes = Vec::with_capacity(shape.texels as usize * BYTES_PER_TEXEL as usize);
        for texel in 0..shape.texels {
            bytes.extend(
                shape.cells(texel).flat_map(|[x, y]| image.get_pixel(x, y).0).take(BYTES_PER_TEXEL as usize),
            );
        }
        Ok(Snapshot { game, seed, defines, state: saved_state::state_from(tick, records, &bytes)? })
    }
}

impl Shape {
    fn fitting(description_bytes: u32, texels: u32) -> Shape {
        let cells = texels * TILE[0] * TILE[1];
        let cell_side = (PICTURE[0] * PICTURE[1] / 2 / cells).isqrt().clamp(1, MAX_CELL_SIDE);
        let width = cells.isqrt().next_multiple_of(TILE[0]).max(PICTURE[0]);
        let mut shape =
            Shape { width, height: 0, description_row: 1 + PICTURE[1], description_bytes, texels, cell_side };
        shape.height = shape.end_row() as u32;
        shape
    }

    fn is_consistent(&self) -> bool {
        let fits = (1..=self.width / TILE[0]).contains(&self.cell_side) && self.description_row < self.height;
        fits && self.end_row() == u64::from(self.height)
    }

    fn description_start(&self) -> usize {
        (self.description_row * self.width * 3) as usize
    }

    fn tiles_across(&self) -> u32 {
        self.width / (TILE[0] * self.cell_side)
    }

    fn first_texel_row(&self) -> u32 {
        self.description_row + self.description_bytes.div_ceil(self.width * 3)
    }

    fn end_row(&self) -> u64 {
        u64::from(self.first_texel_row())
            + u64::from(self.texels.div_ceil(self.tiles_across())) * u64::from(TILE[1] * self.cell_side)
    }

    /// The top left pixel of each of a texel's cells, in reading order.
    fn cells(&self, texel: u32) -> impl Iterator<Item = [u32; 2]> {
        let (side, top) = (self.cell_side, self.first_texel_row());
        let [x, y] = [texel % self.tiles_across() * TILE[0], texel / self.tiles_across() * TILE[1]];
        (0..TILE[0] * TILE[1])
            .map(move |cell| [(x + cell % TILE[0]) * side, top + (y + cell / TILE[0]) * side])
    }
}
