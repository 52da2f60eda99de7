//! `profile.json`: the fields of the `@kept` records, by name. A field that a game lacks stays as it is.

use crate::{
    game::Layout,
    history::Event,
    state::{Assignment, FieldPath, State},
    text,
};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::{collections::BTreeMap, path::Path};

pub const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub format: u64,
    /// Paths and values as `--set` spells them. One that has never changed is left out.
    #[serde(default)]
    fields: BTreeMap<String, Value>,
}

impl Default for Profile {
    fn default() -> Profile {
        Profile { format: FORMAT, fields: BTreeMap::new() }
    }
}

impl Profile {
    pub const FILE: &str = "profile.json";

    pub fn read(path: &Path) -> Result<Profile> {
        if !path.try_exists()? {
            return Ok(Profile::default());
        }
        let json: Value = serde_json::from_str(&text::decode(&text::read_file(path, text::MAX_FILE_BYTES)?))?;
        // The rest of a newer format may have any shape.
        match json["format"].as_u64().filter(|format| *format > FORMAT) {
            Some(format) => Ok(Profile { format, ..Profile::default() }),
            None => Ok(serde_json::from_value(json)?),
        }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        super::write_text(path, &serde_json::to_string_pretty(self)?)
    }

    /// Without the fields that a game lacks, or whose values do not fit it.
    pub fn only_for(&self, layout: &Layout) -> Profile {
        let mut fitting = self.clone();
        fitting.fields.retain(|path, _| is_kept(layout, path));
        _ = fitting.edits_for(layout);
        fitting
    }

    /// The edits that put it into a game. A value that does not fit is taken out, and is an error.
    pub fn edits_for(&mut self, layout: &Layout) -> (Vec<Event>, Result<()>) {
        let (mut edits, mut outcome) = (Vec::new(), Ok(()));
        self.fields.retain(|path, value| {
            if !is_kept(layout, path) {
                return true;
            }
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            match Assignment::parse(layout, path, &value).with_context(|| path.clone()) {
                Ok(_) => edits.push(Event::Set { path: path.clone(), value }),
                Err(error) => {
                    outcome = Err(error);
                    return false;
                }
            }
            true
        });
        (edits, outcome)
    }

    /// Takes in the fields that differ between two copies of the kept records.
    pub fn update(&mut self, before: &State, now: &State) -> Result<()> {
        for difference in before.differences(now) {
            match difference.b {
                Some(value) => self.fields.insert(difference.path, serde_json::to_value(value)?),
                None => self.fields.remove(&difference.path),
            };
        }
        Ok(())
    }
}

fn is_kept(layout: &Layout, path: &str) -> bool {
    FieldPath::parse(layout, path).is_ok_and(|path| layout.records[path.record].kept)
}
