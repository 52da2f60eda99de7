//! `scripts/compare`: this host against an earlier build of it, both on a copy of the campaign that the earlier one wrote.
//! So whatever is gained is the host's. The built-in campaign follows, to show what the shaders add.
//!
//! It needs an X display, and the earlier build's path in `EARLIER_BUILD`. The cases take turns, so that a busy moment on the
//! machine falls on them all alike.

#[cfg(target_os = "linux")]
mod cases;
#[cfg(target_os = "linux")]
mod ping;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    cases::compare()
}

#[cfg(not(target_os = "linux"))]
fn main() {
    println!("This benchmark needs X11 and Mesa.");
}
