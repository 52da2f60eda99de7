//! Opening a window, and running something in it.

mod clock;
mod controls;
mod controls_panel;
mod event_loop;
mod gamepads;
#[cfg(target_os = "linux")]
mod linux;
mod opening;
mod panels;
mod play;
mod player;
mod pointer;
mod running;
mod screen;
mod srgb;

pub use event_loop::{Next, Show, WindowOptions, run};
pub use opening::{Opening, fresh_seed, title};
pub use play::Play;
pub use screen::{Picture, Screen};
