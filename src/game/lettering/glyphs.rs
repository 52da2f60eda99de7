//! The sheet of glyphs: a cell for each letter that a game's text uses, drawn from our font or else from its own.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use anyhow::{Context, Result, bail, ensure};
use image::RgbaImage;
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};
use std::{collections::HashMap, sync::Arc};
use unicode_width::UnicodeWidthChar;

/// In the sheet's pixels, as `text.wgsl` has it too. Our font's letters are this wide at this size.
const CELL: [u32; 2] = [48, 96];
const EM: f32 = 80.0;
const BASELINE: f32 = 77.0;
/// An ASCII letter's glyph has its code for a number. The others follow.
const ASCII_CELLS: u32 = 128;
/// As many as the largest texture has room for.
pub const MAX_CELLS: u32 = 14_000;

#[derive(Clone, Default)]
pub struct Glyphs {
    own_font: Option<Arc<[u8]>>,
    /// Each letter that is not ASCII, with its accents, and its first cell.
    cells: HashMap<String, u32>,
    other_cells: u32,
}

impl Glyphs {
    pub const CELL: [u32; 2] = CELL;

    pub fn with_font(file: Arc<[u8]>) -> Result<Glyphs> {
        FontRef::from_index(&file, 0).ok().context("it is not a TrueType or OpenType font")?;
        Ok(Glyphs { own_font: Some(file), ..Glyphs::default() })
    }

    /// Makes room for each letter of a line.
    pub fn add(&mut self, line: &str) -> Result<()> {
        for letter in letters(line) {
            if ascii_cell(letter).is_some() || self.cells.contains_key(letter) {
                continue;
            }
            if let Some(missing) =
                letter.chars().find(|part| !is_invisible(*part) && self.font_for(*part).is_none())
            {
                let advice = match self.own_font {
                    Some(_) => "Nor has the game's own font",
                    None => "Name a font that has in the manifest, as in `font = \"mine.ttf\"`",
                };
                bail!("the built-in font has no {missing:?} (U+{:04X}). {advice}", u32::from(missing));
            }
            self.cells.insert(letter.to_owned(), ASCII_CELLS + self.other_cells);
            self.other_cells += width_of(letter);
            ensure!(
                self.other_cells <= MAX_CELLS,
                "the game's letters are past the limit of {MAX_CELLS} cells"
            );
        }
        Ok(())
    }

    /// The cells that spell a line which has been added. A wide letter, as in Chinese, takes two.
    pub fn numbers_of(&self, line: &str) -> Vec<u32> {
        let cells_of = |letter| {
            let first = ascii_cell(letter).or_else(|| self.cells.get(letter).copied()).unwrap_or_default();
            first..first + width_of(letter)
        };
        letters(line).flat_map(cells_of).collect()
    }

    /// The same for any two sheets that would come out the same.
    pub fn contents(&self) -> impl std::hash::Hash {
        let mut cells: Vec<_> = self.cells.iter().collect();
        cells.sort();
        (cells, &self.own_font)
    }

    /// White, with the ink as its alpha.
    pub fn sheet(&self) -> RgbaImage {
        let count = ASCII_CELLS + self.other_cells;
        let columns = (2 * count).isqrt() + 1;
        let mut sheet = RgbaImage::new(columns * CELL[0], count.div_ceil(columns) * CELL[1]);
        let ascii = (b'!'..=b'~').map(|code| (char::from(code).to_string(), u32::from(code)));
        for (letter, first) in ascii.chain(self.cells.clone()) {
            self.draw(&letter, |x, y, ink| {
                let cell = first + x / CELL[0];
                let pixel =
                    sheet.get_pixel_mut(cell % columns * CELL[0] + x % CELL[0], cell / columns * CELL[1] + y);
                pixel.0 = [ink.max(pixel[3]); 4];
            });
        }
        sheet
    }

    /// Gives `plot` each pixel of a letter's cells, once for the letter and once for each accent.
    pub fn draw(&self, letter: &str, mut plot: impl FnMut(u32, u32, u8)) {
        let width = width_of(letter) * CELL[0];
        for part in letter.chars() {
            let Some(font) = self.font_for(part) else { continue };
            let Some(glyph) = font.charmap().map(part) else { continue };
            let Some(outline) = font.outline_glyphs().get(glyph) else { continue };
            let advance =
                font.glyph_metrics(Size::new(EM), LocationRef::default()).advance_width(glyph).unwrap_or(0.0);
            let mut pen = Pen::new(width, advance);
            if outline.draw(Size::new(EM), &mut pen).is_ok() {
                pen.rasterizer.for_each_pixel_2d(|x, y, ink| plot(x, y, (ink * 255.0).round() as u8));
            }
        }
    }

    fn font_for(&self, character: char) -> Option<FontRef<'_>> {
        let files = [epaint_default_fonts::HACK_REGULAR].into_iter().chain(self.own_font.as_deref());
        let mut fonts = files.filter_map(|file| FontRef::from_index(file, 0).ok());
        fonts.find(|font| !character.is_control() && font.charmap().map(character).is_some())
    }
}

/// Each character that takes up room, with the accents that follow it.
fn letters(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let after = rest[first.len_utf8()..].trim_start_matches(|next: char| next.width() == Some(0));
        let letter = &rest[..rest.len() - after.len()];
        rest = after;
        Some(letter)
    })
}

fn ascii_cell(letter: &str) -> Option<u32> {
    match letter.as_bytes() {
        [code @ b' '..=b'~'] => Some(u32::from(*code)),
        _ => None,
    }
}

fn width_of(letter: &str) -> u32 {
    letter.chars().next().and_then(UnicodeWidthChar::width).map_or(1, |cells| cells.clamp(1, 2) as u32)
}

/// Joiners and variation selectors, which have no shape of their own.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Draws an outline into the middle of its cells, squeezed if it is too wide for them.
struct Pen {
    rasterizer: Rasterizer,
    left: f32,
    squeeze: f32,
    start: Point,
    at: Point,
}

impl Pen {
    fn new(width: u32, advance: f32) -> Pen {
        let (rasterizer, width) = (Rasterizer::new(width as usize, CELL[1] as usize), width as f32);
        let squeeze = (width / advance).min(1.0);
        // An accent that takes no room hangs back over the letter before it.
        let left = if advance > 0.0 { (width - advance * squeeze) / 2.0 } else { width };
        Pen { rasterizer, left, squeeze, start: Point::default(), at: Point::default() }
    }

    fn place(&self, x: f32, y: f32) -> Point {
        let (width, height) = self.rasterizer.dimensions();
        point(
            (self.left + x * self.squeeze).clamp(0.0, width as f32 - 0.01),
            (BASELINE - y).clamp(0.0, height as f32),
        )
    }

    /// Moves on to a point, and returns the line that leads there.
    fn step(&mut self, x: f32, y: f32) -> (Point, Point) {
        let to = self.place(x, y);
        (std::mem::replace(&mut self.at, to), to)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = self.step(x, y).1;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (from, to) = self.step(x, y);
        self.rasterizer.draw_line(from, to);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let (from, to) = self.step(x, y);
        self.rasterizer.draw_quad(from, self.place(control_x, control_y), to);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let (from, to) = self.step(x, y);
        self.rasterizer.draw_cubic(from, self.place(first_x, first_y), self.place(second_x, second_y), to);
    }

    fn close(&mut self) {
        self.rasterizer.draw_line(self.at, self.start);
    }
}
