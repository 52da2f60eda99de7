//! `game.toml`: a game's files, its textures, and its passes in order.

use super::{
    Package, Stage,
    data::{DataFile, ROWS_TEXTURE},
    linking::Root,
    source::Owner,
};
use anyhow::{Context, Result, bail, ensure};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{Error as _, IntoDeserializer},
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// One line for `texelstorm list`.
    pub about: String,
    /// Other manifests, whose lists come before this one's.
    #[serde(skip_serializing)]
    pub include: Vec<PathBuf>,
    /// Whether it is the library's, so that the names in it are too.
    #[serde(skip_serializing)]
    pub(super) library: bool,
    /// 1 or 2.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<u32>,
    /// For the letters that the built-in font lacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub font: Option<PathBuf>,
    /// Whether the picture takes four samples a pixel.
    #[serde(skip_serializing_if = "is_default")]
    pub antialias: bool,
    pub shaders: Vec<PathBuf>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "sprite_list")]
    pub sprites: Vec<SpriteEntry>,
    /// Each fills a table of its name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub data: BTreeMap<String, PathBuf>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub images: BTreeMap<String, PathBuf>,
    /// WGSL has no strings, so each of these becomes a constant.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub text: BTreeMap<String, String>,
    pub textures: BTreeMap<String, TextureEntry>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "sound_table")]
    pub sounds: BTreeMap<String, SoundEntry>,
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

/// A file; a fragment shader and how long its sound is; or a fragment shader that is streamed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundEntry {
    pub file: Option<PathBuf>,
    pub fragment: Option<String>,
    pub ticks: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub streamed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub library: bool,
}

/// A PNG, or a folder of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpriteEntry {
    pub file: PathBuf,
    /// For a sheet, the size of each of its frames.
    pub frame: Option<[u32; 2]>,
    /// The names of its first few frames.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
}

impl SpriteEntry {
    pub fn is_folder(&self) -> bool {
        !is_png(&self.file)
    }

    pub fn files_in(&self, package: &Package) -> Vec<PathBuf> {
        if !self.is_folder() {
            return vec![self.file.clone()];
        }
        let folder = super::library::without_dots(&self.file);
        package
            .files
            .keys()
            .map(PathBuf::from)
            .filter(|path| path.parent() == Some(&folder) && is_png(path))
            .collect()
    }
}

pub fn is_png(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
}

/// A built-in game that this one can open.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub game: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub define: BTreeMap<String, i64>,
    /// Fields of that game, each with the field of this one whose value it starts with, or with a number.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, String>,
    /// Whether that game is only shown, beside its state, until the player presses something.
    #[serde(default, skip_serializing_if = "is_default")]
    pub demo: bool,
}

impl Link {
    /// As `--define` gives them.
    pub fn defines(&self) -> Vec<(String, String)> {
        self.define.iter().map(|(name, value)| (name.clone(), value.to_string())).collect()
    }

    pub fn to(game: &str) -> Link {
        Link { game: game.to_owned(), define: BTreeMap::new(), set: BTreeMap::new(), demo: false }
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
    /// In place of all else: a manifest to include, whose passes go here.
    pub include: Option<PathBuf>,
    /// The texture that a bake or tick pass writes.
    pub into: Option<String>,
    /// The record whose slots a shape pass outlines.
    pub record: Option<String>,
    pub vertex: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub fragment: String,
    /// In place of shaders, a draw pass may list functions that return sprites or labels, from back to front.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<String>,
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

impl SoundEntry {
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

impl Primitive {
    /// How many vertices make one.
    pub fn corners(self) -> u32 {
        if self == Primitive::Points { 1 } else { 3 }
    }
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

fn sprite_list<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<SpriteEntry>, D::Error> {
    let entry = |value| match value {
        toml::Value::String(file) => Ok(SpriteEntry { file: file.into(), ..SpriteEntry::default() }),
        table => table.try_into().map_err(D::Error::custom),
    };
    match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(list) => list.into_iter().map(entry).collect(),
        only => Ok(vec![entry(only)?]),
    }
}

fn sound_table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, SoundEntry>, D::Error> {
    let entry = |(name, value)| match value {
        toml::Value::String(file) => {
            Ok((name, SoundEntry { file: Some(file.into()), ..SoundEntry::default() }))
        }
        table => match table.try_into() {
            Ok(sound) => Ok((name, sound)),
            Err(error) => Err(D::Error::custom(format!("sound `{name}`: {}", error.message()))),
        },
    };
    toml::Table::deserialize(deserializer)?.into_iter().map(entry).collect()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Manifest {
    pub fn parse(bytes: &[u8], name: &str) -> Result<Manifest> {
        let text = crate::text::decode(bytes);
        toml::from_str(&text).or_else(|mistake| match describe_binary(bytes, &text) {
            Some(kind) => bail!("{name} is not a game's manifest: it is {kind}"),
            None => Err(mistake).with_context(|| format!("{name} is not a valid manifest")),
        })
    }

    pub fn has_two_players(&self) -> bool {
        self.players == Some(2)
    }

    /// What its types alone do not rule out.
    pub(super) fn check(&self) -> Result<()> {
        ensure!(matches!(self.players, None | Some(1 | 2)), "`players` is 1 or 2");
        for name in self.data.keys() {
            ensure!(!self.textures.contains_key(name), "`{name}` is both data and a texture");
            ensure!(
                !self.textures.contains_key(ROWS_TEXTURE),
                "`{ROWS_TEXTURE}` is the texture that data goes into"
            );
        }
        for (stage, pass) in self.passes() {
            if pass.layers.is_empty() {
                ensure!(!pass.fragment.is_empty(), "a `[[{}]]` pass has no `fragment`", stage.name());
            } else {
                let plain = PassEntry {
                    layers: pass.layers.clone(),
                    when: pass.when,
                    library: pass.library,
                    ..Default::default()
                };
                ensure!(
                    stage == Stage::Draw && *pass == plain,
                    "only a `[[draw]]` pass has `layers`, and then nothing else but `when`"
                );
            }
        }
        Ok(())
    }

    /// Those that it declares, and the tables that its data files go into.
    pub(super) fn all_textures(&self, data: &[DataFile]) -> BTreeMap<String, TextureEntry> {
        let tables = data
            .iter()
            .map(|file| (file.texture().to_owned(), TextureEntry { role: Role::Table, canvas: None }));
        self.textures.clone().into_iter().chain(tables).collect()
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
            self.sounds.values().filter_map(|sound| Some((sound.owner(), sound.fragment.clone()?))).collect();
        for (_, pass) in self.passes() {
            let names =
                [&pass.vertex, &pass.vertices, &pass.instances].into_iter().flatten().chain([&pass.fragment]);
            roots.extend(names.map(|name| (pass.owner(), name.clone())));
        }
        roots
    }
}
