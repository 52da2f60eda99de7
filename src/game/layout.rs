//! Where everything lives: fields in words, words in texels, and records in textures.

use super::manifest::{Role, TextureEntry};
use crate::text::find_name;
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeMap, ops::RangeInclusive};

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
    /// The records' region. Its width is a power of two, so that finding a slot needs no division.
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
    pub fields: Vec<Field>,
    /// Whether it is part of the player's profile, which outlives a run.
    #[serde(skip)]
    pub kept: bool,
    #[serde(skip)]
    pub texture: usize,
    /// A record starts a new row, and its slots follow each other like words on a page.
    #[serde(skip)]
    pub first_row: u32,
    pub texels_per_slot: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// As JSON and `--set` spell it.
    pub name: String,
    /// As WGSL spells it, such as `at.x`.
    #[serde(skip)]
    pub member: String,
    pub doc: String,
    pub kind: Kind,
    pub bits: u32,
    /// How many of the bits come after the binary point.
    pub fraction: u32,
    /// The values that have names.
    pub names: Vec<(String, i64)>,
    /// Which of the slot's words holds the field, and how far up.
    pub word: u32,
    pub shift: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Flag,
    Unsigned,
    Signed,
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

            let columns = (texels.isqrt() as u32).next_power_of_two();
            let mut rows = 0;
            for record in &mut held {
                record.first_row = rows;
                rows += record.texels().div_ceil(columns);
            }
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

    /// Where a slot is on the field, if the record has an `x` and a `y`.
    pub fn position(&self, slot: &[u32]) -> Option<[f64; 2]> {
        let axis = |name| self.field(name).map(|field| field.get(slot) as f64 / field.scale());
        Some([axis("x")?, axis("y")?])
    }

    /// As in `enemy[3]`, or `player`.
    pub fn slot_name(&self, slot: u32) -> String {
        if self.pool.is_some() { format!("{}[{slot}]", self.name) } else { self.name.clone() }
    }

    /// The flag that says whether a slot is in use. A pool without one is always full.
    pub fn alive(&self) -> Option<&Field> {
        self.field("alive")
    }
}

impl Field {
    /// The stored integers that fit.
    pub fn range(&self) -> RangeInclusive<i64> {
        match self.kind {
            Kind::Signed => -(1 << (self.bits - 1))..=(1 << (self.bits - 1)) - 1,
            Kind::Flag | Kind::Unsigned => 0..=(1 << self.bits) - 1,
        }
    }

    pub fn get(&self, slot: &[u32]) -> i64 {
        let at_top = slot[self.word as usize] << (32 - self.shift - self.bits);
        match self.kind {
            Kind::Signed => (at_top.cast_signed() >> (32 - self.bits)).into(),
            Kind::Flag | Kind::Unsigned => (at_top >> (32 - self.bits)).into(),
        }
    }

    pub fn set(&self, slot: &mut [u32], stored: i64) {
        let mask = (u32::MAX >> (32 - self.bits)) << self.shift;
        let word = &mut slot[self.word as usize];
        *word = (*word & !mask) | (((stored as u32) << self.shift) & mask);
    }
}
