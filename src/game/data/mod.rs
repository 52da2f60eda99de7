//! Data files, each of which fills a table by its record's declaration.
//!
//! A file is read before any WGSL, since its size and its rows' names become constants. Its values stay as they
//! were typed until the record is known, and then `filling.rs` turns them into bits.

mod constraints;
mod csv_rows;
mod filling;
mod letters;
mod map;
mod pixels;
mod toml_rows;

pub use constraints::Constraints;
pub use filling::Table;
pub use letters::MAX_ALPHABET;

use super::{Layout, MAX_SIDE, Package, mistakes::Mistakes};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::{collections::HashMap, path::Path};

/// Every file of rows goes into this one texture, since a shader can read only 16. A grid has its own.
pub const ROWS_TEXTURE: &str = "data_rows";
pub const MAX_ROWS: usize = 1 << 20;
/// The column, or the key, that gives a row its name.
const NAME: &str = "name";

pub struct DataFile {
    /// As the manifest has it.
    pub name: String,
    /// For messages.
    file: String,
    content: Content,
}

enum Content {
    /// One for each slot of a pool.
    Rows(Rows),
    /// The one row of a single record.
    Single(Rows),
    Map(map::Map),
    Pixels(pixels::Pixels),
}

/// What kind of record a file fills.
#[derive(Clone, Copy, Hash)]
pub enum Shape {
    Single,
    Pool(u32),
    Grid([u32; 2]),
}

#[derive(Default)]
struct Rows {
    /// Each name that a value is given under, and the first line that has it.
    columns: Vec<(String, usize)>,
    column_numbers: HashMap<String, usize>,
    rows: Vec<Row>,
}

struct Row {
    line: usize,
    name: Option<String>,
    values: Vec<Value>,
}

struct Value {
    column: usize,
    /// Which part of a vector it is, if it came in a list.
    component: Option<usize>,
    line: usize,
    text: String,
}

impl DataFile {
    /// The file's ending says what kind it is.
    pub fn read(package: &Package, name: &str, path: &Path) -> Result<DataFile> {
        let (bytes, file) = package.file(path)?;
        let content = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "csv" | "tsv" => Content::Rows(csv_rows::parse(&text::decode(&bytes), &file)?),
            "toml" => toml_rows::parse(&text::decode(&bytes), &file)?,
            "txt" | "map" => Content::Map(map::parse(&text::decode(&bytes), &file)?),
            "png" => Content::Pixels(pixels::Pixels::decode(&bytes).with_context(|| file.clone())?),
            _ => {
                bail!("{file}: a data file's name ends in .csv, .tsv, .toml, .png, or for a map .txt or .map")
            }
        };
        if let Content::Rows(rows) = &content {
            ensure!(!rows.rows.is_empty(), "{file} has no rows");
            rows.check_names(&file)?;
        }
        Ok(DataFile { name: name.to_owned(), file, content })
    }

    pub fn shape(&self) -> Shape {
        match &self.content {
            Content::Rows(rows) => Shape::Pool(rows.rows.len() as u32),
            Content::Single(_) => Shape::Single,
            Content::Map(map) => Shape::Grid(map.size),
            Content::Pixels(pixels) => Shape::Grid(pixels.size()),
        }
    }

    pub fn texture(&self) -> &str {
        if let Shape::Grid(_) = self.shape() { &self.name } else { ROWS_TEXTURE }
    }

    /// `tables` has its own, unless that could not be filled.
    pub fn check_constraints(&self, layout: &Layout, tables: &[Table], mistakes: &mut Mistakes) {
        let is_own = |table: &&Table| layout.records[table.record].data.as_ref() == Some(&self.name);
        if let (Content::Rows(rows) | Content::Single(rows), Some(table)) =
            (&self.content, tables.iter().find(is_own))
        {
            constraints::RowChecker { file: &self.file, rows, table, tables, layout }.check(mistakes);
        }
    }

    /// Its size, as in `COUNT_OF_KIND`.
    pub fn size_constants(&self) -> Vec<(String, u32)> {
        let named = |what: &str| format!("{what}_OF_{}", self.name.to_uppercase());
        match self.shape() {
            Shape::Single => Vec::new(),
            Shape::Pool(rows) => vec![(named("COUNT"), rows)],
            Shape::Grid([width, height]) => vec![(named("WIDTH"), width), (named("HEIGHT"), height)],
        }
    }

    /// The slot of each row that has a name, as in `KIND_DRONE`.
    pub fn row_constants(&self) -> Vec<(String, u32)> {
        let Content::Rows(rows) = &self.content else { return Vec::new() };
        let prefix = self.name.to_uppercase();
        let constant = |(slot, row): (u32, &Row)| {
            Some((format!("{prefix}_{}", row.name.as_ref()?.to_uppercase()), slot))
        };
        (0..).zip(&rows.rows).filter_map(constant).collect()
    }
}

impl Rows {
    /// The number of the column with this heading.
    fn column(&mut self, heading: &str, line: usize) -> usize {
        let name = plain_name(heading);
        if let Some(known) = self.column_numbers.get(&name) {
            return *known;
        }
        self.column_numbers.insert(name.clone(), self.columns.len());
        self.columns.push((name, line));
        self.columns.len() - 1
    }

    fn push(&mut self, mut row: Row, file: &str) -> Result<()> {
        ensure!(self.rows.len() < MAX_ROWS, "{file}:{}: this is past the limit of {MAX_ROWS} rows", row.line);
        if let Some(name) = row.values.iter().find(|value| self.columns[value.column].0 == NAME) {
            row.name.get_or_insert_with(|| plain_name(&name.text));
        }
        self.rows.push(row);
        Ok(())
    }

    fn check_names(&self, file: &str) -> Result<()> {
        let (mut lines, mut mistakes) = (HashMap::new(), Mistakes::default());
        for Row { line, name, .. } in &self.rows {
            if let Some(name) = name
                && let Some(first) = lines.insert(name, line)
                && !mistakes.is_full()
            {
                mistakes
                    .add(anyhow::anyhow!("{file}:{line}: the row on line {first} is already named `{name}`"));
            }
        }
        mistakes.into_result()
    }
}

/// `Hit Points` and `hit-points` are both `hit_points`.
fn plain_name(typed: &str) -> String {
    typed.trim().to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_")
}

fn check_grid([width, height]: [usize; 2]) -> Result<[u32; 2]> {
    let cells = width as u64 * height as u64;
    ensure!(
        width.max(height) <= MAX_SIDE as usize && cells <= super::MAX_TEXELS,
        "it is {width}x{height}; the limits are {MAX_SIDE} a side, and {} in all",
        super::MAX_TEXELS
    );
    Ok([width as u32, height as u32])
}

/// With every kind of line ending made `\n`.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
