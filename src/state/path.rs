//! Naming one field, as in `enemy[3].life`, to set it or to wait for it.

use super::{SlotId, Slots, State};
use crate::game::{Field, Layout, Record, Role};
use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Debug)]
pub struct FieldPath {
    pub record: usize,
    pub slot: u32,
    pub field: Field,
}

impl SlotId {
    /// As in `enemy[3]`, `cell[4, 7]` or `player`.
    pub fn parse(layout: &Layout, text: &str) -> Result<SlotId> {
        let (name, slot) = match text.trim().strip_suffix(']').and_then(|text| text.split_once('[')) {
            Some((name, slot)) => (name, Some(slot.trim())),
            None => (text, None),
        };
        let index = layout.record_named(name.trim())?;
        let (record, name) = (&layout.records[index], &layout.records[index].name);
        let slot = match (record.pool, slot) {
            (None, None) => 0,
            (None, Some(_)) => bail!("`{name}` is not a pool; leave out the brackets"),
            (Some(_), None) => bail!("`{name}` is a pool; give a slot, as in {}", record.slot_name(0)),
            (Some(_), Some(text)) => parse_slot(record, text)?,
        };
        Ok(SlotId { record: index, slot })
    }
}

impl FieldPath {
    pub fn parse(layout: &Layout, text: &str) -> Result<FieldPath> {
        let (owner, field) =
            text.split_once('.').context("write RECORD.FIELD, or RECORD[SLOT].FIELD for a pool")?;
        let SlotId { record, slot } = SlotId::parse(layout, owner)?;
        Ok(FieldPath { record, slot, field: layout.records[record].field_named(field.trim())?.clone() })
    }

    pub fn slots(&self) -> Slots {
        Slots { record: self.record, first: self.slot, count: 1 }
    }

    /// The stored integer, if `state` has a copy of this slot.
    pub fn get(&self, state: &State) -> Option<i64> {
        Some(self.field.get(state.words_of(SlotId { record: self.record, slot: self.slot })?))
    }
}

/// What is between the brackets.
fn parse_slot(record: &Record, text: &str) -> Result<u32> {
    let name = &record.name;
    if let (Some([width, height]), Some((x, y))) = (record.grid, text.split_once(',')) {
        let slot = x.trim().parse().ok().zip(y.trim().parse().ok()).and_then(|(x, y)| record.slot_at([x, y]));
        return slot.with_context(|| {
            format!("`{name}` goes from [0, 0] to [{}, {}], not `{text}`", width - 1, height - 1)
        });
    }
    let slot = text.parse().ok().filter(|slot| *slot < record.slots());
    slot.with_context(|| format!("`{name}` has slots 0 to {}, not `{text}`", record.slots() - 1))
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub path: FieldPath,
    pub stored: i64,
}

impl Assignment {
    pub fn parse(layout: &Layout, path: &str, value: &str) -> Result<Assignment> {
        let path = FieldPath::parse(layout, path)?;
        let name = &layout.records[path.record].name;
        ensure!(
            layout.texture_of(path.record).role == Role::State,
            "`{name}` is worked out by the game, and is not state"
        );
        Ok(Assignment { stored: path.field.encode(value.trim())?, path })
    }
}

/// A condition as it was typed, before there is a game to look it up in.
#[derive(Clone, Debug)]
pub struct Comparison {
    path: String,
    operator: &'static str,
    value: String,
}

impl std::str::FromStr for Comparison {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Comparison> {
        let split = |operator: &'static str| {
            let (path, value) = text.split_once(operator)?;
            Some(Comparison { path: path.to_owned(), operator, value: value.trim().to_owned() })
        };
        ["<=", ">=", "!=", "==", "=", "<", ">"]
            .into_iter()
            .find_map(split)
            .context("write PATH=VALUE, or use < or >")
    }
}

impl std::fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}{}{}", self.path, self.operator, self.value)
    }
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub path: FieldPath,
    operator: &'static str,
    /// In the stored integer's units.
    bound: f64,
}

impl Condition {
    pub fn new(layout: &Layout, comparison: &Comparison) -> Result<Condition> {
        let path = FieldPath::parse(layout, &comparison.path)?;
        let bound = match comparison.operator {
            "=" | "==" | "!=" => path.field.encode(&comparison.value)? as f64,
            _ => path.field.scaled(&comparison.value)?,
        };
        Ok(Condition { path, operator: comparison.operator, bound })
    }

    pub fn holds(&self, state: &State) -> bool {
        self.path.get(state).is_some_and(|stored| self.holds_for(stored))
    }

    pub fn holds_for(&self, stored: i64) -> bool {
        let stored = stored as f64;
        match self.operator {
            "<" => stored < self.bound,
            ">" => stored > self.bound,
            "<=" => stored <= self.bound,
            ">=" => stored >= self.bound,
            "!=" => stored != self.bound,
            _ => stored == self.bound,
        }
    }
}
