//! The files that users keep: snapshots, replays, animations and copied games. docs/formats.md has the formats.

mod atomic;
mod gif;
mod replay;
mod saved_state;
mod snapshot;

pub use atomic::{write_atomically, write_folder, write_png, write_with_folders};
pub use gif::GifWriter;
pub use snapshot::Snapshot;

/// The largest snapshot or replay that is read, and the most that a replay may unpack to.
pub const MAX_SAVED_BYTES: u64 = 512 << 20;

fn ensure_version(what: &str, found: u32, newest: u32) -> anyhow::Result<()> {
    anyhow::ensure!(
        found <= newest,
        "it is a {what} of format {found}, and this Texelstorm reads up to {newest}; use a newer one"
    );
    Ok(())
}
