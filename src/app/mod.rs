//! The program in its window: events, controls, sound and panels.
//!
//! It is written once for every platform. All that differs between them comes through [`Platform`].
//! Start with `play/frame.rs`.

mod clock;
mod input;
mod keeper;
mod loading;
mod menus;
mod notices;
mod opening;
mod overlay;
mod panels;
mod platform;
mod play;
mod playing;
mod quick_save;
mod screen;
mod show;
mod srgb;
mod task;
mod warming;

#[cfg(not(all(feature = "inspector", feature = "sound", feature = "gamepads")))]
mod left_out;
#[cfg(feature = "sound")]
pub mod sound;

pub use clock::TICK;
pub use input::{Action, Settings, WindowAction};
pub use keeper::BACKUP_INTERVAL;
pub use notices::Notices;
pub use opening::{Opening, title};
pub use overlay::Overlay;
pub use platform::{Job, Platform, Storage};
pub use play::{Play, PlayOptions};
pub use screen::{Picture, Screen};
pub use show::{Next, Show};
pub use task::Task;

#[cfg(feature = "inspector")]
use crate::inspector::Inspector;
#[cfg(not(feature = "inspector"))]
use left_out::Inspector;
#[cfg(not(feature = "sound"))]
use left_out::Speaker;
#[cfg(feature = "sound")]
use sound::Speaker;
