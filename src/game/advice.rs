//! Turns naga's commonest complaints into something that a beginner can act on.

const SAME_TYPE: &str = "these must have the same type; convert one, as in `i32(x)`, `u32(x)` or `f32(x)`";
/// A part of naga's message, and what to do about it.
const ADVICE: [(&str, &str); 8] = [
    (
        "component type is not expected",
        "a value in these brackets has the wrong type (the message counts from 0); convert it, as in `i32(x)`, `u32(x)` or `f32(x)`",
    ),
    (
        "Composing expects",
        "give a value for every field or component, in order; or give none, for all zeroes",
    ),
    (
        "is not a boolean scalar",
        "a condition must be one `bool`; compare a number, as in `x != 0`, and put `all(...)` or `any(...)` round a comparison of vectors",
    ),
    ("automatic conversions cannot", SAME_TYPE),
    ("can't work with", SAME_TYPE),
    (
        "cannot be used for user-defined entry point",
        "only numbers and vectors of them can pass from a vertex shader to a fragment shader; send a `bool` as `f32(x)`",
    ),
    (
        "@interpolate(flat)",
        "an integer cannot be blended between corners, so write `@location(N) @interpolate(flat) name: u32`",
    ),
    ("reserved keyword", "WGSL keeps this word for itself; choose another name"),
];

pub fn advice_for(message: &str) -> Option<&'static str> {
    ADVICE.iter().find(|(complaint, _)| message.contains(complaint)).map(|(_, advice)| *advice)
}

/// An error and its causes, without the numbers, such as `[26]`, that naga knows their parts by.
pub fn plain_words(error: &(dyn std::error::Error + 'static)) -> String {
    let is_handle = |word: &&str| {
        word.strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let plain =
        |cause: String| cause.split(' ').filter(|word| !is_handle(word)).collect::<Vec<_>>().join(" ");
    let causes = anyhow::Chain::new(error).map(|cause| plain(cause.to_string()));
    causes.filter(|cause| cause != "Expression is invalid").collect::<Vec<_>>().join(": ")
}
