//! Sliders for the constants that a game offers. Whoever drives the inspector builds the game again with their values.

use crate::game::{Defines, Game};
use egui::{Grid, ScrollArea, Slider, SliderClamping, Ui};
use std::collections::BTreeMap;

/// A wider range is laid out by orders of magnitude.
const WIDEST_EVEN_RANGE: i64 = 1000;

#[derive(Default)]
pub struct Constants {
    /// Where the sliders that have been touched stand. The game catches up once it has compiled.
    moved: BTreeMap<String, i64>,
    is_due: bool,
}

impl Constants {
    /// The defines to build with, once after each change.
    pub fn take_defines(&mut self, game: &Game) -> Option<Defines> {
        std::mem::take(&mut self.is_due).then(|| self.defines_for(game))
    }

    /// A game's own defines, with the sliders' in their place.
    pub fn defines_for(&self, game: &Game) -> Defines {
        let mut defines = game.defines.clone();
        for offer in &game.offers {
            if let Some(value) = self.moved.get(&offer.name).filter(|value| offer.range.contains(value)) {
                defines.retain(|(name, _)| !name.eq_ignore_ascii_case(&offer.name));
                defines.push((offer.name.clone(), value.to_string()));
            }
        }
        defines
    }

    pub fn ui(&mut self, ui: &mut Ui, game: &Game) {
        if game.offers.is_empty() {
            ui.weak("Tag a constant with @define(LOWEST, HIGHEST), and it has a slider here.");
        }
        ui.spacing_mut().slider_width = (ui.available_width() * 0.5).min(400.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Grid::new("constants").show(ui, |ui| {
                for offer in &game.offers {
                    let (label, range) = (ui.monospace(&offer.name), offer.range.clone());
                    let mut value = self.moved.get(&offer.name).copied().unwrap_or(offer.value);
                    let slider = Slider::new(&mut value, range.clone())
                        .logarithmic(range.end() - range.start() > WIDEST_EVEN_RANGE)
                        .clamping(SliderClamping::Edits)
                        .update_while_editing(false);
                    let response = ui.add(slider).labelled_by(label.id);
                    if response.changed() {
                        self.moved.insert(offer.name.clone(), value);
                    }
                    // Each value means compiling, so a drag counts when it is let go.
                    self.is_due |= response.drag_stopped() || (response.changed() && !response.dragged());
                    ui.end_row();
                }
            });
        });
    }
}
