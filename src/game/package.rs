//! All of a game's files in one bundle, which needs nothing outside itself.
//!
//! A game is always built from its package. So the package is also what `new` copies out and what a
//! replay or a cartridge keeps. While it is played, its file names are only ever keys of this map.

use super::{
    BuiltIn, Files, MANIFEST, Manifest, WithImages, built_in_manifest, library::WithLibrary, manifest::is_png,
};
use anyhow::{Context, Result, ensure};
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

pub const MAX_FILES: usize = 8192;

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
    /// With a name that no other cartridge has, and that is safe as a file's.
    Cartridge(String),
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

        package
            .add_files(&files, &mut manifest, &home)
            .with_context(|| format!("in {}", manifest_path.display()))?;
        package.files.insert(MANIFEST.to_owned(), toml::to_string_pretty(&manifest)?.into_bytes().into());

        if manifest_path.ends_with(MANIFEST) {
            let entry = |(path, bytes): (PathBuf, Vec<u8>)| (name_of(&path), bytes.into());
            package.as_written = files.into_own_files().map(|own| own.into_iter().map(entry).collect());
        }
        Ok(package)
    }

    /// Leaves the manifest with their names in the package.
    fn add_files(&mut self, files: &dyn Files, manifest: &mut Manifest, home: &Path) -> Result<()> {
        // Two manifests may both ask for a shader or a sprite.
        let mut seen = HashSet::new();
        let mut is_new = |path: &Path| files.resolved(path).map_or(true, |path| seen.insert(path));
        manifest.shaders.retain(|path| is_new(path));
        manifest.sprites.retain(|entry| is_new(&entry.file));

        let folders: Vec<PathBuf> =
            manifest.sprites.iter().filter(|it| it.is_folder()).map(|it| it.file.clone()).collect();
        let mut names: HashMap<PathBuf, String> = HashMap::new();
        for path in manifest.paths_mut() {
            let name = match names.get(path) {
                Some(name) => name.clone(),
                None if folders.contains(path) => self.add_folder(files, path, home)?,
                None => {
                    let bytes = files.read(path)?;
                    let name = self.unused_name(&files.resolved(path)?, home);
                    self.add(name.clone(), bytes, path)?;
                    name
                }
            };
            names.insert(std::mem::replace(path, name.clone().into()), name);
        }
        Ok(())
    }

    /// Adds its PNGs, but not those of any folder inside it. Returns its name.
    fn add_folder(&mut self, files: &dyn Files, folder: &Path, home: &Path) -> Result<String> {
        let mut images = files.list(folder).context("a sprite is a .png file, or a folder of them")?;
        // macOS leaves a `._ship.png` beside each file on some disks.
        images.retain(|name| is_png(Path::new(name)) && !name.starts_with('.'));
        ensure!(!images.is_empty(), "there is no PNG in the folder {}", folder.display());
        let name = self.unused_name(&files.resolved(folder)?, home);
        for image in images {
            let path = folder.join(&image);
            self.add(name_of(&Path::new(&name).join(image)), files.read(&path)?, &path)?;
        }
        Ok(if name.is_empty() { ".".to_owned() } else { name })
    }

    fn add(&mut self, name: String, bytes: Vec<u8>, origin: &Path) -> Result<()> {
        ensure!(self.files.len() < MAX_FILES, "the game is past the limit of {MAX_FILES} files");
        self.files.insert(name.clone(), bytes.into());
        self.origins.insert(name, origin.to_owned());
        Ok(())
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
