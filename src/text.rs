//! Users' text: decoding it, showing it, and matching the names that they type.

use anyhow::{Result, anyhow};

/// How many names a message lists.
const MAX_CHOICES: usize = 40;

/// UTF-8, or whatever a byte-order mark says.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// The text without the control characters by which it could steer a terminal.
pub fn printable(text: &str) -> String {
    let is_unsafe = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    text.replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}")
}

/// The position of `name` among `known`, in any letter case. The error suggests the nearest.
pub fn find_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Result<usize> {
    let known: Vec<&str> = known.into_iter().collect();
    let exact = known.iter().position(|candidate| *candidate == name);
    exact
        .or_else(|| known.iter().position(|candidate| candidate.eq_ignore_ascii_case(name)))
        .ok_or_else(|| unknown_name(what, name, &known))
}

fn unknown_name(what: &str, name: &str, known: &[&str]) -> anyhow::Error {
    let name: String = name.chars().take(60).flat_map(char::escape_debug).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&name.to_lowercase(), &candidate.to_lowercase());
    let mut choices = known[..known.len().min(MAX_CHOICES)].join(", ");
    if known.len() > MAX_CHOICES {
        choices += &format!(", and {} more", known.len() - MAX_CHOICES);
    }
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => anyhow!("unknown {what} `{name}`; there are none"),
        Some(nearest) if likeness(nearest) > 0.7 => {
            anyhow!("unknown {what} `{name}`; did you mean `{nearest}`? (choices: {choices})")
        }
        Some(_) => anyhow!("unknown {what} `{name}` (choices: {choices})"),
    }
}
