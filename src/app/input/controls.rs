//! Keys and gamepads to buttons, so that no tap is lost or doubled however frames and ticks line up.

use super::{Action, Binding, Settings, hints::Devices};
use crate::game::{Button, FULL_STICK, Input, InputsRead, SECOND_PLAYER};
use std::collections::{BTreeMap, HashSet};

/// Stands for the keyboard where a gamepad's number is expected.
pub const KEYBOARD: usize = usize::MAX;

#[derive(Default)]
pub struct Controls {
    pub settings: Settings,
    pub reads: InputsRead,
    /// The gamepads of the two players, in the order that they were first used. Any other is the first player's too.
    seats: [Option<usize>; 2],
    pub last_used: Devices,
    /// What is held, and on which device.
    down: HashSet<(usize, Binding)>,
    /// The buttons that are held on the screen itself, or on the mouse.
    on_screen: u32,
    /// Each gamepad's stick, from -1 to 1, with y down.
    sticks: BTreeMap<usize, [f32; 2]>,
    /// For each button, the presses that no tick has seen yet.
    unseen_presses: [u32; u32::BITS as usize],
    /// The buttons that the last tick was given.
    last: u32,
}

impl Controls {
    pub fn press(&mut self, device: usize, binding: Binding) {
        self.seat(device);
        if let Some(button) = self.button_of(device, binding) {
            self.note_use(usize::from(button.is_for_second_player()), device);
        }
        self.counting_presses(|controls| _ = controls.down.insert((device, binding)));
    }

    pub fn release(&mut self, device: usize, binding: Binding) {
        self.down.remove(&(device, binding));
    }

    pub fn hold_on_screen(&mut self, button: Button, is_held: bool) {
        self.counting_presses(|controls| {
            controls.on_screen = controls.on_screen & !button.mask() | u32::from(is_held) << button.bit;
        });
    }

    pub fn tilt(&mut self, device: usize, axis: usize, value: f32) {
        if value.abs() > self.settings.dead_zone {
            self.seat(device);
            self.note_use(self.player_of(device), device);
        }
        self.counting_presses(|controls| controls.sticks.entry(device).or_default()[axis] = value);
    }

    /// For a device whose releases will never come: it is unplugged, or the window has lost focus.
    pub fn release_all(&mut self, device: usize) {
        self.down.retain(|(on, _)| *on != device);
        self.sticks.remove(&device);
        self.seats = self.seats.map(|seat| seat.filter(|pad| *pad != device));
        if device == KEYBOARD {
            self.on_screen = 0;
        }
    }

    /// As if everything had been let go, and no press were waiting for a tick.
    pub fn forget_presses(&mut self) {
        self.down.clear();
        self.on_screen = 0;
        self.discard_presses();
    }

    fn note_use(&mut self, player: usize, device: usize) {
        self.last_used.is_on_gamepad[player] = device != KEYBOARD;
        self.last_used.is_touch &= player != 0;
    }

    fn seat(&mut self, device: usize) {
        if device != KEYBOARD
            && !self.seats.contains(&Some(device))
            && let Some(free) = self.seats.iter_mut().find(|seat| seat.is_none())
        {
            *free = Some(device);
        }
    }

    /// 0 or 1.
    fn player_of(&self, pad: usize) -> usize {
        usize::from(self.reads.second_player && self.seats[1] == Some(pad))
    }

    /// `None` if the game has no use for it.
    pub fn button_of(&self, device: usize, binding: Binding) -> Option<Button> {
        let Some(Action::Button(button)) = self.settings.action_of(binding) else { return None };
        let button = if self.player_of(device) == 1 { button.for_second_player() } else { button };
        if self.reads.button(button) { Some(button) } else { None }
    }

    /// The buttons and the stick for the next tick.
    pub fn take(&mut self) -> Input {
        let mut buttons = self.held();
        for (bit, presses) in self.unseen_presses.iter_mut().enumerate() {
            if *presses == 0 {
                continue;
            }
            if self.last >> bit & 1 == 1 {
                // A game sees a new press only after a tick without the button.
                buttons &= !(1 << bit);
            } else {
                buttons |= 1 << bit;
                *presses -= 1;
            }
        }
        self.last = buttons;
        Input { stick: self.stick(0), second_stick: self.stick(1), ..Input::holding(buttons) }
    }

