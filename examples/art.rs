//! Redraws each PNG that has an SVG source under `assets/`. `scripts/art` runs this, and then packs them.

use anyhow::{Context, Result};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};
use std::{fs, path::Path};

fn main() -> Result<()> {
    std::env::set_current_dir(env!("CARGO_MANIFEST_DIR"))?;
    render_folder(Path::new("assets"))?;
    // The library holds all that it needs, and the bodies are data for the rules.
    fs::rename("assets/dots.png", "shaders/lib/pools/dots.png")?;
    fs::rename("assets/font.png", "shaders/arcade/capitals.png")?;
    Ok(fs::rename("assets/bodies.png", "shaders/campaign/content/bodies.png")?)
}

fn render_folder(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            render_folder(&path)?;
        } else if path.extension().is_some_and(|ending| ending == "svg") {
            render(&path)?.save_png(path.with_extension("png"))?;
        }
    }
    Ok(())
}

fn render(path: &Path) -> Result<Pixmap> {
    let tree = usvg::Tree::from_data(&fs::read(path)?, &Default::default(), &Default::default())
        .with_context(|| path.display().to_string())?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height()).context("an empty picture")?;
    resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}
