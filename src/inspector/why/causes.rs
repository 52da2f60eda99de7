//! An answer's summary and warnings, and the list of what was read. Each read leads to another question.

use super::Move;
use crate::{
    explain::{Explanation, Read},
    inspector::{Request, SELECTED, colour_of},
};
use egui::{Color32, RichText, ScrollArea, Ui};

/// A shader may look at thousands of slots. The command line lists them all.
const MAX_LISTED_READS: usize = 200;

pub fn ui(ui: &mut Ui, explanation: &Explanation, cursor: &mut usize, requests: &mut Vec<Request>) {
    ui.label(RichText::new(explanation.summary()).color(SELECTED).size(15.0));
    ScrollArea::vertical().id_salt("causes").auto_shrink(false).show(ui, |ui| {
        if explanation.agrees.is_some() {
            ui.weak(explanation.verdict());
        }
        for warning in &explanation.warnings {
            let text = RichText::new(&warning.message).color(Color32::LIGHT_RED);
            if ui.selectable_label(false, text).clicked()
                && let Some(step) = warning.step.filter(|step| *step < explanation.steps.all.len())
            {
                *cursor = step;
            }
        }
        if explanation.passes.is_empty() {
            return;
        }
        ui.separator();
        let listed = &explanation.reads[..explanation.reads.len().min(MAX_LISTED_READS)];
        for (heading, is_decisive) in [("It depends on", true), ("It also looked at", false)] {
            ui.strong(heading);
            for read in listed.iter().filter(|read| read.is_decisive() == is_decisive) {
                ui.horizontal_wrapped(|ui| read_ui(ui, explanation, read, requests));
            }
            let input = explanation.input.iter().filter(|member| member.is_decisive == is_decisive);
            let members: Vec<String> =
                input.map(|member| format!("{}={}", member.name, member.value)).collect();
            if !members.is_empty() {
                ui.label(format!("input: {}", members.join("  ")));
            }
        }
        if listed.len() < explanation.reads.len() {
            ui.weak(format!("and {} more", explanation.reads.len() - listed.len()));
        }
    });
}

fn read_ui(ui: &mut Ui, explanation: &Explanation, read: &Read, requests: &mut Vec<Request>) {
    let mut ask = |field| {
        let question = read.question(&explanation.game.layout, field);
        requests.push(Request::Why(Move::Ask { question, ticks_ago: read.ticks_ago }));
    };
    let name = format!("{} of tick {}", explanation.name_of_read(read), read.tick);
    if ui.button(RichText::new(name).color(colour_of(read.slot.record))).clicked() {
        ask(None);
    }
    for &field in &read.decisive_fields {
        if ui.small_button(explanation.field_of_read(read, field)).clicked() {
            ask(Some(field));
        }
    }
    if read.is_remote {
        ui.weak("indirectly").on_hover_text("It decided only where to look, or how long to go on");
    }
}
