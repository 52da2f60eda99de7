//! Writing a game's files into a folder. Those of a cartridge or a replay come from a stranger, and so do their names.

use super::atomic::write_with_folders;
use crate::game::{MANIFEST, Manifest, Package};
use anyhow::{Context, Result, ensure};
use std::{collections::HashSet, fs, path::Path};

/// The folder must be new or empty. Nothing is written unless all of it can be.
pub fn write_folder(folder: &Path, package: &Package) -> Result<()> {
    let is_free = fs::read_dir(folder).map_or(!folder.exists(), |mut entries| entries.next().is_none());
    ensure!(is_free, "{} already exists, and is not an empty folder", folder.display());
    let files = match &package.as_written {
        Some(files) => files,
        None => {
            check_names(package).with_context(|| format!("cannot unpack {}", package.name))?;
            &package.files
        }
    };
    // The manifest goes last, so that a copy that is cut short is not a game.
    for (name, bytes) in files.iter().filter(|(name, _)| *name != MANIFEST) {
        write_with_folders(&folder.join(name), bytes)?;
    }
    write_with_folders(&folder.join(MANIFEST), &files[MANIFEST])
}

fn check_names(package: &Package) -> Result<()> {
    // Some file systems take no notice of letter case.
    let mut taken = HashSet::new();
    for name in package.files.keys() {
        ensure!(
            name.split('/').all(is_plain),
            "its file {name:?} would not be a plain file inside the folder"
        );
        ensure!(
            taken.insert(name.to_lowercase()),
            "two of its files are named {name:?}, but for letter case"
        );
    }
    for name in &taken {
        for (slash, _) in name.match_indices('/') {
            ensure!(!taken.contains(&name[..slash]), "{:?} is both a file and a folder", &name[..slash]);
        }
    }

    // Once it is on disk, a manifest could name any file there, and `pack` would hand that on.
    let (bytes, name) = package.file(Path::new(MANIFEST))?;
    let mut manifest = Manifest::parse(&bytes, &name)?;
    let includes = !manifest.include.is_empty() || manifest.passes().any(|(_, pass)| pass.include.is_some());
    ensure!(!includes, "its manifest includes another, which it does not hold");
    for path in manifest.paths_mut() {
        let is_inside = path == Path::new(".") || path.to_string_lossy().split('/').all(is_plain);
        ensure!(is_inside, "its manifest names {path:?}, which is outside the folder");
    }
    Ok(())
}

/// Whether one part of a path means the same on every system, and nothing special to any.
fn is_plain(part: &str) -> bool {
    let stem = part.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_port = stem.chars().count() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    let is_device =
        cfg!(windows) && (is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem));
    // Git would run what it found in a `.git`.
    !(part.is_empty()
        || part.len() > 255
        || part.ends_with(['.', ' '])
        || part.contains(['\\', ':'])
        || part.eq_ignore_ascii_case(".git")
        || is_device)
}
