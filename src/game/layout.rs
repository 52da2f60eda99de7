//! Where everything lives: fields in words, words in texels, and records in textures.

use super::{
    Field, Placement,
    manifest::{Role, TextureEntry},
};
use crate::text::find_name;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeMap};

/// The longest side of any texture, image or picture.
pub const MAX_SIDE: u32 = 8192;
/// The most texels that a game's textures may hold together, counting a ping-pong once.
pub const MAX_TEXELS: u64 = 1 << SLOT_BITS;
pub const SLOT_BITS: u32 = 23;
pub const WORDS_PER_TEXEL: u32 = 4;
pub const BYTES_PER_TEXEL: u32 = 16;
const SMALL_STATE_TEXELS: u32 = (64 << 10) / BYTES_PER_TEXEL;

#[derive(Debug)]
pub struct Layout {
    pub textures: Vec<Texture>,
    pub records: Vec<Record>,
}

#[derive(Debug)]
pub struct Texture {
    pub name: String,
    pub role: Role,
    /// The size of the picture kept to the left of the records, or zero.
    pub canvas: [u32; 2],
    /// The records' region.
    pub columns: u32,
    pub rows: u32,
}

/// One struct of the game: a single value, or a pool of slots. Saved files keep what is not skipped.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// As JSON and `--set` spell it: `homing_missile` for the type `HomingMissile`.
    pub name: String,
    #[serde(skip)]
    pub type_name: String,
    /// Its file and line.
    #[serde(skip)]
    pub declared_at: String,
    pub doc: String,
    /// The number of slots, if this is a pool.
    pub pool: Option<u32>,
    /// Its width and height, if the pool is a grid. The slots are then its cells, in reading order.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<[u32; 2]>,
    pub fields: Vec<Field>,
    /// Where its positions or its cells are in the picture.
    #[serde(skip)]
    pub placement: Placement,
    /// Whether it is part of the player's profile, which outlives a run.
    #[serde(skip)]
    pub kept: bool,
    /// The name of the data that fills it.
    #[serde(skip)]
    pub data: Option<String>,
    #[serde(skip)]
    pub texture: usize,
    /// A record starts a new row, and its slots follow each other like words on a page.
    #[serde(skip)]
    pub first_row: u32,
    /// Its texels to a row. But for a grid that is a power of two, so that finding a slot needs no division.
    #[serde(skip)]
    pub columns: u32,
    pub texels_per_slot: u32,
}

impl Layout {
    /// Places records whose `texture` is an index into `entries`.
    pub fn place(entries: &BTreeMap<String, TextureEntry>, mut records: Vec<Record>) -> Result<Layout> {
        for record in &mut records {
            record.texels_per_slot = place_fields(&mut record.fields).div_ceil(WORDS_PER_TEXEL);
        }
        let mut textures = Vec::new();
        let mut all_texels = 0;
        for (index, (name, entry)) in entries.iter().enumerate() {
            let mut held: Vec<&mut Record> =
                records.iter_mut().filter(|record| record.texture == index).collect();
            let texels: u64 =
                held.iter().map(|record| u64::from(record.slots()) * u64::from(record.texels_per_slot)).sum();
            let canvas = entry.canvas.unwrap_or_default();
            ensure!(texels > 0, "texture `{name}` holds no record; tag a struct `@in({name})`");
            ensure!(
                entry.canvas.is_none() || entry.role == Role::State,
                "only state can have a canvas, and `{name}` is not"
            );
            ensure!(
                entry.role == Role::State || held.iter().all(|record| !record.kept),
                "only state can be `@kept`, and `{name}` is not"
            );
            all_texels = (u64::from(canvas[0]) * u64::from(canvas[1])).saturating_add(all_texels + texels);
            ensure!(
                all_texels <= MAX_TEXELS,
                "texture `{name}` takes the game past the limit of {MAX_TEXELS} texels"
            );

            let (columns, rows) = place_in_rows(&mut held);
            let texture = Texture { name: name.clone(), role: entry.role, canvas, columns, rows };
            let [width, height] = texture.size();
            ensure!(
                width.max(height) <= MAX_SIDE,
                "texture `{name}` is {width}x{height}; the limit is {MAX_SIDE} a side"
            );
            textures.push(texture);
        }
        Ok(Layout { textures, records })
    }

    pub fn record_named(&self, name: &str) -> Result<usize> {
        find_name("record", name, self.records.iter().map(|record| record.name.as_str()))
    }

