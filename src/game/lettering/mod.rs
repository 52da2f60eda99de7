//! A game's text. WGSL has no strings, so the host keeps them in a table of glyph numbers, and the glyphs in a sheet.
//!
//! Letters stand in a grid, as in a terminal. `text.wgsl` is the shaders' side of this.

mod binding_names;
mod glyphs;

pub use binding_names::BindingNames;
pub use glyphs::Glyphs;

use super::WORDS_PER_TEXEL;
use anyhow::{Result, ensure};
use std::collections::HashMap;

pub const TEXT_WGSL: &str = include_str!("text.wgsl");
/// For all of a game's texts together.
pub const MAX_CHARACTERS: usize = 1 << 22;
/// As many as a `Text` can hold in itself.
const MAX_INLINE_LETTERS: usize = 32;
/// The words of a text's entry at the start of the table: where its lines are listed, its width, and its height.
const ENTRY_WORDS: usize = 3;

#[derive(Clone)]
pub struct Texts {
    /// By their numbers. The first is empty, so that a field that is left at zero has no text.
    all: Vec<String>,
    numbers: HashMap<String, u32>,
    characters: usize,
    pub glyphs: Glyphs,
}

/// The contents of the texture `text_table`.
pub struct TextTable {
    pub size: [u32; 2],
    pub words: Vec<u32>,
}

impl Texts {
    pub fn new(glyphs: Glyphs) -> Texts {
        Texts {
            all: vec![String::new()],
            numbers: HashMap::from([(String::new(), 0)]),
            characters: 0,
            glyphs,
        }
    }

    /// Returns its number.
    pub fn add(&mut self, typed: &str) -> Result<u32> {
        let text = typed.replace("\r\n", "\n").replace('\t', " ").trim_end_matches('\n').to_owned();
        if let Some(number) = self.numbers.get(&text) {
            return Ok(*number);
        }
        self.characters += text.chars().count();
        ensure!(
            self.characters <= MAX_CHARACTERS,
            "the game's text is past the limit of {MAX_CHARACTERS} characters"
        );
        for line in text.lines() {
            self.glyphs.add(line)?;
        }
        self.numbers.insert(text.clone(), self.all.len() as u32);
        self.all.push(text);
        Ok(self.all.len() as u32 - 1)
    }

    /// A `Text` as WGSL. A short one of plain ASCII holds its own letters, and any other its number in the table.
    pub fn constant(&mut self, text: &str) -> Result<String> {
        let shown = BindingNames::default().fill_in(text);
        let is_plain = text.bytes().all(|letter| (b' '..=b'~').contains(&letter)) && shown == text;
        if !is_plain || text.len() > MAX_INLINE_LETTERS {
            let number = self.add(text)?;
            let width = shown.lines().map(|line| self.glyphs.numbers_of(line).len()).max().unwrap_or(0);
            return Ok(format!("Text({width}u, vec4u({number}u, 0u, 0u, 0u), vec4u(0xffffffffu))"));
        }
        let mut padded = [0; MAX_INLINE_LETTERS];
        padded[..text.len()].copy_from_slice(text.as_bytes());
        let words: Vec<_> =
            padded.as_chunks().0.iter().map(|word| format!("{:#x}u", u32::from_le_bytes(*word))).collect();
        Ok(format!(
            "Text({}u, vec4u({}), vec4u({}))",
            text.len(),
            words[..4].join(", "),
            words[4..].join(", ")
        ))
    }

    /// An entry for each text. Then for each, where every line starts and the last one ends, and the lines' glyphs.
    pub fn table(&self, names: &BindingNames) -> TextTable {
        let mut words = vec![0; self.all.len() * ENTRY_WORDS];
        for (number, text) in self.all.iter().enumerate() {
            let lines: Vec<Vec<u32>> =
                names.fill_in(text).lines().map(|line| self.glyphs.numbers_of(line)).collect();
            let entry = [words.len(), lines.iter().map(Vec::len).max().unwrap_or(0), lines.len()];
            words[number * ENTRY_WORDS..][..ENTRY_WORDS].copy_from_slice(&entry.map(|word| word as u32));

            let mut start = words.len() + lines.len() + 1;
            for line in &lines {
                words.push(start as u32);
                start += line.len();
            }
            words.push(start as u32);
            words.extend(lines.concat());
        }
        let texels = (words.len() as u32).div_ceil(WORDS_PER_TEXEL);
        let size = [texels.isqrt(), texels.div_ceil(texels.isqrt())];
        words.resize((size[0] * size[1] * WORDS_PER_TEXEL) as usize, 0);
        TextTable { size, words }
    }
}
