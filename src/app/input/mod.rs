//! From keys, gamepads, the mouse and touch to a tick's input.

mod action;
mod binding;
mod controls;
#[cfg(feature = "gamepads")]
mod gamepads;
mod hints;
mod player;
mod pointer;
mod settings;
mod touch;

pub use action::{Action, PAUSE, WindowAction};
pub use binding::Binding;
#[cfg(test)]
pub use hints::binding_names;
pub use hints::short_name;
pub use player::{PadEvent, Player};
pub use settings::Settings;

#[cfg(not(feature = "gamepads"))]
use super::left_out::Gamepads;
#[cfg(feature = "gamepads")]
use gamepads::Gamepads;
