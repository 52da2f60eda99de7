//! Turns a data file's values into the words of its table.

use super::{
    Content, DataFile, NAME, Rows, Value, letters,
    map::FIRST_FIELD,
    pixels::{Channel, Pixels},
    plain_name,
};
use crate::game::{Field, Layout, Record, Texts, WORDS_PER_TEXEL, mistakes::Mistakes};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::HashMap;

/// A record that is filled from a file.
pub struct Table {
    pub record: usize,
    pub file: String,
    /// All of its rows of texels, whole.
    pub words: Vec<u32>,
}

impl Table {
    pub(super) fn words_of(&self, record: &Record, slot: usize) -> &[u32] {
        &self.words[slot * record.words_per_slot()..][..record.words_per_slot()]
    }
}

/// The fields that a column goes into: one, or each of a vector's. A row's name may go into none.
struct Column<'a> {
    heading: &'a str,
    fields: Vec<usize>,
}

struct Encoder<'a> {
    record: &'a Record,
    /// For each field, the values that have names. There may be a hundred thousand.
    names: Vec<HashMap<&'a str, i64>>,
}

impl DataFile {
    /// Any text that it has is added to `texts`.
    pub fn fill(&self, layout: &Layout, texts: &mut Texts) -> Result<Table> {
        let is_own = |(_, record): &(usize, &Record)| record.data.as_ref() == Some(&self.name);
        let records: Vec<_> = layout.records.iter().enumerate().filter(is_own).collect();
        let [(index, record)] = records[..] else {
            bail!(
                "{} fills one record, and {} structs are tagged `@in({})`",
                self.file,
                records.len(),
                self.name
            )
        };
        let mut words = match &self.content {
            Content::Rows(rows) | Content::Single(rows) => self.words_of_rows(rows, record, texts)?,
            Content::Map(map) => {
                let legend = self.words_of_rows(&map.legend, record, texts)?;
                let meanings: Vec<&[u32]> = legend.chunks(record.words_per_slot()).collect();
                map.cells.iter().flat_map(|symbol| meanings[*symbol as usize]).copied().collect()
            }
            Content::Pixels(pixels) => words_of_pixels(pixels, record).with_context(|| self.file.clone())?,
        };
        words.resize((record.texels().next_multiple_of(record.columns) * WORDS_PER_TEXEL) as usize, 0);
        Ok(Table { record: index, file: self.file.clone(), words })
    }

    fn words_of_rows(&self, rows: &Rows, record: &Record, texts: &mut Texts) -> Result<Vec<u32>> {
        let mut mistakes = Mistakes::default();
        let mut columns = Vec::new();
        for (heading, line) in &rows.columns {
            let fields = fields_under(heading, record).with_context(|| format!("{}:{line}", self.file));
            columns.push(Column { heading, fields: mistakes.note(fields).unwrap_or_default() });
        }

        let encoder = Encoder::of(record);
        let mut blank_row = vec![0; record.words_per_slot()];
        for field in &record.fields {
            field.set(&mut blank_row, field.constraints.default);
        }
        let mut words = blank_row.repeat(rows.rows.len());
        for (row, slot) in rows.rows.iter().zip(words.chunks_mut(record.words_per_slot())) {
            for value in &row.values {
                let stored = encoder.store(value, &columns[value.column], slot, texts);
                mistakes.note(stored.with_context(|| format!("{}:{}", self.file, value.line)));
            }
            if mistakes.is_full() {
                break;
            }
        }
        mistakes.into_result()?;
        Ok(words)
    }
}

fn fields_under(heading: &str, record: &Record) -> Result<Vec<usize>> {
    if heading == FIRST_FIELD {
        return Ok(vec![0]);
    }
    let those = |name_of: fn(&Field) -> &str| -> Vec<usize> {
        let is_meant = |index: &usize| name_of(&record.fields[*index]).to_lowercase() == heading;
        (0..record.fields.len()).filter(is_meant).collect()
    };
    let mut fields = those(|field| &field.name);
    if fields.is_empty() {
        fields = those(|field| field.member.split('.').next().unwrap_or_default());
    }
    if fields.is_empty() && heading != NAME {
        record.field_named(heading)?;
    }
    Ok(fields)
}

impl<'a> Encoder<'a> {
    fn of(record: &'a Record) -> Encoder<'a> {
        let names_of =
            |field: &'a Field| field.names.iter().map(|(name, value)| (name.as_str(), *value)).collect();
        Encoder { record, names: record.fields.iter().map(names_of).collect() }
    }

    fn store(&self, value: &Value, column: &Column, slot: &mut [u32], texts: &mut Texts) -> Result<()> {
        let Column { heading, fields } = column;
        if let Some(first) = fields.first()
            && let Some(alphabet) = &self.record.fields[*first].constraints.letters
        {
            ensure!(value.component.is_none(), "`{heading}` holds a row of letters, not a list");
            let words =
                letters::pack(&value.text, alphabet, fields.len()).with_context(|| format!("`{heading}`"))?;
            for (field, word) in fields.iter().zip(words) {
                self.record.fields[*field].set(slot, word.into());
            }
            return Ok(());
        }
        let index = match (&fields[..], value.component) {
            ([], _) => return Ok(()),
            ([only], None) => *only,
            ([_], Some(_)) => bail!("`{heading}` holds one value, not a list"),
            (several, component) => {
                *component.and_then(|component| several.get(component)).ok_or_else(|| {
                    let names: Vec<&str> =
                        several.iter().map(|field| self.record.fields[*field].name.as_str()).collect();
                    anyhow!(
                        "`{heading}` holds a list of {}; or give them one by one, as {}",
                        names.len(),
                        names.join(", ")
                    )
                })?
            }
        };
        let (field, names) = (&self.record.fields[index], &self.names[index]);
        let named = if names.is_empty() { None } else { names.get(plain_name(&value.text).as_str()) };
        let stored = match named {
            Some(stored) => *stored,
            None if field.is_text => {
                let number = texts.add(&value.text)?.into();
                ensure!(
                    field.range().contains(&number),
                    "`{}` has too few bits to number all the texts",
                    field.name
                );
                number
            }
            None => field.encode(value.text.trim())?,
        };
        field.set(slot, stored);
        Ok(())
    }
}

fn words_of_pixels(pixels: &Pixels, record: &Record) -> Result<Vec<u32>> {
    let mut words = vec![0; record.slots() as usize * record.words_per_slot()];
    for field in &record.fields {
        let channel = Channel::named(&field.name).with_context(|| {
            format!("each field of `{}` must be named after a part of a pixel", record.type_name)
        })?;
        let slots = (0..).zip(words.chunks_mut(record.words_per_slot()));
        for ((slot, words), value) in slots.zip(pixels.values(channel)) {
            ensure!(
                field.range().contains(&value),
                "the pixel of {} has {value}, which does not fit in the {} bits of `{}`",
                record.slot_name(slot),
                field.bits,
                field.name
            );
            field.set(words, value);
        }
    }
    Ok(words)
}
