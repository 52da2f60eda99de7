//! A game's WGSL files joined into one text, with errors traced back to the real file and line.

use super::advice::{advice_for, plain_words};
use anyhow::{Error, Result, anyhow};
use codespan_reporting::{
    diagnostic::{Diagnostic, Label},
    files::SimpleFiles,
    term,
};
use naga::{
    Module, Span,
    front::wgsl::{Frontend, Options},
    valid::{Capabilities, ModuleInfo, ValidationFlags, Validator},
};
use std::ops::Range;

/// In characters. A generated file may be all on one line.
const LONGEST_LINE: usize = 1000;

#[derive(Default)]
pub struct Source {
    text: String,
    /// Each file's name, and the bytes of `text` that it fills.
    files: Vec<(String, Range<usize>)>,
}

impl Source {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, name: &str, text: &str) {
        self.text += &format!("// ======== {} ========\n", name.escape_debug());
        let start = self.text.len();
        self.text += text;
        self.text += "\n";
        self.files.push((name.to_owned(), start..self.text.len()));
    }

    /// Replaces some bytes within one file.
    pub fn replace(&mut self, bytes: Range<usize>, with: &str) {
        self.text.replace_range(bytes.clone(), with);
        let edges = self.files.iter_mut().flat_map(|(_, file)| [&mut file.start, &mut file.end]);
        for edge in edges.filter(|edge| **edge >= bytes.end) {
            *edge = *edge + with.len() - bytes.len();
        }
    }

    /// Parses `text`, which is this source or a copy with parts blanked out.
    pub fn parse(&self, text: &str, parse_doc_comments: bool) -> Result<Module> {
        let mut frontend = Frontend::new_with_options(Options { parse_doc_comments, ..Options::new() });
        frontend.parse(text).map_err(|error| {
            self.report(error.message(), error.labels(), error.notes().chain(advice_for(error.message())))
        })
    }

    pub fn compile(&self) -> Result<(Module, ModuleInfo)> {
        let module = self.parse(&self.text, false)?;
        let validated = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
        let info = validated.map_err(|error| {
            // naga lists the whole function first, and the fault inside it last.
            let fault = error.spans().last().map(|(span, _)| (*span, ""));
            let message = plain_words(error.as_inner());
            self.report(&message, fault, advice_for(&message))
        })?;
        Ok((module, info))
    }

    /// As in `classic/enemy.wgsl:12`.
    pub fn place(&self, offset: usize) -> String {
        self.locate(offset..offset).map_or_else(String::new, |(file, _)| {
            let (name, bytes) = &self.files[file];
            let name =
                name.rmatch_indices(['/', '\\']).nth(1).map_or(&name[..], |(slash, _)| &name[slash + 1..]);
            format!("{}:{}", printable(name), self.text[bytes.start..offset].matches('\n').count() + 1)
        })
    }

    pub fn error_at(&self, span: Span, message: impl std::fmt::Display) -> Error {
        self.report(&message.to_string(), [(span, "")], [])
    }

    fn report<'a>(
        &self,
        message: &str,
        labels: impl IntoIterator<Item = (Span, &'a str)>,
        notes: impl IntoIterator<Item = &'a str>,
    ) -> Error {
        let mut files = SimpleFiles::new();
        for (name, bytes) in &self.files {
            files.add(name, &self.text[bytes.clone()]);
        }
        let labels = labels.into_iter().filter_map(|(span, label)| {
            let (file, bytes) = self.locate(span.to_range()?)?;
            Some(Label::primary(file, bytes).with_message(label))
        });
        let diagnostic = Diagnostic::error()
            .with_message(message)
            .with_labels_iter(labels)
            .with_notes_iter(notes.into_iter().map(str::to_owned));
        let report = term::emit_into_string(&term::Config::default(), &files, &diagnostic);
        let report = report.as_deref().unwrap_or(message).trim_start_matches("error: ").trim_end();
        anyhow!("{}", report.lines().map(printable).collect::<Vec<_>>().join("\n"))
    }

    /// The file that holds these bytes of the joined text, and where they are in it.
    fn locate(&self, bytes: Range<usize>) -> Option<(usize, Range<usize>)> {
        let index = self.files.iter().rposition(|(_, file)| file.start <= bytes.start)?;
        let file = &self.files[index].1;
        let within = |offset: usize| offset.min(file.end - 1) - file.start;
        Some((index, within(bytes.start)..within(bytes.end)))
    }
}

/// A line that quotes a user's file, without anything that a terminal would take for a command.
fn printable(line: &str) -> String {
    let mut shown = String::new();
    for (count, character) in line.chars().enumerate() {
        if count == LONGEST_LINE {
            shown.push('…');
            break;
        }
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        shown.push(if character.is_control() || reorders_text {
            char::REPLACEMENT_CHARACTER
        } else {
            character
        });
    }
    shown
}
