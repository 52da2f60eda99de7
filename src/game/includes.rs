//! Merging a manifest with all that it includes.

use super::{Files, Manifest, Stage, library::WithLibrary, manifest::PassEntry};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const MAX_MANIFESTS: usize = 64;

impl Manifest {
    /// Reads a manifest and all that it includes, with every path resolved.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Manifest> {
        Manifest::read_with(&WithLibrary::new(files, path), path)
    }

    pub(super) fn read_with(files: &WithLibrary, path: &Path) -> Result<Manifest> {
        let mut whole = Manifest::default();
        whole.add(files, path, &mut Visited::default())?;
        Ok(whole)
    }

    fn add(&mut self, files: &dyn Files, path: &Path, visited: &mut Visited) -> Result<()> {
        let name = path.display().to_string();
        let mut part = Manifest::parse(&files.read(path)?, &name)?;
        let resolved = files.resolved(path)?;
        ensure!(!visited.open.contains(&resolved), "{name} includes itself");
        // Two parts may both need a third.
        if visited.all.contains(&resolved) {
            return Ok(());
        }
        visited.all.push(resolved.clone());
        ensure!(
            visited.all.len() <= MAX_MANIFESTS,
            "{name}: more than {MAX_MANIFESTS} manifests are included"
        );

        let folder = path.with_file_name("");
        visited.open.push(resolved);
        for included in &part.include {
            self.add(files, &folder.join(included), visited)?;
        }
        for stage in Stage::ALL {
            for mut pass in std::mem::take(part.passes_mut(stage)) {
                pass.library |= part.library;
                match pass.include.take() {
                    Some(included) => {
                        let is_alone = pass == PassEntry { library: pass.library, ..PassEntry::default() };
                        ensure!(is_alone, "{name}: a pass that has `include` has nothing else");
                        self.add(files, &folder.join(included), visited)?;
                    }
                    // A copied game lists the library's passes itself, and may come to include their part as well.
                    None if pass.library && self.passes_mut(stage).contains(&pass) => {}
                    None => self.passes_mut(stage).push(pass),
                }
            }
        }
        visited.open.pop();
        for file in part.paths_mut() {
            *file = folder.join(&file);
        }
        self.merge(part);
        Ok(())
    }

    /// Every file or folder that it names, but for other manifests.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        (self.shaders.iter_mut())
            .chain(self.images.values_mut())
            .chain(self.data.values_mut())
            .chain(&mut self.font)
            .chain(self.sounds.values_mut().filter_map(|sound| sound.file.as_mut()))
            .chain(self.sprites.iter_mut().map(|sprite| &mut sprite.file))
    }

    fn merge(&mut self, mut part: Manifest) {
        for sound in part.sounds.values_mut() {
            sound.library |= part.library;
        }
        self.about = part.about;
        self.antialias |= part.antialias;
        self.players = part.players.or(self.players);
        self.font = part.font.or(self.font.take());
        self.shaders.extend(part.shaders);
        self.sprites.extend(part.sprites);
        self.data.extend(part.data);
        self.images.extend(part.images);
        self.text.extend(part.text);
        self.textures.extend(part.textures);
        self.sounds.extend(part.sounds);
        self.links.extend(part.links);
    }

    fn passes_mut(&mut self, stage: Stage) -> &mut Vec<PassEntry> {
        match stage {
            Stage::Bake => &mut self.bake,
            Stage::Tick => &mut self.tick,
            Stage::Draw => &mut self.draw,
            Stage::Shape => &mut self.shape,
        }
    }
}

/// The manifests that have been read, and those among them whose includes are still being read.
#[derive(Default)]
struct Visited {
    all: Vec<PathBuf>,
    open: Vec<PathBuf>,
}
