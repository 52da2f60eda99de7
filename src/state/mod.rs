//! A copy of some records on the CPU: for printing, comparing, hashing and editing, never for rules.

mod json;
mod listing;
mod path;
mod position;
mod translate;
mod value;

pub use path::{Assignment, Comparison, Condition, FieldPath};
pub use value::Value;

use crate::game::{Layout, Record, SLOT_BITS};
use anyhow::{Context, Result};
use std::sync::Arc;
use xxhash_rust::xxh3::Xxh3;

/// Some records as they were at one tick. With serde, it comes out as `--json` prints it.
#[derive(Clone, Debug)]
pub struct State {
    /// What the words mean.
    pub layout: Arc<Layout>,
    /// The game's own number for that tick.
    pub tick: u32,
    /// The words.
    pub parts: Vec<Part>,
}

/// Consecutive slots of one record.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub slots: Slots,
    pub words: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slots {
    pub record: usize,
    pub first: u32,
    pub count: u32,
}

/// One slot of one record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlotId {
    pub record: usize,
    pub slot: u32,
}

impl SlotId {
    /// The reverse of the generated `RECORD_id(slot)`. `None` for 0, or for a slot that the layout lacks.
    pub fn decode(id: u32, layout: &Layout) -> Option<SlotId> {
        let record = (id >> SLOT_BITS).checked_sub(1)? as usize;
        let slot = id % (1 << SLOT_BITS);
        if slot < layout.records.get(record)?.slots() { Some(SlotId { record, slot }) } else { None }
    }

    /// The slot that a texel belongs to, and which of its texels that is.
    pub fn at_texel(layout: &Layout, texture: usize, [x, y]: [u32; 2]) -> Option<(SlotId, u32)> {
        let column = x.checked_sub(layout.textures[texture].canvas[0])?;
        let (index, record) =
            layout.records_in(texture).filter(|(_, record)| record.first_row <= y).last()?;
        let offset = (y - record.first_row).checked_mul(record.columns)?.checked_add(column)?;
        let id = SlotId { record: index, slot: offset / record.texels_per_slot };
        if column < record.columns && offset < record.texels() {
            Some((id, offset % record.texels_per_slot))
        } else {
            None
        }
    }

    /// The reverse.
    pub fn texel(self, layout: &Layout, part: u32) -> [u32; 2] {
        let record = &layout.records[self.record];
        let offset = self.slot * record.texels_per_slot + part;
        [
            layout.texture_of(self.record).canvas[0] + offset % record.columns,
            record.first_row + offset / record.columns,
        ]
    }

    pub fn slots(self) -> Slots {
        Slots { record: self.record, first: self.slot, count: 1 }
    }
}

impl Slots {
    pub fn whole(layout: &Layout, record: usize) -> Slots {
        Slots { record, first: 0, count: layout.records[record].slots() }
    }

    /// Every slot of the game's state.
    pub fn of_state(layout: &Layout) -> Vec<Slots> {
        layout.state_records().into_iter().map(|record| Slots::whole(layout, record)).collect()
    }
}

impl Part {
    /// Each live slot's number and words.
    pub fn live_slots<'a>(&'a self, record: &'a Record) -> impl Iterator<Item = (u32, &'a [u32])> {
        let alive = record.alive();
        let slots = (self.slots.first..).zip(self.words.chunks(record.words_per_slot()));
        slots.filter(move |(_, words)| alive.is_none_or(|alive| alive.get(words) != 0))
    }
}

impl State {
    /// One field, by a path such as `enemy[3].life`.
    pub fn get(&self, path: &str) -> Result<Value<'_>> {
        let parsed = FieldPath::parse(&self.layout, path)?;
        let stored = parsed.get(self).with_context(|| format!("{path} was not read"))?;
        Ok(self.layout.records[parsed.record].field_named(&parsed.field.name)?.decode(stored))
    }

    /// The words of a slot, if it was read.
    pub(crate) fn words_of(&self, id: SlotId) -> Option<&[u32]> {
        let words_per_slot = self.layout.records.get(id.record)?.words_per_slot();
        let mut parts = self.parts.iter().filter(|part| part.slots.record == id.record);
        parts.find_map(|part| {
            part.words.chunks(words_per_slot).nth(id.slot.checked_sub(part.slots.first)? as usize)
        })
    }

    pub(crate) fn record_of(&self, part: &Part) -> &Record {
        &self.layout.records[part.slots.record]
    }

    /// The words of a record.
    pub fn part_named(&self, name: &str) -> Option<&Part> {
        self.parts.iter().find(|part| self.record_of(part).name == name)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.parts.iter().map(|part| size_of::<Part>() + size_of_val(&part.words[..])).sum()
    }

    /// Drops the empty slots at the end of each part.
    pub(crate) fn trim(&mut self) {
        for part in &mut self.parts {
            let words_per_slot = self.layout.records[part.slots.record].words_per_slot();
            let used =
                part.words.iter().rposition(|word| *word != 0).map_or(0, |last| last / words_per_slot + 1);
            part.slots.count = used as u32;
            part.words.truncate(used * words_per_slot);
            part.words.shrink_to_fit();
        }
    }

    /// The same whole state, but with each pool only as large as what is in it. It loads as the original would.
    pub(crate) fn with_pools_cut_to_fit(mut self) -> State {
        self.trim();
        let mut records = self.layout.records.clone();
        for part in &mut self.parts {
            let record = &mut records[part.slots.record];
            if record.pool.is_some() && record.grid.is_none() {
                record.pool = Some(part.slots.count.max(1));
            }
            part.slots.count = record.slots();
            part.words.resize(record.slots() as usize * record.words_per_slot(), 0);
        }
        State { layout: Arc::new(Layout { textures: Vec::new(), records }), ..self }
    }

    /// A hash of the records' names and bits, wherever they are placed in their textures.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3::new();
        for part in &self.parts {
            hasher.update(self.record_of(part).name.as_bytes());
            hasher.update(bytemuck::cast_slice(&part.words));
        }
        hasher.digest()
    }
}
