//! Where a game's files come from. The built-in ones are in the binary itself.

use crate::text;
use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use std::{
    collections::HashMap,
    path::{Component, Path, PathBuf},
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

    fn resolved(&self, path: &Path) -> Result<PathBuf> {
        let mut direct = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => _ = direct.pop(),
                other => direct.push(other),
            }
        }
        Ok(direct)
    }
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

/// All of `shaders/lib/` and its images, as they should lie in a game's folder.
pub fn library() -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for image in ASSETS.files().filter(|file| file.path().extension().is_some_and(|ending| ending == "png")) {
        files.push((Path::new("assets").join(image.path()), image.contents().to_vec()));
    }
    let mut folders = Vec::from_iter(SHADERS.get_dir("lib"));
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            // There the images are one level nearer.
            let moved = text::decode(file.contents()).replace("../assets/", "assets/");
            files.push((file.path().to_owned(), moved.into_bytes()));
        }
    }
    files
}
