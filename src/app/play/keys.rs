//! Who gets a key: a menu that is binding one, the window, the inspector or the game.

use super::Play;
use crate::app::{
    Platform, Screen,
    input::{Binding, WindowAction},
    panels::Keys,
    playing::Playing,
};
use crate::game::Button;
use winit::{
    event::{ElementState, KeyEvent, Touch, TouchPhase, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
};

impl<P: Platform> Play<P> {
    /// This asks nothing of the GPU, which a loader may have just now.
    pub(super) fn handle_event(&mut self, screen: &Screen, event: &WindowEvent) {
        let is_inspecting = self.playing.as_ref().is_some_and(Playing::is_inspecting);
        let for_panels = if is_inspecting && self.menu.is_none() { Keys::WhileTyping } else { Keys::Closed };
        let is_typing = self.panels.event(screen, event, for_panels);
        self.player.notice(event);
        // A click or a new finger is for any panel that is open. The inspector leaves a running game its picture.
        let is_for_game = |at: [f64; 2]| match (for_panels, &self.playing) {
            (Keys::Closed, _) => true,
            (Keys::WhileTyping, Some(playing)) => playing.run.takes_clicks() && self.field.contains(at),
            _ => false,
        };
        let is_over_game = is_for_game(self.player.pointer());
        match *event {
            WindowEvent::Touch(Touch { phase: TouchPhase::Started, .. })
            | WindowEvent::MouseInput { state: ElementState::Pressed, .. }
                if self.is_listening() =>
            {
                self.hear(None)
            }
            WindowEvent::Touch(touch)
                if touch.phase != TouchPhase::Started || is_for_game(touch.location.into()) =>
            {
                self.player.touch(&touch, screen.window.scale_factor());
            }
            WindowEvent::MouseInput { state, button, .. } if is_over_game || !state.is_pressed() => {
                self.player.click(button, state.is_pressed());
            }
            WindowEvent::MouseWheel { delta, .. } if is_over_game => self.player.scroll(delta),
            _ => {}
        }

        // A synthetic press is of a key that was down before the window had focus. A release always counts.
        let WindowEvent::KeyboardInput { event: key, is_synthetic, .. } = event else { return };
        let PhysicalKey::Code(code) = key.physical_key else { return };
        if !key.state.is_pressed() {
            self.player.release(code);
        } else if !is_synthetic {
            self.press(screen, code, key, is_typing);
        }
    }

    /// Whether a press of this key does anything here, and so should do nothing else.
    pub fn uses_key(&self, code: KeyCode) -> bool {
        let is_for_panels =
            self.has_panels() && matches!(code, KeyCode::Tab | KeyCode::Slash | KeyCode::Quote);
        is_for_panels || self.is_listening() || self.player.uses_key(code)
    }

    /// For a button that the platform draws on the screen.
    pub fn hold_on_screen(&mut self, button: Button, is_held: bool) {
        self.player.hold_on_screen(button, is_held);
    }

    pub fn paste(&mut self, text: String) {
        self.panels.paste(text);
    }

    fn press(&mut self, screen: &Screen, code: KeyCode, key: &KeyEvent, is_typing: bool) {
        if self.is_listening() {
            if !key.repeat {
                self.hear(Some(Binding::Key(code)));
            }
            return;
        }
        if let Some(action) = self.player.window_action(code) {
            let is_a_letter = is_typing && key.text.is_some();
            if !key.repeat && !is_a_letter {
                self.handle_action(screen, action);
            }
            return;
        }
        if is_typing {
            return;
        }
        let takes_transport_keys = self.menu.is_none() && !self.player.is_holding_a_shortcut();
        let inspected =
            self.playing.as_mut().filter(|playing| playing.is_inspecting() && takes_transport_keys);
        match (code, inspected) {
            (KeyCode::Comma, Some(playing)) => playing.run.step_back(),
            (KeyCode::Period, Some(playing)) => playing.run.step_forward(),
            _ if key.repeat => {}
            (KeyCode::KeyP, Some(playing)) => playing.run.set_paused(!playing.run.is_paused()),
            _ => self.player.press(code),
        }
    }

    pub fn handle_action(&mut self, screen: &Screen, action: WindowAction) {
        match (action, &mut self.playing) {
            (WindowAction::FullScreen, _) => self.platform.toggle_full_screen(&screen.window),
            (WindowAction::StateView, _) => self.options.show_state = !self.options.show_state,
            (WindowAction::Controls, _) => self.toggle_controls(),
            (WindowAction::Inspector, playing) => {
                self.options.inspect = !self.options.inspect;
                if let Some(playing) = playing {
                    playing.set_inspecting(self.options.inspect);
                }
            }
            (WindowAction::Save, Some(playing)) => playing.quick_save.save(),
            (WindowAction::Load, Some(playing)) => playing.quick_save.load(),
            (WindowAction::Save | WindowAction::Load, None) => {}
        }
    }
}
