//! Rebuilds the PNGs in `assets/` from their SVG sources: `scripts/art` runs this, and then packs them.
//!
//! Each file of `assets/sprites/` is packed into the atlas, and gets a constant in
//! `shaders/lib/atlas.wgsl`. `ship.5.svg` is five frames side by side.

use anyhow::{Context, Result, ensure};
use resvg::{
    tiny_skia::{Pixmap, PixmapPaint, Transform},
    usvg,
};
use std::{cmp::Reverse, fs, path::Path};

/// The largest texture that WebGL2 promises.
const ATLAS_SIDE: u32 = 2048;
/// Clear pixels between sprites, so that filtering never picks up a neighbour.
const GAP: u32 = 2;

struct Sprite {
    name: String,
    frames: u32,
    pixels: Pixmap,
}

fn main() -> Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    for name in ["backdrops", "dots", "font", "sky"] {
        render(Path::new(&format!("assets/{name}.svg")))?.save_png(format!("assets/{name}.png"))?;
    }
    let sprites = fs::read_dir("assets/sprites")?.map(|entry| sprite(&entry?.path()));
    let (atlas, constants) = pack(sprites.collect::<Result<_>>()?)?;
    atlas.save_png("assets/atlas.png")?;
    let header = "// Where each sprite is in assets/atlas.png. Written by `cargo run --example art`.\n\n";
    Ok(fs::write("shaders/lib/atlas.wgsl", header.to_owned() + &constants.concat())?)
}

fn render(path: &Path) -> Result<Pixmap> {
    let tree = usvg::Tree::from_data(&fs::read(path)?, &Default::default(), &Default::default())
        .with_context(|| path.display().to_string())?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).context("an empty picture")?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}

fn sprite(path: &Path) -> Result<Sprite> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (name, frames) = stem.split_once('.').unwrap_or((&stem, "1"));
    Ok(Sprite { name: name.to_uppercase(), frames: frames.parse()?, pixels: render(path)? })
}

/// Puts each sprite, tallest first, on the first shelf with room.
fn pack(mut sprites: Vec<Sprite>) -> Result<(Pixmap, Vec<String>)> {
    sprites.sort_by_key(|sprite| (Reverse(sprite.pixels.height()), sprite.name.clone()));
    let mut atlas = Pixmap::new(ATLAS_SIDE, ATLAS_SIDE).context("an empty atlas")?;
    let (mut shelves, mut bottom) = (Vec::<(u32, u32)>::new(), 0);
    let mut constants = Vec::new();
    for Sprite { name, frames, pixels } in sprites {
        let (width, height) = (pixels.width(), pixels.height());
        let shelf = shelves.iter().position(|(x, _)| x + width <= ATLAS_SIDE).unwrap_or_else(|| {
            shelves.push((0, bottom));
            bottom += height + GAP;
            shelves.len() - 1
        });
        let (x, y) = shelves[shelf];
        shelves[shelf].0 += width + GAP;
        ensure!(x + width <= ATLAS_SIDE && y + height <= ATLAS_SIDE, "{name} does not fit in the atlas");
        atlas.draw_pixmap(
            x as i32,
            y as i32,
            pixels.as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
        constants
            .push(format!("const ART_{name} = Art(vec2f({x}, {y}), vec2f({}, {height}));\n", width / frames));
    }
    constants.sort();
    Ok((atlas, constants))
}
