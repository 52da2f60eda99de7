//! Behaviour tests on the real shaders. They are one program, so that wgpu is linked once.

mod bad_input;
mod classic;
mod command_line;
mod curves;
mod desk;
mod determinism;
mod files;
mod harness;
mod history;
mod inspector;
mod pictures;
mod pools;
mod portability;
mod records;
mod storm;
mod window;
