//! What `play`, `run` and `bench` do with those of their options that need no file.
//!
//! The command line and the page's address are two ways to give the same options, and both end up here.

mod args;
mod bench;
mod job;
mod report;
mod trace;
mod until;

pub use args::{BenchArgs, RunArgs, name_and_value};
pub use bench::Bench;
pub use job::Job;
pub use report::{Printer, Report};
pub use trace::print_json;
