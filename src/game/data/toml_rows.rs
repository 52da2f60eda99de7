//! Rows in TOML. `[drone]` starts a row with that name, and `[[anything]]` one without. Keys alone are a single record.

use super::{Content, Row, Rows, Value, plain_name, with_plain_line_ends};
use anyhow::{Context, Result, bail, ensure};
use toml::de::{DeTable, DeValue};

struct Reader<'a> {
    file: &'a str,
    /// Where each line ends.
    line_ends: Vec<usize>,
    rows: Rows,
}

pub fn parse(text: &str, file: &str) -> Result<Content> {
    let text = with_plain_line_ends(text);
    let mut reader = Reader {
        file,
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
        rows: Rows::default(),
    };
    let document = DeTable::parse(&text).map_err(|error| {
        anyhow::anyhow!(
            "{file}:{}: {}",
            reader.line_of(error.span().unwrap_or_default().start),
            error.message()
        )
    })?;

    let mut tables = Vec::new();
    let mut first_key = None;
    for (key, value) in document.get_ref() {
        match value.get_ref() {
            DeValue::Table(table) => tables.push((key.span().start, Some(plain_name(key.get_ref())), table)),
            DeValue::Array(items) if items.iter().all(|item| item.get_ref().is_table()) => {
                tables.extend(
                    items
                        .iter()
                        .filter_map(|item| Some((item.span().start, None, item.get_ref().as_table()?))),
                );
            }
            _ => first_key = first_key.or(Some(key)),
        }
    }
    if let Some(key) = first_key {
        let line = reader.line_of(key.span().start);
        ensure!(
            tables.is_empty(),
            "{file}:{line}: `{}` belongs to no row; put it under a heading",
            key.get_ref()
        );
        reader.add_row(0, None, document.get_ref())?;
        return Ok(Content::Single(reader.rows));
    }
    // The parser keeps them in the order of their names.
    tables.sort_by_key(|(start, ..)| *start);
    for (start, name, table) in tables {
        reader.add_row(start, name, table)?;
    }
    Ok(Content::Rows(reader.rows))
}

impl Reader<'_> {
    fn line_of(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    fn add_row(&mut self, start: usize, name: Option<String>, table: &DeTable) -> Result<()> {
        let mut values = Vec::new();
        for (key, value) in table {
            let (file, line) = (self.file, self.line_of(key.span().start));
            let column = self.rows.column(key.get_ref(), line);
            let mut add = |component, value: &DeValue| {
                let text = text_of(value).with_context(|| format!("{file}:{line}: `{}`", key.get_ref()))?;
                values.push(Value { column, component, line, text });
                anyhow::Ok(())
            };
            match value.get_ref() {
                DeValue::Array(items) => {
                    for (component, item) in items.iter().enumerate() {
                        add(Some(component), item.get_ref())?;
                    }
                }
                single => add(None, single)?,
            }
        }
        self.rows.push(Row { line: self.line_of(start), name, values }, self.file)
    }
}

fn text_of(value: &DeValue) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())?.to_string(),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(flag) => flag.to_string(),
        other => {
            bail!("a value is a number, a name, a text, true or false, and this is a {}", other.type_str())
        }
    })
}
