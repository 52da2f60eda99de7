//! All of a game's files in one bundle, which needs nothing outside itself.
//!
//! A game is always built from its package. So the package is also what `new` copies out and what a
//! replay keeps, and a replay's file names are only ever keys of this map.

use super::{BuiltIn, Files, MANIFEST, Manifest, WithImages, built_in_manifest, library::WithLibrary};
use anyhow::{Context, Result};
use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

#[derive(Clone, Debug, Default)]
pub struct Package {
    pub name: String,
    /// Includes one manifest, `game.toml`, into which all that it included is merged.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// Where each file was read from, for error messages.
    pub origins: BTreeMap<String, PathBuf>,
    /// The game's own files just as they are, manifests and all, if it needs nothing outside its folder but the library.
    pub as_written: Option<BTreeMap<String, Arc<[u8]>>>,
    pub provenance: Provenance,
}

/// Where a game came from, which decides whose scores it keeps.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Provenance {
    BuiltIn,
    /// The one that its manifest is in.
    Folder(PathBuf),
    #[default]
    Replay,
}

impl Package {
    pub fn built_in(game: &str) -> Result<Package> {
        Package::built_in_from(&BuiltIn, game)
    }

    /// For where the built-in images have to come from elsewhere.
    pub fn built_in_from(files: &dyn Files, game: &str) -> Result<Package> {
        Ok(Package { provenance: Provenance::BuiltIn, ..Package::gather(files, &built_in_manifest(game)?)? })
    }

    /// Reads a manifest, and every file that it names.
    pub fn gather(own_files: &dyn Files, manifest_path: &Path) -> Result<Package> {
        let files = WithLibrary::new(own_files, manifest_path);
        let mut manifest = Manifest::read_with(&files, manifest_path)?;
        let home = files.resolved(manifest_path)?.with_file_name("");
        let name = home
            .file_name()
            .map_or("game".into(), |name| name.to_string_lossy().replace(char::is_control, "_"));
        let mut package =
            Package { name, provenance: Provenance::Folder(home.clone()), ..Package::default() };
        package.origins.insert(MANIFEST.to_owned(), manifest_path.to_owned());

        // Two manifests may both ask for a shader.
        let mut seen = std::collections::HashSet::new();
        manifest.shaders.retain(|path| files.resolved(path).map_or(true, |path| seen.insert(path)));
        for path in manifest.paths_mut() {
            let name = package
                .add_file(&files, path, &home)
                .with_context(|| format!("in {}", manifest_path.display()))?;
            *path = name.into();
        }
        package.files.insert(MANIFEST.to_owned(), toml::to_string_pretty(&manifest)?.into_bytes().into());

        if manifest_path.ends_with(MANIFEST) {
            let entry = |(path, bytes): (PathBuf, Vec<u8>)| (name_of(&path), bytes.into());
            package.as_written = files.into_own_files().map(|own| own.into_iter().map(entry).collect());
        }
        Ok(package)
    }

    /// Returns its name in the package.
    fn add_file(&mut self, files: &dyn Files, path: &Path, home: &Path) -> Result<String> {
        let bytes = files.read(path)?;
        let name = self.unused_name(&files.resolved(path)?, home);
        self.files.insert(name.clone(), bytes.into());
        self.origins.insert(name.clone(), path.to_owned());
        Ok(name)
    }

    /// The part of `path` that differs from `home`, so that `../lib/a.wgsl` becomes `lib/a.wgsl`.
    fn unused_name(&self, path: &Path, home: &Path) -> String {
        let shared = path.components().zip(home.components()).take_while(|(a, b)| a == b).count();
        let mut name = name_of(&path.components().skip(shared).collect::<PathBuf>());
        while self.origins.contains_key(&name) {
            name.insert_str(0, "other/");
        }
        name
    }

    /// A file's bytes, and the name to call it by in a message.
    pub fn file(&self, name: &Path) -> Result<(Arc<[u8]>, String)> {
        let name = name.to_string_lossy();
        let bytes = self.files.get(&*name).with_context(|| format!("the game has no file {name:?}"))?;
        Ok((
            bytes.clone(),
            self.origins.get(&*name).map_or(name.to_string(), |path| path.display().to_string()),
        ))
    }

    /// Whether a built-in game has exactly this manifest and these shaders.
    pub fn has_built_in_shaders(&self) -> bool {
        let without_images = |name| Package::built_in_from(&WithImages::default(), name);
        let is_the_same = |built_in: Package| {
            built_in.files.iter().all(|(name, bytes)| bytes.is_empty() || self.files.get(name) == Some(bytes))
        };
        super::built_in_games().into_iter().flat_map(without_images).any(is_the_same)
    }
}

/// The same on every system.
fn name_of(path: &Path) -> String {
    let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
    parts
        .map(|part| part.as_os_str().to_string_lossy().replace(char::is_control, "_"))
        .collect::<Vec<_>>()
        .join("/")
}
