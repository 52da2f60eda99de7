//! A pool's live slots, in a table that sorts by any field.

use super::Requests;
use crate::{
    game::{Layout, Record, Role},
    history::Timeline,
    machine::{Live, Thing},
    state::{Part, Slots, Value},
};
use anyhow::Result;
use egui::{Button, ComboBox, RichText, ScrollArea, Ui};

/// A larger pool is read only in a pause, or when the user asks.
const MOST_LIVE_TEXELS: u32 = 8192;
const COLUMN_LETTERS: usize = 9;
const ROW_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct Table {
    /// `None` stands for the first pool of the state.
    pool: Option<usize>,
    /// The field to sort by, or `None` for the slot, and whether the order is falling.
    order: (Option<usize>, bool),
    copy: Live,
    /// The live slots of the copy, in order.
    rows: Vec<u32>,
    pub is_stale: bool,
    wants_reading: bool,
    read_at: Option<u32>,
}

impl Table {
    pub fn follow_reload(&mut self, old: &Layout, new: &Layout) {
        *self = Table {
            pool: self.pool.and_then(|pool| new.record_named(&old.records[pool].name).ok()),
            ..Table::default()
        };
    }

    fn pool(&self, layout: &Layout) -> Option<usize> {
        let is_in_play =
            |pool: &usize| layout.texture_of(*pool).role == Role::State && !layout.records[*pool].kept;
        self.pool.or_else(|| pools(layout).min_by_key(|pool| !is_in_play(pool)))
    }

    pub fn read(&mut self, timeline: &mut Timeline, still: bool) -> Result<()> {
        let layout = timeline.machine.game.layout.clone();
        let Some(pool) = self.pool(&layout) else { return Ok(()) };
        let is_out_of_date = self.is_stale || self.read_at != Some(timeline.step());
        let waits = std::mem::take(&mut self.wants_reading) || still && is_out_of_date;
        if waits || !still && layout.records[pool].texels() <= MOST_LIVE_TEXELS {
            self.copy.refresh(&mut timeline.machine, &[Slots::whole(&layout, pool)], waits)?;
            (self.is_stale, self.read_at) = (!waits, Some(timeline.step()));
            self.sort();
        }
        Ok(())
    }

    fn sort(&mut self) {
        let Some(state) = &self.copy.state else { return };
        let (part, (field, falling)) = (&state.parts[0], self.order);
        let record = state.record_of(part);
        let key = |slot: u32, words| {
            field.map_or(slot.into(), |field| record.fields[field].get(words)) * if falling { -1 } else { 1 }
        };
        let mut keyed: Vec<(i64, u32)> =
            part.live_slots(record).map(|(slot, words)| (key(slot, words), slot)).collect();
        keyed.sort_unstable();
        self.rows = keyed.into_iter().map(|(_, slot)| slot).collect();
    }

    pub fn ui(&mut self, ui: &mut Ui, layout: &Layout, selected: Option<Thing>, requests: &mut Requests) {
        let Some(pool) = self.pool(layout) else {
            ui.weak("This game has no pool.");
            return;
        };
        let (record, mut chosen) = (&layout.records[pool], pool);
        ui.horizontal(|ui| {
            let choices = |ui: &mut Ui| {
                pools(layout)
                    .for_each(|pool| _ = ui.selectable_value(&mut chosen, pool, &layout.records[pool].name))
            };
            let label = ui.label("Pool");
            ComboBox::from_id_salt("pool")
                .selected_text(&record.name)
                .show_ui(ui, choices)
                .response
                .labelled_by(label.id);
            if let Some(state) = &self.copy.state {
                ui.label(format!("{} of {} live on tick {}", self.rows.len(), record.slots(), state.tick));
            }
            if record.texels() > MOST_LIVE_TEXELS {
                self.wants_reading = ui
                    .button("Read now")
                    .on_hover_text("A pool this large is otherwise read only in a pause")
                    .clicked();
            }
        });
        if chosen != pool {
            *self = Table { pool: Some(chosen), ..Table::default() };
            return;
        }
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            ui.spacing_mut().button_padding = egui::Vec2::ZERO;
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            self.header_ui(ui, record);
            let Some(part) = self.copy.state.as_ref().map(|state| &state.parts[0]) else { return };
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW_HEIGHT,
                self.rows.len(),
                |ui, shown| {
                    for thing in self.rows[shown].iter().map(|&slot| Thing { record: pool, slot }) {
                        let row = Button::selectable(
                            selected == Some(thing),
                            RichText::new(row_text(record, part, thing.slot)).monospace(),
                        );
                        if ui.add(row.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                            requests.select = Some(Some(thing));
                        }
                    }
                },
            );
        });
    }

    fn header_ui(&mut self, ui: &mut Ui, record: &Record) {
        ui.horizontal(|ui| {
            for (field, name) in columns(record) {
                let mark = match self.order {
                    (by, _) if by != field => "",
                    (_, false) => "↑",
                    (_, true) => "↓",
                };
                let title = RichText::new(cell(format!("{mark}{name}"), name)).monospace().strong();
                if ui.add(Button::new(title).frame(false)).clicked() {
                    self.order = (field, self.order == (field, false));
                    self.sort();
                }
            }
        });
    }
}

fn pools(layout: &Layout) -> impl Iterator<Item = usize> {
    (0..layout.records.len()).filter(|record| layout.records[*record].pool.is_some())
}

fn columns(record: &Record) -> impl Iterator<Item = (Option<usize>, &str)> {
    let fields = record.fields.iter().enumerate().map(|(index, field)| (Some(index), field.name.as_str()));
    std::iter::once((None, "slot")).chain(fields.filter(|(_, name)| *name != "alive"))
}

fn cell(text: String, column: &str) -> String {
    format!("{text:>width$} ", width = COLUMN_LETTERS.max(column.len() + 1))
}

fn row_text(record: &Record, part: &Part, slot: u32) -> String {
    let words = &part.words[slot as usize * record.words_per_slot()..];
    let text = |field: Option<usize>| match field
        .map(|field| &record.fields[field])
        .map(|field| field.decode(field.get(words)))
    {
        Some(Value::Fraction(number)) => format!("{number:.2}"),
        Some(value) => value.to_string(),
        None => slot.to_string(),
    };
    columns(record).map(|(field, name)| cell(text(field), name)).collect()
}
