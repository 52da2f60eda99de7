//! A program's functions, constants, types and variables as pieces of text, and which uses which.
//!
//! This is worked out from tokens, without naga. The limits need it before naga may see the text,
//! and it lets a pass be compiled from only the pieces that it reaches.

use super::tokens::{Token, tokens};
use std::{collections::HashMap, ops::Range};

pub struct Declarations {
    /// The program, with its comments blanked.
    code: String,
    pub all: Vec<Declaration>,
    by_name: HashMap<String, usize>,
}

pub struct Declaration {
    /// Empty for a `const_assert`.
    pub name: String,
    pub name_bytes: Range<usize>,
    pub is_constant: bool,
    pub is_function: bool,
    pub tokens: usize,
    /// One for each time that it names another declaration.
    pub uses: Vec<Use>,
    /// Where it has a name that is not a member, a parameter or a local, whether or not anything declares it.
    pub mentions: Vec<Range<usize>>,
    pub bytes: Range<usize>,
}

pub struct Use {
    /// Its place in `Declarations::all`.
    pub declaration: usize,
    /// Whether the name is all of an argument, as in `array(A, B)`.
    pub is_whole_argument: bool,
}

impl Declarations {
    /// `code` has had its comments blanked. It need not be valid.
    pub fn of(code: String) -> Declarations {
        let tokens = tokens(&code);
        let pieces = split(&tokens);
        let mut all: Vec<Declaration> = pieces.iter().map(|piece| declaration(piece)).collect();
        let by_name: HashMap<String, usize> =
            all.iter().enumerate().map(|(index, declaration)| (declaration.name.clone(), index)).collect();
        for (declaration, piece) in all.iter_mut().zip(pieces) {
            for index in free_names(piece) {
                declaration.mentions.push(piece[index].bytes());
                if let Some(&used) = by_name.get(piece[index].text) {
                    declaration
                        .uses
                        .push(Use { declaration: used, is_whole_argument: is_whole_argument(piece, index) });
                }
            }
        }
        Declarations { code, all, by_name }
    }

    /// The declarations with these names, and all that they use. The order depends on them alone.
    pub fn reached_from(&self, names: &[&str]) -> Vec<&Declaration> {
        let mut waiting: Vec<usize> =
            names.iter().filter_map(|name| self.by_name.get(*name).copied()).collect();
        let mut is_reached = vec![false; self.all.len()];
        let mut reached = Vec::new();
        while let Some(index) = waiting.pop() {
            if !is_reached[index] {
                is_reached[index] = true;
                reached.push(&self.all[index]);
                waiting.extend(self.all[index].uses.iter().map(|used| used.declaration));
            }
        }
        reached
    }

    pub fn named(&self, name: &str) -> Option<&Declaration> {
        self.by_name.get(name).map(|index| &self.all[*index])
    }

    pub fn code_of(&self, declaration: &Declaration) -> &str {
        &self.code[declaration.bytes.clone()]
    }

    /// What a function returns, as it is written.
    pub fn result_type(&self, function: &Declaration) -> Option<&str> {
        let (signature, _) = self.code_of(function).split_once('{')?;
        Some(signature.split_once("->")?.1.trim())
    }

    pub fn text_of(&self, declarations: &[&Declaration]) -> String {
        let mut text = String::new();
        for declaration in declarations {
            text += self.code_of(declaration);
            text += "\n";
        }
        text
    }
}

/// A declaration ends with a `;` or a `}` that is outside all braces.
fn split<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a [Token<'a>]> {
    let mut braces = 0_usize;
    let is_last = |token: &Token| {
        match token.text {
            "{" => braces += 1,
            "}" => braces = braces.saturating_sub(1),
            _ => {}
        }
        braces == 0 && matches!(token.text, ";" | "}")
    };
    tokens.split_inclusive(is_last).collect()
}

