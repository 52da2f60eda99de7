//! Where a game's files come from: the binary itself, or a folder.

use crate::text;
use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use std::{
    cell::RefCell,
    path::{Component, Path, PathBuf},
    time::SystemTime,
};

static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub const MANIFEST: &str = "game.toml";

#[derive(Debug)]
pub enum Files {
    BuiltIn,
    Disk(Disk),
}

/// The file system, with a note of each file that has been asked of it, whether or not it was there.
#[derive(Debug, Default)]
pub struct Disk {
    /// What relative paths start from. The current folder itself would be no use once it had been deleted and put back.
    base: PathBuf,
    asked_for: RefCell<Vec<(PathBuf, Stamp)>>,
}

/// Changes whenever a file is saved, replaced, deleted or put back.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp(Option<(u64, Option<SystemTime>, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Stamp {
        Stamp(path.metadata().ok().map(|file| (file.len(), file.modified().ok(), file.created().ok())))
    }
}

impl Disk {
    pub fn from(base: &Path) -> Disk {
        Disk { base: base.to_owned(), ..Disk::default() }
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let whole_path = self.base.join(path);
        self.asked_for.borrow_mut().push((whole_path.clone(), Stamp::of(&whole_path)));
        if !whole_path.exists() && path.iter().any(|part| part == "lib") {
            bail!(
                "there is no {}. `texelstorm library FOLDER` copies the library into a game's folder, as `lib/`",
                path.display()
            );
        }
        text::read_file(&whole_path, text::MAX_FILE_BYTES)
    }
}

/// The names of the built-in games: the folders of `shaders/` that hold a manifest.
pub fn built_in_games() -> Vec<&'static str> {
    let games = SHADERS.dirs().filter(|folder| folder.contains(folder.path().join(MANIFEST)));
    games.filter_map(|folder| folder.path().to_str()).collect()
}

/// All of `shaders/lib/` and its images, as they should lie in a game's folder.
pub fn library() -> Vec<(PathBuf, Vec<u8>)> {
    let images = ASSETS.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "png"));
    let mut files: Vec<_> =
        images.map(|file| (Path::new("assets").join(file.path()), file.contents().to_vec())).collect();
    let mut folders = Vec::from_iter(SHADERS.get_dir("lib"));
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        // There the images are one level nearer.
        let moved = |file: &include_dir::File| text::decode(file.contents()).replace("../assets/", "assets/");
        files.extend(folder.files().map(|file| (file.path().to_owned(), moved(file).into_bytes())));
    }
    files
}

impl Files {
    /// Finds the manifest of a built-in name, a folder or a manifest's own path, in that order.
    pub fn locate(game: &str) -> Result<(Files, PathBuf)> {
        let (names, path) = (built_in_games(), Path::new(game));
        match text::find_name("game", game, names.iter().copied()) {
            Ok(index) => Ok((Files::BuiltIn, Path::new("shaders").join(names[index]).join(MANIFEST))),
            Err(_) if path.is_dir() => Ok((Files::Disk(Disk::default()), path.join(MANIFEST))),
            Err(_) if path.exists() => Ok((Files::Disk(Disk::default()), path.to_owned())),
            Err(unknown) => {
                ensure!(!game.contains(['/', '\\']), "there is no game folder or manifest at {game}");
                Err(unknown)
            }
        }
    }

    /// The path of a file that `manifest` names.
    pub fn beside(&self, manifest: &Path, name: &Path) -> PathBuf {
        let path = manifest.parent().unwrap_or(Path::new("")).join(name);
        match self {
            // On disk, `..` after a symbolic link is for the operating system to resolve.
            Files::Disk(_) => path,
            Files::BuiltIn => without_parent_steps(&path),
        }
    }

    /// The one true path of a file that exists.
    pub fn resolved(&self, path: &Path) -> Result<PathBuf> {
        match self {
            Files::Disk(disk) => Ok(disk.base.join(path).canonicalize()?),
            Files::BuiltIn => Ok(path.to_owned()),
        }
    }

    /// Each file on disk that has been asked for, as it was just before it was read.
    pub fn asked_for(&self) -> Vec<(PathBuf, Stamp)> {
        match self {
            Files::Disk(disk) => disk.asked_for.borrow().clone(),
            Files::BuiltIn => Vec::new(),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self {
            Files::Disk(disk) => disk.read(path),
            Files::BuiltIn => [("shaders", &SHADERS), ("assets", &ASSETS)]
                .iter()
                .find_map(|(name, folder)| folder.get_file(path.strip_prefix(name).ok()?))
                .map(|file| file.contents().to_vec())
                .with_context(|| format!("{} is not built in", path.display())),
        }
    }
}

fn without_parent_steps(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = direct.pop(),
            other => direct.push(other),
        }
    }
    direct
}
