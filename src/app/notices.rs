//! Messages shown over the game.

use egui::{Area, Color32, Frame, Id, Rect, RichText, Ui};
use std::time::Duration;
use web_time::Instant;

const SHOWN_FOR: Duration = Duration::from_secs(4);
const MAX_SHOWN: usize = 5;

#[derive(Default)]
pub struct Notices {
    /// Stays until the game loads again.
    error: Option<String>,
    passing: Vec<(String, Instant)>,
}

impl Notices {
    pub fn say(&mut self, message: String) {
        self.passing.retain(|(old, _)| *old != message);
        self.passing.push((message, Instant::now()));
        self.passing.drain(..self.passing.len().saturating_sub(MAX_SHOWN));
    }

    /// Why the game's files, as they were last saved, cannot be run; or `None` once they can.
    pub fn set_error(&mut self, error: Option<&anyhow::Error>) {
        self.error = error.map(|error| format!("{error:#}"));
    }

    pub fn is_empty(&self) -> bool {
        self.error.is_none() && self.passing.is_empty()
    }

    pub fn ui(&mut self, ui: &Ui, room: Rect) {
        self.passing.retain(|(_, since)| since.elapsed() < SHOWN_FOR);
        if self.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("notices"))
            .fixed_pos(room.min + egui::vec2(12.0, 12.0))
            .interactable(false)
            .fade_in(false);
        area.show(ui.ctx(), |ui| {
            ui.set_max_width((room.width() - 48.0).max(100.0));
            let card = |fill| Frame::NONE.fill(fill).inner_margin(8).corner_radius(4);
            if let Some(error) = &self.error {
                card(Color32::from_rgb(70, 12, 22)).show(ui, |ui| {
                    ui.label(RichText::new("The last good version is still running.").color(Color32::WHITE));
                    ui.label(RichText::new(error).monospace().color(Color32::from_rgb(255, 205, 205)));
                });
            }
            for (message, _) in &self.passing {
                card(Color32::from_rgb(16, 34, 66))
                    .show(ui, |ui| ui.label(RichText::new(message).color(Color32::WHITE)));
            }
        });
    }
}
