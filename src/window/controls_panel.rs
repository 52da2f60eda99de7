//! F3: the panel in which keys and gamepad buttons are bound.

use crate::{
    game::BUTTONS,
    home::{Binding, Settings},
};
use anyhow::Result;
use egui::{Align2, Grid, Slider, Ui, Window};

#[derive(Default)]
pub struct ControlsPanel {
    /// The button that the next key will be bound to.
    listening_for: Option<usize>,
    /// Whether the settings have changed since they were saved.
    pub is_unsaved: bool,
}

impl ControlsPanel {
    pub fn is_listening(&self) -> bool {
        self.listening_for.is_some()
    }

    pub fn hear(&mut self, binding: Binding, settings: &mut Settings) -> Result<()> {
        let Some(button) = self.listening_for.take() else { return Ok(()) };
        settings.bind(binding, button)?;
        self.is_unsaved = true;
        Ok(())
    }

    /// Returns whether it stays open.
    pub fn ui(&mut self, ui: &Ui, settings: &mut Settings) -> bool {
        let (mut is_open, before) = (true, settings.bindings.clone());
        let window = Window::new("Controls").anchor(Align2::CENTER_CENTER, [0.0, 0.0]).open(&mut is_open);
        window.collapsible(false).resizable(false).fade_in(false).show(ui.ctx(), |ui| {
            ui.label("Click a key or a gamepad button to take it away. F3 closes this.");
            Grid::new("bindings").striped(true).show(ui, |ui| {
                (0..BUTTONS.len()).for_each(|button| self.row(ui, button, settings));
            });
            let slider =
                Slider::new(&mut settings.dead_zone, 0.0..=Settings::MAX_DEAD_ZONE).text("Stick's dead zone");
            let slid = ui.add(slider.step_by(0.01));
            self.is_unsaved |= slid.drag_stopped() || slid.changed() && !slid.dragged();
            if ui.button("Back to the defaults").clicked() {
                (*settings, self.is_unsaved) = (Settings::default(), true);
            }
            ui.weak(Settings::path().map_or(String::new(), |path| format!("Kept in {}", path.display())));
        });
        self.is_unsaved |= settings.bindings != before;
        is_open
    }

    fn row(&mut self, ui: &mut Ui, button: usize, settings: &mut Settings) {
        ui.strong(BUTTONS[button]);
        let is_listening = self.listening_for == Some(button);
        let add = ui.selectable_label(is_listening, if is_listening { "Press it now" } else { "Add one" });
        if add.clicked() {
            self.listening_for = (!is_listening).then_some(button);
        }
        for section in ["keys", "gamepad"] {
            ui.horizontal(|ui| {
                let is_here =
                    |(binding, of): &(Binding, usize)| *of == button && binding.section() == section;
                settings
                    .bindings
                    .retain(|bound| !(is_here(bound) && ui.button(bound.0.to_string()).clicked()));
            });
        }
        ui.end_row();
    }
}
