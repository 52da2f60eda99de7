//! What is asked about: a field, or one of a slot's texels.

use crate::{
    formats::Event,
    game::{Layout, WORDS_PER_TEXEL},
    run::Run,
    state::{FieldPath, SlotId},
};
use anyhow::{Result, bail};

/// It goes by name, since the tick may have run under an earlier layout.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// As in `enemy[3].life`, or `enemy[3]` for a whole texel.
    pub path: String,
    /// Without a field, which of the slot's texels.
    pub part: u32,
}

/// A question, looked up in a layout.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub slot: SlotId,
    pub part: u32,
    pub field: Option<usize>,
}

impl Question {
    pub fn about(path: &str) -> Question {
        Question { path: path.trim().to_owned(), part: 0 }
    }

    pub fn look_up(&self, layout: &Layout) -> Result<Subject> {
        if !self.path.contains('.') {
            let slot = SlotId::parse(layout, &self.path)?;
            return Ok(Subject {
                slot,
                part: self.part.min(layout.records[slot.record].texels_per_slot - 1),
                field: None,
            });
        }
        let FieldPath { record, slot, field } = FieldPath::parse(layout, &self.path)?;
        let index = layout.records[record].fields.iter().position(|other| other.name == field.name);
        Ok(Subject { slot: SlotId { record, slot }, part: field.word / WORDS_PER_TEXEL, field: index })
    }

    /// What the user did to it after the run's latest tick, as a sentence. It fails if no tick led to it at all.
    pub(super) fn changes_by_the_user(&self, run: &Run) -> Result<Option<String>> {
        let layout = &run.game().layout;
        let subject = self.look_up(layout)?;
        let mut edits = Vec::new();
        for event in run.events_since_tick() {
            match event {
                Event::Load { .. } => {
                    bail!("tick {} was loaded from a snapshot, so no shader made it", run.tick_number())
                }
                Event::Set { path, value } => {
                    let is_it = Question::about(path).look_up(layout).is_ok_and(|edited| {
                        edited.slot == subject.slot
                            && subject.field.is_none_or(|field| edited.field == Some(field))
                    });
                    if is_it {
                        edits.push(format!("{path}={value}"));
                    }
                }
                Event::Rules(_) | Event::SetUp => {}
            }
        }
        Ok(if edits.is_empty() {
            None
        } else {
            Some(format!("After this tick it was set from outside: {}", edits.join(", ")))
        })
    }
}
