//! What a key or a gamepad button can be bound to.

use crate::{
    game::{BUTTONS, Button},
    text::find_name,
};
use anyhow::Result;

/// The one button that the window itself heeds.
pub const PAUSE: u32 = Button::PAUSE.mask();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Button(Button),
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
    /// Those that a section of the settings can have. A second gamepad has the first one's buttons.
    pub fn all_in(section: &str) -> Vec<Action> {
        use WindowAction::*;
        let buttons = BUTTONS.into_iter().filter(|button| button.is_on_controller());
        let (second, first): (Vec<_>, Vec<_>) = buttons.partition(|button| button.is_for_second_player());
        let mut all: Vec<Action> = first.into_iter().map(Action::Button).collect();
        if section == "keys" {
            all.extend([Inspector, StateView, Controls, Save, Load, FullScreen].map(Action::Window));
            all.extend(second.into_iter().map(Action::Button));
        }
        all
    }

    pub fn named(section: &str, name: &str) -> Result<Action> {
        let all = Action::all_in(section);
        let names: Vec<String> = all.iter().map(|action| action.setting()).collect();
        Ok(all[find_name("button", name, names.iter().map(String::as_str))?])
    }

    /// As the settings spell it, where a colon would need quotes.
    pub fn setting(self) -> String {
        self.name().replace("2:", "second_")
    }

    /// As a text spells it between braces.
    pub fn name(self) -> &'static str {
        match self {
            Action::Button(button) => button.name,
            Action::Window(WindowAction::Inspector) => "inspector",
            Action::Window(WindowAction::StateView) => "state_view",
            Action::Window(WindowAction::Controls) => "controls",
            Action::Window(WindowAction::Save) => "save",
            Action::Window(WindowAction::Load) => "load",
            Action::Window(WindowAction::FullScreen) => "full_screen",
        }
    }
}
