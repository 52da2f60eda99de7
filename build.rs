use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    // The built-in games are embedded by a macro, which cannot tell cargo what it read.
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=assets");

    // The page fetches these files in place of embedding them, and a server cannot be asked what a folder holds.
    let mut assets = Vec::new();
    list_images(Path::new("assets"), &mut assets)?;
    assets.sort();
    println!("cargo::rustc-env=ASSET_PATHS={}", assets.join(" "));
    Ok(())
}

fn list_images(folder: &Path, found: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            list_images(&path, found)?;
        } else if path.extension().is_some_and(|ending| ending == "png") {
            found.push(path.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(())
}
