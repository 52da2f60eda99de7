//! A folder with a profile and its replays, which this copy of the program alone may write in.

use crate::{
    desktop::{
        atomic::{set_aside, write_with_folders},
        disk::{MAX_FILE_BYTES, read_file},
    },
    formats::Profile,
    game::Game,
};
use anyhow::{Context, Error, Result, bail, ensure};
use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::mpsc::Sender,
};

pub const PROFILE: &str = "profile.json";
pub const REPLAYS: &str = "replays";

pub struct ProfileFolder {
    path: PathBuf,
    /// The latest, which may not have reached the disk yet.
    profile: Profile,
    _lock: File,
}

/// A missing file is an empty profile.
pub fn read_profile(path: &Path) -> Result<Profile> {
    if path.try_exists()? {
        Profile::decode(&read_file(path, MAX_FILE_BYTES)?)
    } else {
        Ok(Profile::default())
    }
}

impl ProfileFolder {
    pub fn open(path: &Path, tell: &Sender<String>) -> Result<ProfileFolder> {
        let mut folder =
            ProfileFolder { path: path.to_owned(), profile: Profile::default(), _lock: lock(path)? };
        let file = path.join(PROFILE);
        match read_profile(&file) {
            Ok(profile) => {
                ensure!(!profile.is_from_a_newer_version(), "{} is from a newer Texelstorm", file.display());
                folder.profile = profile;
                if !file.exists() && folder.copy_best_replays(tell)? {
                    folder.write_profile()?;
                }
            }
            Err(error) => folder.start_again(&error, tell)?,
        }
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn profile_for(&mut self, game: &Game, tell: &Sender<String>) -> Result<Profile> {
        if let Err(misfit) = self.profile.remove_misfits(&game.layout) {
            self.start_again(&misfit, tell)?;
        }
        Ok(self.profile.clone())
    }

    /// Returns where it should be written.
    pub fn replace_profile(&mut self, profile: &Profile) -> PathBuf {
        self.profile = profile.clone();
        self.path.join(PROFILE)
    }

    pub fn replay_path(&self, game: &str, kind: &str) -> PathBuf {
        self.path.join(REPLAYS).join(format!("{game}-{kind}.replay"))
    }

    /// Sets the file aside, and writes what could be made of it.
    fn start_again(&self, cause: &Error, tell: &Sender<String>) -> Result<()> {
        self.copy_best_replays(tell)?;
        let aside = set_aside(&self.path.join(PROFILE))?;
        _ = tell
            .send(format!("The profile cannot be read ({cause:#}). It is set aside as {}", aside.display()));
        self.write_profile()
    }

    fn write_profile(&self) -> Result<()> {
        write_with_folders(&self.path.join(PROFILE), &self.profile.encode()?)
    }

    /// With its scores gone, a game takes its next run for the best. Returns whether there were any to copy.
    fn copy_best_replays(&self, tell: &Sender<String>) -> Result<bool> {
        let replays = self.path.join(REPLAYS);
        let mut bests = Vec::new();
        for entry in fs::read_dir(&replays).into_iter().flatten() {
            let name = entry?.file_name();
            if name.to_string_lossy().contains("-best") {
                bests.push(name);
            }
        }
        if bests.is_empty() {
            return Ok(false);
        }
        let mut names = (1..).map(|number| replays.join(format!("earlier-{number}")));
        let copies = names.find(|name| !name.exists()).unwrap_or_default();
        fs::create_dir(&copies)?;
        for name in bests {
            fs::copy(replays.join(&name), copies.join(&name))?;
        }
        _ = tell.send(format!("The best replays so far are copied to {}", copies.display()));
        Ok(true)
    }
}

/// The system lets go of the lock when the program ends, however it ends.
fn lock(folder: &Path) -> Result<File> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("profile.lock")));
    let file = file.with_context(|| format!("cannot write in {}", folder.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("another copy of Texelstorm has the profile locked"),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock the profile"),
    }
}
