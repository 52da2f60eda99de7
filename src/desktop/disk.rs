//! Reading users' files: games, cartridges, scripts, snapshots and replays.

use crate::{
    formats::{Cartridge, Log, MAX_SAVED_BYTES, Script, Snapshot},
    game::{Files, Game, MANIFEST, Package, built_in_manifest},
    text,
};
use anyhow::{Context, Result, bail, ensure};
use std::{
    cell::RefCell,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    time::SystemTime,
};

/// The largest manifest, shader, image, input script, profile or settings file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// Reads a whole file, unless it is over `limit` bytes.
pub fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_within(path, limit).with_context(|| format!("cannot read {}", path.display()))
}

fn read_within(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = format!("it is larger than the limit of {} MiB", limit >> 20);
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= limit, too_large);
    // A pipe has no length until it is read.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, too_large);
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(text::decode(&read_file(path, MAX_FILE_BYTES)?))
}

pub fn read_script(path: &Path) -> Result<Script> {
    Script::parse(&read_text(path)?, &path.display().to_string())
}

pub fn read_snapshot(path: &Path) -> Result<Snapshot> {
    Snapshot::decode(&read_file(path, MAX_SAVED_BYTES)?)
        .with_context(|| format!("cannot open the snapshot {}", path.display()))
}

pub fn read_replay(path: &Path) -> Result<Log> {
    Log::decode(&read_file(path, MAX_SAVED_BYTES)?)
        .with_context(|| format!("cannot open the replay {}", path.display()))
}

/// Builds a built-in game, or that of a folder, a manifest or a cartridge, with each `(NAME, VALUE)` of `defines` applied.
pub fn load_game(game: &str, defines: &[(String, String)]) -> Result<Game> {
    Game::build(read_package(game)?, defines)
}

pub fn read_package(game: &str) -> Result<Package> {
    match manifest_on_disk(game)? {
        Some(path) if Cartridge::is_picture(&first_bytes(&path)) => read_cartridge(&path),
        Some(manifest) => Disk::default().read_package(&manifest),
        None => Package::built_in(game),
    }
}

/// The same, or the game that a replay starts with.
pub fn read_package_to_copy(game: &str) -> Result<Package> {
    match manifest_on_disk(game)? {
        Some(path) if Log::is_replay(&first_bytes(&path)) => Ok(read_replay(&path)?.game.package.clone()),
        _ => read_package(game),
    }
}

fn read_cartridge(path: &Path) -> Result<Package> {
    let package = Cartridge::decode(&read_file(path, MAX_SAVED_BYTES)?).and_then(|package| {
        package.context("it is a PNG image, but not a cartridge. To start from a snapshot, use `texelstorm play GAME --load FILE`")
    });
    package.with_context(|| format!("cannot open {} as a game", path.display()))
}

/// Enough to tell what kind of file it is. Of a pipe, which can be read only once, nothing.
fn first_bytes(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(32).read_to_end(&mut bytes));
    }
    bytes
}

/// Every file on disk that a game is made from, or as many as can be found if it has a mistake.
pub fn files_of(game: &str) -> Vec<PathBuf> {
    let disk = Disk::default();
    if let Ok(Some(manifest)) = manifest_on_disk(game) {
        _ = disk.read_package(&manifest);
    }
    disk.into_stamps().into_iter().map(|(path, _)| path).collect()
}

/// `None` for the name of a built-in game, which wins over a path.
fn manifest_on_disk(game: &str) -> Result<Option<PathBuf>> {
    let path = Path::new(game);
    match built_in_manifest(game) {
        Ok(_) => Ok(None),
        Err(_) if path.is_dir() => Ok(Some(path.join(MANIFEST))),
        Err(_) if path.exists() => Ok(Some(path.to_owned())),
        Err(_) if game.contains(['/', '\\', '.']) => {
            bail!("there is no game folder, manifest or cartridge at {game}")
        }
        Err(unknown) => Err(unknown),
    }
}

/// The file system, with a note of each file that has been asked of it, whether or not it was there.
#[derive(Default)]
pub struct Disk {
    /// What relative paths start from. The current folder itself would be no use once it had been deleted and put back.
    base: PathBuf,
    stamps: RefCell<Vec<(PathBuf, Stamp)>>,
}

/// Changes whenever a file is saved, replaced, deleted or put back.
#[derive(Default, PartialEq)]
pub struct Stamp {
    length: Option<u64>,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Stamp {
        match path.metadata() {
            Ok(file) => Stamp {
                length: Some(file.len()),
                modified: file.modified().ok(),
                created: file.created().ok(),
            },
            Err(_) => Stamp::default(),
        }
    }
}

impl Disk {
    pub fn at(base: &Path) -> Disk {
        Disk { base: base.to_owned(), ..Disk::default() }
    }

    pub fn read_package(&self, manifest: &Path) -> Result<Package> {
        Package::gather(self, manifest)
    }

    /// Notes how a file is now, and returns its whole path.
    fn stamp(&self, path: &Path) -> PathBuf {
        let whole_path = self.base.join(path);
        self.stamps.borrow_mut().push((whole_path.clone(), Stamp::of(&whole_path)));
        whole_path
    }

    /// Each file that has been asked for, as it was just before it was read.
    pub fn into_stamps(self) -> Vec<(PathBuf, Stamp)> {
        self.stamps.into_inner()
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        read_file(&self.stamp(path), MAX_FILE_BYTES)
    }

    fn has(&self, path: &Path) -> bool {
        self.stamp(path).exists()
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        let names = || {
            let entries = self.stamp(folder).read_dir()?;
            entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect::<Result<_>>()
        };
        names().with_context(|| format!("cannot read the folder {}", folder.display()))
    }

    fn resolved(&self, path: &Path) -> Result<PathBuf> {
        Ok(self.base.join(path).canonicalize()?)
    }
}
