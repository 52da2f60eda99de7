//! Several errors, gathered so that they can be reported in one go.

use anyhow::{Error, Result};
use std::fmt;

/// More than this would scroll the first, which is often the cause of the others, out of sight.
const MAX_SHOWN: usize = 20;

#[derive(Debug, Default)]
pub struct Mistakes(Vec<Error>);

impl Mistakes {
    pub fn add(&mut self, error: Error) {
        // `downcast` alone would also look under a context, and lose it.
        if error.chain().count() > 1 {
            return self.0.push(error);
        }
        match error.downcast::<Mistakes>() {
            Ok(several) => self.0.extend(several.0),
            Err(single) => self.0.push(single),
        }
    }

    /// Keeps the error, or hands on the value.
    pub fn note<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.add(error)).ok()
    }

    /// For a step that the later ones cannot do without. If it has failed, so does this, with all that was found so far.
    pub fn require<T>(&mut self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| {
            self.add(error);
            std::mem::take(self).into_error()
        })
    }

    /// Whether it is no use looking for more.
    pub fn is_full(&self) -> bool {
        self.0.len() > MAX_SHOWN
    }

    pub fn into_result(self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(self.into_error()) }
    }

    fn into_error(mut self) -> Error {
        if self.0.len() == 1 { self.0.remove(0) } else { Error::new(self) }
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<String> = self.0.iter().take(MAX_SHOWN).map(|error| format!("{error:#}")).collect();
        let more = if self.is_full() { ", and there are more" } else { "" };
        write!(formatter, "{}\n\nThat is {} errors{more}.", shown.join("\n\nerror: "), shown.len())
    }
}

impl std::error::Error for Mistakes {}
