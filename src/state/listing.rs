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
                for field in &record.fields {
                    write!(out, " {}={}", field.name, field.decode(field.get(words)))?;
                }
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
        let mut names = Vec::new();
        for part in &self.parts {
            let record = self.record_of(part);
            let counterpart = other.part_named(&record.name).map(|part| other.record_of(part));
            names.extend(missing_from(counterpart, record));
        }
        names
    }

    /// Compares, by name, the fields that both states have. There may be millions, so they come a slot at a time.
    pub fn differences<'a>(&'a self, other: &'a State) -> impl Iterator<Item = Difference<'a>> {
        let pairs = self.parts.iter().filter_map(|part| {
            let record = self.record_of(part);
            let counterpart = other.part_named(&record.name)?;
            Some((Side { record, part }, Side { record: other.record_of(counterpart), part: counterpart }))
        });
        pairs.flat_map(|(a, b)| {
            let shared = (0..a.part.slots.count)
                .map(move |slot| (Some(slot), b.record.counterpart_of(a.record, slot)));
            let added = (0..b.part.slots.count)
                .filter(move |slot| a.record.counterpart_of(b.record, *slot).is_none());
            let slots = shared.chain(added.map(|slot| (None, Some(slot))));
            slots.flat_map(move |(in_first, in_second)| differences_in_slot(a, in_first, b, in_second))
        })
    }
}

/// One state's copy of a record.
#[derive(Clone, Copy)]
struct Side<'a> {
    record: &'a Record,
    part: &'a Part,
}

impl<'a> Side<'a> {
    fn words_if_live(self, slot: Option<u32>) -> Option<&'a [u32]> {
        let words = self.part.words.chunks(self.record.words_per_slot()).nth(slot? as usize)?;
        self.record.alive().is_none_or(|alive| alive.get(words) != 0).then_some(words)
    }
}

fn differences_in_slot<'a>(
    first: Side<'a>,
    in_first: Option<u32>,
    second: Side<'a>,
    in_second: Option<u32>,
) -> Vec<Difference<'a>> {
    let mut differences = Vec::new();
    let (first_words, second_words) = (first.words_if_live(in_first), second.words_if_live(in_second));
    if first_words.is_none() && second_words.is_none() {
        return differences;
    }
    for field in &first.record.fields {
        let Some(counterpart) = second.record.field(&field.name) else { continue };
        let a = first_words.map(|words| field.decode(field.get(words)));
        let b = second_words.map(|words| counterpart.decode(counterpart.get(words)));
        if a != b {
            let owner = match in_first {
                Some(slot) => first.record.slot_name(slot),
                None => second.record.slot_name(in_second.unwrap_or_default()),
            };
            let path = format!("{owner}.{}", field.name);
            differences.push(Difference { path, a, b });
        }
    }
    differences
}
