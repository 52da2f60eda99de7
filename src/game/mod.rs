//! Loading a game, which needs no GPU: manifest, then records, then generated WGSL, then passes.

mod advice;
mod building;
mod buttons;
mod checker;
mod compiled;
mod constants;
mod content;
mod data;
mod declarations;
mod field;
mod files;
mod floats;
mod generate;
mod image;
mod includes;
mod interface;
mod joining;
mod layers;
mod layout;
mod lettering;
mod library;
mod limits;
mod linking;
mod loops;
mod manifest;
mod mistakes;
mod outbox;
mod outline;
mod package;
mod pass;
mod placement;
mod places;
mod program;
mod ranges;
mod recording;
mod recovery;
mod reflect;
mod sound;
mod source;
mod sprites;
mod statements;
mod subscripts;
mod tags;
mod tick_order;
mod tokens;

pub use self::image::Image;
pub use buttons::{BUTTONS, Button, InputsRead, SECOND_PLAYER};
pub use constants::{Defines, Offer};
pub use content::Assets;
pub use field::{Field, Kind};
pub use files::{BuiltIn, Files, MANIFEST, WithImages, built_in_games, built_in_manifest};
pub use interface::{FIELD, FULL_STICK, Frame, Input, Resource, SAMPLES_PER_TICK, TICKS_PER_SECOND};
pub use layout::{
    BYTES_PER_TEXEL, Layout, MAX_SIDE, MAX_TEXELS, Record, SLOT_BITS, Texture, WORDS_PER_TEXEL,
};
pub use lettering::{BindingNames, Glyphs, TextTable, Texts};
pub use library::library;
pub use manifest::{Blend, Link, Manifest, Primitive, Role, When};
pub use outbox::OutboxField;
pub use package::{MAX_FILES, Package, Provenance};
pub use pass::{Pass, Stage};
pub use placement::{Origin, Placement};
pub use places::{Generated, Place};
pub use program::{Backend, Program};
pub use recording::Recording;
pub use reflect::{MAX_FIELDS, MAX_RECORDS};
pub use sound::{Sound, Stream};

use anyhow::{Context, Result};
pub(crate) use compiled::Code;
use compiled::Compiled;
use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
    sync::Arc,
};

/// The start of every game's program.
pub const HOST_WGSL: &str = include_str!("host.wgsl");

/// A game that has been checked, and is ready to run.
#[derive(Clone)]
pub struct Game {
    /// Its name and its files.
    pub package: Package,
    /// The name and value of each constant that was replaced.
    pub defines: Vec<(String, String)>,
    /// The constants that can be defined.
    pub offers: Vec<Offer>,
    /// The whole program: the host's part, the game's files, and what was generated for them.
    /// It is for reading; a driver is given [`Game::program`].
    pub wgsl: String,
    pub(crate) source_hash: u128,
    /// Its textures, records and fields.
    pub layout: Arc<Layout>,
    /// Its tables of data, its text and its images.
    pub assets: Arc<Assets>,
    /// A hash of all that the program knows of those.
    content_interface: u128,
    /// What each binding number means.
    pub resources: Vec<Resource>,
    /// In the order that they run.
    pub passes: Vec<Pass>,
    /// By name.
    pub sounds: BTreeMap<String, Sound>,
    /// The games that it can open, by its own names for them.
    pub links: BTreeMap<String, Link>,
    /// The record through which the game talks back, and what each of its fields means.
    pub(crate) outbox: Option<(usize, Vec<OutboxField>)>,
    /// What it reads of the player.
    pub reads: InputsRead,
    pub(crate) compiled: Arc<Compiled>,
    /// The functions that were generated for the records.
    pub(crate) generated: HashMap<naga::Handle<naga::Function>, Generated>,
    /// What the program calls the default vertex shader.
    pub(crate) whole_target: String,
    /// For each pixel of the picture: 1 or 4.
    pub(crate) samples: u32,
}

impl Game {
    /// Each pass of a stage, with its place in `passes`.
    pub(crate) fn passes_of(&self, stage: Stage) -> impl Iterator<Item = (usize, &Pass)> {
        self.passes.iter().enumerate().filter(move |(_, pass)| pass.stage == stage)
    }

    /// A pass sees this tick's version of a texture only if an earlier pass has written it. It never sees its own target's.
    pub(crate) fn is_written_before(&self, texture: usize, pass: &Pass) -> bool {
        let mut earlier = self.passes.iter().take_while(|other| !std::ptr::eq(*other, pass));
        pass.target != Some(texture) && earlier.any(|other| other.target == Some(texture))
    }

    /// Their places among the images.
    pub(crate) fn images_read_by(&self, pass: &Pass) -> impl Iterator<Item = usize> {
        pass.bindings().filter_map(|binding| match self.resources[binding as usize] {
            Resource::Image(image) => Some(image),
            _ => None,
        })
    }

    /// Builds a built-in game, with each `(NAME, VALUE)` of `defines` applied.
    pub fn built_in(name: &str, defines: &[(String, String)]) -> Result<Game> {
        Game::build(Package::built_in(name)?, defines)
    }

    /// Builds the game whose manifest is at this path among `files`.
    pub fn from_files(files: &dyn Files, manifest: &Path, defines: &[(String, String)]) -> Result<Game> {
        Game::build(Package::gather(files, manifest)?, defines)
    }

    /// What to give a driver: only the code that these entry points reach, made to give WGSL's results
    /// on this backend. The text changes only when that code does.
    pub fn program(&self, entry_points: &[&str], backend: Backend) -> Result<Program> {
        program::program(&self.compiled, entry_points, backend, false)
    }

    /// The same, in a form that Mesa's software driver compiles once rather than twice.
    pub(crate) fn program_for_small_target(
        &self,
        entry_points: &[&str],
        backend: Backend,
    ) -> Result<Program> {
        program::program(&self.compiled, entry_points, backend, true)
    }

    /// Finds the mistakes that would otherwise show only once an image, a sound or a link is used.
    pub fn check_files(&self) -> Result<()> {
        let mut mistakes = mistakes::Mistakes::default();
        for image in &self.assets.images {
            mistakes.note(image.decode());
        }
        for sound in self.sounds.values() {
            if let Sound::Recorded(recording) = sound {
                mistakes.note(recording.samples());
            }
        }
        for (name, link) in &self.links {
            let found = crate::text::find_name("built-in game", &link.game, built_in_games());
            mistakes.note(found.with_context(|| format!("link `{name}`")));
        }
        mistakes.into_result()
    }

    /// Where the passes that write state, scratch or tables compute with floats, as lines to print.
    pub fn float_arithmetic(&self) -> Vec<String> {
        floats::float_arithmetic(&self.compiled, &self.passes)
    }

    /// Fails if a pass or a sound is certain to loop more often than Mesa's software driver allows.
    pub fn check_loops(&self) -> Result<()> {
        let mut entry_points: Vec<&str> = self.sounds.values().filter_map(Sound::fragment).collect();
        for pass in &self.passes {
            entry_points.extend([pass.vertex.as_str(), pass.fragment.as_str()]);
        }
        loops::check_loops(&self.compiled, &entry_points)
    }
}
