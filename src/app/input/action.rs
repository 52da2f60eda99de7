//! What a key or a gamepad button can be bound to.

use crate::game::BUTTONS;

/// The one button that the window itself heeds: its place in [`BUTTONS`], and its bit.
pub const PAUSE_BUTTON: usize = 7;
pub const PAUSE: u32 = 1 << PAUSE_BUTTON;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// One of the game's buttons, by its place in [`BUTTONS`].
    Button(usize),
    Window(WindowAction),
}

/// What the window does by itself, for any game. Only keys can be bound to these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WindowAction {
    Inspector,
    StateView,
    Controls,
    Save,
    Load,
    FullScreen,
}

impl Action {
    /// Those that a section of the settings can have.
    pub fn all_in(section: &str) -> Vec<Action> {
        use WindowAction::*;
        let mut all: Vec<Action> = (0..BUTTONS.len()).map(Action::Button).collect();
        if section == "keys" {
            all.extend([Inspector, StateView, Controls, Save, Load, FullScreen].map(Action::Window));
        }
        all
    }

    /// As the settings spell it.
    pub fn name(self) -> &'static str {
        match self {
            Action::Button(button) => BUTTONS[button],
            Action::Window(WindowAction::Inspector) => "inspector",
            Action::Window(WindowAction::StateView) => "state_view",
            Action::Window(WindowAction::Controls) => "controls",
            Action::Window(WindowAction::Save) => "save",
            Action::Window(WindowAction::Load) => "load",
            Action::Window(WindowAction::FullScreen) => "full_screen",
        }
    }
}
