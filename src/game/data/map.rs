//! A text map: a legend with a line for each symbol, and then the grid, drawn in those symbols.
//!
//! ```text
//! # = wall
//! . = floor
//! x = floor, goal=true
//!
//! #####
//! #.x.#
//! ```

use super::{Row, Rows, Value, check_grid, with_plain_line_ends};
use crate::game::mistakes::Mistakes;
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashMap;

/// The heading of a value that the legend gives without a field's name. It is for the first field.
pub const FIRST_FIELD: &str = "";

pub struct Map {
    pub legend: Rows,
    pub size: [u32; 2],
    /// For each cell, its row of the legend.
    pub cells: Vec<u32>,
}

pub fn parse(text: &str, file: &str) -> Result<Map> {
    let text = with_plain_line_ends(text);
    let mut lines = (1..).zip(text.lines()).peekable();
    let (mut legend, mut symbols) = (Rows::default(), HashMap::new());
    while let Some(&(line, text)) = lines.peek() {
        if let Some((symbol, meaning)) = legend_entry(text, &symbols) {
            let is_new = symbols.insert(symbol, legend.rows.len() as u32).is_none();
            ensure!(is_new, "{file}:{line}: the legend already has {symbol:?}");
            let row = legend_row(meaning, line, &mut legend);
            legend.push(row, file)?;
        } else if !text.trim().is_empty() {
            break;
        }
        lines.next();
    }
    ensure!(
        !symbols.is_empty(),
        "{file}:1: a map starts with its legend, which has lines such as `# = wall`"
    );

    let (mut cells, mut mistakes) = (Vec::new(), Mistakes::default());
    let (mut width, mut height) = (None, 0);
    let has_spaces = symbols.contains_key(&' ');
    for (line, text) in lines {
        let text = if has_spaces { text } else { text.trim() };
        let length = text.chars().count();
        if text.trim().is_empty() && width != Some(length) {
            continue;
        }
        let width = *width.get_or_insert(length);
        height += 1;
        check_grid([width, height]).with_context(|| format!("{file}:{line}"))?;
        let row = if length == width {
            read_row(text, &symbols, &mut cells)
        } else {
            let advice =
                if has_spaces { ". Spaces at the end count, and some editors remove them" } else { "" };
            Err(anyhow!("this row has {length} cells, and the first has {width}{advice}"))
        };
        mistakes.note(row.with_context(|| format!("{file}:{line}")));
        if mistakes.is_full() {
            break;
        }
    }
    mistakes.into_result()?;
    let width = width.with_context(|| format!("{file} has a legend, and no map under it"))?;
    Ok(Map { legend, size: check_grid([width, height])?, cells })
}

/// A line's symbol and what it means, unless it is a row of the map.
fn legend_entry<'a>(line: &'a str, known: &HashMap<char, u32>) -> Option<(char, &'a str)> {
    // `=` may itself be a symbol.
    if line.trim_end().chars().all(|symbol| known.contains_key(&symbol)) {
        return None;
    }
    let line = line.trim_start();
    let (symbol, rest) = match line.split_at_checked("space".len()) {
        Some((word, rest)) if word.eq_ignore_ascii_case("space") => (' ', rest),
        _ => line.chars().next().map(|symbol| (symbol, &line[symbol.len_utf8()..]))?,
    };
    Some((symbol, rest.trim_start().strip_prefix('=')?))
}

fn legend_row(meaning: &str, line: usize, legend: &mut Rows) -> Row {
    let mut values = Vec::new();
    for item in meaning.split([',', ';']).map(str::trim).filter(|item| !item.is_empty()) {
        let (field, text) = item.split_once('=').unwrap_or((FIRST_FIELD, item));
        values.push(Value {
            column: legend.column(field, line),
            component: None,
            line,
            text: text.trim().to_owned(),
        });
    }
    Row { line, name: None, values }
}

fn read_row(text: &str, symbols: &HashMap<char, u32>, cells: &mut Vec<u32>) -> Result<()> {
    for (column, symbol) in (1..).zip(text.chars()) {
        cells.push(
            *symbols
                .get(&symbol)
                .with_context(|| format!("{symbol:?}, in column {column}, is not in the legend"))?,
        );
    }
    Ok(())
}
