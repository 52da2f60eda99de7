//! What is kept for the player between runs, in the platform's folders. Only `play` uses it.

mod binding;
mod keeper;
mod profile;
mod settings;

pub use binding::Binding;
pub use keeper::Keeper;
pub use settings::Settings;

use anyhow::{Context, Result};
use directories::ProjectDirs;
use std::{
    fs,
    path::{Path, PathBuf},
};

fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "texelstorm").context("there is no home folder")
}

/// Moves a file that cannot be understood out of the way, to a name that nothing has. Returns that name.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("unreadable-{number}")));
    let aside = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
    fs::rename(path, &aside).with_context(|| format!("cannot set {} aside", path.display()))?;
    Ok(aside)
}

fn write_text(path: &Path, text: &str) -> Result<()> {
    crate::files::write_with_folders(path, text.as_bytes())
}
