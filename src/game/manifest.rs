//! `game.toml`: a game's files, its textures, and its passes in order.

use super::Files;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// Bounds the manifests of one game, and with that a manifest that includes itself.
const MAX_MANIFESTS: usize = 32;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// One line for `texelstorm list`.
    pub about: String,
    /// Other manifests, whose lists come before this one's.
    include: Vec<PathBuf>,
    pub shaders: Vec<PathBuf>,
    pub images: BTreeMap<String, PathBuf>,
    /// WGSL has no strings, so each of these becomes a constant.
    pub text: BTreeMap<String, String>,
    pub textures: BTreeMap<String, TextureEntry>,
    pub bake: Vec<PassEntry>,
    pub tick: Vec<PassEntry>,
    pub draw: Vec<PassEntry>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextureEntry {
    pub role: Role,
    /// Room for a picture, to the left of the records.
    pub canvas: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Ping-ponged, hashed and editable.
    State,
    /// Worked out from the state by tick passes, and again after an edit.
    Scratch,
    /// Written once, by bake passes.
    Table,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassEntry {
    /// The texture that a bake or tick pass writes.
    pub into: Option<String>,
    pub vertex: Option<String>,
    pub fragment: String,
    /// The name of a constant: how many vertices to run.
    pub vertices: Option<String>,
    /// The name of a constant: how many times to run them all.
    pub instances: Option<String>,
    /// A field of scratch, as in `plan.births`: how many instances, or else vertices, matter this time.
    pub needed: Option<String>,
    #[serde(default)]
    pub shape: Shape,
    #[serde(default)]
    pub blend: Blend,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    #[default]
    Triangles,
    /// One texel for each vertex.
    Points,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Blend {
    #[default]
    Replace,
    /// Premultiplied alpha, so that a colour with no alpha adds light.
    Over,
}

impl Manifest {
    /// Reads a manifest and all that it includes, with every path resolved.
    pub fn read(files: &Files, path: &Path) -> Result<Manifest> {
        let mut whole = Manifest::default();
        whole.add(files, path, &mut 0)?;
        Ok(whole)
    }

    fn add(&mut self, files: &Files, path: &Path, manifests_read: &mut usize) -> Result<()> {
        *manifests_read += 1;
        ensure!(
            *manifests_read <= MAX_MANIFESTS,
            "{}: more than {MAX_MANIFESTS} manifests are included; does one include itself?",
            path.display()
        );
        let part: Manifest = toml::from_str(&files.read_text(path)?)
            .with_context(|| format!("{} is not a valid manifest", path.display()))?;
        let resolve = |name: &PathBuf| files.beside(path, name);
        for included in &part.include {
            self.add(files, &resolve(included), manifests_read)?;
        }
        self.about = part.about;
        self.shaders.extend(part.shaders.iter().map(resolve));
        self.images.extend(part.images.iter().map(|(name, file)| (name.clone(), resolve(file))));
        self.text.extend(part.text);
        self.textures.extend(part.textures);
        self.bake.extend(part.bake);
        self.tick.extend(part.tick);
        self.draw.extend(part.draw);
        Ok(())
    }
}
