//! Where a game's files come from. The built-in ones are in the binary itself.

use super::library::without_dots;
use crate::text;
use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

static SHADERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/shaders");
#[cfg(not(all(feature = "web", target_arch = "wasm32")))]
static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
/// The page fetches each image when a game needs it.
#[cfg(all(feature = "web", target_arch = "wasm32"))]
static ASSETS: Dir = Dir::new("", &[]);

pub const MANIFEST: &str = "game.toml";

/// Somewhere to read a game from.
pub trait Files {
    /// The whole of a file.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;

    /// Whether there is such a file.
    fn has(&self, path: &Path) -> bool;

    /// The names of the files in a folder, in any order.
    fn list(&self, folder: &Path) -> Result<Vec<String>>;

    /// The one true path of a file that exists.
    fn resolved(&self, path: &Path) -> Result<PathBuf>;
}

/// `shaders/` and `assets/`, as they were when the program was built.
pub struct BuiltIn;

impl Files for BuiltIn {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let path = self.resolved(path)?;
        let file = [("shaders", &SHADERS), ("assets", &ASSETS)]
            .iter()
            .find_map(|(name, folder)| folder.get_file(path.strip_prefix(name).ok()?));
        Ok(file.with_context(|| format!("{} is not built in", path.display()))?.contents().to_vec())
    }

    fn has(&self, path: &Path) -> bool {
        built_in_files().contains(&without_dots(path))
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        let folder = without_dots(folder);
        let inside = built_in_files().into_iter().filter(|path| path.parent() == Some(&folder));
        Ok(inside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect())
    }

    fn resolved(&self, path: &Path) -> Result<PathBuf> {
        Ok(without_dots(path))
    }
}

/// All that is under `shaders/`, and the images under `assets/`.
pub fn built_in_files() -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = env!("ASSET_PATHS").split(' ').map(PathBuf::from).collect();
    let mut folders = vec![&SHADERS];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        paths.extend(folder.files().map(|file| Path::new("shaders").join(file.path())));
    }
    paths
}

/// The built-in shaders and manifests, with images from elsewhere. An image that is not here is empty.
#[derive(Default)]
pub struct WithImages(pub HashMap<PathBuf, Vec<u8>>);

impl Files for WithImages {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let path = self.resolved(path)?;
        if path.starts_with("assets") {
            Ok(self.0.get(&path).cloned().unwrap_or_default())
        } else {
            BuiltIn.read(&path)
        }
    }

    fn has(&self, path: &Path) -> bool {
        BuiltIn.has(path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        BuiltIn.list(folder)
    }

    fn resolved(&self, path: &Path) -> Result<PathBuf> {
        BuiltIn.resolved(path)
    }
}

/// The names of the built-in games: the folders of `shaders/` that hold a manifest.
pub fn built_in_games() -> Vec<&'static str> {
    let games = SHADERS.dirs().filter(|folder| folder.contains(folder.path().join(MANIFEST)));
    games.filter_map(|folder| folder.path().to_str()).collect()
}

pub fn built_in_manifest(game: &str) -> Result<PathBuf> {
    let names = built_in_games();
    let index = text::find_name("game", game, names.iter().copied())?;
    Ok(Path::new("shaders").join(names[index]).join(MANIFEST))
}
