//! From a game's files to a game: joins its WGSL, lays out its records, and checks its passes.

use super::{
    Game, Layout, MANIFEST, Manifest, Package, Resource,
    buttons::InputsRead,
    checker::{self, PassChecker},
    compiled::Compiled,
    constants::{self, Constants},
    content::Content,
    declarations::Declarations,
    generate, joining,
    layers::{self, Expander},
    limits, linking,
    mistakes::Mistakes,
    outbox,
    outline::{Outline, without_comments},
    places, reflect,
    source::Owner,
};
use anyhow::{Context, Result};
use std::{path::Path, sync::Arc};

impl Game {
    /// Checks a package, and generates the WGSL for its records. The error has all the mistakes that could be found.
    pub fn build(package: Package, defines: &[(String, String)]) -> Result<Game> {
        let (mut manifest, manifest_name) = manifest_of(&package)?;
        let in_manifest = || format!("in {manifest_name}");
        manifest.check().with_context(in_manifest)?;
        let content = Content::read(&package, &manifest, &manifest_name)?;
        let mut mistakes = Mistakes::default();

        let mut source = joining::join(&package, &manifest, &content)?;
        let mut roots = manifest.roots();
        roots.extend(layers::roots(&manifest, &Declarations::of(without_comments(&source)?)));
        let linked = linking::link(&mut source, &roots, &mut mistakes);
        let mut names = mistakes.require(linked)?;
        let offers = mistakes.require(constants::apply_defines(&mut source, defines))?;

        let outline = mistakes.require(Outline::parse(&source))?;
        checker::check_declarations(&source, &outline.module)?;
        limits::check_constants(&source, &outline.module)?;
        let constants = Constants::of(&source, &outline.module, &names, &content.row_constants);
        let textures = manifest.all_textures(&content.data);
        let records =
            mistakes.require(reflect::records(&source, &outline, &constants, &textures, &content.data))?;
        let layout = mistakes.require(Layout::place(&textures, records).with_context(in_manifest))?;
        let content_interface = content.interface();
        let assets = content.into_assets(&layout, &mut mistakes);

        let resources = Resource::all(&layout, assets.images.len());
        let expander = Expander {
            source: &source,
            outline: &outline,
            constants: &constants,
            names: &names,
            layout: &layout,
        };
        let layers = expander.expand(&mut manifest, &mut mistakes);
        let generated = generate::bindings_and_records(&layout, &assets.images, &resources, &names);
        source.push("<generated>", Owner::Host, &(generated + &layers));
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
            manifest: &manifest,
            manifest_name: &manifest_name,
        };
        let passes = checker.passes(&mut mistakes);
        let sounds = checker.sounds(&package, &mut mistakes);
        mistakes.into_result()?;

        let wgsl = compiled.source.text().to_owned();
        Ok(Game {
            package,
            defines: defines.to_vec(),
            offers,
            source_hash: xxhash_rust::xxh3::xxh3_128(wgsl.as_bytes()),
            reads: InputsRead::by(&compiled, &names, &manifest),
            generated: places::generated_functions(&compiled, &names, &layout),
            wgsl,
            layout: Arc::new(layout),
            assets: Arc::new(assets),
            content_interface,
            resources,
            passes,
            sounds,
            samples: if manifest.antialias { 4 } else { 1 },
            links: manifest.links,
            outbox,
            whole_target: names.resolve(Owner::Host, checker::DEFAULT_VERTEX_SHADER).to_owned(),
            compiled: Arc::new(compiled),
        })
    }

    /// Builds another version of this game. If only values in its data files differ, the two share their program.
    pub fn rebuild(&self, package: Package) -> Result<Game> {
        let (manifest, manifest_name) = manifest_of(&package)?;
        let is_data = |name: &String| manifest.data.values().any(|path| path == Path::new(name));
        let is_the_same = |(name, bytes)| is_data(name) || self.package.files.get(name) == Some(bytes);
        if package.files.len() == self.package.files.len() && package.files.iter().all(is_the_same) {
            let content = Content::read(&package, &manifest, &manifest_name)?;
            if content.interface() == self.content_interface {
                let mut mistakes = Mistakes::default();
                let assets = Arc::new(content.into_assets(&self.layout, &mut mistakes));
                mistakes.into_result()?;
                return Ok(Game { package, assets, ..self.clone() });
            }
        }
        Game::build(package, &self.defines)
    }

    /// Whether one can take the other's place with nothing compiled, and the state left as it is.
    pub fn shares_program_with(&self, other: &Game) -> bool {
        Arc::ptr_eq(&self.compiled, &other.compiled)
    }
}

fn manifest_of(package: &Package) -> Result<(Manifest, String)> {
    let (bytes, name) = package.file(Path::new(MANIFEST))?;
    Ok((Manifest::parse(&bytes, &name)?, name))
}
