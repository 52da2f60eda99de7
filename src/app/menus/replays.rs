//! The list of the replays that are kept.

use super::{Form, Row};
use crate::app::{Storage, Task};
use anyhow::Result;

/// The panel can number no more.
const MAX_ROWS: usize = 1000;

pub struct ReplaysMenu {
    listing: Option<Task<Vec<String>>>,
    /// The names of their files.
    names: Vec<String>,
}

impl ReplaysMenu {
    pub fn open(storage: &mut dyn Storage) -> ReplaysMenu {
        ReplaysMenu { listing: Some(storage.list_replays()), names: Vec::new() }
    }

    /// Takes in the list, once the storage has it.
    pub fn poll(&mut self) -> Result<()> {
        if let Some(listed) = self.listing.as_ref().and_then(Task::take) {
            self.listing = None;
            self.names = listed?;
            self.names.sort_by_cached_key(|name| (!name.ends_with("-last.replay"), label_of(name)));
            self.names.truncate(MAX_ROWS);
        }
        Ok(())
    }

    pub fn name_at(&self, row: usize) -> Option<&str> {
        self.names.get(row).map(String::as_str)
    }

    pub fn form(&self, hint: &str) -> Form {
        let is_empty = self.listing.is_none() && self.names.is_empty();
        let advice =
            if is_empty { "There are none yet. Your last and best runs will be here." } else { hint };
        let rows = self.names.iter().map(|name| Row::new(label_of(name), "")).collect();
        Form { heading: "Replays".to_owned(), rows, advice: advice.to_owned(), timeline: None }
    }
}

/// A file may have any name, and the panel has only ASCII, in lines of a limited length.
fn label_of(name: &str) -> String {
    const MAX_LETTERS: usize = 46;
    let words = name.trim_end_matches(".replay").replace("-best-", ": best, ");
    let words = words.replace("-best", ": best").replace("-last", ": last");
    let plain = |letter: char| if letter.is_ascii_graphic() || letter == ' ' { letter } else { '?' };
    words.chars().map(plain).take(MAX_LETTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_files_name_becomes_one_plain_line() {
        assert_eq!(label_of("campaign-best-normal.replay"), "campaign: best, normal");
        assert_eq!(label_of("my\nrún.replay"), "my?r?n");
    }
}
