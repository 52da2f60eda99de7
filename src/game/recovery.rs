//! naga stops at its first error. To find the next, the declaration at fault is taken out, and naga is run again.
//!
//! A function whose body is at fault leaves a stand-in, so that its callers are still checked. Anything else
//! takes its users with it, and their errors are not reported.

use super::{
    declarations::{Declaration, Declarations},
    mistakes::Mistakes,
    outline::{blank, without_comments},
    source::{Fault, Source},
    tokens::tokens,
};
use anyhow::Result;
use std::collections::HashSet;

/// Every round parses the whole text again. This bounds them all together.
const MAX_BYTES_PARSED: usize = 16 << 20;

/// `text` is the source, or a copy with parts blanked out.
pub fn with_all_errors<T>(
    source: &Source,
    text: &str,
    attempt: impl Fn(&str) -> Result<T, Fault>,
) -> Result<T> {
    let mut fault = match attempt(text) {
        Ok(value) => return Ok(value),
        Err(fault) => fault,
    };
    let mut remains = Remains {
        declarations: Declarations::of(without_comments(source)?),
        text: text.to_owned(),
        removed: HashSet::new(),
        undeclared: HashSet::new(),
    };
    let mut faults = Vec::new();
    for _ in 0..=MAX_BYTES_PARSED / text.len() {
        let is_own_doing = remains.explains(&fault) && !faults.is_empty();
        let can_go_on = remains.remove(fault.bytes.start);
        if !is_own_doing {
            faults.push(fault);
        }
        match can_go_on.then(|| attempt(&remains.text)) {
            Some(Err(next)) => fault = next,
            _ => break,
        }
    }
    faults.sort_by_key(|fault| fault.bytes.start);
    let mut mistakes = Mistakes::default();
    faults.into_iter().for_each(|fault| mistakes.add(fault.error));
    mistakes.into_result().map(|()| unreachable!("the first fault is always kept"))
}

/// What is left of the text.
struct Remains {
    declarations: Declarations,
    text: String,
    /// By their places in `declarations`.
    removed: HashSet<usize>,
    /// The names that went with them.
    undeclared: HashSet<String>,
}

impl Remains {
    /// Whether a fault is in a stand-in, or comes of something having been removed.
    fn explains(&self, fault: &Fault) -> bool {
        let is_in_stand_in =
            self.declarations.all.last().is_some_and(|last| fault.bytes.start > last.bytes.end);
        is_in_stand_in
            || self.text.get(fault.bytes.clone()).is_some_and(|name| self.undeclared.contains(name))
    }

    /// Removes the declaration that holds this byte. Returns false if there is none left to remove.
    fn remove(&mut self, offset: usize) -> bool {
        let all = &self.declarations.all;
        let Some(index) = all.iter().position(|declaration| declaration.bytes.contains(&offset)) else {
            return false;
        };
        if !self.removed.insert(index) {
            return false;
        }
        // From the end of the one before, so that its doc comment goes too.
        let start = if index == 0 { 0 } else { all[index - 1].bytes.end };
        self.text = blank(&self.text, std::iter::once(start..all[index].bytes.end));
        match stand_in(&self.declarations, &all[index], offset) {
            Some(function) => self.text += &function,
            None => self.undeclared.extend(declared_names(self.declarations.code_of(&all[index]))),
        }
        true
    }
}

/// A function of the same signature that does nothing, if the fault is in its body. Nothing calls an entry point.
fn stand_in(declarations: &Declarations, function: &Declaration, fault: usize) -> Option<String> {
    let (signature, _) = declarations.code_of(function).split_once('{')?;
    if !signature.starts_with("fn") || fault < function.bytes.start + signature.len() {
        return None;
    }
    Some(match declarations.result_type(function) {
        Some(result) => format!("\n{signature}{{ return {result}(); }}"),
        None => format!("\n{signature}{{}}"),
    })
}

/// There are several where a missing `;` has run two declarations together.
fn declared_names(code: &str) -> Vec<String> {
    let tokens = tokens(code);
    let declares =
        |pair: &&[super::tokens::Token]| matches!(pair[0].text, "fn" | "struct" | "const" | "alias");
    tokens.windows(2).filter(declares).map(|pair| pair[1].text.to_owned()).collect()
}
