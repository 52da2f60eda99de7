//! `cell[x, y]`, which WGSL itself lacks, is short for `load_cell(vec2i(x, y))`.

use super::{outline::without_comments, source::Source, tokens::tokens};
use anyhow::Result;

/// A bracket that is open.
struct Open {
    /// Its place among the tokens.
    at: usize,
    commas: Vec<usize>,
    /// The comma of `array<u32, 4>` divides no coordinates.
    has_array: bool,
}

pub fn expand(source: &mut Source) -> Result<()> {
    let code = without_comments(source)?;
    let tokens = tokens(&code);
    let (mut open, mut edits) = (Vec::<Open>::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match (token.text, open.last_mut()) {
            ("[" | "(" | "{", _) => open.push(Open { at: index, commas: Vec::new(), has_array: false }),
            (",", Some(innermost)) => innermost.commas.push(index),
            ("array", Some(innermost)) => innermost.has_array = true,
            ("]" | ")" | "}", _) => {
                let Some(Open { at: at @ 1.., commas, has_array: false }) = open.pop() else { continue };
                let grid = tokens[at - 1];
                if let [comma] = commas[..]
                    && (tokens[at].text, token.text) == ("[", "]")
                    && grid.is_name()
                {
                    edits.push((grid.bytes(), format!("load_{}", grid.text)));
                    edits.push((tokens[at].bytes(), "(vec2i(i32(".to_owned()));
                    edits.push((tokens[comma].bytes(), "), i32(".to_owned()));
                    edits.push((token.bytes(), ")))".to_owned()));
                }
            }
            _ => {}
        }
    }
    source.edit(edits);
    Ok(())
}
