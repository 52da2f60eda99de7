//! The panel in which keys and gamepad buttons are bound.

use super::{Action, Binding, Settings, WindowAction};
use anyhow::{Result, ensure};
use egui::{Align2, Button, Grid, Slider, Ui, Window};

#[derive(Default)]
pub struct ControlsPanel {
    /// What the next key will be bound to.
    listening_for: Option<Action>,
    /// Whether the settings have changed since they were saved.
    pub is_unsaved: bool,
}

impl ControlsPanel {
    pub fn is_listening(&self) -> bool {
        self.listening_for.is_some()
    }

    pub fn hear(&mut self, binding: Binding, settings: &mut Settings) -> Result<()> {
        let Some(action) = self.listening_for.take() else { return Ok(()) };
        ensure!(
            Action::all_in(binding.section()).contains(&action),
            "`{}` takes only keys",
            action.setting()
        );
        ensure!(!is_only_way_here(binding, settings), "{binding} is the only key that opens this panel");
        settings.bind(binding, action);
        self.is_unsaved = true;
        Ok(())
    }

    /// Returns whether it stays open.
    pub fn ui(&mut self, ui: &Ui, settings: &mut Settings, kept_in: Option<String>) -> bool {
        let mut is_open = true;
        let window = Window::new("Controls").anchor(Align2::CENTER_CENTER, [0.0, 0.0]).open(&mut is_open);
        window.collapsible(false).resizable(false).vscroll(true).default_height(500.0).fade_in(false).show(
            ui.ctx(),
            |ui| {
                ui.label("Click a key or a gamepad button to take it away.");
                Grid::new("bindings").striped(true).show(ui, |ui| {
                    for action in Action::all_in("keys") {
                        self.row(ui, action, settings);
                    }
                });
                let slider = Slider::new(&mut settings.dead_zone, 0.0..=Settings::MAX_DEAD_ZONE)
                    .text("Stick's dead zone");
                let slid = ui.add(slider.step_by(0.01));
                self.is_unsaved |= slid.drag_stopped() || slid.changed() && !slid.dragged();
                if ui.button("Back to the defaults").clicked() {
                    *settings = Settings::default();
                    self.is_unsaved = true;
                }
                if let Some(place) = kept_in {
                    ui.weak(format!("Kept in {place}"));
                }
            },
        );
        is_open
    }

    fn row(&mut self, ui: &mut Ui, action: Action, settings: &mut Settings) {
        ui.strong(action.setting().replace('_', " "));
        let is_listening = self.listening_for == Some(action);
        let add = ui.selectable_label(is_listening, if is_listening { "Press it now" } else { "Add one" });
        if add.clicked() {
            self.listening_for = if is_listening { None } else { Some(action) };
        }
        let bindings: Vec<Binding> = settings.bindings_of(action).collect();
        for section in ["keys", "gamepad"] {
            ui.horizontal(|ui| {
                for &binding in bindings.iter().filter(|binding| binding.section() == section) {
                    if ui
                        .add_enabled(!is_only_way_here(binding, settings), Button::new(binding.to_string()))
                        .clicked()
                    {
                        settings.unbind(binding);
                        self.is_unsaved = true;
                    }
                }
            });
        }
        ui.end_row();
    }
}

fn is_only_way_here(binding: Binding, settings: &Settings) -> bool {
    settings.bindings_of(Action::Window(WindowAction::Controls)).eq([binding])
}
