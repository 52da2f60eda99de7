//! What is kept for the player between runs, in the platform's folders. Only `play` uses it.

mod game_folder;
mod profile_folder;

use super::{
    atomic::{set_aside, write_png, write_replay, write_with_folders},
    disk::{read_snapshot, read_text},
    outputs::all_of,
    terminal,
    writer::Writer,
};
use crate::{
    app::{Settings, Storage, Task},
    formats::{Log, Profile, Snapshot},
    game::Game,
};
use anyhow::{Context, Result};
use directories::ProjectDirs;
use image::RgbImage;
use profile_folder::ProfileFolder;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
};

pub struct Home {
    /// Each stays locked until the program ends. The last is that of the running game, if it may be written.
    profiles: Vec<ProfileFolder>,
    may_write: bool,
    /// Where the running game's replays are, even if it may not write there.
    replays: PathBuf,
    writer: Writer,
    /// The latest snapshot to be saved. The next, or a load, waits for it.
    saving_snapshot: Option<JoinHandle<()>>,
    tell: Sender<String>,
    messages: Receiver<String>,
}

pub fn folders() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "texelstorm").context("there is no home folder")
}

fn settings_path() -> Result<PathBuf> {
    Ok(folders()?.config_dir().join("settings.toml"))
}

impl Default for Home {
    fn default() -> Home {
        let (tell, messages) = mpsc::channel();
        Home {
            profiles: Vec::new(),
            may_write: false,
            replays: PathBuf::new(),
            writer: Writer::start(),
            saving_snapshot: None,
            tell,
            messages,
        }
    }
}

impl Home {
    pub fn take_messages(&mut self) -> Vec<String> {
        let failures =
            self.writer.new_failures().into_iter().map(|error| format!("{error:#}. It will be tried again"));
        self.messages.try_iter().chain(failures).collect()
    }

    /// Waits for all that is being written, and fails with whatever still cannot be.
    pub fn finish(self) -> Result<()> {
        join(self.saving_snapshot);
        let failures = self.writer.finish();
        self.messages.try_iter().for_each(terminal::say);
        all_of(failures.into_iter().map(Err))
    }

    pub fn path_of_replay(&self, name: &str) -> PathBuf {
        self.replays.join(name)
    }

    fn writable_folder(&mut self) -> Option<&mut ProfileFolder> {
        if self.may_write { self.profiles.last_mut() } else { None }
    }

    /// Leaves the game's folder last among `profiles`.
    fn lock_profile(&mut self, folder: &Path, game: &Game) -> Result<Profile> {
        let mut opened = match self.profiles.iter().position(|open| open.path() == folder) {
            Some(index) => self.profiles.remove(index),
            None => ProfileFolder::open(folder, &self.tell)?,
        };
        let profile = opened.profile_for(game, &self.tell);
        self.profiles.push(opened);
        profile
    }
}

impl Storage for Home {
    /// The first time, it writes the defaults, so that there is a file to edit.
    fn load_settings(&mut self) -> Result<Settings> {
        let path = settings_path()?;
        if !path.try_exists()? {
            write_with_folders(&path, Settings::DEFAULTS.as_bytes())?;
        }
        Settings::parse(&read_text(&path)?).with_context(|| path.display().to_string())
    }

    /// The player's comments stay. A file with a mistake is set aside.
    fn save_settings(&mut self, settings: &Settings) {
        let Ok(path) = settings_path() else { return };
        let (settings, tell) = (settings.clone(), self.tell.clone());
        self.writer.write(path, move |path| {
            let old = read_text(path).ok().filter(|text| Settings::parse(text).is_ok());
            if old.is_none() && path.try_exists()? {
                _ = tell.send(format!(
                    "The settings that had a mistake are set aside as {}",
                    set_aside(path)?.display()
                ));
            }
            write_with_folders(
                path,
                settings.written_over(old.as_deref().unwrap_or(Settings::DEFAULTS))?.as_bytes(),
            )
        });
    }

    fn open_profile(&mut self, game: &Game) -> Profile {
        let folder = game_folder::folder_for(game);
        self.replays = folder.as_ref().map(|folder| folder.join(profile_folder::REPLAYS)).unwrap_or_default();
        let locked = match &folder {
            Ok(folder) => self.lock_profile(folder, game),
            Err(error) => Err(anyhow::anyhow!("{error:#}")),
        };
        self.may_write = locked.is_ok();
        locked.unwrap_or_else(|error| {
            _ = self.tell.send(format!("Scores and options will not be kept: {error:#}"));
            // It can still be read.
            let read =
                folder.and_then(|folder| profile_folder::read_profile(&folder.join(profile_folder::PROFILE)));
            read.unwrap_or_default().only_for(&game.layout)
        })
    }

    fn save_profile(&mut self, profile: &Profile) {
        if let Some(folder) = self.writable_folder() {
            let (path, profile) = (folder.replace_profile(profile), profile.clone());
            self.writer.write(path, move |path| write_with_folders(path, &profile.encode()?));
        }
    }

    fn save_replay(&mut self, kind: &str, log: &Log, end: u32) {
        if let Some(folder) = self.writable_folder() {
            let (path, log) = (folder.replay_path(&log.game.package.name, kind), log.clone());
            self.writer.write(path, move |path| {
                fs::create_dir_all(path.with_file_name(""))?;
                write_replay(path, &log, end)
            });
        }
    }

    fn list_replays(&mut self) -> Task<Vec<String>> {
        let (task, finish) = Task::pending();
        finish(replays_in(&self.replays));
        task
    }

    fn save_snapshot(&mut self, name: &str, game: &Arc<Game>, snapshot: Snapshot, picture: RgbImage) {
        let (path, game, tell) = (PathBuf::from(name), game.clone(), self.tell.clone());
        let earlier = self.saving_snapshot.take();
        self.saving_snapshot = Some(thread::spawn(move || {
            join(earlier);
            let saved =
                make_way(&path, &game, &tell).and_then(|()| write_png(&path, &snapshot.encode(&picture)?));
            _ = tell.send(match saved {
                Ok(()) => format!("Saved {}", path.display()),
                Err(error) => format!("{error:#}"),
            });
        }));
    }

    fn snapshot_reader(&mut self, name: &str) -> Box<dyn FnOnce() -> Result<Snapshot> + Send> {
        let (path, saving) = (PathBuf::from(name), self.saving_snapshot.take());
        Box::new(move || {
            join(saving);
            read_snapshot(&path)
        })
    }
}

fn replays_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if folder.try_exists()? {
        for entry in fs::read_dir(folder)? {
            names.extend(entry?.file_name().into_string().ok().filter(|name| name.ends_with(".replay")));
        }
    }
    Ok(names)
}

/// A file that this game could not load is not ours to overwrite.
fn make_way(path: &Path, game: &Game, tell: &Sender<String>) -> Result<()> {
    if path.is_file() && read_snapshot(path).and_then(|old| old.check_fits(game)).is_err() {
        _ = tell.send(format!("The file that was there is set aside as {}", set_aside(path)?.display()));
    }
    Ok(())
}

fn join(thread: Option<JoinHandle<()>>) {
    if let Some(thread) = thread {
        _ = thread.join();
    }
}
