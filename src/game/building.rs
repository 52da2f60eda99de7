//! From a game's files to a game: joins its WGSL, lays out its records, and checks its passes.

use super::{
    Game, HOST_WGSL, Image, Layout, MANIFEST, Manifest, Package, Resource,
    checker::{self, PassChecker},
    compiled::Compiled,
    constants::{self, Constants},
    generate, limits,
    linking::{self, Names},
    mistakes::Mistakes,
    outbox,
    outline::{self, Outline},
    reflect,
    source::{Owner, Source},
    subscripts,
};
use anyhow::{Context, Result};
use std::{path::Path, sync::Arc};

impl Game {
    /// Checks a package, and generates the WGSL for its records. The error has all the mistakes that could be found.
    pub fn build(package: Package, defines: &[(String, String)]) -> Result<Game> {
        let (manifest, manifest_name) = package.file(Path::new(MANIFEST))?;
        let manifest = Manifest::parse(&manifest, &manifest_name)?;
        let in_manifest = || format!("in {manifest_name}");
        let mut mistakes = Mistakes::default();

        let mut source = joined_source(&package, &manifest)?;
        let linked = linking::link(&mut source, &manifest.roots(), &mut mistakes);
        let mut names = mistakes.require(linked)?;
        let offers = mistakes.require(constants::apply_defines(&mut source, defines))?;

        let outline = mistakes.require(Outline::parse(&source))?;
        checker::check_declarations(&source, &outline.module)?;
        limits::check_constants(&source, &outline.module)?;
        let constants = Constants::of(&source, &outline.module, &names);
        let textures: Vec<&str> = manifest.textures.keys().map(String::as_str).collect();
        let records = mistakes.require(reflect::records(&source, &outline, &constants, &textures))?;
        let layout =
            mistakes.require(Layout::place(&manifest.textures, records).with_context(in_manifest))?;

        let images = images_of(&package, &manifest)?;
        let resources = Resource::all(&layout, images.len());
        let generated = generate::bindings_and_records(&layout, &images, &resources, &names);
        source.push("<generated>", Owner::Host, &generated);
        names.rename_clashes(&mut source)?;

        let outbox = mistakes.note(outbox::find(&layout, &manifest)).flatten();
        let compiled = mistakes.require(Compiled::new(source))?;
        limits::check_inlined(&compiled)?;
        let checker = PassChecker {
            compiled: &compiled,
            names: &names,
            constants: &constants,
            layout: &layout,
            resources: &resources,
            manifest_name: &manifest_name,
        };
        let passes = checker.passes(&manifest, &mut mistakes);
        let sounds = checker.sounds(&manifest, &mut mistakes);
        mistakes.into_result()?;

        let wgsl = compiled.source.text().to_owned();
        Ok(Game {
            package,
            defines: defines.to_vec(),
            offers,
            source_hash: xxhash_rust::xxh3::xxh3_128(wgsl.as_bytes()),
            reads_pointer: wgsl.contains(".pointer"),
            reads_stick: wgsl.contains(".stick"),
            wgsl,
            layout: Arc::new(layout),
            images,
            resources,
            passes,
            sounds,
            links: manifest.links,
            outbox,
            samples: if manifest.antialias { 4 } else { 1 },
            whole_target: whole_target(&names),
            compiled: Arc::new(compiled),
        })
    }
}

fn whole_target(names: &Names) -> String {
    names.resolve(Owner::Host, checker::DEFAULT_VERTEX_SHADER).to_owned()
}

/// The host's part, and then each of the game's shaders.
fn joined_source(package: &Package, manifest: &Manifest) -> Result<Source> {
    let mut source = Source::default();
    source.push("<host>", Owner::Host, HOST_WGSL);
    source.push("<constants>", Owner::Host, &generate::constants(manifest)?);
    for path in &manifest.shaders {
        let (wgsl, name) = package.file(path)?;
        let wgsl = crate::text::decode(&wgsl);
        source.push(&name, Owner::of_file(&wgsl), &wgsl);
    }
    limits::check_text(&source)?;
    outline::check_braces(&source)?;
    subscripts::expand(&mut source)?;
    Ok(source)
}

fn images_of(package: &Package, manifest: &Manifest) -> Result<Vec<Image>> {
    let mut images = Vec::new();
    for (name, path) in &manifest.images {
        let (png, file) = package.file(path)?;
        images.push(Image { name: name.clone(), file, png });
    }
    Ok(images)
}
