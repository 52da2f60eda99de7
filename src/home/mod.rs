//! What is kept for the player between runs, in the platform's folders. Only `play` uses it.

mod action;
mod binding;
mod game_folder;
mod keeper;
mod profile;
mod settings;

pub use action::{Action, WindowAction};
pub use binding::Binding;
pub use keeper::Keeper;
pub use settings::Settings;

use crate::files::set_aside;
use anyhow::{Context, Result};
use directories::ProjectDirs;
use std::path::Path;

fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "texelstorm").context("there is no home folder")
}

fn write_text(path: &Path, text: &str) -> Result<()> {
    crate::files::write_with_folders(path, text.as_bytes())
}
