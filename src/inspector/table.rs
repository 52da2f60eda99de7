//! A pool's live slots, in a table that sorts by any field.

use super::{Request, live::Live};
use crate::{
    game::{Layout, Record, Role},
    run::Run,
    state::{Part, SlotId, Slots, Value},
};
use anyhow::Result;
use egui::{Button, ComboBox, RichText, ScrollArea, Ui};

/// A larger pool is read only in a pause, or when the user asks.
const MAX_LIVE_TEXELS: u32 = 8192;
const COLUMN_LETTERS: usize = 9;
const ROW_HEIGHT: f32 = 16.0;

#[derive(Default)]
pub struct Table {
    /// `None` stands for the first pool of the state.
    pool: Option<usize>,
    /// The field to sort by, or `None` for the slot.
    sorted_by: Option<usize>,
    is_falling: bool,
    copy: Live,
    /// The live slots of the copy, in order.
    rows: Vec<u32>,
    /// Whether the user has asked for a new copy.
    wants_reading: bool,
    /// The step of the latest copy to be asked for, unless there has been an edit since.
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

    pub fn mark_stale(&mut self) {
        self.read_at = None;
    }

    pub fn refresh(&mut self, run: &mut Run) -> Result<()> {
        let layout = run.game().layout.clone();
        let Some(pool) = self.pool(&layout) else { return Ok(()) };
        if self.copy.collect()? {
            self.sort();
        }
        let is_affordable =
            layout.records[pool].texels() <= MAX_LIVE_TEXELS || (run.is_paused() && !run.is_seeking());
        let is_due = self.wants_reading || (is_affordable && self.read_at != Some(run.step()));
        if is_due && run.is_ready() && self.copy.request(run, &[Slots::whole(&layout, pool)]) {
            self.wants_reading = false;
            self.read_at = Some(run.step());
        }
        Ok(())
    }

    fn sort(&mut self) {
        let Some(state) = self.copy.state() else { return };
        let part = &state.parts[0];
        let record = state.record_of(part);
        let mut keyed: Vec<(i64, u32)> = Vec::new();
        for (slot, words) in part.live_slots(record) {
            let key = self.sorted_by.map_or(slot.into(), |field| record.fields[field].get(words));
            keyed.push((if self.is_falling { -key } else { key }, slot));
        }
        keyed.sort_unstable();
        self.rows = keyed.into_iter().map(|(_, slot)| slot).collect();
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        layout: &Layout,
        selected: Option<SlotId>,
        requests: &mut Vec<Request>,
    ) {
        let Some(pool) = self.pool(layout) else {
            ui.weak("This game has no pool.");
            return;
        };
        let (record, mut chosen) = (&layout.records[pool], pool);
        ui.horizontal(|ui| {
            let choices = |ui: &mut Ui| {
                for pool in pools(layout) {
                    ui.selectable_value(&mut chosen, pool, &layout.records[pool].name);
                }
            };
            let label = ui.label("Pool");
            ComboBox::from_id_salt("pool")
                .selected_text(&record.name)
                .show_ui(ui, choices)
                .response
                .labelled_by(label.id);
            if let Some(state) = self.copy.state() {
                ui.label(format!("{} of {} live on tick {}", self.rows.len(), record.slots(), state.tick));
            }
            if record.texels() > MAX_LIVE_TEXELS {
                self.wants_reading |= ui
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
            let Some(part) = self.copy.state().map(|state| &state.parts[0]) else { return };
            ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                ROW_HEIGHT,
                self.rows.len(),
                |ui, shown| {
                    for id in self.rows[shown].iter().map(|&slot| SlotId { record: pool, slot }) {
                        let row = Button::selectable(
                            selected == Some(id),
                            RichText::new(row_text(record, part, id.slot)).monospace(),
                        );
                        if ui.add(row.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                            requests.push(Request::Select(Some(id)));
                        }
                    }
                },
            );
        });
    }

    fn header_ui(&mut self, ui: &mut Ui, record: &Record) {
        ui.horizontal(|ui| {
            for (field, name) in columns(record) {
                let mark = match (self.sorted_by == field, self.is_falling) {
                    (false, _) => "",
                    (true, false) => "↑",
                    (true, true) => "↓",
                };
                let title = RichText::new(cell(format!("{mark}{name}"), name)).monospace().strong();
                if ui.add(Button::new(title).frame(false)).clicked() {
                    self.is_falling = self.sorted_by == field && !self.is_falling;
                    self.sorted_by = field;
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
    std::iter::once((None, if record.grid.is_some() { "x, y" } else { "slot" }))
        .chain(fields.filter(|(_, name)| *name != "alive"))
}

fn cell(text: String, column: &str) -> String {
    format!("{text:>width$} ", width = COLUMN_LETTERS.max(column.len() + 1))
}

fn row_text(record: &Record, part: &Part, slot: u32) -> String {
    let words = &part.words[slot as usize * record.words_per_slot()..];
    let text = |field: Option<usize>| {
        let Some(field) = field.map(|field| &record.fields[field]) else {
            return record.cell_of(slot).map_or(slot.to_string(), |[x, y]| format!("{x}, {y}"));
        };
        match field.decode(field.get(words)) {
            Value::Fraction(number) => format!("{number:.2}"),
            value => value.to_string(),
        }
    };
    columns(record).map(|(field, name)| cell(text(field), name)).collect()
}
