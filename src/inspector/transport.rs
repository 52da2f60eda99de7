//! Control of time: pause, step, slow down and seek.

use super::watches::Watches;
use crate::{game::Input, history::Timeline};
use anyhow::Result;
use egui::{Button, Slider, Ui};
use std::time::{Duration, Instant};

/// A long seek goes on over many frames, so that the window still answers.
const SEEKING_PER_FRAME: Duration = Duration::from_millis(80);
const SPEEDS: [(u32, &str); 4] = [(1, "1×"), (2, "1/2"), (4, "1/4"), (16, "1/16")];

#[derive(Default)]
pub struct Transport {
    paused: bool,
    /// An index into `SPEEDS`.
    speed: usize,
    goal: Option<u32>,
    step_once: bool,
    branch: bool,
}

impl Transport {
    /// How many times slower than real time the game runs.
    pub fn slowness(&self) -> u32 {
        SPEEDS[self.speed].0
    }

    pub fn is_still(&self) -> bool {
        self.paused || self.is_seeking()
    }

    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    pub fn pause(&mut self) {
        self.paused = true;
    }

    pub fn toggle_pause(&mut self) {
        self.paused = !self.paused;
    }

    pub fn step_forward(&mut self) {
        (self.paused, self.step_once) = (true, true);
    }

    pub fn step_back(&mut self, timeline: &Timeline) {
        self.seek(self.goal.unwrap_or(timeline.step()).saturating_sub(1));
    }

    pub fn seek(&mut self, step: u32) {
        (self.paused, self.goal) = (true, Some(step));
    }

    /// Goes back some ticks, and runs through them to the present again.
    pub(super) fn revisit(&mut self, timeline: &mut Timeline, ticks: u32) -> Result<()> {
        let (present, start) = (timeline.step(), timeline.step().saturating_sub(ticks));
        timeline.approach(start)?;
        self.goal = Some(present);
        Ok(())
    }

    /// A revisit that was cut short would be a rewind.
    pub(super) fn finish_revisit(&self, timeline: &mut Timeline) -> Result<()> {
        if self.goal == Some(timeline.log.end) {
            timeline.seek(timeline.log.end)?;
        }
        Ok(())
    }

    pub(super) fn ticks_to_run(&mut self, due: u32) -> u32 {
        if self.paused { std::mem::take(&mut self.step_once).into() } else { due }
    }

    pub(super) fn take_branch(&mut self) -> bool {
        std::mem::take(&mut self.branch)
    }

    pub(super) fn seek_for_a_frame(&mut self, timeline: &mut Timeline, watches: &mut Watches) -> Result<()> {
        let Some(goal) = self.goal.map(|goal| goal.min(timeline.log.end)) else { return Ok(()) };
        let started = Instant::now();
        // Going to the present only shows again what has been played.
        timeline.is_tampered |= goal < timeline.log.end;
        if goal < timeline.step() || !watches.lacks_samples(timeline.step(), goal) {
            timeline.approach(goal)?;
        }
        while timeline.step() < goal && started.elapsed() < SEEKING_PER_FRAME {
            timeline.tick(Input::holding(0))?;
            watches.sample(timeline);
        }
        self.goal.take_if(|_| timeline.step() == goal);
        Ok(())
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, timeline: &Timeline) {
        ui.horizontal(|ui| {
            let play = if timeline.is_in_the_past() { "Replay" } else { "Play" };
            let button =
                Button::new(if self.paused { play } else { "Pause" }).min_size(egui::vec2(56.0, 0.0));
            if ui
                .add(button)
                .on_hover_text("P. In the past, the same inputs play again until you press a game key.")
                .clicked()
            {
                self.toggle_pause();
            }
            if ui.button("Back").on_hover_text("One tick back: the comma key").clicked() {
                self.step_back(timeline);
            }
            if ui.button("Step").on_hover_text("One tick on: the full stop key").clicked() {
                self.step_forward();
            }
            let branch = ui.add_enabled(timeline.is_in_the_past(), Button::new("Play from here"));
            if branch.on_hover_text("Forget what came next, and take the controls").clicked() {
                (self.paused, self.branch) = (false, true);
            }
            for (index, (_, name)) in SPEEDS.iter().enumerate() {
                ui.selectable_value(&mut self.speed, index, *name);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.timeline_ui(ui, timeline)
            });
        });
    }

    fn timeline_ui(&mut self, ui: &mut Ui, timeline: &Timeline) {
        let (kept, budget) = (timeline.keyframes.bytes as f32 / 1e6, timeline.keyframes.budget / 1_000_000);
        ui.monospace(format!("{kept:5.1} of {budget} MB"))
            .on_hover_text("Copies of the state, kept to seek from");
        ui.separator();
        let label = ui.monospace(format!("tick {:<6}", timeline.machine.now()));
        ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
        let mut step = self.goal.unwrap_or(timeline.step());
        let slider = Slider::new(&mut step, 0..=timeline.log.end)
            .show_value(false)
            .smart_aim(false)
            .trailing_fill(true);
        if ui.add(slider).labelled_by(label.id).changed() {
            self.seek(step);
        }
    }
}
