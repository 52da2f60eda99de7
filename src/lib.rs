//! The host of Texelstorm: it loads a game made of shaders, and runs it on ping-ponged textures.
//!
//! A [`Game`] is built from its files, and a [`Log`] says how it starts. A [`Run`] plays that on a [`Gpu`].
//! A run never waits: [`Run::tick`] only queues work, and [`Run::read`] returns a [`Reading`] that arrives
//! later. A program with no window can do the waiting with [`blocking`]. `examples/drive.rs` does all of this.
//!
//! # Layers
//!
//! Each uses only those below it. Only `desktop` and `web` touch files, storage or threads.
//!
//! | Module | Job | Cargo feature |
//! | --- | --- | --- |
//! | `desktop`, [`blocking`] | The command line, files, signals, threads, and the workarounds for each system | `cli` |
//! | `web` | The page: its address, its canvas and the browser's storage | `web` |
//! | `command`, `waiting` | What `run` and `bench` do, and the options of `play` | `cli` or `web` |
//! | `app` | The window's events, controls, sound and panels | `window`, `sound`, `gamepads` |
//! | `inspector` | Looks at a run, and sends it commands | `inspector` |
//! | `view` | Draws the state's texels | |
//! | `explain` | Follows a texel's shaders through one tick, to say why it has its value | |
//! | `run` | One game under way: its log, seeking, pause and speed, and reloading | |
//! | `machine` | The device, the passes and the ping-pong | |
//! | `formats`, `state`, `game` | Bytes of saved files, named copies of records, and WGSL. They need no GPU. | |

// These panic when their pipe is closed.
#![deny(clippy::print_stderr, clippy::print_stdout)]

#[cfg(not(target_arch = "wasm32"))]
pub mod blocking;
#[cfg(any(not(target_arch = "wasm32"), feature = "web"))]
mod waiting;

// The layers are open to this package's own tests and benchmarks, and may change in any release.
#[cfg(feature = "window")]
#[doc(hidden)]
pub mod app;
#[cfg(any(feature = "cli", all(feature = "web", target_arch = "wasm32")))]
#[doc(hidden)]
pub mod command;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod desktop;
#[doc(hidden)]
pub mod explain;
#[doc(hidden)]
pub mod formats;
#[doc(hidden)]
pub mod game;
#[cfg(feature = "inspector")]
#[doc(hidden)]
pub mod inspector;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod state;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod view;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod web;

#[doc(inline)]
pub use {
    formats::{Event, Log},
    game::{Files, Game, Input},
    machine::{Gpu, Photo, Reading},
    run::{Observer, Run, RunOptions, Verdict},
    state::State,
};
