//! Which folder a game's profile and replays are kept in.
//!
//! The built-in games share one. A game from disk has its own under `games/`, so that it cannot spoil
//! theirs. It is named after the game, and numbered if another game has that name: `game`, `game-2`.
//! A file in each says whose it is. A cartridge has its own under `cartridges/`, named after its contents.

use super::{
    folders,
    profile_folder::{PROFILE, read_profile},
};
use crate::{
    desktop::atomic::write_with_folders,
    formats::Profile,
    game::{Game, Provenance},
};
use anyhow::{Result, bail};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Holds the path of the game.
const OWNER: &str = "owner.txt";
/// A profile that had no owner could be that of any game with its name, so each of them starts from this copy.
const UNOWNED_PROFILE: &str = "profile-before-owners.json";

pub fn folder_for(game: &Game) -> Result<PathBuf> {
    let data = folders()?.data_dir().to_owned();
    let home = match &game.package.provenance {
        Provenance::BuiltIn => return Ok(data),
        Provenance::Cartridge(id) => return Ok(data.join("cartridges").join(id)),
        Provenance::Replay => bail!("a replay's game keeps nothing"),
        Provenance::Folder(home) => home.to_string_lossy(),
    };
    let numbered = |number: u32| match number {
        1 => data.join("games").join(&game.package.name),
        _ => data.join("games").join(format!("{}-{number}", game.package.name)),
    };
    let existing: Vec<PathBuf> = (1..).map(numbered).take_while(|folder| folder.exists()).collect();
    if let Some(own) = existing.iter().find(|folder| owner_of(folder).as_deref() == Some(&home)) {
        return Ok(own.clone());
    }

    let plain = numbered(1);
    if owner_of(&plain).is_none() && plain.join(PROFILE).exists() {
        fs::copy(plain.join(PROFILE), plain.join(UNOWNED_PROFILE))?;
    }
    // A game that has been moved finds its folder again by name.
    let is_left_behind = |folder: &Path| match owner_of(folder) {
        Some(owner) => {
            Path::new(&owner).file_name() == Path::new(&*home).file_name() && !Path::new(&owner).exists()
        }
        None => folder == plain,
    };
    let folder = match existing.iter().find(|folder| is_left_behind(folder) && could_belong_to(folder, game))
    {
        Some(folder) => folder.clone(),
        None => {
            let folder = numbered(existing.len() as u32 + 1);
            inherit(&plain.join(UNOWNED_PROFILE), &folder, game)?;
            folder
        }
    };
    write_with_folders(&folder.join(OWNER), home.as_bytes())?;
    Ok(folder)
}

fn owner_of(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join(OWNER)).ok()
}

/// A profile that cannot be read is no sign of another game.
fn could_belong_to(folder: &Path, game: &Game) -> bool {
    let Ok(profile) = read_profile(&folder.join(PROFILE)) else { return true };
    profile.only_for(&game.layout) == profile
}

/// Starts a new folder with as much of a profile as fits its game.
fn inherit(from: &Path, folder: &Path, game: &Game) -> Result<()> {
    let inherited = read_profile(from).unwrap_or_default().only_for(&game.layout);
    if inherited != Profile::default() {
        write_with_folders(&folder.join(PROFILE), &inherited.encode()?)?;
    }
    Ok(())
}
