//! `game.toml`: a game's files, its textures, and its passes in order.

use super::{Files, Stage, library::WithLibrary, linking::Root, source::Owner};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, de::IntoDeserializer};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

const MAX_MANIFESTS: usize = 64;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// One line for `texelstorm list`.
    pub about: String,
    /// Other manifests, whose lists come before this one's.
    #[serde(skip_serializing)]
    include: Vec<PathBuf>,
    /// Whether it is the library's, so that the names in it are too.
    #[serde(skip_serializing)]
    library: bool,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub library: bool,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    /// Whether it came from one of the library's manifests.
    #[serde(default, skip_serializing_if = "is_default")]
    pub library: bool,
}

impl PassEntry {
    /// Whose names it uses.
    pub fn owner(&self) -> Owner {
        owner(self.library)
    }
}

impl Sound {
    pub fn owner(&self) -> Owner {
        owner(self.library)
    }
}

fn owner(is_from_library: bool) -> Owner {
    if is_from_library { Owner::Library } else { Owner::Game }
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
        Manifest::read_with(&WithLibrary::new(files, path), path)
    }

    pub(super) fn read_with(files: &WithLibrary, path: &Path) -> Result<Manifest> {
        let mut whole = Manifest::default();
        whole.add(files, path, &mut Visited::default())?;
        Ok(whole)
    }

    pub fn parse(bytes: &[u8], name: &str) -> Result<Manifest> {
        let text = crate::text::decode(bytes);
        toml::from_str(&text).or_else(|mistake| match describe_binary(bytes, &text) {
            Some(kind) => bail!("{name} is not a game's manifest: it is {kind}"),
            None => Err(mistake).with_context(|| format!("{name} is not a valid manifest")),
        })
    }

    /// Each stage's passes, in the order that they run.
    pub fn passes(&self) -> impl Iterator<Item = (Stage, &PassEntry)> {
        let stages = [
            (Stage::Bake, &self.bake),
            (Stage::Tick, &self.tick),
            (Stage::Draw, &self.draw),
            (Stage::Shape, &self.shape),
        ];
        stages.into_iter().flat_map(|(stage, entries)| entries.iter().map(move |entry| (stage, entry)))
    }

    /// Every name of WGSL's that it has.
    pub(super) fn roots(&self) -> Vec<Root> {
        let mut roots: Vec<Root> =
            self.sounds.values().map(|sound| (sound.owner(), sound.fragment.clone())).collect();
        for (_, pass) in self.passes() {
            let names =
                [&pass.vertex, &pass.vertices, &pass.instances].into_iter().flatten().chain([&pass.fragment]);
            roots.extend(names.map(|name| (pass.owner(), name.clone())));
        }
        roots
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
        visited.open.pop();
        for file in part.paths_mut() {
            *file = folder.join(&file);
        }
        self.merge(part);
        Ok(())
    }

    /// Every file that it names, but for other manifests.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.shaders.iter_mut().chain(self.images.values_mut())
    }

    fn merge(&mut self, mut part: Manifest) {
        for sound in part.sounds.values_mut() {
            sound.library |= part.library;
        }
        self.about = part.about;
        self.antialias |= part.antialias;
        self.shaders.extend(part.shaders);
        self.images.extend(part.images);
        self.text.extend(part.text);
        self.textures.extend(part.textures);
        self.sounds.extend(part.sounds);
        self.links.extend(part.links);
        for (passes, added) in [
            (&mut self.bake, part.bake),
            (&mut self.tick, part.tick),
            (&mut self.draw, part.draw),
            (&mut self.shape, part.shape),
        ] {
            for mut pass in added {
                pass.library |= part.library;
                // A copied game lists the library's passes itself, and may come to include their part as well.
                if !(pass.library && passes.contains(&pass)) {
                    passes.push(pass);
                }
            }
        }
    }
}

/// The manifests that have been read, and those among them whose includes are still being read.
#[derive(Default)]
struct Visited {
    all: Vec<PathBuf>,
    open: Vec<PathBuf>,
}
