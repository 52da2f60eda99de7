//! The shader library. A game's `lib/` is whatever it has in that folder, and for the rest the built-in one.

use super::files::{BuiltIn, Files, built_in_files};
use crate::text;
use anyhow::Result;
use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

const FOLDER: &str = "lib";

/// A game's files, with the built-in library behind them.
pub struct WithLibrary<'a> {
    files: &'a dyn Files,
    /// The manifest's folder, as it was given and as it really is.
    given_home: PathBuf,
    home: PathBuf,
    /// All that has been read of `files`, by the path that it was asked for by.
    own_files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
}

enum Place {
    Own(PathBuf),
    /// From the game's folder, as in `lib/sprite.wgsl`.
    BuiltIn(PathBuf),
}

impl<'a> WithLibrary<'a> {
    pub fn new(files: &'a dyn Files, manifest: &Path) -> WithLibrary<'a> {
        WithLibrary {
            files,
            given_home: manifest.with_file_name(""),
            home: files.resolved(manifest).unwrap_or_default().with_file_name(""),
            own_files: RefCell::default(),
        }
    }

    /// The files that were not built in, by their paths from the game's folder. `None` if any is outside it.
    pub fn into_own_files(self) -> Option<BTreeMap<PathBuf, Vec<u8>>> {
        let mut own = BTreeMap::new();
        for (path, bytes) in self.own_files.take() {
            own.insert(self.name_in_home(&path)?, bytes);
        }
        Some(own)
    }

    /// `None` for a path that leads out of the game's folder.
    fn name_in_home(&self, path: &Path) -> Option<PathBuf> {
        let name = without_dots(path.strip_prefix(&self.given_home).ok()?);
        if name.components().all(|part| matches!(part, Component::Normal(_))) { Some(name) } else { None }
    }

    fn place_of(&self, path: &Path) -> Place {
        match self.name_in_home(path) {
            Some(name) if name.starts_with(FOLDER) && !self.files.has(path) => {
                // `lib/pools/../base.toml` may be there when `lib/pools` is not.
                let direct = self.given_home.join(&name);
                if !self.files.has(&direct) && BuiltIn.has(&built_in_path(&name)) {
                    Place::BuiltIn(name)
                } else {
                    Place::Own(direct)
                }
            }
            _ => Place::Own(path.to_owned()),
        }
    }
}

impl Files for WithLibrary<'_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        match self.place_of(path) {
            Place::BuiltIn(name) => BuiltIn.read(&built_in_path(&name)),
            Place::Own(path) => {
                let bytes = self.files.read(&path)?;
                self.own_files.borrow_mut().insert(path, bytes.clone());
                Ok(bytes)
            }
        }
    }

    fn has(&self, path: &Path) -> bool {
        match self.place_of(path) {
            Place::BuiltIn(_) => true,
            Place::Own(path) => self.files.has(&path),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<String>> {
        self.files.list(folder)
    }

    fn resolved(&self, path: &Path) -> Result<PathBuf> {
        match self.place_of(path) {
            Place::BuiltIn(name) => Ok(self.home.join(name)),
            Place::Own(path) => self.files.resolved(&path),
        }
    }
}

fn built_in_path(name: &Path) -> PathBuf {
    Path::new("shaders").join(name)
}

/// `a/./b/../c` is `a/c`.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if direct.file_name().is_some() => _ = direct.pop(),
            other => direct.push(other),
        }
    }
    direct
}

/// `lib/`, and `arcade/` with its images, as they should lie in a game's folder.
pub fn library() -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for path in built_in_files() {
        let bytes = BuiltIn.read(&path)?;
        if path.starts_with("assets") && path.extension().is_some_and(|ending| ending == "png") {
            files.push((path, bytes));
        } else if let Ok(name) = path.strip_prefix("shaders") {
            if name.starts_with("arcade") && name.extension().is_some_and(|ending| ending == "toml") {
                // There the images are one level nearer.
                files.push((
                    name.to_owned(),
                    text::decode(&bytes).replace("../assets/", "assets/").into_bytes(),
                ));
            } else if name.starts_with(FOLDER) || name.starts_with("arcade") {
                files.push((name.to_owned(), bytes));
            }
        }
    }
    Ok(files)
}
