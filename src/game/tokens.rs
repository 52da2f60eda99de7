//! Splits WGSL into names, numbers and signs, for the little that must be known before naga parses it.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The offset of its first byte.
    pub start: usize,
}

impl Token<'_> {
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Keywords are names too.
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| is_in_word(first) && !first.is_ascii_digit())
    }
}

/// The operators that would be counted twice if they were split. `>>` may close two `<`s, and is one still.
const PAIRS: [&str; 8] = ["&&", "||", "<<", ">>", "<=", ">=", "==", "!="];

/// `code` has had its comments blanked.
pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = code.trim_start_matches(is_blank);
    while let Some(first) = rest.chars().next() {
        let after = if first.is_ascii_digit() {
            rest.trim_start_matches(|next| is_in_word(next) || next == '.')
        } else if is_in_word(first) {
            rest.trim_start_matches(is_in_word)
        } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
            &rest[2..]
        } else {
            &rest[1..]
        };
        tokens.push(Token { text: &rest[..rest.len() - after.len()], start: code.len() - rest.len() });
        rest = after.trim_start_matches(is_blank);
    }
    tokens
}

/// WGSL takes the two marks of writing direction for blanks.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}')
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || (!character.is_ascii() && !is_blank(character))
}
