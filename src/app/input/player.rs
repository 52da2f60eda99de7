//! The person at the window: their keys, gamepads, mouse and fingers, and the panel that binds them.

use super::{
    Action, Binding, Gamepads, WindowAction,
    action::PAUSE_BUTTON,
    controls::{Controls, KEYBOARD},
    controls_panel::ControlsPanel,
    pointer::Pointer,
    touch::Touch,
};
use crate::{app::Storage, game::Input, machine::Viewport};
use anyhow::Context;
use winit::{
    event::WindowEvent,
    keyboard::{KeyCode, ModifiersState},
    window::Window,
};

const SHORTCUT_MODIFIERS: [(ModifiersState, [KeyCode; 2]); 3] = [
    (ModifiersState::CONTROL, [KeyCode::ControlLeft, KeyCode::ControlRight]),
    (ModifiersState::ALT, [KeyCode::AltLeft, KeyCode::AltRight]),
    (ModifiersState::SUPER, [KeyCode::SuperLeft, KeyCode::SuperRight]),
];

#[cfg_attr(not(feature = "gamepads"), expect(dead_code))]
pub enum PadEvent {
    Pressed(Binding),
    Released(Binding),
    /// The left stick, from -1 to 1, with y down.
    Tilted {
        axis: usize,
        value: f32,
    },
    Connected,
    Disconnected,
}

#[derive(Default)]
pub struct Player {
    /// What they should be told.
    messages: Vec<String>,
    panel: Option<ControlsPanel>,
    controls: Controls,
    gamepads: Option<Gamepads>,
    pointer: Pointer,
    touch: Touch,
    modifiers: ModifiersState,
    /// `None` until the window first has focus. Without a window manager it may never get it.
    has_focus: Option<bool>,
    /// Losing a gamepad, or sight of the window, counts as looking away for a tick, which pauses a game.
    has_looked_away: bool,
}

impl Player {
    pub fn new(storage: &mut dyn Storage) -> Player {
        let mut player = Player::default();
        match storage.load_settings().context("Playing with the default controls") {
            Ok(settings) => player.controls.settings = settings,
            Err(error) => player.messages.push(format!("{error:#}")),
        }
        match Gamepads::open() {
            Ok(gamepads) => player.gamepads = Some(gamepads),
            Err(error) => player.messages.push(format!("{error:#}")),
        }
        player
    }

    pub fn take_in_changes(&mut self, storage: &mut dyn Storage) {
        if let Some(settings) = storage.take_changed_settings() {
            self.controls.settings = settings;
        }
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.messages)
    }

    pub fn key_for_pause(&self) -> Option<String> {
        self.controls
            .settings
            .bindings_of(Action::Button(PAUSE_BUTTON))
            .next()
            .map(|binding| binding.to_string())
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
        if self.is_binding_a_key() {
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

    pub fn uses_key(&self, key: KeyCode) -> bool {
        let is_bound = self.controls.settings.action_of(Binding::Key(key)).is_some();
        (is_bound || self.is_binding_a_key()) && !self.is_holding_a_shortcut()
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

    /// For a button that the platform draws on the screen, by its place in `BUTTONS`.
    pub fn hold_on_screen(&mut self, button: usize, is_held: bool) {
        self.controls.hold_on_screen(button, is_held);
    }

    pub fn touch(&mut self, touch: &winit::event::Touch, pixels_per_point: f64) {
        self.touch.notice(touch.id, touch.phase, touch.location.into(), pixels_per_point);
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::CursorMoved { position, .. } => self.pointer.move_to(position.into()),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(true) => self.has_focus = Some(true),
            WindowEvent::Focused(false) => {
                if self.has_focus.is_some() {
                    self.has_focus = Some(false);
                }
                self.controls.release_all(KEYBOARD);
            }
            _ => {}
        }
    }

    pub fn poll_gamepads(&mut self) {
        while let Some((pad, event)) = self.gamepads.as_mut().and_then(Gamepads::next_event) {
            self.handle_pad_event(pad, event);
        }
    }

    pub fn handle_pad_event(&mut self, pad: usize, event: PadEvent) {
        match event {
            PadEvent::Pressed(binding) => {
                self.controls.press(pad, binding);
                self.offer_to_panel(binding);
            }
            PadEvent::Released(binding) => self.controls.release(pad, binding),
            PadEvent::Tilted { axis, value } => self.controls.tilt(pad, axis, value),
            PadEvent::Connected => self.messages.push("A gamepad is plugged in".to_owned()),
            PadEvent::Disconnected => {
                self.controls.release_all(pad);
                self.look_away();
                self.messages.push("A gamepad is unplugged".to_owned());
            }
        }
    }

    pub fn look_away(&mut self) {
        self.has_looked_away = true;
    }

    /// For the next tick. While the inspector is open a game counts as watched, even from an editor's window.
    pub fn take_input(&mut self, field: Viewport, reads_stick: bool, is_inspecting: bool) -> Input {
        let pointer = field.field_pixel(self.pointer.position);
        let mut input = Input { pointer, ..self.controls.take() };
        self.touch.steer(&mut input, field, reads_stick);
        let is_playing = self.has_focus != Some(false) && self.panel.is_none();
        // A gamepad, unlike the keyboard, goes on sending when its presses are meant for something else.
        if !is_playing {
            input = Input { pointer, ..Input::default() };
        }
        let has_looked_away = std::mem::take(&mut self.has_looked_away);
        input.focused = ((is_playing || is_inspecting) && !has_looked_away).into();
        input
    }

    /// Forgets the presses that no tick has seen. Returns their buttons.
    pub fn discard_presses(&mut self) -> u32 {
        self.touch.discard_tap();
        self.controls.discard_presses()
    }

    pub fn show_or_hide_pointer(&mut self, window: &Window, is_needed: bool) {
        self.pointer.show_or_hide(window, is_needed);
    }

    pub fn has_panel(&self) -> bool {
        self.panel.is_some()
    }

    pub fn is_binding_a_key(&self) -> bool {
        self.panel.as_ref().is_some_and(ControlsPanel::is_listening)
    }

    pub fn toggle_panel(&mut self) {
        self.panel = if self.panel.is_some() { None } else { Some(ControlsPanel::default()) };
    }

    pub fn ui(&mut self, ui: &egui::Ui, storage: &mut dyn Storage) {
        let Some(panel) = &mut self.panel else { return };
        let stays_open = panel.ui(ui, &mut self.controls.settings, storage.settings_place());
        if std::mem::take(&mut panel.is_unsaved) {
            storage.save_settings(&self.controls.settings);
        }
        if !stays_open {
            self.panel = None;
        }
    }

    fn offer_to_panel(&mut self, binding: Binding) {
        if let Some(panel) = &mut self.panel
            && let Err(error) = panel.hear(binding, &mut self.controls.settings)
        {
            self.messages.push(format!("{error:#}"));
        }
    }
}
