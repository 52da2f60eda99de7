//! One function of the game's source, with the lines that ran lit and their values beside them.
//!
//! All that is shown follows from the cursor, which is a step: the function is the one that it is in, and a loop is open
//! while the cursor is in one of its rounds.

use crate::{
    explain::{Explanation, StepKind, Steps},
    inspector::SELECTED,
};
use egui::{Align, Color32, DragValue, Label, RichText, ScrollArea, Ui};
use std::collections::BTreeMap;

const VALUES: Color32 = Color32::from_rgb(120, 220, 255);
const NOT_RUN: Color32 = Color32::from_gray(95);

type Motion = fn(&Steps, usize) -> usize;
const MOTIONS: [(&str, Motion); 4] = [
    ("Step back", Steps::step_back),
    ("Step over", Steps::step_over),
    ("Step in", Steps::step_in),
    ("Step out", Steps::step_out),
];

pub fn ui(ui: &mut Ui, explanation: &Explanation, cursor: &mut usize) {
    let steps = &explanation.steps;
    if *cursor >= steps.all.len() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (label, motion) in MOTIONS {
            if ui.button(label).clicked() {
                *cursor = motion(steps, *cursor);
            }
        }
        calls_ui(ui, steps, cursor);
    });

    let (game, call) = (&explanation.game, steps.call_of(*cursor));
    let StepKind::Call { name, declaration } = &steps.all[call].kind else { return };
    let (Some(place), Some(last_line)) = (game.place_of(*declaration), game.last_line_of(*declaration))
    else {
        return;
    };
    let arguments = steps.all[call].values(game);
    ui.add(
        Label::new(RichText::new(format!("{}: {name}({arguments})", place.file)).color(VALUES)).truncate(),
    );

    let mut by_line = BTreeMap::new();
    gather(explanation, call, *cursor, &mut by_line);
    // Scrolling follows the cursor only when it moves, so that the user can look about.
    let (id, now) = (ui.scope_id().with("cursor"), (explanation.tick, explanation.path(), *cursor));
    let has_moved = ui.data(|data| data.get_temp(id)) != Some(now.clone());
    ui.data_mut(|data| data.insert_temp(id, now));

    ScrollArea::both().id_salt("source").auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (mut line, shown_cursor) = (place.line, *cursor);
        while line <= last_line {
            let on_line = by_line.get(&line).map_or(&[][..], Vec::as_slice);
            let text = format!("{line:>4} {}", place.lines.get(line - 1).map_or("", |text| text.trim_end()));
            let row = ui.horizontal(|ui| line_ui(ui, explanation, text, on_line, cursor));
            if has_moved && on_line.contains(&shown_cursor) {
                let start = row.response.rect.with_max_x(row.response.rect.min.x + 1.0);
                ui.scroll_to_rect(start, Some(Align::Center));
            }
            let is_folded = |step: &&usize| {
                steps.all[**step].kind == StepKind::Loop && open_round(steps, **step, shown_cursor).is_none()
            };
            let folded = on_line.iter().find(is_folded);
            let end_of_fold = folded.and_then(|step| game.last_line_of(steps.all[*step].span));
            line = end_of_fold.unwrap_or(0).max(line + 1);
        }
    });
}

/// The calls that the cursor is inside. A click goes out to one.
fn calls_ui(ui: &mut Ui, steps: &Steps, cursor: &mut usize) {
    let calls: Vec<usize> = steps.around(*cursor).filter(|step| steps.all[*step].is_call()).collect();
    let inner_steps = [*cursor].into_iter().chain(calls.iter().copied()).collect::<Vec<_>>();
    for (call, inner_step) in calls.into_iter().zip(inner_steps).rev() {
        if let StepKind::Call { name, .. } = &steps.all[call].kind
            && ui.link(format!("> {name}")).clicked()
        {
            *cursor = inner_step;
        }
    }
}

/// The steps to show inside a call or a round, by their lines.
fn gather(
    explanation: &Explanation,
    parent: usize,
    cursor: usize,
    by_line: &mut BTreeMap<usize, Vec<usize>>,
) {
    let steps = &explanation.steps;
    for step in steps.inside(Some(parent)) {
        if let Some(place) = explanation.game.place_of(steps.all[step].span) {
            by_line.entry(place.line).or_default().push(step);
        }
        if steps.all[step].kind == StepKind::Loop
            && let Some(round) = open_round(steps, step, cursor)
        {
            gather(explanation, round, cursor, by_line);
        }
    }
}

fn open_round(steps: &Steps, of_loop: usize, cursor: usize) -> Option<usize> {
    [cursor].into_iter().chain(steps.around(cursor)).find(|step| steps.all[*step].parent == Some(of_loop))
}

fn line_ui(ui: &mut Ui, explanation: &Explanation, text: String, on_line: &[usize], cursor: &mut usize) {
    let steps = &explanation.steps;
    let colour = match on_line {
        [] => NOT_RUN,
        _ if on_line.iter().any(|step| steps.all[*step].is_decisive) => SELECTED,
        _ => Color32::WHITE,
    };
    let text = RichText::new(text).monospace().color(colour);
    if ui.add(egui::Button::selectable(on_line.contains(cursor), text).small()).clicked()
        && let Some(first) = on_line.first()
    {
        *cursor = *first;
    }
    for &step in on_line {
        match &steps.all[step].kind {
            StepKind::Loop => rounds_ui(ui, steps, step, cursor),
            StepKind::Call { name, .. } => {
                if ui.link(format!("{name}()")).on_hover_text("Step into it").clicked() {
                    *cursor = steps.step_in(step);
                }
            }
            _ => {
                ui.label(RichText::new(steps.all[step].values(&explanation.game)).monospace().color(VALUES));
            }
        }
    }
}

fn rounds_ui(ui: &mut Ui, steps: &Steps, of_loop: usize, cursor: &mut usize) {
    let rounds: Vec<usize> = steps.inside(Some(of_loop)).collect();
    let open = open_round(steps, of_loop, *cursor).and_then(|open| rounds.iter().position(|it| *it == open));
    let Some(open) = open else {
        // The last round that mattered is the one that left the result.
        let telling = rounds.iter().rfind(|round| steps.all[**round].is_decisive).or(rounds.first());
        if ui.small_button(format!("open {} rounds", rounds.len())).clicked()
            && let Some(round) = telling
        {
            *cursor = steps.step_in(*round);
        }
        return;
    };
    let (mut number, label) = (open + 1, ui.label("round"));
    let picker = DragValue::new(&mut number).range(1..=rounds.len()).suffix(format!(" of {}", rounds.len()));
    if ui.add(picker.update_while_editing(false)).labelled_by(label.id).changed() {
        *cursor = steps.step_in(rounds[number - 1]);
    }
    if ui.small_button("fold").clicked() {
        *cursor = of_loop;
    }
}
