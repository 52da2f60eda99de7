//! What is kept for the player between runs, in the platform's folders. Only `play` uses it.

mod keeper;
mod profile;
mod settings;

pub use keeper::Keeper;
pub use settings::{Binding, Settings};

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
    fs::create_dir_all(path.with_file_name(""))
        .with_context(|| format!("cannot write {}", path.display()))?;
    crate::files::write_atomically(path, |out| Ok(out.write_all(text.as_bytes())?))
}