fn declaration(piece: &[Token]) -> Declaration {
    let is_keyword =
        |token: &Token| matches!(token.text, "fn" | "struct" | "alias" | "const" | "override" | "var");
    let keyword = piece.iter().position(is_keyword);
    let name = keyword.and_then(|keyword| declared_name(piece, keyword)).map(|name| piece[name]);
    Declaration {
        name: name.map_or("", |name| name.text).to_owned(),
        name_bytes: name.unwrap_or(piece[0]).bytes(),
        is_constant: keyword.is_some_and(|keyword| piece[keyword].text == "const"),
        is_function: keyword.is_some_and(|keyword| piece[keyword].text == "fn"),
        tokens: piece.len(),
        uses: Vec::new(),
        mentions: Vec::new(),
        bytes: piece[0].start..piece[piece.len() - 1].bytes().end,
    }
}

/// Where the name is that follows a keyword, as in `let name` or `var<private> name`.
fn declared_name(piece: &[Token], keyword: usize) -> Option<usize> {
    let mut name = keyword + 1;
    if piece.get(name)?.text == "<" {
        name += piece[name..].iter().take(8).position(|token| token.text == ">")? + 1;
    }
    piece.get(name)?.is_name().then_some(name)
}

fn is_whole_argument(piece: &[Token], name: usize) -> bool {
    let text = |index: usize| piece.get(index).map_or("", |token| token.text);
    matches!(text(name.wrapping_sub(1)), "(" | ",") && matches!(text(name + 1), "," | ")")
}

/// Which of a declaration's tokens are names from outside it, rather than members, parameters or locals.
fn free_names(piece: &[Token]) -> Vec<usize> {
    let text = |index: usize| piece.get(index).map_or("", |token| token.text);
    let is_struct = text(0) == "struct";
    let mut scopes = Scopes::default();
    let mut being_declared = None;
    let mut free = Vec::new();
    for (index, token) in piece.iter().enumerate() {
        let (before, after) = (text(index.wrapping_sub(1)), text(index + 1));
        match token.text {
            "fn" | "struct" | "alias" | "override" | "const" | "let" | "var" => {
                being_declared = declared_name(piece, index);
            }
            "for" | "{" => scopes.open(token.text),
            "}" => scopes.close(),
            ";" => scopes.admit_waiting(),
            name if token.is_name() => {
                let is_in_body = !scopes.open.is_empty() && !is_struct;
                let is_attribute_word =
                    before == "@" || (text(index.wrapping_sub(2)) == "builtin" && before == "(");
                if being_declared == Some(index) {
                    if is_in_body {
                        scopes.waiting.push(name);
                    }
                } else if after == ":" && !is_in_body {
                    if !is_struct {
                        scopes.waiting.push(name);
                    }
                } else if before != "." && !is_attribute_word && !scopes.hides(name) {
                    free.push(index);
                }
            }
            _ => {}
        }
    }
    free
}

/// The local names that are in force at some point of a function.
#[derive(Default)]
struct Scopes<'a> {
    /// The `{` or `for` that opened each scope, and the names declared in it.
    open: Vec<(&'a str, Vec<&'a str>)>,
    /// Declared but not yet in force: in `let size = size();` the second `size` is not the local.
    waiting: Vec<&'a str>,
    /// How many of the open scopes declare each name.
    counts: HashMap<&'a str, usize>,
}

impl<'a> Scopes<'a> {
    fn open(&mut self, opener: &'a str) {
        self.open.push((opener, Vec::new()));
        self.admit_waiting();
    }

    fn admit_waiting(&mut self) {
        let Some((_, names)) = self.open.last_mut() else { return };
        for name in self.waiting.drain(..) {
            names.push(name);
            *self.counts.entry(name).or_default() += 1;
        }
    }

    /// The scope of a `for`'s counter ends with its body.
    fn close(&mut self) {
        self.close_one();
        if matches!(self.open.last(), Some(("for", _))) {
            self.close_one();
        }
    }

    fn close_one(&mut self) {
        let Some((_, names)) = self.open.pop() else { return };
        for name in names {
            *self.counts.entry(name).or_default() -= 1;
        }
    }

    fn hides(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|count| *count > 0)
    }
}
