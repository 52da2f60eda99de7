//! The files that users keep: snapshots, replays, animations and copied games. docs/formats.md has the formats.

mod atomic;
mod backups;
mod census;
mod gif;
mod replay;
mod saved_state;
mod snapshot;
mod writer;

pub use atomic::{destination, set_aside, write_atomically, write_folder, write_png, write_with_folders};
pub use backups::Backups;
pub use gif::GifWriter;
pub use snapshot::Snapshot;
pub use writer::Writer;

/// The largest snapshot or replay that is read, and the most that a replay may unpack to.
pub const MAX_SAVED_BYTES: u64 = 512 << 20;

fn ensure_version(what: &str, found: u32, newest: u32) -> anyhow::Result<()> {
    anyhow::ensure!(
        found <= newest,
        "it is a {what} of format {found}, and this Texelstorm reads up to {newest}; use a newer one"
    );
    Ok(())
}

/// For work of which every part is tried, whatever became of the others: fails with all of their errors.
pub fn all_of(results: impl IntoIterator<Item = anyhow::Result<()>>) -> anyhow::Result<()> {
    let mut messages: Vec<String> = Vec::new();
    for error in results.into_iter().filter_map(Result::err) {
        let message = format!("{error:#}");
        if !messages.contains(&message) {
            messages.push(message);
        }
    }
    anyhow::ensure!(messages.is_empty(), "{}", messages.join("\nerror: "));
    Ok(())
}
