//! A state as lines of text, and the differences between two.

use super::{Part, State, Value, translate::missing_from};
use crate::game::Record;
use serde::Serialize;
use std::io::{Result, Write};

/// A field that differs. A side is `None` where its slot is not live.
#[derive(Serialize)]
pub struct Difference<'a> {
    pub path: String,
    pub a: Option<Value<'a>>,
    pub b: Option<Value<'a>>,
}

impl State {
    /// A line for each live slot, spelt as `--set` takes it.
    pub fn write_fields(&self, out: &mut impl Write) -> Result<()> {
        for part in &self.parts {
            let record = self.record_of(part);
            for (slot, words) in part.live_slots(record) {
                write!(out, "{}:", record.slot_name(slot))?;
                record.fields.iter().try_for_each(|field| {
                    write!(out, " {}={}", field.name, field.decode(field.get(words)))
                })?;
                writeln!(out)?;
            }
        }
        Ok(())
    }

    /// A line for each texel, live or not.
    pub fn write_words(&self, out: &mut impl Write) -> Result<()> {
        for part in &self.parts {
            let record = self.record_of(part);
            for (texel, [x, y, z, w]) in (0..).zip(part.words.as_chunks().0) {
                writeln!(
                    out,
                    "{}: {x:08x} {y:08x} {z:08x} {w:08x}",
                    record.slot_name(texel / record.texels_per_slot)
                )?;
            }
        }
        Ok(())
    }

    /// The records and fields of this state that `other` lacks.
    pub fn names_missing_from(&self, other: &State) -> Vec<String> {
        let counterpart = |record: &Record| other.part_named(&record.name).map(|part| other.record_of(part));
        self.parts
            .iter()
            .map(|part| self.record_of(part))
            .flat_map(|record| missing_from(counterpart(record), record))
            .collect()
    }

    /// Compares, by name, the fields that both states have.
    pub fn differences<'a>(&'a self, other: &'a State) -> impl Iterator<Item = Difference<'a>> {
        let pairs = self.parts.iter().filter_map(|a| Some((a, other.part_named(&self.record_of(a).name)?)));
        pairs.flat_map(move |(a, b)| {
            let (ours, theirs) = (self.record_of(a), other.record_of(b));
            let slots = (0..a.slots.count.max(b.slots.count))
                .map(move |slot| (slot, live_slot(ours, a, slot), live_slot(theirs, b, slot)));
            slots.filter(|(_, a, b)| a.is_some() || b.is_some()).flat_map(move |(slot, a, b)| {
                ours.fields.iter().filter_map(move |field| {
                    let counterpart = theirs.field(&field.name)?;
                    let a = a.map(|words| field.decode(field.get(words)));
                    let b = b.map(|words| counterpart.decode(counterpart.get(words)));
                    (a != b).then(|| Difference {
                        path: format!("{}.{}", ours.slot_name(slot), field.name),
                        a,
                        b,
                    })
                })
            })
        })
    }
}

fn live_slot<'a>(record: &Record, part: &'a Part, slot: u32) -> Option<&'a [u32]> {
    let words = part.words.chunks(record.words_per_slot()).nth(slot as usize)?;
    record.alive().is_none_or(|alive| alive.get(words) != 0).then_some(words)
}
