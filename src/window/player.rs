//! The person at the window: their keys, gamepads and mouse, and the panel that binds them.

use super::{
    controls::{Controls, KEYBOARD},
    controls_panel::ControlsPanel,
    gamepads::{Gamepads, Happened},
    pointer::Pointer,
};
use crate::{
    game::Input,
    home::{Action, Binding, Settings, WindowAction},
    machine::Viewport,
};
use anyhow::{Context, Result};
use winit::{
    event::WindowEvent,
    keyboard::{KeyCode, ModifiersState},
};

const SHORTCUT_MODIFIERS: [(ModifiersState, [KeyCode; 2]); 3] = [
    (ModifiersState::CONTROL, [KeyCode::ControlLeft, KeyCode::ControlRight]),
    (ModifiersState::ALT, [KeyCode::AltLeft, KeyCode::AltRight]),
    (ModifiersState::SUPER, [KeyCode::SuperLeft, KeyCode::SuperRight]),
];

#[derive(Default)]
pub struct Player {
    /// What they should be told.
    pub messages: Vec<String>,
    pub panel: Option<ControlsPanel>,
    controls: Controls,
    gamepads: Option<Gamepads>,
    pub pointer: Pointer,
    modifiers: ModifiersState,
    /// `None` until the window first has focus. Without a window manager it may never get it.
    has_focus: Option<bool>,
    /// Losing a gamepad, or sight of the window, counts as looking away for a tick, which pauses a game.
    pub has_looked_away: bool,
}

impl Player {
    pub fn new() -> Player {
        let mut player = Player::default();
        let settings = Settings::load().context("Playing with the default controls");
        player.controls.settings = player.telling(settings).unwrap_or_default();
        player
    }

    pub fn find_gamepads(&mut self) {
        self.gamepads = self.telling(Gamepads::open());
    }

    /// The modifiers that are held and that are not bound to anything. With any of them, a key is a shortcut.
    fn shortcut_modifiers(&self) -> ModifiersState {
        let is_bound = |key: &KeyCode| self.controls.settings.action_of(Binding::Key(*key)).is_some();
        let unbound = SHORTCUT_MODIFIERS.iter().filter(|(_, keys)| !keys.iter().any(is_bound));
        unbound.map(|(modifier, _)| self.modifiers & *modifier).collect()
    }

    pub fn is_holding_a_shortcut(&self) -> bool {
        !self.shortcut_modifiers().is_empty()
    }

    /// What a press of this key would ask of the window.
    pub fn window_action(&self, key: KeyCode) -> Option<WindowAction> {
        if self.panel.as_ref().is_some_and(ControlsPanel::is_listening) {
            return None;
        }
        if self.shortcut_modifiers() == ModifiersState::ALT
            && matches!(key, KeyCode::Enter | KeyCode::NumpadEnter)
        {
            return Some(WindowAction::FullScreen);
        }
        match self.controls.settings.action_of(Binding::Key(key)) {
            Some(Action::Window(action)) if !self.is_holding_a_shortcut() => Some(action),
            _ => None,
        }
    }

    pub fn press(&mut self, key: KeyCode) {
        if self.panel.is_some() {
            self.offer_to_panel(Binding::Key(key));
        } else if !self.is_holding_a_shortcut() {
            self.controls.press(KEYBOARD, Binding::Key(key));
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        self.controls.release(KEYBOARD, Binding::Key(key));
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => self.pointer.move_to(position.into()),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(true) => self.has_focus = Some(true),
            WindowEvent::Focused(false) => {
                self.has_focus = self.has_focus.and(Some(false));
                self.controls.release_all(KEYBOARD);
            }
            _ => {}
        }
    }

    pub fn poll_gamepads(&mut self) {
        let Some(gamepads) = &mut self.gamepads else { return };
        for happened in gamepads.poll(&mut self.controls) {
            match happened {
                Happened::Pressed(binding) => self.offer_to_panel(binding),
                Happened::Connected => self.messages.push("A gamepad is plugged in".to_owned()),
                Happened::Disconnected => {
                    self.has_looked_away = true;
                    self.messages.push("A gamepad is unplugged".to_owned());
                }
            }
        }
    }

    /// For the next tick. A game `is_watched` while the inspector is open, even from an editor's window.
    pub fn take_input(&mut self, field: Viewport, is_watched: bool) -> Input {
        // A gamepad, unlike the keyboard, goes on sending when its presses are meant for something else.
        let (is_playing, held) =
            (self.has_focus != Some(false) && self.panel.is_none(), self.controls.take());
        let has_looked_away = std::mem::take(&mut self.has_looked_away);
        let focused = (is_playing || is_watched) && !has_looked_away;
        let held = if is_playing { held } else { Input::holding(0) };
        Input { pointer: field.field_pixel(self.pointer.position), focused: focused.into(), ..held }
    }

    pub fn toggle_panel(&mut self) {
        self.panel = self.panel.take().xor(Some(ControlsPanel::default()));
    }

    pub fn ui(&mut self, ui: &egui::Ui) {
        let Some(panel) = &mut self.panel else { return };
        let (stays_open, is_unsaved) =
            (panel.ui(ui, &mut self.controls.settings), std::mem::take(&mut panel.is_unsaved));
        self.panel.take_if(|_| !stays_open);
        if is_unsaved && let Some(Some(aside)) = self.telling(self.controls.settings.save()) {
            self.messages
                .push(format!("The settings that had a mistake are set aside as {}", aside.display()));
        }
    }

    fn offer_to_panel(&mut self, binding: Binding) {
        let heard = self.panel.as_mut().map(|panel| panel.hear(binding, &mut self.controls.settings));
        self.telling(heard.unwrap_or(Ok(())));
    }

    fn telling<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.messages.push(format!("{error:#}"))).ok()
    }
}
