//! Carrying a state over to another layout, by the names of its records and fields.

use super::{Part, State, Value};
use crate::game::{Field, Record};

impl State {
    /// Writes this state over `base`, a whole state of the other layout. Returns notes on what did not carry over.
    pub fn translate_onto(&self, base: &mut State) -> Vec<String> {
        let mut notes = Vec::new();
        let (mut dropped, mut added) = (Vec::new(), Vec::new());
        for part in &self.parts {
            let record = self.record_of(part);
            dropped
                .extend(missing_from(base.part_named(&record.name).map(|part| base.record_of(part)), record));
        }
        for part in &mut base.parts {
            let (record, source) = (
                &base.layout.records[part.slots.record],
                self.part_named(&base.layout.records[part.slots.record].name),
            );
            added.extend(missing_from(source.map(|source| self.record_of(source)), record));
            if let Some(source) = source {
                translate_part((self.record_of(source), source), (record, part), &mut notes);
            }
        }
        base.tick = self.tick;
        for (names, what) in [
            (dropped, "No longer in the game, and dropped"),
            (added, "New in the game, and given starting values"),
        ] {
            notes.extend((!names.is_empty()).then(|| format!("{what}: {}", names.join(", "))));
        }
        notes
    }
}

/// What of `record` has no counterpart in `other`.
pub fn missing_from(other: Option<&Record>, record: &Record) -> Vec<String> {
    let Some(other) = other else { return vec![record.name.clone()] };
    let missing = record.fields.iter().filter(|field| other.field(&field.name).is_none());
    missing.map(|field| format!("{}.{}", record.name, field.name)).collect()
}

fn translate_part(
    (old, source): (&Record, &Part),
    (new, target): (&Record, &mut Part),
    notes: &mut Vec<String>,
) {
    // A single record's new fields keep their values from set-up, and a pool's start at zero.
    if new.pool.is_some() {
        target.words.fill(0);
    }
    for field in &new.fields {
        let Some(old_field) = old.field(&field.name) else { continue };
        let same_meaning = (old_field.range(), old_field.fraction, &old_field.names)
            == (field.range(), field.fraction, &field.names);
        let mut misfits = 0;
        for (from, to) in
            source.words.chunks(old.words_per_slot()).zip(target.words.chunks_mut(new.words_per_slot()))
        {
            // An empty slot stays all zeroes, whatever zero has come to mean.
            if old.pool.is_some() && from.iter().all(|word| *word == 0) {
                continue;
            }
            let stored = old_field.get(from);
            let converted = if same_meaning { Ok(stored) } else { convert(old_field, stored, field) };
            misfits += usize::from(converted.is_err());
            field.set(to, converted.unwrap_or_else(|nearest| nearest));
        }
        notes.extend((misfits > 0).then(|| {
            format!("Values of {}.{} that no longer fit, and were changed: {misfits}", new.name, field.name)
        }));
    }
    let lost = source.live_slots(old).filter(|(slot, _)| *slot >= new.slots()).count();
    notes.extend((lost > 0).then(|| {
        format!("Live slots of {} past its new size of {}, and dropped: {lost}", new.name, new.slots())
    }));
}

/// The stored integer that means the same in the new field, or else the nearest that fits.
fn convert(old: &Field, stored: i64, new: &Field) -> Result<i64, i64> {
    let scaled = (stored as f64 / old.scale() * new.scale()).round() as i64;
    let nearest = scaled.clamp(*new.range().start(), *new.range().end());
    match old.decode(stored) {
        Value::Name(name) if !new.names.is_empty() => new.encode(name).map_err(|_| nearest),
        _ if nearest == scaled => Ok(scaled),
        _ => Err(nearest),
    }
}
