//! Checks the manifest's passes against the shaders, and finds what each one reads.

use super::{
    Package, Pass, Recording, Resource, Sound, Stage, Stream,
    compiled::Compiled,
    constants::Constants,
    layout::{Layout, MAX_SIDE},
    linking::Names,
    manifest::{Blend, Manifest, PassEntry, Role, SoundEntry},
    mistakes::Mistakes,
    source::{Owner, Source},
    tick_order,
};
use crate::text::find_name;
use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;
use naga::{AddressSpace, Module, Scalar, ShaderStage, TypeInner, VectorSize};
use std::{collections::BTreeMap, sync::Arc};

pub const DEFAULT_VERTEX_SHADER: &str = "whole_target";
const MAX_VERTICES: u64 = 1 << 26;
/// Twenty minutes, for all of a game's sounds together.
const MAX_SOUND_TICKS: u64 = 72_000;

/// What a fragment shader returns, and how WGSL spells it.
type Output = (TypeInner, &'static str);
const WORD: Output = (TypeInner::Scalar(Scalar::U32), "u32");

pub struct PassChecker<'a> {
    pub compiled: &'a Compiled,
    pub names: &'a Names,
    pub constants: &'a Constants,
    pub layout: &'a Layout,
    pub resources: &'a [Resource],
    pub manifest: &'a Manifest,
    pub manifest_name: &'a str,
}

/// Refuses the game's own bindings, storage buffers among them, and shaders of any other stage.
pub fn check_declarations(source: &Source, declared: &Module) -> Result<()> {
    if let Some((handle, _)) =
        declared.global_variables.iter().find(|(_, global)| global.space != AddressSpace::Private)
    {
        let message = "the host declares every binding; list textures and images in the manifest instead";
        return Err(source.error_at(declared.global_variables.get_span(handle), message));
    }
    let is_raster = |stage| matches!(stage, ShaderStage::Vertex | ShaderStage::Fragment);
    match declared.entry_points.iter().find(|entry| !is_raster(entry.stage)) {
        Some(entry) => bail!("`{}`: a game has only vertex and fragment shaders", entry.name),
        None => Ok(()),
    }
}

