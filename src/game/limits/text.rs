//! The limits that keep naga within a 2 MB stack, and within memory.

use crate::game::{
    declarations::Declarations,
    outline::{span, without_comments},
    source::Source,
    tokens::{Token, tokens},
};
use anyhow::{Result, ensure};

const MAX_BRACES: usize = 40;
const MAX_BRACKETS: usize = 64;
/// naga nests each `else if` inside the one before.
const MAX_ELSE_IFS: usize = 256;
/// In `a + b + c` the first `+` is inside the second.
const MAX_OPERATORS: usize = 256;
/// A function that calls a function that uses a constant is a chain of three.
const MAX_CHAIN: usize = 128;
/// With the constants that it is built from written out.
const MAX_CONSTANT_TOKENS: usize = 500_000;

pub fn check_text(source: &Source) -> Result<()> {
    let code = without_comments(source)?;
    let (mut blocks, mut expression) = (Blocks::default(), Expression::default());
    let tokens = tokens(&code);
    for (index, token) in tokens.iter().enumerate() {
        let before = if index == 0 { "" } else { tokens[index - 1].text };
        let checked = blocks.read(before, token).and_then(|()| expression.read(token));
        checked.map_err(|error| source.error_at(span(token.bytes()), error))?;
    }
    check_chains(source, &Declarations::of(code))
}

/// How deep the statement that is being read lies.
#[derive(Default)]
struct Blocks {
    /// For each open brace, the `else if`s so far of the latest `if` inside it.
    else_ifs: Vec<usize>,
}

impl Blocks {
    fn read(&mut self, before: &str, token: &Token) -> Result<()> {
        match token.text {
            "{" => {
                self.else_ifs.push(0);
                ensure!(self.else_ifs.len() <= MAX_BRACES, "braces nest past the limit of {MAX_BRACES} here");
            }
            "}" => _ = self.else_ifs.pop(),
            "if" => {
                if let Some(count) = self.else_ifs.last_mut() {
                    *count = if before == "else" { *count + 1 } else { 0 };
                }
                ensure!(
                    before != "else" || self.else_ifs.iter().sum::<usize>() <= MAX_ELSE_IFS,
                    "this `else if` is past the limit of {MAX_ELSE_IFS} in a row; use a table"
                );
            }
            _ => {}
        }
        Ok(())
    }
}

/// How deep the expression that is being read goes, at most.
#[derive(Default)]
struct Expression {
    innermost: Bracket,
    outer: Vec<Bracket>,
}

/// What has been read inside one pair of brackets, or outside them all.
#[derive(Default)]
struct Bracket {
    /// Since the last comma.
    operators: usize,
    /// The depth of the deepest brackets since the last comma.
    deepest_inside: usize,
    /// The depth of the deepest argument before the last comma.
    deepest_argument: usize,
}

impl Bracket {
    fn depth(&self) -> usize {
        self.deepest_argument.max(self.operators + self.deepest_inside)
    }
}

impl Expression {
    fn read(&mut self, token: &Token) -> Result<()> {
        match token.text {
            ";" | "{" | "}" => *self = Expression::default(),
            "," => {
                self.innermost = Bracket { deepest_argument: self.innermost.depth(), ..Bracket::default() }
            }
            "(" | "[" => {
                self.innermost.operators += usize::from(token.text == "[");
                self.outer.push(std::mem::take(&mut self.innermost));
            }
            ")" | "]" => {
                if let Some(outer) = self.outer.pop() {
                    let deepest_inside = outer.deepest_inside.max(self.innermost.depth() + 1);
                    self.innermost = Bracket { deepest_inside, ..outer };
                }
            }
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "~" | "!" | "." | "<" | ">" | "&&" | "||"
            | "<<" | ">>" | "<=" | ">=" | "==" | "!=" => self.innermost.operators += 1,
            _ => {}
        }
        ensure!(self.outer.len() <= MAX_BRACKETS, "brackets nest past the limit of {MAX_BRACKETS} here");
        ensure!(
            self.innermost.depth() <= MAX_OPERATORS,
            "this expression is past the limit of {MAX_OPERATORS} operators in a row; name parts of it with `let`"
        );
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Measure {
    /// The longest chain of uses that starts here.
    chain: usize,
    tokens: usize,
}

fn check_chains(source: &Source, declarations: &Declarations) -> Result<()> {
    let mut measures = vec![None; declarations.all.len()];
    for (index, declaration) in declarations.all.iter().enumerate() {
        measure(declarations, index, 1, &mut measures)
            .map_err(|error| source.error_at(span(declaration.name_bytes.clone()), error))?;
    }
    Ok(())
}

/// Measures a declaration that is the `link`-th of a chain.
fn measure(
    declarations: &Declarations,
    index: usize,
    link: usize,
    measures: &mut [Option<Measure>],
) -> Result<Measure> {
    let known = measures[index];
    ensure!(
        link - 1 + known.map_or(1, |known| known.chain) <= MAX_CHAIN,
        "this starts a chain of functions, constants or types, each using the next, past the limit of {MAX_CHAIN}"
    );
    if let Some(known) = known {
        return Ok(known);
    }
    let declaration = &declarations.all[index];
    let mut whole = Measure { chain: 1, tokens: declaration.tokens };
    // A declaration that uses itself finds this, and is left for naga to explain.
    measures[index] = Some(whole);
    for used in &declaration.uses {
        let part = measure(declarations, used.declaration, link + 1, measures)?;
        whole.chain = whole.chain.max(part.chain + 1);
        if declaration.is_constant && declarations.all[used.declaration].is_constant && used.is_whole_argument
        {
            whole.tokens = whole.tokens.saturating_add(part.tokens);
        }
    }
    ensure!(
        !declaration.is_constant || whole.tokens <= MAX_CONSTANT_TOKENS,
        "written out, the constant `{}` is past the limit of {MAX_CONSTANT_TOKENS} words and signs",
        declaration.name
    );
    measures[index] = Some(whole);
    Ok(whole)
}