    /// Forgets the presses that no tick has seen. Returns their buttons.
    pub fn discard_presses(&mut self) -> u32 {
        let mut buttons = 0;
        for (bit, presses) in std::mem::take(&mut self.unseen_presses).into_iter().enumerate() {
            buttons |= u32::from(presses > 0) << bit;
        }
        buttons
    }

    /// Makes a change, and counts a press for each button that it leaves newly held.
    fn counting_presses(&mut self, change: impl FnOnce(&mut Controls)) {
        let before = self.held();
        change(self);
        let pressed = self.held() & !before;
        for (bit, presses) in self.unseen_presses.iter_mut().enumerate() {
            *presses += pressed >> bit & 1;
        }
    }

    /// Of a player's sticks, the one that is pushed furthest. Beyond the dead zone, which is round, it starts from nothing.
    fn stick(&self, player: usize) -> [i32; 2] {
        let length = |[x, y]: [f32; 2]| x.hypot(y);
        let theirs =
            self.sticks.iter().filter(|(pad, _)| self.player_of(**pad) == player).map(|(_, stick)| *stick);
        let furthest = theirs.max_by(|a, b| length(*a).total_cmp(&length(*b)));
        let (stick, dead_zone) = (furthest.unwrap_or_default(), self.settings.dead_zone);
        let push = ((length(stick) - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
        stick.map(|axis| (axis / length(stick).max(f32::EPSILON) * push * FULL_STICK as f32).round() as i32)
    }

    fn held(&self) -> u32 {
        let mut buttons = self.on_screen & self.reads.buttons;
        for (device, binding) in &self.down {
            buttons |= self.button_of(*device, *binding).map_or(0, Button::mask);
        }
        buttons | directions_of(self.stick(0)) | directions_of(self.stick(1)) << SECOND_PLAYER
    }
}

/// The first four buttons are up, down, left and right, and a stick pushed half way holds them.
pub fn directions_of([x, y]: [i32; 2]) -> u32 {
    let mut buttons = 0;
    for (button, push) in [-y, y, -x, x].into_iter().enumerate() {
        if push > FULL_STICK / 2 {
            buttons |= 1 << button;
        }
    }
    buttons
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::keyboard::KeyCode;

    const UP: u32 = 1;
    const W: Binding = Binding::Key(KeyCode::KeyW);

    fn next_ticks<const N: usize>(controls: &mut Controls) -> [u32; N] {
        std::array::from_fn(|_| controls.take().buttons)
    }

    #[test]
    fn every_button_has_a_key_and_a_gamepad_button() {
        let settings = Settings::default();
        for section in ["keys", "gamepad"] {
            for action in Action::all_in(section) {
                assert!(settings.bindings_of(action).any(|binding| binding.section() == section));
            }
        }
    }

    #[test]
    fn a_second_gamepad_and_the_second_keys_are_a_second_player_only_in_a_game_for_two() {
        let mut controls = Controls::default();
        let [south, start] = ["South", "Start"].map(|name| Binding::named("gamepad", name).unwrap());
        controls.press(7, south);
        controls.tilt(3, 0, 1.0);
        controls.press(3, start);
        controls.press(KEYBOARD, Binding::Key(KeyCode::KeyI));
        let alone = Input { stick: [256, 0], ..Input::pressing(&["fire", "right", "pause"]).unwrap() };
        assert_eq!(controls.take(), alone);

        controls.reads = InputsRead { buttons: u32::MAX, second_player: true, ..controls.reads };
        let together = Input::pressing(&["fire", "2:right", "2:up", "pause"]).unwrap();
        assert_eq!(controls.take(), Input { second_stick: [256, 0], ..together });
    }

    #[test]
    fn each_tap_between_two_ticks_is_seen_once() {
        let mut controls = Controls::default();
        for _ in 0..2 {
            controls.press(KEYBOARD, W);
            controls.release(KEYBOARD, W);
        }
        assert_eq!(next_ticks(&mut controls), [UP, 0, UP, 0, 0]);
    }

    #[test]
    fn a_held_key_is_one_press_despite_repeats_and_a_second_key() {
        let mut controls = Controls::default();
        controls.press(KEYBOARD, W);
        assert_eq!(next_ticks(&mut controls), [UP]);
        controls.press(KEYBOARD, W);
        controls.press(KEYBOARD, Binding::Key(KeyCode::ArrowUp));
        controls.release(KEYBOARD, W);
        assert_eq!(next_ticks(&mut controls), [UP, UP]);
        controls.release_all(KEYBOARD);
        assert_eq!(next_ticks(&mut controls), [0]);
    }
}
