//! From the compiled program back to what its author wrote, for whoever follows it.

use super::{Game, Layout, compiled::Compiled, linking::Names, source::Owner};
use naga::{Function, Handle, Span};
use std::collections::HashMap;

/// A line of one of the game's files.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// Its name in the package, as in `lib/play.wgsl`.
    pub file: &'a str,
    /// From 1.
    pub line: usize,
    /// The whole file, as it was written.
    pub lines: &'a [String],
}

impl<'a> Place<'a> {
    pub fn text(&self) -> &'a str {
        self.lines.get(self.line - 1).map_or("", String::as_str)
    }
}

/// What one of the generated functions does, and for which record.
#[derive(Clone, Copy)]
pub enum Generated {
    Loader(usize),
    Unpacker(usize),
    Packer(usize),
}

pub(super) fn generated_functions(
    compiled: &Compiled,
    names: &Names,
    layout: &Layout,
) -> HashMap<Handle<Function>, Generated> {
    let mut by_name = HashMap::new();
    for (index, record) in layout.records.iter().enumerate() {
        let loader = Generated::Loader(index);
        let verbs = [
            ("load", loader),
            ("previous", loader),
            ("updated", loader),
            ("unpack", Generated::Unpacker(index)),
            ("pack", Generated::Packer(index)),
        ];
        for (verb, purpose) in verbs {
            by_name
                .insert(names.resolve(Owner::Host, &format!("{verb}_{}", record.name)).to_owned(), purpose);
        }
    }
    let functions = compiled.module.functions.iter();
    functions
        .filter_map(|(handle, function)| Some((handle, *by_name.get(function.name.as_ref()?)?)))
        .collect()
}

impl Game {
    /// Where a span starts. `None` in the host's own code.
    pub fn place_of(&self, span: Span) -> Option<Place<'_>> {
        self.compiled.source.written_place(span.to_range()?.start)
    }

    /// The line on which a span ends.
    pub fn last_line_of(&self, span: Span) -> Option<usize> {
        Some(self.compiled.source.written_place(span.to_range()?.end.saturating_sub(1))?.line)
    }

    pub(crate) fn is_the_hosts(&self, span: Span) -> bool {
        self.compiled.source.owner_at(span.to_range().unwrap_or_default().start) == Owner::Host
    }
}
