//! What a record's tags ask of its data beyond fitting in its bits, so that a mistake is an error and not a silent nothing.

use super::{Row, Rows, Table};
use crate::game::{Field, Layout, Record, mistakes::Mistakes};
use anyhow::{Context, Result, anyhow};
use std::collections::HashMap;

/// The tags of one field. Each number is a stored integer.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// What a row that leaves the field out has.
    pub default: i64,
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// How many rows may have any one value.
    pub max_rows: Option<u32>,
    /// A field that names a row of a table, and the field of that row which this one must be less than.
    pub below: Option<(String, String)>,
    /// The alphabet, for a field that is written as a row of letters.
    pub letters: Option<String>,
}

pub(super) struct RowChecker<'a> {
    pub file: &'a str,
    pub rows: &'a Rows,
    pub table: &'a Table,
    pub tables: &'a [Table],
    pub layout: &'a Layout,
}

impl RowChecker<'_> {
    pub fn check(&self, mistakes: &mut Mistakes) {
        let record = &self.layout.records[self.table.record];
        for field in &record.fields {
            let bound = mistakes.note(self.bound_of(record, field)).flatten();
            let mut uses = HashMap::new();
            for (slot, row) in self.rows.rows.iter().enumerate() {
                let words = self.table.words_of(record, slot);
                let complaint = out_of_range(field, words)
                    .or_else(|| used_too_often(field, words, &mut uses))
                    .or_else(|| bound.as_ref()?.passed_by(field, words));
                if let Some(complaint) = complaint.filter(|_| !mistakes.is_full()) {
                    let (line, value) = (self.line_of(row, field), field.decode(field.get(words)));
                    mistakes.add(anyhow!("{}:{line}: `{}` is {value}, {complaint}", self.file, field.name));
                }
            }
        }
    }

    /// The line of the value, or of the row if that leaves it out.
    fn line_of(&self, row: &Row, field: &Field) -> usize {
        let value = row.values.iter().find(|value| self.rows.columns[value.column].0 == field.name);
        value.map_or(row.line, |value| value.line)
    }

    fn bound_of<'a>(&'a self, record: &'a Record, field: &Field) -> Result<Option<Bound<'a>>> {
        let Some((link, limit)) = &field.constraints.below else { return Ok(None) };
        let in_tag = || format!("{}: `@below({link}.{limit})`", record.declared_at);
        let link = record.field_named(link).with_context(in_tag)?;
        let is_named = |other: &Record| other.data.as_ref() == Some(&link.name);
        let other = self.layout.records.iter().position(is_named);
        let other = other.with_context(|| format!("{}: no data is named `{}`", in_tag(), link.name))?;
        let record = &self.layout.records[other];
        let limit = record.field_named(limit).with_context(in_tag)?;
        // A table with mistakes of its own is missing.
        let table = self.tables.iter().find(|table| table.record == other);
        Ok(table.map(|table| Bound { link, record, table, limit }))
    }
}

/// The other side of `@below`.
struct Bound<'a> {
    link: &'a Field,
    record: &'a Record,
    table: &'a Table,
    limit: &'a Field,
}

impl Bound<'_> {
    fn passed_by(&self, field: &Field, words: &[u32]) -> Option<String> {
        let slot = self.link.get(words);
        let last = self.record.slots() as usize - 1;
        let limit = self.limit.get(self.table.words_of(self.record, (slot as usize).min(last)));
        if (field.get(words) as f64 / field.scale()) < limit as f64 / self.limit.scale() {
            return None;
        }
        let (row, limit) = (self.link.decode(slot), self.limit.decode(limit));
        Some(format!(
            "and must be below the `{}` of {} `{row}`, which is {limit}",
            self.limit.name, self.link.name
        ))
    }
}

fn out_of_range(field: &Field, words: &[u32]) -> Option<String> {
    let (stored, Constraints { min, max, .. }) = (field.get(words), &field.constraints);
    match (min, max) {
        (Some(min), _) if stored < *min => Some(format!("and must be at least {}", field.decode(*min))),
        (_, Some(max)) if stored > *max => Some(format!("and must be at most {}", field.decode(*max))),
        _ => None,
    }
}

fn used_too_often(field: &Field, words: &[u32], uses: &mut HashMap<i64, u32>) -> Option<String> {
    let limit = field.constraints.max_rows?;
    let count = uses.entry(field.get(words)).or_default();
    *count += 1;
    if *count == limit + 1 {
        Some(format!("which is past the limit of {limit} rows with that value"))
    } else {
        None
    }
}
