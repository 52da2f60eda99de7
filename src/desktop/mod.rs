//! The program on a desktop: the command line, files, signals, threads, and the workarounds for each system.

mod atomic;
mod cli;
mod disk;
mod driver_cache;
mod event_loop;
mod home;
#[cfg(target_os = "linux")]
mod linux;
mod outputs;
mod platform;
mod signals;
#[cfg(feature = "sound")]
mod sound_device;
mod terminal;
mod unpacking;
mod watcher;
mod window;
mod writer;

pub use atomic::write_replay;
pub use cli::main;
pub use disk::{load_game, read_package, read_replay};
pub use outputs::{OutputFiles, Outputs};
pub use unpacking::write_folder;
pub use watcher::Watcher;
pub use window::system_fonts;
