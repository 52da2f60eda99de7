//! What a command prints. It goes to the console at once, and is shown in the page when the command ends.

use super::page;
use anyhow::Result;
use std::{
    cell::RefCell,
    io::{Error, LineWriter, Write},
};

/// A browser takes seconds to lay out this much text.
const MAX_BYTES: usize = 16 << 20;

thread_local! {
    static PRINTED: RefCell<Vec<u8>> = RefCell::default();
}

struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        PRINTED.with_borrow_mut(|printed| {
            if printed.len() + bytes.len() > MAX_BYTES {
                printed.clear();
                return Err(Error::other(format!(
                    "the page shows at most {} MiB; use the desktop program",
                    MAX_BYTES >> 20
                )));
            }
            printed.extend(bytes);
            page::log(String::from_utf8_lossy(bytes).trim_end());
            Ok(bytes.len())
        })
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn printer() -> Box<dyn Write> {
    Box::new(LineWriter::new(Output))
}

pub fn end(outcome: Result<()>) {
    let mut text = String::from_utf8_lossy(&PRINTED.take()).into_owned();
    if let Err(error) = &outcome {
        text += &format!("error: {error:#}");
    }
    page::show_end(text.trim_end(), outcome.is_err());
}
