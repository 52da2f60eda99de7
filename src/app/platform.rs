//! All that the app asks of the system that it runs on.

use super::{Settings, Task};
use crate::{
    formats::{Log, Profile, Snapshot},
    game::Game,
    run::{Observer, Run},
};
use anyhow::Result;
use image::RgbImage;
use std::sync::Arc;

pub type Job = Box<dyn FnOnce() + Send>;

/// As an observer it sees every run, for the sake of its own outputs, and can stop one.
pub trait Platform: Observer {
    fn storage(&mut self) -> &mut dyn Storage;

    /// Does a job on another thread, or at once if there are none.
    fn spawn(&self, job: Job);

    /// How many jobs are worth doing side by side, besides the window's own. With no threads, 0.
    fn spare_threads(&self) -> usize;

    /// Sets about building a built-in game, whose files may first have to be fetched.
    fn build_game(&self, name: String, defines: Vec<(String, String)>) -> Task<Arc<Game>>;

    fn fresh_seed(&self) -> u32;

    fn toggle_full_screen(&self, window: &winit::window::Window);

    /// Sets about reading one of those that `Storage::list_replays` names.
    fn read_replay(&self, name: &str) -> Task<Log>;

    /// A run has just begun. `is_played` is false for one that is only watched: a replay, or a demo.
    fn begin(&mut self, run: &mut Run, is_played: bool) -> Result<()>;

    /// The player has left a run for another.
    fn leave(&mut self, run: Run);

    /// Whether the run was told when to stop. If so, it has nothing to stop for in another game, and leaving it ends the program.
    fn is_bounded(&self) -> bool;

    /// Whether the system has asked the program to end.
    fn wants_to_close(&self) -> bool;

    /// A new version of the running game, or its mistake, if its files have been saved since the last call.
    fn take_saved_game(&mut self) -> Option<Result<Arc<Game>>>;

    /// What the player should be told, since the last call.
    fn take_messages(&mut self) -> Vec<String>;

    /// Repeats a message that is shown in the window, somewhere that it will last.
    fn log(&self, message: &str);

    /// Where egui can look for a letter that its own fonts lack.
    fn font_provider(&self) -> Option<Arc<dyn egui::epaint::text::FontProvider>>;

    /// For a platform whose clipboard egui cannot reach by itself. It pastes through `Play::paste`.
    fn clipboard_writer(&self) -> Option<fn(&str)> {
        None
    }

    /// Whether a game's sounds are worth compiling.
    #[cfg(feature = "sound")]
    fn expects_to_sound(&mut self, _game: &Game) -> bool {
        self.mixer().is_some()
    }

    /// `None` while there is no sound device. Calling it is what opens one, or finds that it has gone.
    #[cfg(feature = "sound")]
    fn mixer(&mut self) -> Option<&mut super::sound::Mixer<kira::DefaultBackend>>;
}

/// What is kept for the player. Nothing here waits for a write; one that fails becomes a message.
pub trait Storage {
    fn load_settings(&mut self) -> Result<Settings>;

    fn save_settings(&mut self, settings: &Settings);

    /// Has only values that fit the game. If it could not be saved again, the player is told so.
    fn open_profile(&mut self, game: &Game) -> Profile;

    /// If another window has saved a profile since this one last read or saved it. Where only one window may write, never.
    fn take_changed_profile(&mut self) -> Option<Profile> {
        None
    }

    /// The same for the settings.
    fn take_changed_settings(&mut self) -> Option<Settings> {
        None
    }

    /// Both of these are for the game whose profile was last opened.
    fn save_profile(&mut self, profile: &Profile);

    /// `kind` is `last`, `best` or the like.
    fn save_replay(&mut self, kind: &str, log: &Log, end: u32);

    /// The names of the replays that are kept with the open profile.
    fn list_replays(&mut self) -> Task<Vec<String>>;

    fn save_snapshot(&mut self, name: &str, game: &Arc<Game>, snapshot: Snapshot, picture: RgbImage);

    /// Returns the work of reading it, to be done in the background.
    fn snapshot_reader(&mut self, name: &str) -> Box<dyn FnOnce() -> Result<Snapshot> + Send>;
}