    /// The records that make up the game's state, as against scratch and tables.
    pub fn state_records(&self) -> Vec<usize> {
        (0..self.records.len()).filter(|&record| self.texture_of(record).role == Role::State).collect()
    }

    pub fn records_in(&self, texture: usize) -> impl Iterator<Item = (usize, &Record)> {
        self.records.iter().enumerate().filter(move |(_, record)| record.texture == texture)
    }

    /// Whether the whole state costs next to nothing to copy.
    pub fn has_small_state(&self) -> bool {
        self.state_records().into_iter().map(|record| self.records[record].texels()).sum::<u32>()
            <= SMALL_STATE_TEXELS
    }

    pub fn texture_of(&self, record: usize) -> &Texture {
        &self.textures[self.records[record].texture]
    }
}

/// Stacks a texture's records. Returns the width and the height that they take.
fn place_in_rows(records: &mut [&mut Record]) -> (u32, u32) {
    let flowing: u32 =
        records.iter().filter(|record| record.grid.is_none()).map(|record| record.texels()).sum();
    let (mut columns, mut rows) = (0, 0);
    for record in records {
        record.columns = match record.grid {
            Some([width, _]) => width * record.texels_per_slot,
            None => flowing.isqrt().next_power_of_two(),
        };
        record.first_row = rows;
        rows += record.texels().div_ceil(record.columns);
        columns = record.columns.max(columns);
    }
    (columns, rows)
}

/// Puts each field, widest first, into the first word with room. Returns the number of words.
fn place_fields(fields: &mut [Field]) -> u32 {
    let mut widest_first: Vec<&mut Field> = fields.iter_mut().collect();
    widest_first.sort_by_key(|field| Reverse(field.bits));
    let mut bits_used: Vec<u32> = Vec::new();
    for field in widest_first {
        let word = bits_used.iter().position(|used| used + field.bits <= 32).unwrap_or_else(|| {
            bits_used.push(0);
            bits_used.len() - 1
        });
        (field.word, field.shift) = (word as u32, bits_used[word]);
        bits_used[word] += field.bits;
    }
    bits_used.len() as u32
}

impl Texture {
    pub fn size(&self) -> [u32; 2] {
        [self.canvas[0].saturating_add(self.columns), self.canvas[1].max(self.rows)]
    }

    pub fn has_canvas(&self) -> bool {
        self.canvas[0] > 0 && self.canvas[1] > 0
    }
}

impl Record {
    pub fn slots(&self) -> u32 {
        self.pool.unwrap_or(1)
    }

    pub fn texels(&self) -> u32 {
        self.slots() * self.texels_per_slot
    }

    pub fn words_per_slot(&self) -> usize {
        (self.texels_per_slot * WORDS_PER_TEXEL) as usize
    }

    pub fn field_named(&self, name: &str) -> Result<&Field> {
        let names = self.fields.iter().map(|field| field.name.as_str());
        Ok(&self.fields[find_name(&format!("field of {}", self.name), name, names)?])
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Where a slot is in its grid, if this is one.
    pub fn cell_of(&self, slot: u32) -> Option<[u32; 2]> {
        self.grid.map(|[width, _]| [slot % width, slot / width])
    }

    /// The reverse. `None` for a place outside the grid.
    pub fn slot_at(&self, [x, y]: [u32; 2]) -> Option<u32> {
        let [width, height] = self.grid?;
        if x < width && y < height { Some(y * width + x) } else { None }
    }

    /// The slot that stands for one of another version of this record. A grid's cells keep their places when it is resized.
    pub fn counterpart_of(&self, other: &Record, slot: u32) -> Option<u32> {
        match other.cell_of(slot) {
            Some(cell) if self.grid.is_some() => self.slot_at(cell),
            _ if slot < self.slots() => Some(slot),
            _ => None,
        }
    }

    /// As in `enemy[3]`, `cell[4, 7]` or `player`.
    pub fn slot_name(&self, slot: u32) -> String {
        match (self.cell_of(slot), self.pool) {
            (Some([x, y]), _) => format!("{}[{x}, {y}]", self.name),
            (None, Some(_)) => format!("{}[{slot}]", self.name),
            (None, None) => self.name.clone(),
        }
    }

    /// The flag that says whether a slot is in use. A pool without one is always full.
    pub fn alive(&self) -> Option<&Field> {
        self.field("alive")
    }
}
