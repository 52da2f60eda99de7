//! The state as JSON. It is streamed, because a pool can have a million slots.

use super::{Part, State};
use crate::game::Record;
use serde::{Serialize, Serializer, ser::SerializeMap};

struct PoolJson<'a> {
    record: &'a Record,
    part: &'a Part,
}

struct SlotJson<'a> {
    record: &'a Record,
    /// `None` for a single record.
    slot: Option<u32>,
    words: &'a [u32],
}

/// An object with the tick and each record. A pool is a list of its live slots.
impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("tick", &self.tick)?;
        for part in &self.parts {
            let record = self.record_of(part);
            match record.pool {
                Some(_) => object.serialize_entry(&record.name, &PoolJson { record, part })?,
                None => object
                    .serialize_entry(&record.name, &SlotJson { record, slot: None, words: &part.words })?,
            }
        }
        object.end()
    }
}

impl Serialize for PoolJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let live = self.part.live_slots(self.record);
        serializer.collect_seq(live.map(|(slot, words)| SlotJson {
            record: self.record,
            slot: Some(slot),
            words,
        }))
    }
}

impl Serialize for SlotJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Some(slot) = self.slot {
            object.serialize_entry("slot", &slot)?;
            if let Some([x, y]) = self.record.cell_of(slot) {
                object.serialize_entry("x", &x)?;
                object.serialize_entry("y", &y)?;
            }
        }
        // Being listed already says that a slot is alive.
        for field in self.record.fields.iter().filter(|field| self.slot.is_none() || field.name != "alive") {
            object.serialize_entry(&field.name, &field.decode(field.get(self.words)))?;
        }
        object.end()
    }
}
