//! Loading a game, which needs no GPU: manifest, then records, then generated WGSL, then passes.

mod constants;
mod files;
mod generate;
mod image;
mod interface;
mod layout;
mod manifest;
mod outline;
mod passes;
mod reflect;
mod source;
mod tags;

pub use self::image::Image;
pub use files::{Files, built_in_games};
pub use interface::{BUTTONS, FIELD, Frame, Input, Resource, TICKS_PER_SECOND};
pub use layout::{BYTES_PER_TEXEL, Field, Kind, Layout, MAX_SIDE, Record, Texture, WORDS_PER_TEXEL};
pub use manifest::{Blend, Manifest, Role, Shape};
pub use passes::{Pass, Stage};
pub use reflect::MAX_FIELDS;

use anyhow::{Context, Result};
use outline::Outline;
use passes::PassChecker;
use source::Source;

/// The start of every game's program.
pub const HOST_WGSL: &str = include_str!("host.wgsl");

pub struct Game {
    /// As the user gave it.
    pub name: String,
    /// The whole program: the host's part, the game's files, and what was generated for them.
    pub wgsl: String,
    pub layout: Layout,
    pub images: Vec<Image>,
    pub resources: Vec<Resource>,
    pub passes: Vec<Pass>,
}

impl Game {
    /// Loads a built-in game, a folder or a manifest, with each `(NAME, VALUE)` of `defines` applied.
    pub fn load(name: &str, defines: &[(String, String)]) -> Result<Game> {
        let (files, manifest_path) = Files::locate(name)?;
        let manifest = Manifest::read(&files, &manifest_path)?;
        let in_manifest = || format!("in {}", manifest_path.display());

        let mut source = Source::default();
        source.push("<host>", HOST_WGSL);
        source.push("<constants>", &generate::constants(&manifest.text).with_context(in_manifest)?);
        for path in &manifest.shaders {
            source.push(&path.display().to_string(), &files.read_text(path).with_context(in_manifest)?);
        }
        constants::apply_defines(&mut source, defines)?;

        let outline = Outline::parse(&source)?;
        passes::check_declarations(&source, &outline.module)?;
        let textures: Vec<&str> = manifest.textures.keys().map(String::as_str).collect();
        let records = reflect::records(&source, &outline, &textures)?;
        let layout = Layout::place(&manifest.textures, records).with_context(in_manifest)?;

        let images = manifest.images.iter().map(|(name, path)| Image::read(&files, name, path));
        let images = images.collect::<Result<Vec<_>>>().with_context(in_manifest)?;
        let resources = Resource::all(&layout, images.len());
        source.push("<generated>", &generate::bindings_and_records(&layout, &images, &resources));

        let (module, info) = source.compile()?;
        let checker = PassChecker { module: &module, info: &info, layout: &layout, resources: &resources };
        let passes = checker.check(&manifest).with_context(in_manifest)?;
        Ok(Game { name: name.to_owned(), wgsl: source.text().to_owned(), layout, images, resources, passes })
    }
}
