//! The bar that controls time: pause, step, slow down and seek.

use super::{Request, plots::Plots};
use crate::run::Run;
use egui::{Button, Slider, Ui};

const SPEEDS: [(u32, &str); 4] = [(1, "1×"), (2, "1/2"), (4, "1/4"), (16, "1/16")];

/// In a narrower bar, the timeline has a row of its own.
const ONE_ROW_WIDTH: f32 = 840.0;

pub fn ui(ui: &mut Ui, run: &mut Run, plots: &Plots, requests: &mut Vec<Request>) {
    let has_one_row = ui.available_width() >= ONE_ROW_WIDTH;
    let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
    ui.horizontal_wrapped(|ui| {
        let action = match (run.is_paused(), run.is_in_the_past()) {
            (false, _) => "Pause",
            (true, false) => "Play",
            (true, true) => "Replay",
        };
        let button = ui.add(Button::new(action).min_size(egui::vec2(56.0, 0.0)));
        if button
            .on_hover_text("P. In the past, the same inputs play again until you press a game key.")
            .clicked()
        {
            run.set_paused(!run.is_paused());
        }
        if ui.button("Back").on_hover_text("One tick back: the comma key").clicked() {
            run.step_back();
        }
        if ui.button("Step").on_hover_text("One tick on: the full stop key").clicked() {
            run.step_forward();
        }
        let branch = ui.add_enabled(run.is_in_the_past(), Button::new("Play from here"));
        if branch.on_hover_text("Forget what came next, and take the controls").clicked() {
            run.branch();
            run.set_paused(false);
        }
        for (slowness, name) in SPEEDS {
            if ui.selectable_label(run.slowness() == slowness, name).clicked() {
                run.set_slowness(slowness);
            }
        }
        let restart = ui.add_enabled(run.is_ready() && !run.is_seeking(), Button::new("Restart"));
        if restart.on_hover_text("Run set-up again, with the game as it is now").clicked() {
            requests.push(Request::Restart);
        }
        if has_one_row {
            ui.with_layout(from_the_right, |ui| timeline_ui(ui, run, plots));
        }
    });
    if !has_one_row {
        ui.horizontal(|ui| ui.with_layout(from_the_right, |ui| timeline_ui(ui, run, plots)));
    }
}

fn timeline_ui(ui: &mut Ui, run: &mut Run, plots: &Plots) {
    let kept_mb = run.keyframes().bytes() as f32 / 1e6;
    let budget_mb = run.keyframes().budget() / 1_000_000;
    ui.monospace(format!("{kept_mb:5.1} of {budget_mb} MB"))
        .on_hover_text("Copies of the state, kept to seek from");
    ui.separator();
    let label = ui.monospace(format!("tick {:<6}", run.tick_number()));
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
    let mut goal = run.goal();
    let slider =
        Slider::new(&mut goal, 0..=run.log().end).show_value(false).smart_aim(false).trailing_fill(true);
    if ui.add(slider).labelled_by(label.id).changed() {
        if plots.lack_samples(run.step(), goal) {
            run.seek_through(goal);
        } else {
            run.seek(goal);
        }
    }
}
