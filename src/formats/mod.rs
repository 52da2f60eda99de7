//! The bytes of what users keep: snapshots, replays, cartridges, profiles and input scripts. docs/formats.md describes each.

mod cartridge;
mod census;
mod log;
mod pixels;
mod profile;
mod replay;
mod saved_state;
mod script;
mod snapshot;

pub use cartridge::Cartridge;
pub use log::{Event, Hash, Log};
pub use profile::Profile;
pub use script::Script;
pub use snapshot::Snapshot;

/// The largest snapshot, replay or cartridge that is read, and the most that a replay may unpack to.
pub const MAX_SAVED_BYTES: u64 = 512 << 20;

fn ensure_version(what: &str, found: u32, newest: u32) -> anyhow::Result<()> {
    anyhow::ensure!(
        found <= newest,
        "it is a {what} of format {found}, and this Texelstorm reads up to {newest}; use a newer one"
    );
    Ok(())
}
