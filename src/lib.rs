//! The host of Texelstorm: it loads a game made of shaders, and runs it on ping-ponged textures.
//!
//! Each module uses only those below it:
//!
//! - [`cli`]: the commands.
//! - [`window`]: controls, the clock and the screen.
//! - [`inspector`]: the panels, and hot reload.
//! - [`home`]: what is kept for the player: settings, profile and replays.
//! - [`session`]: one run, with its script, trace and end.
//! - [`sound`]: mixing the sounds that a game asks for.
//! - [`outbox`]: what a game says back.
//! - [`files`]: snapshots, replays and animations.
//! - [`history`]: the log of a run, and seeking in it.
//! - [`machine`]: the device, the passes and the ping-pong.
//! - [`state`]: copies of records, as JSON, hashes and named fields.
//! - [`game`]: manifest, shaders and layout.
//! - [`signals`], [`terminal`] and [`text`]: being asked to end, messages, and users' files and names.

// These panic when their pipe is closed.
#![deny(clippy::print_stderr, clippy::print_stdout)]

pub mod cli;
pub mod files;
pub mod game;
pub mod history;
pub mod home;
pub mod inspector;
pub mod machine;
pub mod outbox;
pub mod session;
pub mod signals;
pub mod sound;
pub mod state;
pub mod terminal;
pub mod text;
pub mod window;
