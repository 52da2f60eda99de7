//! Behaviour tests on the real shaders. They are one program, so that wgpu is linked once.

mod bad_input;
mod classic;
mod command_line;
mod determinism;
mod harness;
mod pictures;
mod pools;
mod portability;
mod records;
mod storm;
mod window;
