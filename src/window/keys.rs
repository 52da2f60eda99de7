//! Keys to buttons, so that no tap is lost or doubled however frames and ticks line up.

use crate::game::BUTTONS;
use std::collections::HashSet;
use winit::keyboard::KeyCode;

/// Physical keys, so that a keyboard layout or an input method moves none of them.
const BINDINGS: &[(&str, &[KeyCode])] = &[
    ("up", &[KeyCode::ArrowUp, KeyCode::KeyW]),
    ("down", &[KeyCode::ArrowDown, KeyCode::KeyS]),
    ("left", &[KeyCode::ArrowLeft, KeyCode::KeyA]),
    ("right", &[KeyCode::ArrowRight, KeyCode::KeyD]),
    ("fire", &[KeyCode::KeyZ, KeyCode::Space]),
    ("focus", &[KeyCode::ShiftLeft, KeyCode::ShiftRight]),
    ("bomb", &[KeyCode::KeyX]),
    ("pause", &[KeyCode::Escape]),
    ("restart", &[KeyCode::KeyR]),
];

#[derive(Default)]
pub struct Keys {
    down: HashSet<KeyCode>,
    /// For each button, the presses that no tick has seen yet.
    unseen_presses: [u32; BUTTONS.len()],
    /// The buttons that the last tick was given.
    last: u32,
}

impl Keys {
    pub fn press(&mut self, key: KeyCode) {
        let before = self.held();
        self.down.insert(key);
        let pressed = self.held() & !before;
        for (bit, presses) in self.unseen_presses.iter_mut().enumerate() {
            *presses += pressed >> bit & 1;
        }
    }

    pub fn release(&mut self, key: KeyCode) {
        self.down.remove(&key);
    }

    /// For when the window loses focus, since the releases will go elsewhere.
    pub fn release_all(&mut self) {
        self.down.clear();
    }

    /// The buttons for the next tick.
    pub fn take(&mut self) -> u32 {
        let mut buttons = self.held();
        for (bit, presses) in self.unseen_presses.iter_mut().enumerate().filter(|(_, presses)| **presses > 0)
        {
            if self.last >> bit & 1 == 1 {
                // A game sees a new press only after a tick without the button.
                buttons &= !(1 << bit);
            } else {
                buttons |= 1 << bit;
                *presses -= 1;
            }
        }
        self.last = buttons;
        buttons
    }

    fn held(&self) -> u32 {
        let is_held = |button: &str| {
            BINDINGS
                .iter()
                .any(|(name, keys)| *name == button && keys.iter().any(|key| self.down.contains(key)))
        };
        BUTTONS.iter().enumerate().map(|(bit, button)| u32::from(is_held(button)) << bit).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UP: u32 = 1;

    fn next_ticks<const N: usize>(keys: &mut Keys) -> [u32; N] {
        std::array::from_fn(|_| keys.take())
    }

    #[test]
    fn every_button_has_a_key() {
        assert!(BINDINGS.iter().map(|(name, _)| *name).eq(BUTTONS));
    }

    #[test]
    fn each_tap_between_two_ticks_is_seen_once() {
        let mut keys = Keys::default();
        for _ in 0..2 {
            keys.press(KeyCode::KeyW);
            keys.release(KeyCode::KeyW);
        }
        assert_eq!(next_ticks(&mut keys), [UP, 0, UP, 0, 0]);
    }

    #[test]
    fn a_held_key_is_one_press_despite_repeats_and_a_second_key() {
        let mut keys = Keys::default();
        keys.press(KeyCode::KeyW);
        assert_eq!(keys.take(), UP);
        keys.press(KeyCode::KeyW);
        keys.press(KeyCode::ArrowUp);
        keys.release(KeyCode::KeyW);
        assert_eq!(next_ticks(&mut keys), [UP, UP]);
        keys.release_all();
        assert_eq!(keys.take(), 0);
    }
}
