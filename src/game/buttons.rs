//! The buttons, and which of them a game has any use for.

use super::{Manifest, compiled::Compiled, linking::Names, source::Owner};
use crate::text::find_name;
use anyhow::Result;

/// One bit of [`Input::buttons`](super::Input::buttons).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Button {
    /// As input scripts spell it.
    pub name: &'static str,
    pub bit: u32,
}

/// How far up the second player's bits are from the first's.
pub const SECOND_PLAYER: u32 = 16;

const MOUSE_BUTTONS: u32 = Button::CLICK.mask() | Button::RIGHT_CLICK.mask() | Button::MIDDLE_CLICK.mask();

const fn button(name: &'static str, bit: u32) -> Button {
    Button { name, bit }
}

/// Pause and restart are for both players.
pub const BUTTONS: [Button; 25] = [
    button("up", 0),
    button("down", 1),
    button("left", 2),
    button("right", 3),
    Button::FIRE,
    button("focus", 5),
    button("bomb", 6),
    Button::PAUSE,
    button("restart", 8),
    Button::SPECIAL,
    Button::CLICK,
    Button::RIGHT_CLICK,
    Button::MIDDLE_CLICK,
    Button::TOUCH,
    Button::TAP,
    button("2:up", SECOND_PLAYER),
    button("2:down", SECOND_PLAYER + 1),
    button("2:left", SECOND_PLAYER + 2),
    button("2:right", SECOND_PLAYER + 3),
    button("2:fire", SECOND_PLAYER + 4),
    button("2:focus", SECOND_PLAYER + 5),
    button("2:bomb", SECOND_PLAYER + 6),
    button("2:special", SECOND_PLAYER + 9),
    Button::WHEEL_UP,
    Button::WHEEL_DOWN,
];

impl Button {
    pub const FIRE: Button = button("fire", 4);
    pub const PAUSE: Button = button("pause", 7);
    pub const SPECIAL: Button = button("special", 9);
    pub const CLICK: Button = button("click", 10);
    pub const RIGHT_CLICK: Button = button("right-click", 11);
    pub const MIDDLE_CLICK: Button = button("middle-click", 12);
    /// Held while it is a finger that holds fire.
    pub const TOUCH: Button = button("touch", 14);
    /// Held for one tick, when a finger lifts without having moved.
    pub const TAP: Button = button("tap", 15);
    /// Each is held for one tick for each notch.
    pub const WHEEL_UP: Button = button("wheel-up", 26);
    pub const WHEEL_DOWN: Button = button("wheel-down", 27);

    /// In any letter case. `2:pause` is plain `pause`.
    pub fn named(name: &str) -> Result<Button> {
        let find = |name: &str| Ok(BUTTONS[find_name("button", name, BUTTONS.map(|button| button.name))?]);
        let name = name.replace('_', "-");
        match name.strip_prefix("2:").map(find) {
            Some(Ok(button)) if button.is_on_controller() => Ok(button.for_second_player()),
            _ => find(&name),
        }
    }

    pub const fn mask(self) -> u32 {
        1 << self.bit
    }

    /// As in `BUTTON_RIGHT_CLICK`.
    pub fn constant(self) -> String {
        format!("BUTTON_{}", self.name.to_uppercase().replace('-', "_"))
    }

    /// Whether a key or a gamepad's button can be bound to it.
    pub fn is_on_controller(self) -> bool {
        self.bit <= Button::SPECIAL.bit || self.is_for_second_player()
    }

    pub fn is_for_second_player(self) -> bool {
        self.name.starts_with("2:")
    }

    pub fn for_second_player(self) -> Button {
        BUTTONS.into_iter().find(|other| other.name.strip_prefix("2:") == Some(self.name)).unwrap_or(self)
    }
}

/// What a game reads of the player. It is sent nothing else, so a key or a click that it ignores is free for other uses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InputsRead {
    /// A bit for each.
    pub buttons: u32,
    /// A comment that names the field counts too.
    pub pointer: bool,
    pub stick: bool,
    pub second_player: bool,
    /// Whether it has menus that can be tapped. If it reads no clicks, a click is then a tap too.
    pub taps: bool,
}

/// For before there is a game: every button of one player's.
impl Default for InputsRead {
    fn default() -> InputsRead {
        InputsRead {
            buttons: (1 << SECOND_PLAYER) - 1 - MOUSE_BUTTONS,
            pointer: true,
            stick: true,
            second_player: false,
            taps: false,
        }
    }
}

impl InputsRead {
    pub(super) fn by(compiled: &Compiled, names: &Names, manifest: &Manifest) -> InputsRead {
        let (declarations, wgsl) = (&compiled.declarations.all, compiled.source.text());
        let is_used = |constant: &str| {
            let name = names.resolve(Owner::Host, constant);
            declarations
                .iter()
                .flat_map(|it| &it.uses)
                .any(|used| declarations[used.declaration].name == name)
        };
        let is_read = |button: &Button| match *button {
            Button::TOUCH | Button::TAP => true,
            _ if button.is_for_second_player() => manifest.has_two_players(),
            _ => button.bit < Button::SPECIAL.bit || is_used(&button.constant()),
        };
        InputsRead {
            buttons: BUTTONS.into_iter().filter(is_read).map(Button::mask).sum(),
            pointer: wgsl.contains(".pointer"),
            stick: wgsl.contains(".stick"),
            second_player: manifest.has_two_players(),
            taps: is_used(&Button::TAP.constant()),
        }
    }

    pub fn button(self, button: Button) -> bool {
        self.buttons & button.mask() != 0
    }

    pub fn clicks(self) -> bool {
        self.buttons & MOUSE_BUTTONS != 0
    }
}
