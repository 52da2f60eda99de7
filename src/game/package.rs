//! All of a game's files in one bundle, which needs nothing outside itself.
//!
//! A game is always built from its package. So the package is also what `new` copies out and what a
//! replay keeps, and a replay's file names are only ever keys of this map.

use super::{BuiltIn, Files, MANIFEST, Manifest, WithImages, built_in_manifest};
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
    /// The folder on disk that its manifest is in, unless it is built in or from a replay.
    pub folder: Option<PathBuf>,
}

impl Package {
    pub fn built_in(game: &str) -> Result<Package> {
        Package::gather(&BuiltIn, &built_in_manifest(game)?)
    }

    /// Reads a manifest, and every file that it names.
    pub fn gather(files: &dyn Files, manifest_path: &Path) -> Result<Package> {
        let mut manifest = Manifest::read(files, manifest_path)?;
        let home = files.resolved(manifest_path)?.with_file_name("");
        let name = home
            .file_name()
            .map_or("game".into(), |name| name.to_string_lossy().replace(char::is_control, "_"));
        let mut package = Package { name, ..Package::default() };
        package.origins.insert(MANIFEST.to_owned(), manifest_path.to_owned());

        // Two manifests may both ask for a shader.
        let mut seen = std::collections::HashSet::new();
        manifest.shaders.retain(|path| files.resolved(path).map_or(true, |path| seen.insert(path)));
        for path in manifest.shaders.iter_mut().chain(manifest.images.values_mut()) {
            let bytes = files.read(path).with_context(|| format!("in {}", manifest_path.display()))?;
            let name = package.unused_name(&files.resolved(path)?, &home);
            package.files.insert(name.clone(), bytes.into());
            package.origins.insert(name.clone(), std::mem::replace(path, name.into()));
        }
        package.files.insert(MANIFEST.to_owned(), toml::to_string_pretty(&manifest)?.into_bytes().into());
        Ok(package)
    }

    /// The part of `path` that differs from `home`, so that `../lib/a.wgsl` becomes `lib/a.wgsl`.
    fn unused_name(&self, path: &Path, home: &Path) -> String {
        let shared = path.components().zip(home.components()).take_while(|(a, b)| a == b).count();
        let rest = path.components().skip(shared).filter(|part| matches!(part, Component::Normal(_)));
        let parts: Vec<_> =
            rest.map(|part| part.as_os_str().to_string_lossy().replace(char::is_control, "_")).collect();
        let mut name = parts.join("/");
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
        let without_images = |name| Package::gather(&WithImages::default(), &built_in_manifest(name)?);
        let is_the_same = |built_in: Package| {
            built_in.files.iter().all(|(name, bytes)| bytes.is_empty() || self.files.get(name) == Some(bytes))
        };
        super::built_in_games().into_iter().flat_map(without_images).any(is_the_same)
    }
}
