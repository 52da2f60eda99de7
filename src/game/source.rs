//! A game's WGSL files joined into one text, with errors traced back to the real file and line.

use super::{
    Place,
    advice::{advice_for, plain_words},
    recovery::with_all_errors,
};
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
use std::{ops::Range, sync::OnceLock};

/// In characters. A generated file may be all on one line.
const LONGEST_LINE: usize = 1000;

/// The first line of each of the library's files.
const LIBRARY_MARK: &str = "// @library";

#[derive(Default)]
pub struct Source {
    text: String,
    files: Vec<File>,
    /// Where each line of `text` ends. It is worked out when first needed.
    line_ends: OnceLock<Vec<usize>>,
}

struct File {
    /// For messages.
    name: String,
    /// Its name in the package, and its lines before any edit. The host's own have neither.
    written: Option<(String, Vec<String>)>,
    owner: Owner,
    /// The part of the joined text that it fills.
    bytes: Range<usize>,
}

/// Whose code something is. Each has names of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Host,
    Library,
    Game,
}

impl Owner {
    pub fn of_file(wgsl: &str) -> Owner {
        if wgsl.trim_start().starts_with(LIBRARY_MARK) { Owner::Library } else { Owner::Game }
    }
}

/// One of naga's errors, and the bytes that it points at.
pub struct Fault {
    pub error: Error,
    pub bytes: Range<usize>,
}

impl Source {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, name: &str, owner: Owner, text: &str) {
        self.text += &format!("// ======== {} ========\n", name.escape_debug());
        let start = self.text.len();
        self.text += text;
        self.text += "\n";
        self.files.push(File { name: name.to_owned(), written: None, owner, bytes: start..self.text.len() });
        self.line_ends.take();
    }

    /// One that a person wrote, and may be shown. `key` is its name in the package.
    pub fn push_written(&mut self, key: &str, name: &str, owner: Owner, text: &str) {
        self.push(name, owner, text);
        if let Some(file) = self.files.last_mut() {
            file.written = Some((key.to_owned(), text.lines().map(str::to_owned).collect()));
        }
    }

    /// No edit moves a line, so it has the same number in the file as it was written.
    pub fn written_place(&self, offset: usize) -> Option<Place<'_>> {
        let file = &self.files[self.file_at(offset)];
        let (key, lines) = file.written.as_ref()?;
        let ends = self.line_ends.get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at).collect());
        let line_of = |offset| ends.partition_point(|end| *end < offset);
        Some(Place { file: key, line: line_of(offset) - line_of(file.bytes.start) + 1, lines })
    }

    /// Replaces some runs of bytes, which do not overlap.
    pub fn edit(&mut self, mut edits: Vec<(Range<usize>, String)>) {
        edits.sort_by_key(|(bytes, _)| bytes.start);
        let mut edits = edits.into_iter().peekable();
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for edge in self.files.iter_mut().flat_map(|file| [&mut file.bytes.start, &mut file.bytes.end]) {
            while let Some((bytes, replacement)) = edits.next_if(|(bytes, _)| bytes.start < *edge) {
                text += &self.text[copied..bytes.start];
                text += &replacement;
                copied = bytes.end;
            }
            *edge = text.len() + edge.saturating_sub(copied);
        }
        self.text = text + &self.text[copied..];
        self.line_ends.take();
    }

    /// The number of the file that holds this byte.
    pub fn file_at(&self, offset: usize) -> usize {
        self.files.partition_point(|file| file.bytes.start <= offset).saturating_sub(1)
    }

    pub fn owner_at(&self, offset: usize) -> Owner {
        self.files[self.file_at(offset)].owner
    }

    /// Parses `text`, which is this source or a copy with parts blanked out.
    pub fn parse(&self, text: &str, parse_doc_comments: bool) -> Result<Module, Fault> {
        let mut frontend = Frontend::new_with_options(Options { parse_doc_comments, ..Options::new() });
        frontend.parse(text).map_err(|error| Fault {
            bytes: error.labels().next().and_then(|(span, _)| span.to_range()).unwrap_or_default(),
            error: self.report(
                error.message(),
                error.labels(),
                error.notes().chain(advice_for(error.message())),
            ),
        })
    }

    pub fn compile(&self) -> Result<(Module, ModuleInfo)> {
        with_all_errors(self, &self.text, |text| {
            let module = self.parse(text, false)?;
            let info = self.validate(&module)?;
            Ok((module, info))
        })
    }

    fn validate(&self, module: &Module) -> Result<ModuleInfo, Fault> {
        Validator::new(ValidationFlags::all(), Capabilities::default()).validate(module).map_err(|error| {
            // naga lists the whole function first, and the fault inside it last.
            let fault = error.spans().last().map(|(span, _)| (*span, ""));
            let message = plain_words(error.as_inner());
            Fault {
                bytes: fault.and_then(|(span, _)| span.to_range()).unwrap_or_default(),
                error: self.report(&message, fault, advice_for(&message)),
            }
        })
    }

    /// As in `classic/enemy.wgsl:12`.
    pub fn place(&self, offset: usize) -> String {
        self.locate(offset..offset).map_or_else(String::new, |(file, _)| {
            let File { name, bytes, .. } = &self.files[file];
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
        for File { name, bytes, .. } in &self.files {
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
        let index = self.files.iter().rposition(|file| file.bytes.start <= bytes.start)?;
        let file = &self.files[index].bytes;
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
