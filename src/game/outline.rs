//! A game's declarations, without its functions' bodies.
//!
//! Rules call the functions that are generated from the records, so the whole source cannot be
//! parsed until the records are known. Blanking the bodies breaks that circle, and lets a record
//! share a file with its rules. Blanks are spaces, so every byte stays where it was.

use super::{recovery::with_all_errors, source::Source};
use anyhow::Result;
use naga::{Module, Span};
use std::ops::Range;

/// All that WGSL takes for the end of a line.
const LINE_BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

pub struct Outline {
    pub module: Module,
    /// The source with only declarations and their doc comments left.
    declarations: String,
    /// The source with every comment blanked, for finding what naga gives no span for.
    code: String,
}

impl Outline {
    pub fn parse(source: &Source) -> Result<Outline> {
        let text = source.text();
        let comments = comments_of(source)?;
        let code = blank(text, comments.iter().cloned());
        let bodies = bodies_in(source, &code)?;
        // naga loses a doc comment that follows a plain one.
        let plain_comments = comments.into_iter().filter(|comment| !is_doc(&text[comment.clone()]));
        let declarations = blank(text, plain_comments.chain(bodies));
        let module = with_all_errors(source, &declarations, |text| source.parse(text, true))?;
        Ok(Outline { module, declarations, code })
    }

    pub fn has_doc_comment(&self, bytes: Range<usize>) -> bool {
        self.declarations[bytes.clone()] != self.code[bytes]
    }

    /// Where each member's name is, in the struct declared at `declaration`.
    pub fn member_names(&self, declaration: Span) -> Vec<Range<usize>> {
        let bytes = declaration.to_range().unwrap_or_default();
        let colons = self.code[bytes.clone()].match_indices(':').map(|(offset, _)| bytes.start + offset);
        let name_before = |colon: usize| {
            let through_name = self.code[..colon].trim_end();
            through_name.trim_end_matches(is_name_character).len()..through_name.len()
        };
        colons.map(name_before).collect()
    }

    /// Where the value is, in the constant declared at `declaration`.
    pub fn initialiser(&self, declaration: Span) -> Option<Range<usize>> {
        let start = declaration.to_range()?.start;
        let code = &self.code[start..];
        Some(start + code.find('=')? + 1..start + code.find(';')?)
    }
}

/// The source's text with spaces in place of its comments.
pub fn without_comments(source: &Source) -> Result<String> {
    Ok(blank(source.text(), comments_of(source)?.into_iter()))
}

/// Without this, there is no telling where one declaration ends and the next begins.
pub fn check_braces(source: &Source) -> Result<()> {
    bodies_in(source, &without_comments(source)?).map(drop)
}

fn bodies_in(source: &Source, code: &str) -> Result<Vec<Range<usize>>> {
    function_bodies(code).map_err(|brace| source.error_at(span(brace..brace + 1), "this `{` is never closed"))
}

pub fn span(bytes: Range<usize>) -> Span {
    Span::new(bytes.start as u32, bytes.end as u32)
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn blank(text: &str, parts: impl Iterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for part in parts {
        bytes[part].fill(b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// `/**/` is an empty plain comment.
fn is_doc(comment: &str) -> bool {
    matches!(comment.as_bytes(), [b'/', b'/', b'/', ..] | [b'/', b'*', b'*', _, _, ..])
}

fn comments_of(source: &Source) -> Result<Vec<Range<usize>>> {
    comments(source.text())
        .map_err(|start| source.error_at(span(start..start + 2), "this comment is never closed"))
}

/// Every comment, or the place of one that is never closed.
fn comments(text: &str) -> Result<Vec<Range<usize>>, usize> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..].find('/').map(|offset| from + offset) {
        let rest = &text[start..];
        let length = match rest.as_bytes().get(1) {
            Some(b'/') => rest.find(LINE_BREAKS),
            Some(b'*') => Some(closed_after(rest, "/*", "*/").ok_or(start)?),
            _ => None,
        };
        if let Some(length) = length {
            found.push(start..start + length);
        }
        from = start + length.unwrap_or(1);
    }
    Ok(found)
}

/// The inside of each function's braces, or the place of a brace that is never closed.
fn function_bodies(code: &str) -> Result<Vec<Range<usize>>, usize> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(brace) = code[from..].find('{').map(|offset| from + offset) {
        let end = brace + closed_after(&code[brace..], "{", "}").ok_or(brace)?;
        let is_function =
            code[from..brace].split(|character| !is_name_character(character)).any(|word| word == "fn");
        if is_function {
            found.push(brace + 1..end - 1);
        }
        from = end;
    }
    Ok(found)
}

/// The length of the nested pair that `text` starts with.
fn closed_after(text: &str, open: &str, close: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        let rest = text.as_bytes().get(at..)?;
        if rest.starts_with(open.as_bytes()) {
            depth += 1;
            at += open.len();
        } else if rest.starts_with(close.as_bytes()) {
            depth -= 1;
            at += close.len();
        } else {
            at += 1;
        }
        if depth == 0 {
            return Some(at);
        }
    }
}
