//! `profile.json`: the fields of the `@kept` records, by name. A field that a game lacks stays as it is.

use super::Event;
use crate::{
    game::Layout,
    state::{Assignment, FieldPath, State},
    text,
};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

const FORMAT: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    format: u64,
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
    pub fn decode(bytes: &[u8]) -> Result<Profile> {
        let json: Value = serde_json::from_str(&text::decode(bytes))?;
        // The rest of a newer format may have any shape.
        match json["format"].as_u64() {
            Some(format) if format > FORMAT => Ok(Profile { format, ..Profile::default() }),
            _ => Ok(serde_json::from_value(json)?),
        }
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(self)?)
    }

    /// If so, nothing of it has been read, and it must not be written over.
    pub fn is_from_a_newer_version(&self) -> bool {
        self.format > FORMAT
    }

    /// Takes out each value that does not fit its field in this layout, and fails if there was one.
    pub fn remove_misfits(&mut self, layout: &Layout) -> Result<()> {
        let mut outcome = Ok(());
        for (path, value) in self.fields_of(layout) {
            if let Err(error) = Assignment::parse(layout, &path, &value) {
                self.fields.remove(&path);
                outcome = Err(error).context(path);
            }
        }
        outcome
    }

    /// Without the fields that a game lacks, or whose values do not fit it.
    pub fn only_for(&self, layout: &Layout) -> Profile {
        let mut fitting = self.clone();
        fitting.fields.retain(|path, _| is_kept(layout, path));
        _ = fitting.remove_misfits(layout);
        fitting
    }

    /// The edits that put it into a game.
    pub fn edits_for(&self, layout: &Layout) -> Vec<Event> {
        self.fields_of(layout).into_iter().map(|(path, value)| Event::Set { path, value }).collect()
    }

    /// The edits that bring a game up to date, if it has had an earlier profile put into it.
    pub fn edits_since(&self, earlier: &Profile, layout: &Layout) -> Vec<Event> {
        let mut changed = self.only_for(layout);
        changed.fields.retain(|path, value| earlier.fields.get(path) != Some(value));
        changed.edits_for(layout)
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

    /// The path and value of each field that this layout keeps.
    fn fields_of(&self, layout: &Layout) -> Vec<(String, String)> {
        let mut fields = Vec::new();
        for (path, value) in self.fields.iter().filter(|(path, _)| is_kept(layout, path)) {
            match value {
                Value::String(name) => fields.push((path.clone(), name.clone())),
                other => fields.push((path.clone(), other.to_string())),
            }
        }
        fields
    }
}

fn is_kept(layout: &Layout, path: &str) -> bool {
    FieldPath::parse(layout, path).is_ok_and(|path| layout.records[path.record].kept)
}
