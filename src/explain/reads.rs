//! What a texel's shaders read, in the order of how much its value owes to each.

use super::{
    causes::Origin,
    interpreter::SlotRead,
    question::{Question, Subject},
    texels::Texels,
};
use crate::{
    game::{BUTTONS, Layout, Record, Role},
    machine::Moment,
    state::{Part, SlotId, Slots, State},
};

pub struct Read {
    pub slot: SlotId,
    /// The tick that wrote it. A table counts as set-up's.
    pub tick: u32,
    /// 1 if that was the tick before, and otherwise 0.
    pub ticks_ago: u32,
    pub words: Vec<u32>,
    /// The fields that the value depends on, the nearest first. With none, it was only looked at.
    pub decisive_fields: Vec<usize>,
    /// Whether it mattered only for where to look, or for not stopping sooner.
    pub is_remote: bool,
    /// Where it is in the picture.
    pub position: Option<[f64; 2]>,
    /// The first step to have it.
    pub step: usize,
}

/// One member of the tick's input.
pub struct InputRead {
    pub name: &'static str,
    pub value: String,
    pub is_decisive: bool,
}

impl Read {
    pub fn is_decisive(&self) -> bool {
        !self.decisive_fields.is_empty()
    }

    /// The fields to show: those that mattered, or else all.
    pub fn shown_fields(&self, record: &Record) -> Vec<usize> {
        if self.is_decisive() { self.decisive_fields.clone() } else { (0..record.fields.len()).collect() }
    }

    /// What to ask next, about this read or about one of its fields.
    pub fn question(&self, layout: &Layout, field: Option<usize>) -> Question {
        let record = &layout.records[self.slot.record];
        let slot = record.slot_name(self.slot.slot);
        match (field, &self.decisive_fields[..]) {
            (Some(field), _) | (None, &[field]) => {
                Question::about(&format!("{slot}.{}", record.fields[field].name))
            }
            (None, fields) => {
                Question { path: slot, part: fields.first().map_or(0, |it| record.fields[*it].word / 4) }
            }
        }
    }
}

pub(super) fn ranked(
    subject: &Subject,
    slots: &[SlotRead],
    origins: &[(Origin, u32)],
    texels: &mut Texels,
) -> Vec<Read> {
    let (layout, now) = (texels.game().layout.clone(), texels.input().tick);
    let mut reads: Vec<(u32, Read)> = Vec::new();
    for &SlotRead { slot, moment, step } in slots {
        let is_table = layout.texture_of(slot.record).role == Role::Table;
        let ticks_ago = u32::from(moment == Moment::Before && !is_table && now > 0);
        let (words, position) = (texels.words_of(slot, moment), position_of(slot, moment, texels));
        let tick = if is_table { 0 } else { now - ticks_ago };
        reads.push((
            u32::MAX,
            Read {
                slot,
                tick,
                ticks_ago,
                words,
                decisive_fields: Vec::new(),
                is_remote: false,
                position,
                step,
            },
        ));
    }

    for (origin, distance) in origins {
        let (read, fields) = match *origin {
            Origin::Field { read, field } => (read, vec![field]),
            Origin::Word { read, word } => (read, fields_in_word(&layout, reads[read].1.slot, word, subject)),
            _ => continue,
        };
        let (nearest, read) = &mut reads[read];
        *nearest = (*distance).min(*nearest);
        read.is_remote = *nearest > 0;
        let fresh: Vec<usize> =
            fields.into_iter().filter(|field| !read.decisive_fields.contains(field)).collect();
        read.decisive_fields.extend(fresh);
    }

    // Another thing in a pool is the likeliest to be news: a texel nearly always depends on itself, and on the clock.
    reads.sort_by_key(|(distance, read)| {
        let (record, role) = (&layout.records[read.slot.record], layout.texture_of(read.slot.record).role);
        let is_other_thing = record.pool.is_some() && read.slot != subject.slot && role != Role::Table;
        (!read.is_decisive(), *distance, !is_other_thing, role != Role::State)
    });
    reads.into_iter().map(|(_, read)| read).collect()
}

/// A word that is copied whole, as in a pause, hands each of its fields on to the same field.
fn fields_in_word(layout: &Layout, slot: SlotId, word: u32, subject: &Subject) -> Vec<usize> {
    let fields = &layout.records[slot.record].fields;
    match subject.field {
        Some(asked) if slot == subject.slot && fields[asked].word == word => vec![asked],
        _ => (0..fields.len()).filter(|field| fields[*field].word == word).collect(),
    }
}

pub(super) fn position_of(slot: SlotId, moment: Moment, texels: &mut Texels) -> Option<[f64; 2]> {
    let layout = texels.game().layout.clone();
    let mut part = |slots: Slots| Part {
        slots,
        words: texels.words_of(SlotId { record: slots.record, slot: slots.first }, moment),
    };
    let parts =
        Slots::of_camera(&layout, slot.record).into_iter().chain([slot.slots()]).map(&mut part).collect();
    State { layout, tick: 0, parts }.position_of(slot)
}

pub(super) fn input_of(texels: &Texels, origins: &[(Origin, u32)]) -> Vec<InputRead> {
    let input = texels.input();
    let held: Vec<&str> =
        BUTTONS.iter().filter(|button| input.buttons & button.mask() != 0).map(|it| it.name).collect();
    let pair = |[x, y]: [i32; 2]| format!("({x}, {y})");
    // In the order of the struct.
    let mut members = vec![
        ("tick", input.tick.to_string()),
        ("buttons", if held.is_empty() { "none".to_owned() } else { held.join(" ") }),
        ("pointer", pair(input.pointer)),
        ("seed", input.seed.to_string()),
        ("focused", input.focused.to_string()),
        ("stick", pair(input.stick)),
    ];
    if texels.game().reads.second_player {
        members.push(("second_stick", pair(input.second_stick)));
    }
    let is_decisive = |index| origins.iter().any(|(origin, _)| *origin == Origin::Input(index));
    members
        .into_iter()
        .enumerate()
        .map(|(index, (name, value))| InputRead { name, value, is_decisive: is_decisive(index) })
        .collect()
}
