//! Behaviour tests on the real shaders. They are one program, so that wgpu is linked once.

mod bad_input;
mod cabinet;
mod campaign;
mod classic;
mod command_line;
mod curves;
mod desk;
mod determinism;
mod docs;
mod files;
mod harness;
mod history;
mod home;
mod inspector;
mod lessons;
mod pictures;
mod pools;
mod portability;
mod records;
mod sound;
mod storm;
mod title;
mod window;
mod xvfb;
