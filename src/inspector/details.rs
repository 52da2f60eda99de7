//! One slot, taken apart: its words, its bits, and its fields to read and edit.

use super::{Request, colour_of, live::Live, why::Move};
use crate::{
    explain::Question,
    formats::Event,
    game::{Field, Game, Kind, Record, Role, WORDS_PER_TEXEL},
    machine::Gpu,
    run::Run,
    state::{Part, SlotId, Slots},
};
use anyhow::Result;
use egui::{Color32, ComboBox, DragValue, Grid, Label, Rect, RichText, ScrollArea, Sense, Ui, vec2};

#[derive(Default)]
pub struct Details {
    /// The hovered slot if there is one, then the selected, and then its camera.
    slots: Live,
    /// The state's single records, for while there is neither.
    singles: Live,
}

impl Details {
    pub fn refresh(
        &mut self,
        run: &mut Run,
        hovered: Option<SlotId>,
        selected: Option<SlotId>,
    ) -> Result<()> {
        let camera = selected.and_then(|id| Slots::of_camera(&run.game().layout, id.record));
        let wanted: Vec<Slots> =
            hovered.into_iter().chain(selected).map(SlotId::slots).chain(camera).collect();
        if wanted.is_empty() {
            let layout = &run.game().layout;
            let mut singles = Slots::of_state(layout);
            singles.retain(|slots| layout.records[slots.record].pool.is_none());
            // What the game keeps for the host is of less interest than the game itself.
            singles.sort_by_key(|slots| {
                layout.records[slots.record].kept || layout.records[slots.record].name == "outbox"
            });
            self.slots = Live::default();
            self.singles.collect()?;
            if !singles.is_empty() {
                self.singles.request(run, &singles);
            }
        } else {
            self.slots.collect()?;
            self.slots.request(run, &wanted);
        }
        Ok(())
    }

    pub fn position_of(&self, id: SlotId) -> Option<[f64; 2]> {
        self.slots.state()?.position_of(id)
    }

    pub fn ui(&self, ui: &mut Ui, game: &Game, gpu: &Gpu, requests: &mut Vec<Request>) {
        let Some(part) = self.slots.state().and_then(|state| state.parts.first()) else {
            return self.singles_ui(ui, game, requests);
        };
        let record = &game.layout.records[part.slots.record];
        heading_ui(ui, record, part);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (texel, words) in (0..).zip(part.words.chunks(WORDS_PER_TEXEL as usize)) {
                bits_ui(ui, record, texel, words);
            }
            fields_ui(ui, game, part, requests);
            ui.separator();
            ui.weak(format!("Declared at {}", record.declared_at));
            for pass in
                game.passes.iter().filter(|pass| pass.target == Some(record.texture) && gpu.runs(pass))
            {
                ui.weak(format!("Written by {} at {}", pass.name, pass.declared_at));
            }
        });
    }

    fn singles_ui(&self, ui: &mut Ui, game: &Game, requests: &mut Vec<Request>) {
        ui.weak("Point at a texel, or click a thing in the picture.");
        ScrollArea::vertical().id_salt("singles").auto_shrink(false).show(ui, |ui| {
            for part in self.singles.state().iter().flat_map(|state| &state.parts) {
                heading_ui(ui, &game.layout.records[part.slots.record], part);
                fields_ui(ui, game, part, requests);
            }
        });
    }
}

fn heading_ui(ui: &mut Ui, record: &Record, part: &Part) {
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(record.slot_name(part.slots.first)).heading().color(colour_of(part.slots.record)),
        );
        ui.add(Label::new(&record.doc).truncate());
    });
}

fn fields_ui(ui: &mut Ui, game: &Game, part: &Part, requests: &mut Vec<Request>) {
    let record = &game.layout.records[part.slots.record];
    let is_editable = game.layout.textures[record.texture].role == Role::State;
    Grid::new(&record.name).spacing([8.0, 3.0]).min_col_width(0.0).num_columns(6).show(ui, |ui| {
        for (index, field) in record.fields.iter().enumerate() {
            let path = format!("{}.{}", record.slot_name(part.slots.first), field.name);
            let label = ui.colored_label(colour_of(index), &field.name);
            let edit =
                ui.add_enabled_ui(is_editable, |ui| editor(ui, label.id, field, field.get(&part.words)));
            if let Some(stored) = edit.inner {
                let value = field.decode(stored).to_string();
                requests.push(Request::Edit(Event::Set { path: path.clone(), value }));
            }
            if ui.small_button("why").on_hover_text(format!("How {path} got this value")).clicked() {
                requests.push(Request::Why(Move::Ask { question: Question::about(&path), ticks_ago: 0 }));
            }
            if ui.small_button("plot").on_hover_text(format!("Plot {path}")).clicked() {
                requests.push(Request::Plot(path.clone()));
            }
            if ui.small_button("break").on_hover_text(format!("Stop when {path} changes")).clicked() {
                requests.push(Request::Break(path));
            }
            ui.add(Label::new(RichText::new(&field.doc).weak()).truncate());
            ui.end_row();
        }
    });
}

/// A texel's four words in hex, each over its bits: the highest on the left, and bright where set.
fn bits_ui(ui: &mut Ui, record: &Record, texel: u32, words: &[u32]) {
    ui.columns(words.len(), |columns| {
        for ((ui, word), index) in columns.iter_mut().zip(words).zip(texel * WORDS_PER_TEXEL..) {
            ui.monospace(format!("{word:08x}"));
            let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 12.0), Sense::hover());
            let bit_size = vec2(response.rect.width() / 32.0, 12.0);
            let mut bits = egui::Mesh::default();
            for bit in 0..32 {
                let holds = |field: &Field| {
                    field.word == index && (field.shift..field.shift + field.bits).contains(&bit)
                };
                let colour = record.fields.iter().position(holds).map_or(Color32::from_gray(50), colour_of);
                let rect = Rect::from_min_size(
                    response.rect.min + vec2((31 - bit) as f32 * bit_size.x, 0.0),
                    bit_size - vec2(0.8, 0.0),
                );
                bits.add_colored_rect(
                    rect,
                    if word >> bit & 1 == 1 { colour } else { colour.gamma_multiply(0.28) },
                );
            }
            painter.add(bits);
        }
    });
}

/// Returns the new stored integer, if the user changed it.
fn editor(ui: &mut Ui, label: egui::Id, field: &Field, stored: i64) -> Option<i64> {
    let mut edited = stored;
    let response = if field.kind == Kind::Flag {
        let mut flag = stored != 0;
        let response = ui.checkbox(&mut flag, "");
        edited = flag.into();
        response
    } else if !field.names.is_empty() {
        let choices = |ui: &mut Ui| {
            for (name, value) in &field.names {
                ui.selectable_value(&mut edited, *value, name);
            }
        };
        ComboBox::from_id_salt(label)
            .width(76.0)
            .selected_text(field.decode(stored).to_string())
            .show_ui(ui, choices)
            .response
    } else {
        let (range, mut value) = (field.range(), stored as f64 / field.scale());
        let number = DragValue::new(&mut value)
            .max_decimals(if field.fraction > 0 { 2 } else { 0 })
            .speed(0.5)
            .update_while_editing(false);
        let response = ui.add_sized([76.0, 18.0], number);
        if response.changed() && value.is_finite() {
            edited = ((value * field.scale()).round() as i64).clamp(*range.start(), *range.end());
        }
        response
    };
    response.labelled_by(label);
    if edited == stored { None } else { Some(edited) }
}
