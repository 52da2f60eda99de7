//! Joins the host's, the library's and the game's WGSL into one program, in which no name is declared twice.
//!
//! WGSL has one scope for a whole program. So this does to the text what modules would do:
//!
//! 1. A declaration that the library tags `@default` or `@required` gives way to any other of its name.
//! 2. Where two owners still declare one name, the game keeps it. The other declaration is renamed, along with its
//!    owner's uses of it, so each side goes on meaning its own.
//! 3. The library's functions that nothing reaches are dropped. So a game need only supply what it really uses.

mod hooks;
mod names;
mod reach;

pub use names::Names;

use super::{
    declarations::{Declaration, Declarations},
    mistakes::Mistakes,
    outline::without_comments,
    source::{Owner, Source},
};
use anyhow::Result;
use hooks::Hooks;
use std::ops::Range;

/// A name that the manifest uses, and whose manifest that is.
pub type Root = (Owner, String);

/// What the game fails to supply goes into `mistakes`. The library's stand-ins let the rest be checked.
pub fn link(source: &mut Source, roots: &[Root], mistakes: &mut Mistakes) -> Result<Names> {
    let hooks = Hooks::settle(source)?;
    let mut names = Names::with_hooks(hooks.names());
    names.rename_clashes(source)?;

    let declarations = declarations_of(source)?;
    let is_reached = reach::reached(source, &declarations, &names, roots);
    hooks.check_supplied(source, &declarations, &is_reached, mistakes)?;

    let mut removals = Vec::new();
    for (declaration, is_reached) in declarations.all.iter().zip(is_reached) {
        if !is_reached && declaration.is_function {
            removals.push(removal(source, declaration));
        }
    }
    source.edit(removals);
    Ok(names)
}

fn declarations_of(source: &Source) -> Result<Declarations> {
    Ok(Declarations::of(without_comments(source)?))
}

/// The lines of `///` just above a declaration.
fn doc_comment<'a>(source: &'a Source, declaration: &Declaration) -> &'a str {
    let before = &source.text()[..declaration.bytes.start];
    let mut start = before.trim_end_matches([' ', '\t']).len();
    for line in before[..start].split_inclusive('\n').rev() {
        if !line.trim_start().starts_with("///") {
            break;
        }
        start -= line.len();
    }
    &before[start..]
}

fn is_record(source: &Source, declaration: &Declaration) -> bool {
    doc_comment(source, declaration).contains("@in(")
}

/// An edit that takes out a declaration and its doc comment, and leaves every other line its number.
fn removal(source: &Source, declaration: &Declaration) -> (Range<usize>, String) {
    let bytes = declaration.bytes.start - doc_comment(source, declaration).len()..declaration.bytes.end;
    let line_breaks = "\n".repeat(source.text()[bytes.clone()].matches('\n').count());
    (bytes, line_breaks)
}
