//! Messages on standard error.

use crate::text::printable;
use std::{fmt::Display, io::Write};

/// Unlike `eprintln!`, this does not panic when no one is listening, and lets no file steer the terminal.
pub fn say(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
}
