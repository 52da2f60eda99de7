//! A game's sprites, packed into one sheet, with a constant for where each is.

use super::{MAX_SIDE, Package, image::Png, manifest::SpriteEntry, mistakes::Mistakes};
use anyhow::{Context, Result, bail, ensure};
use heck::ToShoutySnakeCase;
use image::{RgbaImage, imageops};
use std::{cmp::Reverse, collections::HashMap, path::Path};

pub const MAX_SPRITES: usize = 4096;
/// Clear pixels between sprites, so that filtering never picks up a neighbour.
const GAP: u32 = 2;
/// The sheet starts with a white square of this side, to draw plain rectangles with.
const SOLID_SIDE: u32 = 4;

#[derive(Default)]
pub struct SpriteSheet {
    sprites: Vec<Sprite>,
    size: [u32; 2],
}

struct Sprite {
    /// As in `SHIP`.
    name: String,
    png: Png,
    size: [u32; 2],
    /// The size of one frame.
    frame: [u32; 2],
    /// The names of the first few.
    frame_names: Vec<String>,
    /// In the sheet.
    corner: [u32; 2],
}

impl SpriteSheet {
    /// It reads only the images' sizes.
    pub fn read(package: &Package, entries: &[SpriteEntry]) -> Result<SpriteSheet> {
        let (mut sprites, mut mistakes) = (Vec::new(), Mistakes::default());
        for entry in entries {
            for path in entry.files_in(package) {
                sprites.extend(mistakes.note(Sprite::read(package, &path, entry)));
            }
        }
        mistakes.note(check_names(&sprites));
        mistakes.into_result()?;
        let size = pack(&mut sprites)?;
        Ok(SpriteSheet { sprites, size })
    }

    pub fn constants(&self) -> Vec<String> {
        let art = |name: &str, [x, y]: [u32; 2], [width, height]: [u32; 2], columns: u32| {
            format!("const {name} = Art(vec2f({x}, {y}), vec2f({width}, {height}), {columns}u);")
        };
        let mut lines = vec![art("SOLID_ART", [1, 1], [SOLID_SIDE - 2; 2], 1)];
        for Sprite { name, size, frame, frame_names, corner, .. } in &self.sprites {
            let columns = size[0] / frame[0];
            lines.push(art(&format!("ART_{name}"), *corner, *frame, columns));
            for (index, name) in (0..).zip(frame_names) {
                let corner = [corner[0] + index % columns * frame[0], corner[1] + index / columns * frame[1]];
                lines.push(art(&format!("ART_{name}"), corner, *frame, columns - index % columns));
            }
        }
        lines
    }

    /// The same for any two sheets that would come out the same.
    pub fn contents(&self) -> impl std::hash::Hash {
        self.sprites.iter().map(|sprite| (&sprite.png.bytes, sprite.corner)).collect::<Vec<_>>()
    }

    pub fn pixels(&self) -> Result<RgbaImage> {
        let mut sheet = RgbaImage::new(self.size[0], self.size[1]);
        imageops::replace(&mut sheet, &RgbaImage::from_pixel(SOLID_SIDE, SOLID_SIDE, [255; 4].into()), 0, 0);
        for Sprite { png, corner: [x, y], .. } in &self.sprites {
            imageops::replace(&mut sheet, &png.decode()?, i64::from(*x), i64::from(*y));
        }
        Ok(sheet)
    }
}

impl Sprite {
    /// `ship.5.png` is five frames side by side, unless the manifest gives a frame's size.
    fn read(package: &Package, path: &Path, entry: &SpriteEntry) -> Result<Sprite> {
        let (bytes, file) = package.file(path)?;
        let png = Png { file, bytes };
        let size = png.size()?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (name, frames) = match stem.rsplit_once('.').map(|(name, frames)| (name, frames.parse::<u32>())) {
            Some((name, Ok(frames @ 1..))) => (name, frames),
            _ => (&*stem, 1),
        };
        let frame = entry.frame.unwrap_or([size[0].div_ceil(frames), size[1]]);
        let divides = (0..2).all(|axis| frame[axis] > 0 && size[axis].is_multiple_of(frame[axis]));
        let ([width, height], file) = (size, &png.file);
        ensure!(
            divides,
            "{file} is {width}x{height}, which does not divide into frames of {}x{}",
            frame[0],
            frame[1]
        );
        let (frames, named) = (width / frame[0] * (height / frame[1]), entry.names.len());
        ensure!(named <= frames as usize, "{file} has {frames} frames, and the manifest names {named}");
        let frame_names = entry.names.iter().map(|name| name.to_shouty_snake_case()).collect();
        Ok(Sprite { name: name.to_shouty_snake_case(), png, size, frame, frame_names, corner: [0, 0] })
    }
}

fn check_names(sprites: &[Sprite]) -> Result<()> {
    let mut files = HashMap::new();
    for sprite in sprites {
        for name in sprite.frame_names.iter().chain([&sprite.name]) {
            if let Some(other) = files.insert(name, &sprite.png.file) {
                bail!("{other} and {} would both be `ART_{name}`", sprite.png.file);
            }
        }
    }
    ensure!(files.len() <= MAX_SPRITES, "{} sprites is past the limit of {MAX_SPRITES}", files.len());
    Ok(())
}

/// Puts each sprite, tallest first, on the first shelf with room. Returns the sheet's size.
fn pack(sprites: &mut [Sprite]) -> Result<[u32; 2]> {
    sprites.sort_by_key(|sprite| (Reverse(sprite.size[1]), sprite.name.clone()));
    let area: u64 = sprites.iter().map(|it| u64::from(it.size[0] + GAP) * u64::from(it.size[1] + GAP)).sum();
    let widest = sprites.iter().map(|sprite| sprite.size[0]).max().unwrap_or(0);
    let width = (area.isqrt() as u32).max(widest).max(SOLID_SIDE).next_power_of_two().min(MAX_SIDE);

    // The first free pixel of each shelf.
    let mut shelves: Vec<[u32; 2]> = Vec::new();
    let mut height = SOLID_SIDE;
    for sprite in sprites {
        let shelf = shelves.iter().position(|[x, _]| x + sprite.size[0] <= width).unwrap_or_else(|| {
            shelves.push([0, height + GAP]);
            height += GAP + sprite.size[1];
            shelves.len() - 1
        });
        sprite.corner = shelves[shelf];
        shelves[shelf][0] += sprite.size[0] + GAP;
    }
    let fits = if height <= MAX_SIDE { Some([width, height]) } else { None };
    fits.with_context(|| {
        format!("the sprites together are past the limit of one sheet, {MAX_SIDE} pixels a side")
    })
}
