//! All of a game that is not WGSL: its data, its text and its images, and the constants that name them.

use super::{
    Glyphs, Image, Layout, Manifest, Package, Texts,
    data::{DataFile, Table},
    image::Png,
    mistakes::Mistakes,
    sprites::SpriteSheet,
};
use anyhow::{Context, Result};

/// What is known of the content before the records are.
pub struct Content {
    pub data: Vec<DataFile>,
    /// Lines of WGSL.
    pub constants: Vec<String>,
    /// These may be too many to write out, so they go into the program only where it mentions them.
    pub row_constants: Vec<(String, u32)>,
    texts: Texts,
    images: Vec<Image>,
}

/// What a machine is given.
pub struct Assets {
    pub tables: Vec<Table>,
    pub texts: Texts,
    pub images: Vec<Image>,
}

impl Content {
    pub fn read(package: &Package, manifest: &Manifest, manifest_name: &str) -> Result<Content> {
        let mut mistakes = Mistakes::default();
        let (mut data, mut constants, mut images) = (Vec::new(), Vec::new(), Vec::new());
        for (name, path) in &manifest.data {
            data.extend(mistakes.note(DataFile::read(package, name, path)));
        }
        for (name, size) in data.iter().flat_map(DataFile::size_constants) {
            constants.push(format!("const {name}: u32 = {size}u;"));
        }

        for (name, path) in &manifest.images {
            let (bytes, file) = package.file(path)?;
            images.push(Image::of_png(name, Png { file, bytes }));
        }
        if let Some(sheet) = mistakes.note(SpriteSheet::read(package, &manifest.sprites)) {
            constants.extend(sheet.constants());
            images.push(Image::of_sprites(sheet));
        }

        let mut texts = Texts::new(mistakes.require(glyphs_of(package, manifest))?);
        for (name, text) in &manifest.text {
            let value = texts.constant(text).with_context(|| format!("in {manifest_name}: text `{name}`"));
            let value = mistakes.note(value).unwrap_or_default();
            constants.push(format!(
                "const TEXT_{} = {value}; // {:.60}",
                name.to_uppercase(),
                format!("{text:?}")
            ));
        }
        mistakes.into_result()?;
        let row_constants = data.iter().flat_map(DataFile::row_constants).collect();
        Ok(Content { data, constants, row_constants, texts, images })
    }

    /// The same for any two versions of the content that the same program can run on.
    pub fn interface(&self) -> u128 {
        let shapes: Vec<_> = self.data.iter().map(DataFile::shape).collect();
        super::image::key_of((shapes, &self.constants, &self.row_constants))
    }

    /// Leaves out any table that has a mistake.
    pub fn into_assets(self, layout: &Layout, mistakes: &mut Mistakes) -> Assets {
        let Content { data, mut texts, mut images, .. } = self;
        let tables: Vec<Table> =
            data.iter().filter_map(|file| mistakes.note(file.fill(layout, &mut texts))).collect();
        for file in &data {
            file.check_constraints(layout, &tables, mistakes);
        }
        images.push(Image::of_glyphs(texts.glyphs.clone()));
        Assets { tables, texts, images }
    }
}

fn glyphs_of(package: &Package, manifest: &Manifest) -> Result<Glyphs> {
    let Some(path) = &manifest.font else { return Ok(Glyphs::default()) };
    let (bytes, file) = package.file(path)?;
    Glyphs::with_font(bytes).with_context(|| format!("cannot use {file} as a font"))
}
