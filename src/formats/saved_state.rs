//! A state as both kinds of file keep it: a description of its records, and their words.

use crate::{
    game::{BYTES_PER_TEXEL, Field, Kind, Layout, MAX_FIELDS, MAX_TEXELS, Record, WORDS_PER_TEXEL},
    state::{Part, Slots, State},
};
use anyhow::{Result, ensure};
use std::sync::Arc;

pub fn records_of(state: &State) -> Vec<Record> {
    state.parts.iter().map(|part| state.record_of(part).clone()).collect()
}

pub fn bytes_of(state: &State) -> Vec<u8> {
    state.parts.iter().flat_map(|part| &part.words).flat_map(|word| word.to_le_bytes()).collect()
}

/// Checks all that the rest of the host takes for granted of a layout, since a checksum can be forged.
pub fn state_from(tick: u32, records: Vec<Record>, bytes: &[u8]) -> Result<State> {
    let mut texels = 0;
    for record in &records {
        let is_sound = is_name(&record.name)
            && (1..=MAX_FIELDS).contains(&record.fields.len())
            && (1..=MAX_FIELDS as u32).contains(&record.texels_per_slot)
            && record.slots() > 0
            && record.grid.is_none_or(|[width, height]| width.checked_mul(height) == Some(record.slots()))
            && record.fields.iter().all(|field| is_sound(field, record));
        ensure!(is_sound, "its record {:?} is malformed", record.name);
        texels += u64::from(record.slots()) * u64::from(record.texels_per_slot);
        ensure!(texels <= MAX_TEXELS, "its records are past the limit of {MAX_TEXELS} texels");
    }
    ensure!(
        texels * u64::from(BYTES_PER_TEXEL) == bytes.len() as u64,
        "its records and its texels do not match"
    );

    let layout = Arc::new(Layout { textures: Vec::new(), records });
    let mut words = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word));
    let part = |(index, record): (usize, &Record)| Part {
        slots: Slots::whole(&layout, index),
        words: words.by_ref().take(record.slots() as usize * record.words_per_slot()).collect(),
    };
    Ok(State { tick, parts: layout.records.iter().enumerate().map(part).collect(), layout })
}

fn is_sound(field: &Field, record: &Record) -> bool {
    let widest = if field.kind == Kind::Flag { 1 } else { 32 };
    is_name(&field.name)
        && field.names.iter().all(|(name, _)| is_name(name))
        && (1..=widest).contains(&field.bits)
        && field.shift <= 32 - field.bits
        && field.fraction <= field.bits
        && field.word < record.texels_per_slot * WORDS_PER_TEXEL
}

/// Names are printed, so none may steer a terminal.
pub fn is_name(name: &str) -> bool {
    !name.contains(char::is_control)
}
