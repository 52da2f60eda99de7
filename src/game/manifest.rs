//! `game.toml`: a game's files, its textures, and its passes in order.

use super::Files;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, de::IntoDeserializer};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// Bounds the manifests of one game, and with that a manifest that includes itself.
const MAX_MANIFESTS: usize = 32;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// One line for `texelstorm list`.
    pub about: String,
    /// Other manifests, whose lists come before this one's.
    #[serde(skip_serializing)]
    include: Vec<PathBuf>,
    /// Whether the picture takes four samples a pixel.
    #[serde(skip_serializing_if = "is_default")]
    pub antialias: bool,
    pub shaders: Vec<PathBuf>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub images: BTreeMap<String, PathBuf>,
    /// WGSL has no strings, so each of these becomes a constant.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub text: BTreeMap<String, String>,
    pub textures: BTreeMap<String, TextureEntry>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub sounds: BTreeMap<String, Sound>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub links: BTreeMap<String, Link>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bake: Vec<PassEntry>,
    pub tick: Vec<PassEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub draw: Vec<PassEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shape: Vec<PassEntry>,
}

/// An effect or a loop of music, which a fragment shader bakes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sound {
    pub fragment: String,
    pub ticks: u32,
}

/// A built-in game that this one can open.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub game: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub define: BTreeMap<String, i64>,
    /// Fields of that game, each with the field of this one whose value it starts with.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, String>,
}

impl Link {
    /// As `--define` gives them.
    pub fn defines(&self) -> Vec<(String, String)> {
        self.define.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
    }

    pub fn to(game: &str) -> Link {
        Link { game: game.to_owned(), define: BTreeMap::new(), set: BTreeMap::new() }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextureEntry {
    #[serde(deserialize_with = "any_case")]
    pub role: Role,
    /// Room for a picture, to the left of the records.
    pub canvas: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Ping-ponged, hashed and editable.
    State,
    /// Worked out from the state by tick passes, and again after an edit.
    Scratch,
    /// Written once, by bake passes.
    Table,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PassEntry {
    /// The texture that a bake or tick pass writes.
    pub into: Option<String>,
    /// The record whose slots a shape pass outlines.
    pub record: Option<String>,
    pub vertex: Option<String>,
    pub fragment: String,
    /// The name of a constant: how many vertices to run; in a shape pass, for each slot.
    pub vertices: Option<String>,
    /// The name of a constant: how many times to run them all.
    pub instances: Option<String>,
    /// A field of scratch, as in `plan.births`: how many instances, or else vertices, matter this time.
    pub needed: Option<String>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub primitive: Primitive,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub blend: Blend,
    /// Whether a draw pass keeps only what is nearest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub depth: bool,
    /// For one of two ways to do the same thing, of which some devices are quicker at one and some at the other.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "any_case")]
    pub when: When,
}

/// On which devices a pass runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    #[default]
    Always,
    /// Whether `needed` can spare a tick its idle vertices.
    IndirectDraws,
    NoIndirectDraws,
    /// Whether a quad that is a plain rectangle of texture costs less than one triangle round it.
    FastRectangles,
    NoFastRectangles,
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Primitive {
    #[default]
    Triangles,
    /// One texel for each vertex.
    Points,
}

#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Blend {
    #[default]
    Replace,
    /// Premultiplied alpha, so that a colour with no alpha adds light.
    Over,
    /// The brighter of the two on each channel, so that overlaps leave no seam.
    Lighten,
}

/// Says what a file is, if it is not text, since quoting a line of it would help no one.
fn describe_binary(bytes: &[u8], text: &str) -> Option<&'static str> {
    if bytes.starts_with(b"TEXELSTORM INPUT") {
        Some("a replay. Watch it with `texelstorm play --replay FILE`")
    } else if bytes.starts_with(b"\x89PNG") {
        Some("a PNG image. To start from a snapshot, use `texelstorm play GAME --load FILE`")
    } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06") {
        Some("a zip archive. Unpack it, and name the folder that has game.toml in it")
    } else if text.contains('\0') || text.matches('\u{fffd}').count() > text.len() / 20 {
        Some("a binary file. Name a game's folder, or its game.toml")
    } else {
        None
    }
}

fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(deserializer)?.to_lowercase().into_deserializer())
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Manifest {
    /// Reads a manifest and all that it includes, with every path resolved.
    pub fn read(files: &dyn Files, path: &Path) -> Result<Manifest> {
        let mut whole = Manifest::default();
        whole.add(files, path, &mut Vec::new())?;
        Ok(whole)
    }

    pub fn parse(bytes: &[u8], name: &str) -> Result<Manifest> {
        let text = crate::text::decode(bytes);
        toml::from_str(&text).or_else(|mistake| match describe_binary(bytes, &text) {
            Some(kind) => bail!("{name} is not a game's manifest: it is {kind}"),
            None => Err(mistake).with_context(|| format!("{name} is not a valid manifest")),
        })
    }

    fn add(&mut self, files: &dyn Files, path: &Path, manifests: &mut Vec<PathBuf>) -> Result<()> {
        manifests.push(path.to_owned());
        let name = path.display().to_string();
        ensure!(
            manifests.len() <= MAX_MANIFESTS,
            "{name}: more than {MAX_MANIFESTS} manifests are included; does one include itself?"
        );
        let part = Manifest::parse(&files.read(path)?, &name)?;
        let resolve = |name: &PathBuf| path.with_file_name("").join(name);
        for included in &part.include {
            self.add(files, &resolve(included), manifests)?;
        }
        self.about = part.about;
        self.antialias |= part.antialias;
        self.shaders.extend(part.shaders.iter().map(resolve));
        self.images.extend(part.images.iter().map(|(name, file)| (name.clone(), resolve(file))));
        self.text.extend(part.text);
        self.textures.extend(part.textures);
        self.sounds.extend(part.sounds);
        self.links.extend(part.links);
        self.bake.extend(part.bake);
        self.tick.extend(part.tick);
        self.draw.extend(part.draw);
        self.shape.extend(part.shape);
        Ok(())
    }
}
