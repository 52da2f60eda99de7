//! Standard output, and messages on standard error.

use crate::text::printable;
use std::{fmt::Display, io::Write};

/// Unlike `eprintln!`, this does not panic when no one is listening, and lets no file steer the terminal.
pub fn say(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
}

/// Whatever was reading our output, such as `head`, has seen enough. That is no failure.
pub fn unless_closed_pipe(error: anyhow::Error) -> anyhow::Result<()> {
    match error.downcast_ref::<std::io::Error>() {
        Some(cause) if cause.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        _ => Err(error),
    }
}

pub fn standard_output() -> Box<dyn Write> {
    Box::new(std::io::stdout().lock())
}
