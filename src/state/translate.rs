//! Carrying a state over to another layout, by the names of its records and fields.

use super::{Part, State, Value};
use crate::game::{Field, Record};

impl State {
    /// Writes this state over `base`, a whole state of the other layout. Returns notes on what did not carry over.
    pub fn translate_onto(&self, base: &mut State) -> Vec<String> {
        let mut notes = Vec::new();
        let dropped = self.names_missing_from(base);
        let added = base.names_missing_from(self);
        for target in &mut base.parts {
            let new = &base.layout.records[target.slots.record];
            if let Some(source) = self.part_named(&new.name) {
                notes.extend(translate_part(self.record_of(source), source, new, target));
            }
        }
        base.tick = self.tick;
        if !dropped.is_empty() {
            notes.push(format!("No longer in the game, and dropped: {}", dropped.join(", ")));
        }
        if !added.is_empty() {
            notes.push(format!("New in the game, and given starting values: {}", added.join(", ")));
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

fn translate_part(old: &Record, source: &Part, new: &Record, target: &mut Part) -> Vec<String> {
    let mut notes = Vec::new();
    // A single record's new fields keep their values from set-up, and a pool's start at zero.
    if new.pool.is_some() {
        target.words.fill(0);
    }
    for field in &new.fields {
        let Some(old_field) = old.field(&field.name) else { continue };
        let same_meaning = old_field.range() == field.range()
            && old_field.fraction == field.fraction
            && old_field.names == field.names;
        let mut misfits = 0;
        for (slot, from) in (0..).zip(source.words.chunks(old.words_per_slot())) {
            let Some(slot) = new.counterpart_of(old, slot) else { continue };
            let to = &mut target.words[slot as usize * new.words_per_slot()..];
            // An empty slot stays all zeroes, whatever zero has come to mean.
            if old.pool.is_some() && from.iter().all(|word| *word == 0) {
                continue;
            }
            let stored = old_field.get(from);
            let converted = if same_meaning { Ok(stored) } else { convert(old_field, stored, field) };
            misfits += usize::from(converted.is_err());
            field.set(to, converted.unwrap_or_else(|nearest| nearest));
        }
        if misfits > 0 {
            notes.push(format!(
                "Values of {}.{} that no longer fit, and were changed: {misfits}",
                new.name, field.name
            ));
        }
    }
    let lost = source.live_slots(old).filter(|(slot, _)| new.counterpart_of(old, *slot).is_none()).count();
    if lost > 0 {
        notes.push(format!(
            "Live slots of {} past its new size of {}, and dropped: {lost}",
            new.name,
            new.slots()
        ));
    }
    notes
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
