//! Rows as a spreadsheet saves them: a line of field names, and then a line for each row.

use super::{Row, Rows, Value, with_plain_line_ends};
use crate::game::mistakes::Mistakes;
use anyhow::{Context, Result, anyhow, ensure};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub fn parse(text: &str, file: &str) -> Result<Rows> {
    let mut text = with_plain_line_ends(text);
    // Excel may say on a line of its own which separator it has used.
    if text.starts_with("sep=") {
        text.replace_range(..text.find('\n').unwrap_or(text.len()), "");
    }
    let heading = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default().trim();
    let separator = SEPARATORS.into_iter().find(|separator| heading.contains(*separator)).unwrap_or(',');
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());

    let (mut rows, mut mistakes) = (Rows::default(), Mistakes::default());
    let mut headings: Option<Vec<Option<usize>>> = None;
    let mut record = csv::StringRecord::new();
    while !mistakes.is_full() && reader.read_record(&mut record).with_context(|| file.to_owned())? {
        let line = first_line(&record, &text);
        if record.iter().all(str::is_empty) {
            continue;
        }
        match &headings {
            None => {
                headings =
                    Some(read_headings(&record, line, &mut rows).with_context(|| format!("{file}:{line}"))?)
            }
            Some(headings) => match read_row(&record, line, headings) {
                Ok(row) => rows.push(row, file)?,
                Err(error) => mistakes.add(anyhow!("{file}:{line}: {error}")),
            },
        }
    }
    mistakes.into_result()?;
    Ok(rows)
}

/// The reader gives the place where it began to look, which may be some empty lines earlier.
fn first_line(record: &csv::StringRecord, text: &str) -> usize {
    let Some(position) = record.position() else { return 0 };
    let empty_lines =
        text.as_bytes()[position.byte() as usize..].iter().take_while(|byte| **byte == b'\n').count();
    position.line() as usize + empty_lines
}

/// A spreadsheet may add columns that have no heading, and nothing in them.
fn read_headings(record: &csv::StringRecord, line: usize, rows: &mut Rows) -> Result<Vec<Option<usize>>> {
    let mut headings = Vec::new();
    for heading in record {
        let known = rows.columns.len();
        let column = if heading.is_empty() { None } else { Some(rows.column(heading, line)) };
        ensure!(column.is_none_or(|column| column == known), "two columns are headed `{heading}`");
        headings.push(column);
    }
    Ok(headings)
}

fn read_row(record: &csv::StringRecord, line: usize, headings: &[Option<usize>]) -> Result<Row> {
    let needed = headings.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    let ragged = || anyhow!("this row has {} values, and the heading names {needed}", record.len());
    ensure!(record.len() >= needed, ragged());
    let mut values = Vec::with_capacity(needed);
    for (index, text) in record.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        let column = match headings.get(index) {
            Some(column) => column.with_context(|| format!("`{text}` is in a column that has no heading"))?,
            None => return Err(ragged()),
        };
        values.push(Value { column, component: None, line, text: text.to_owned() });
    }
    Ok(Row { line, name: None, values })
}
