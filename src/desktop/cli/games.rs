//! `check`, `new`, `library` and `list`: the commands for a game's files, which need no GPU.

use crate::{
    desktop::{
        atomic::write_with_folders,
        disk::{load_game, read_package_to_copy},
        terminal,
        unpacking::write_folder,
    },
    game::{BuiltIn, Manifest, built_in_games, built_in_manifest, library},
    text::printable,
};
use anyhow::{Result, ensure};
use std::{
    io::{Write, stdout},
    path::Path,
};

pub fn check(name: &str, defines: &[(String, String)], print: bool) -> Result<()> {
    let game = load_game(name, defines)?;
    game.check_files()?;
    if print {
        return Ok(write!(stdout(), "{}", printable(&game.wgsl))?);
    }
    game.check_loops()?;
    for note in game.float_arithmetic() {
        terminal::say(format!("note: {note}"));
    }
    let (records, passes) = (game.layout.records.len(), game.passes.len());
    Ok(writeln!(stdout(), "{} is valid (records: {records}, passes: {passes})", printable(name))?)
}

pub fn new(folder: &Path, from: &str) -> Result<()> {
    write_folder(folder, &read_package_to_copy(from)?)?;
    // A bare name could be taken for a built-in game's.
    let path = Path::new(".").join(folder);
    terminal::say(format!(
        "Copied {from}. Play it with `texelstorm play {} --inspect`; saving a file reloads it.",
        path.display()
    ));
    Ok(())
}

pub fn copy_library(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir(), "there is no folder at {}", folder.display());
    let mut missing = library()?;
    missing.retain(|(name, _)| folder.join(name).symlink_metadata().is_err());
    for (name, bytes) in &missing {
        write_with_folders(&folder.join(name), bytes)?;
    }
    terminal::say(format!(
        "Added {} files. The game now uses these copies in place of the built-in library.",
        missing.len()
    ));
    Ok(())
}

pub fn list() -> Result<()> {
    for name in built_in_games() {
        writeln!(stdout(), "{name:<12} {}", Manifest::read(&BuiltIn, &built_in_manifest(name)?)?.about)?;
    }
    Ok(())
}