impl PassChecker<'_> {
    /// Leaves out any that has a mistake.
    pub fn passes(&self, mistakes: &mut Mistakes) -> Vec<Pass> {
        let mut passes = Vec::new();
        for (stage, entry) in self.manifest.passes() {
            let pass = self
                .pass(stage, entry)
                .with_context(|| format!("{} pass `{}`", stage.name(), entry.fragment));
            passes.extend(mistakes.note(self.in_manifest(pass)));
        }
        make_names_unique(&mut passes);
        if passes.len() == self.manifest.passes().count() {
            mistakes.note(self.in_manifest(self.check_writers(&passes)));
            tick_order::check(self.compiled, self.names, self.layout, &passes, mistakes);
        }
        passes
    }

    fn in_manifest<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.with_context(|| format!("in {}", self.manifest_name))
    }

    fn check_writers(&self, passes: &[Pass]) -> Result<()> {
        ensure!(
            passes.iter().any(|pass| pass.stage == Stage::Tick),
            "a game needs at least one `[[tick]]` pass"
        );
        for (index, texture) in self.layout.textures.iter().enumerate() {
            let writers: Vec<usize> =
                (0..passes.len()).filter(|&pass| passes[pass].target == Some(index)).collect();
            let is_data = self.layout.records_in(index).any(|(_, record)| record.data.is_some());
            ensure!(is_data || !writers.is_empty(), "no pass writes texture `{}`", texture.name);
            ensure!(
                !is_data || writers.is_empty(),
                "`{}` is filled from its file, so no pass can write it",
                texture.name
            );
            let adjacent = writers.windows(2).all(|pair| pair[1] == pair[0] + 1);
            ensure!(adjacent, "the passes that write texture `{}` must follow one another", texture.name);
        }
        Ok(())
    }

    pub fn sounds(&self, package: &Package, mistakes: &mut Mistakes) -> BTreeMap<String, Sound> {
        let mut sounds = BTreeMap::new();
        for (name, entry) in &self.manifest.sounds {
            let sound = self.sound(entry, package).with_context(|| format!("sound `{name}`"));
            if let Some(sound) = mistakes.note(self.in_manifest(sound)) {
                sounds.insert(name.to_lowercase(), sound);
            }
        }
        mistakes.note(self.in_manifest(check_length(&sounds)));
        sounds
    }

    fn sound(&self, entry: &SoundEntry, package: &Package) -> Result<Sound> {
        match (&entry.file, &entry.fragment, entry.ticks) {
            (None, Some(fragment), None) if entry.streamed => self.streamed_sound(entry.owner(), fragment),
            _ if entry.streamed => bail!("a streamed sound has a `fragment`, and no `file` or `ticks`"),
            (Some(path), None, None) => {
                let (bytes, file) = package.file(path)?;
                Ok(Sound::Recorded(Arc::new(Recording::open(bytes, file)?)))
            }
            (None, Some(fragment), Some(ticks)) => self.baked_sound(entry.owner(), fragment, ticks),
            _ => bail!("give a sound either a `file`, or a `fragment` and its `ticks`"),
        }
    }

    /// A sound is baked apart from the game, so it is a function of time alone.
    fn baked_sound(&self, owner: Owner, fragment: &str, ticks: u32) -> Result<Sound> {
        let entry = self.entry_point(ShaderStage::Fragment, owner, fragment)?;
        self.check_output(entry, WORD)?;
        ensure!(self.bindings_used(entry).next().is_none(), "a sound cannot read a texture or a uniform");
        ensure!((1..=MAX_SIDE).contains(&ticks), "a sound lasts from 1 to {MAX_SIDE} ticks, not {ticks}");
        Ok(Sound::Baked { fragment: self.compiled.module.entry_points[entry].name.clone(), ticks })
    }

    fn streamed_sound(&self, owner: Owner, fragment: &str) -> Result<Sound> {
        let vertex = self.entry_point(ShaderStage::Vertex, Owner::Host, "place_song_strip")?;
        let fragment = self.entry_point(ShaderStage::Fragment, owner, fragment)?;
        self.check_output(fragment, output_of(Stage::Bake))?;
        let bindings: Vec<u32> = self.bindings_used(fragment).collect();
        let data = self.layout.records.iter().filter(|record| record.data.is_some());
        let is_data = |binding: &u32| {
            data.clone().any(|record| self.resources[*binding as usize] == Resource::Texture(record.texture))
        };
        ensure!(bindings.iter().all(is_data), "a streamed sound can read only what comes from data files");
        let name = |entry: usize| self.compiled.module.entry_points[entry].name.clone();
        Ok(Sound::Streamed(Stream { vertex: name(vertex), fragment: name(fragment), bindings }))
    }

    fn pass(&self, stage: Stage, entry: &PassEntry) -> Result<Pass> {
        let owner = entry.owner();
        let vertex = match &entry.vertex {
            Some(name) => self.entry_point(ShaderStage::Vertex, owner, name)?,
            None => self.entry_point(ShaderStage::Vertex, Owner::Host, DEFAULT_VERTEX_SHADER)?,
        };
        let fragment = self.entry_point(ShaderStage::Fragment, owner, &entry.fragment)?;
        self.check_output(fragment, output_of(stage))?;
        ensure!(
            stage == Stage::Draw || entry.blend == Blend::Replace && !entry.depth,
            "only a draw pass can blend, or test depth"
        );
        let vertices = entry.vertices.as_deref().map_or(Ok(3), |name| self.constants.count(owner, name))?;
        let instances =
            entry.instances.as_deref().map(|name| self.constants.count(owner, name)).transpose()?;
        let record = entry.record.as_deref().map(|name| self.record_named(owner, name)).transpose()?;
        ensure!(
            record.is_some() == (stage == Stage::Shape),
            "a shape pass names its `record`, and no other pass does"
        );
        ensure!(
            record.is_none() || instances.is_none() && entry.needed.is_none(),
            "a shape pass has no `instances` or `needed`"
        );
        let copies = match record {
            Some(record) => self.layout.records[record].slots(),
            None => instances.unwrap_or(1),
        };
        let all = u64::from(vertices) * u64::from(copies);
        ensure!(all <= MAX_VERTICES, "{all} vertices is past the limit of {MAX_VERTICES}");

        let fragment_name = &self.compiled.module.entry_points[fragment].name;
        let declared_at = self.compiled.declarations.named(fragment_name);
        let pass = Pass {
            name: format!("{} {fragment_name}", stage.name()),
            stage,
            vertex: self.compiled.module.entry_points[vertex].name.clone(),
            fragment: fragment_name.clone(),
            declared_at: declared_at
                .map_or(String::new(), |it| self.compiled.source.place(it.name_bytes.start)),
            record,
            vertices,
            instances,
            needed: entry.needed.as_deref().map(|path| self.needed(owner, path)).transpose()?,
            primitive: entry.primitive,
            target: self.target(stage, entry.into.as_deref())?,
            blend: entry.blend,
            depth: entry.depth,
            when: entry.when,
            vertex_bindings: self.bindings_used(vertex).collect(),
            fragment_bindings: self.bindings_used(fragment).collect(),
        };
        for binding in pass.bindings() {
            self.check_read(&pass, self.resources[binding as usize])?;
        }
        Ok(pass)
    }

    /// The library's `bullet` is `lib_bullet` in a game that has a `Bullet` of its own.
    fn record_named(&self, owner: Owner, name: &str) -> Result<usize> {
        let type_name = name.to_upper_camel_case();
        let spelling = self.names.resolve(owner, &type_name);
        match self.layout.records.iter().position(|record| record.type_name == spelling) {
            Some(record) if spelling != type_name => Ok(record),
            _ => self.layout.record_named(name),
        }
    }

    fn needed(&self, owner: Owner, path: &str) -> Result<(usize, u32)> {
        let (name, field) = path.split_once('.').context("`needed` is written RECORD.FIELD")?;
        let index = self.record_named(owner, name)?;
        let record = &self.layout.records[index];
        let field = record.field_named(field)?;
        let is_scratch = self.layout.texture_of(index).role == Role::Scratch;
        ensure!(
            is_scratch && record.pool.is_none() && field.bits == 32,
            "`needed` names a 32-bit field of a single scratch record"
        );
        Ok((index, field.word))
    }

    fn entry_point(&self, stage: ShaderStage, owner: Owner, name: &str) -> Result<usize> {
        let name = self.names.resolve(owner, name);
        let entries = &self.compiled.module.entry_points;
        let of_stage: Vec<usize> =
            (0..entries.len()).filter(|&entry| entries[entry].stage == stage).collect();
        let what = format!("{stage:?} shader").to_lowercase();
        Ok(of_stage[find_name(&what, name, of_stage.iter().map(|&entry| entries[entry].name.as_str()))?])
    }

    fn check_output(&self, fragment: usize, (wanted, name): Output) -> Result<()> {
        let result = self.compiled.module.entry_points[fragment].function.result.as_ref();
        ensure!(
            result.is_some_and(|result| self.compiled.module.types[result.ty].inner == wanted),
            "it must return `@location(0) {name}`"
        );
        Ok(())
    }

    fn target(&self, stage: Stage, into: Option<&str>) -> Result<Option<usize>> {
        if matches!(stage, Stage::Draw | Stage::Shape) {
            ensure!(into.is_none(), "only bake and tick passes have an `into`");
            return Ok(None);
        }
        let name = into.context("say which texture it writes, as in `into = \"state\"`")?;
        let target =
            find_name("texture", name, self.layout.textures.iter().map(|texture| texture.name.as_str()))?;
        let is_table = self.layout.textures[target].role == Role::Table;
        ensure!(
            is_table == (stage == Stage::Bake),
            "bake passes write tables; tick passes write state and scratch"
        );
        Ok(Some(target))
    }

    fn bindings_used(&self, entry: usize) -> impl Iterator<Item = u32> {
        let uses = self.compiled.info.get_entry_point(entry);
        let used =
            self.compiled.module.global_variables.iter().filter(|(handle, _)| !uses[*handle].is_empty());
        used.filter_map(|(_, global)| Some(global.binding?.binding))
    }

    /// These rules are what make a run repeat exactly, and survive an edit.
    fn check_read(&self, pass: &Pass, resource: Resource) -> Result<()> {
        let role = |texture: usize| self.layout.textures[texture].role;
        match (pass.target.map(role), resource) {
            (None, Resource::Input) => {
                bail!("a draw pass cannot read `input`; keep what it needs in the state")
            }
            (None, _) => Ok(()),
            (Some(_), Resource::Frame) => {
                bail!("only a draw pass can read `frame`, which depends on the wall clock")
            }
            (Some(Role::State), _) => Ok(()),
            (Some(_), Resource::Texture(read)) if pass.target == Some(read) => {
                bail!("it reads the texture that it writes")
            }
            (Some(Role::Scratch), Resource::Input | Resource::Previous(_)) => {
                bail!(
                    "scratch is rebuilt from the state alone, so it cannot depend on `input` or the previous tick"
                )
            }
            (Some(Role::Table), Resource::Texture(read)) if role(read) == Role::Table => Ok(()),
            (Some(Role::Table), Resource::Input | Resource::Texture(_) | Resource::Previous(_)) => {
                bail!("a bake pass runs before the game, so it cannot read `input`, state or scratch")
            }
            (Some(_), _) => Ok(()),
        }
    }
}

fn check_length(sounds: &BTreeMap<String, Sound>) -> Result<()> {
    let all: u64 = sounds.values().map(|sound| u64::from(sound.ticks())).sum();
    ensure!(all <= MAX_SOUND_TICKS, "its sounds last {all} ticks, past the limit of {MAX_SOUND_TICKS}");
    Ok(())
}

/// A pass is named after its fragment shader. Where two share one, their vertex shaders tell them apart.
fn make_names_unique(passes: &mut [Pass]) {
    let names: Vec<String> = passes.iter().map(|pass| pass.name.clone()).collect();
    for pass in passes {
        let namesakes = names.iter().filter(|name| **name == pass.name).count();
        if namesakes > 1 {
            pass.name += &format!(" ({})", pass.vertex);
        }
    }
}

fn output_of(stage: Stage) -> Output {
    let four = |scalar| TypeInner::Vector { size: VectorSize::Quad, scalar };
    match stage {
        Stage::Bake | Stage::Tick => (four(Scalar::U32), "vec4u"),
        Stage::Draw => (four(Scalar::F32), "vec4f"),
        Stage::Shape => WORD,
    }
}
