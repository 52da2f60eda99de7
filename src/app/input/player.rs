//! The person at the window: their keys, gamepads, mouse and fingers.

use super::{
    Action, Binding, Gamepads, Settings, WindowAction,
    controls::{Controls, KEYBOARD},
    hints::{Devices, binding_names},
    pointer::Pointer,
    touch::Touch,
};
use crate::{
    app::Storage,
    game::{BindingNames, Button, Input, InputsRead},
    machine::Viewport,
};
use anyhow::Context;
use winit::{
    event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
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
    /// The latest, for a menu that is waiting to bind one.
    pad_press: Option<Binding>,
    /// A click that counts as a tap, until a tick has seen it.
    has_clicked: bool,
    controls: Controls,
    gamepads: Option<Gamepads>,
    pointer: Pointer,
    touch: Touch,
    /// The fingers that are down. The first is the pointer.
    fingers: Vec<u64>,
    /// With what they were made from, so that they are made again only when that changes.
    binding_names: (BindingNames, Settings, Devices),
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

    /// Says what the game that is being played reads.
    pub fn attend_to(&mut self, reads: InputsRead) {
        self.controls.reads = reads;
    }

    pub fn binding_names(&mut self) -> &BindingNames {
        let (settings, devices) = (&self.controls.settings, self.controls.last_used);
        if (&self.binding_names.1, self.binding_names.2) != (settings, devices) {
            self.binding_names = (binding_names(settings, devices), settings.clone(), devices);
        }
        &self.binding_names.0
    }

    pub fn settings(&self) -> &Settings {
        &self.controls.settings
    }

    /// Saves them, if that has changed them.
    pub fn change_settings(&mut self, storage: &mut dyn Storage, change: impl FnOnce(&mut Settings)) {
        let before = self.controls.settings.clone();
        change(&mut self.controls.settings);
        if self.controls.settings != before {
            storage.save_settings(&self.controls.settings);
        }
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
        let is_bound = self.window_action(key).is_some()
            || self.controls.button_of(KEYBOARD, Binding::Key(key)).is_some();
        is_bound && !self.is_holding_a_shortcut()
    }

    pub fn press(&mut self, key: KeyCode) {
        if !self.is_holding_a_shortcut() {
            self.controls.press(KEYBOARD, Binding::Key(key));
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        self.controls.release(KEYBOARD, Binding::Key(key));
    }

    /// For a button that the platform draws on the screen.
    pub fn hold_on_screen(&mut self, button: Button, is_held: bool) {
        self.controls.last_used.is_touch = true;
        self.controls.hold_on_screen(button, is_held);
    }

    /// In the window's pixels.
    pub fn pointer(&self) -> [f64; 2] {
        self.pointer.position
    }

    pub fn click(&mut self, button: MouseButton, is_held: bool) {
        match button {
            MouseButton::Left if self.controls.reads.taps && !self.controls.reads.clicks() => {
                self.has_clicked |= is_held
            }
            MouseButton::Left => self.controls.hold_on_screen(Button::CLICK, is_held),
            MouseButton::Right => self.controls.hold_on_screen(Button::RIGHT_CLICK, is_held),
            MouseButton::Middle => self.controls.hold_on_screen(Button::MIDDLE_CLICK, is_held),
            _ => {}
        }
    }

    pub fn scroll(&mut self, delta: MouseScrollDelta) {
        self.pointer.scroll(delta);
    }

    /// In a game that reads clicks, one finger is the left button and two are the right. In any other, a finger steers.
    pub fn touch(&mut self, touch: &winit::event::Touch, pixels_per_point: f64) {
        self.controls.last_used.is_touch = true;
        match touch.phase {
            TouchPhase::Started => self.fingers.push(touch.id),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => self.fingers.retain(|finger| *finger != touch.id),
        }
        if self.fingers.first() == Some(&touch.id) && self.controls.reads.pointer {
            self.pointer.move_to(touch.location.into());
        }
        if self.controls.reads.clicks() {
            self.controls.hold_on_screen(Button::CLICK, self.fingers.len() == 1);
            self.controls.hold_on_screen(Button::RIGHT_CLICK, self.fingers.len() > 1);
        }
        if !self.controls.reads.clicks() || touch.phase != TouchPhase::Started {
            self.touch.notice(touch.id, touch.phase, touch.location.into(), pixels_per_point);
        }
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
                self.pad_press = Some(binding);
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

    pub fn take_pad_press(&mut self) -> Option<Binding> {
        self.pad_press.take()
    }

    pub fn look_away(&mut self) {
        self.has_looked_away = true;
    }

    /// For the next tick. While the inspector is open a game counts as watched, even from an editor's window.
    pub fn take_input(&mut self, field: Viewport, is_inspecting: bool) -> Input {
        let pointer = field.field_pixel(self.pointer.position);
        let mut input = Input { pointer, ..self.controls.take() };
        input.buttons |= self.pointer.take_notch() & self.controls.reads.buttons;
        self.touch.steer(&mut input, field, self.controls.reads.stick);
        if std::mem::take(&mut self.has_clicked) {
            input.buttons |= Button::TAP.mask();
        }
        let is_playing = self.has_focus != Some(false);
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
        self.has_clicked = false;
        self.controls.discard_presses()
    }

    /// Also lets go of all that is held, until it is pressed again.
    pub fn forget_presses(&mut self) {
        self.discard_presses();
        self.controls.forget_presses();
    }

    pub fn show_or_hide_pointer(&mut self, window: &Window, is_needed: bool) {
        self.pointer.show_or_hide(window, is_needed);
    }
}
