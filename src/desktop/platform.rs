//! What the desktop gives the app: threads, the home folder, the game's own files, and the command line's outputs.

use super::{
    disk,
    driver_cache::DriverCache,
    home::Home,
    outputs::{Outputs, all_of},
    signals, terminal,
    watcher::Watcher,
    window::system_fonts,
};
use crate::{
    app::{Job, Platform, Storage, Task},
    blocking,
    formats::Log,
    game::Game,
    machine::Gpu,
    run::{Observer, Run, Verdict},
};
use anyhow::Result;
use egui::epaint::text::FontProvider;
use std::{
    cell::RefCell,
    hash::{BuildHasher, RandomState},
    sync::Arc,
    thread::{self, JoinHandle},
};
use winit::window::{Fullscreen, Window};

pub struct Desktop {
    gpu: Gpu,
    driver_cache: Option<DriverCache>,
    home: Home,
    outputs: Outputs,
    /// The run that the user asked for, once it has led to another. Its outputs are written at the end.
    first_run: Option<Run>,
    watcher: Option<Watcher>,
    threads: RefCell<Vec<JoinHandle<()>>>,
    #[cfg(feature = "sound")]
    sound_device: super::sound_device::SoundDevice,
}

pub fn fresh_seed() -> u32 {
    RandomState::new().hash_one(()) as u32
}

impl Desktop {
    pub fn new(gpu: &Gpu, outputs: Outputs, watcher: Option<Watcher>) -> Desktop {
        Desktop {
            gpu: gpu.clone(),
            driver_cache: DriverCache::open(gpu),
            home: Home::default(),
            outputs,
            first_run: None,
            watcher,
            threads: RefCell::default(),
            #[cfg(feature = "sound")]
            sound_device: Default::default(),
        }
    }

    /// Waits for every job, and for the GPU. A driver can crash if the program ends in the middle of a call to it.
    pub fn settle(&self) -> Result<()> {
        for thread in self.threads.take() {
            _ = thread.join();
        }
        blocking::wait_for(&self.gpu)
    }

    /// `last_run` is the one that was in the window, and `outcome` how that ended.
    pub fn finish(self, last_run: Option<Run>, outcome: Result<()>) -> Result<()> {
        let kept = self.home.finish();
        if let Some(cache) = self.driver_cache
            && !self.gpu.is_lost()
        {
            cache.save();
        }
        match (self.first_run, last_run) {
            (Some(mut first), Some(last)) => {
                let outcome = all_of([outcome, kept, self.outputs.rescue_if_lost(&last, None)]);
                self.outputs.finish(&mut first, outcome)
            }
            (None, Some(mut only)) => self.outputs.finish(&mut only, all_of([outcome, kept])),
            (_, None) => outcome,
        }
    }
}

/// The options are for the game that was named. Only the trace follows it into another.
impl Observer for Desktop {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        if self.first_run.is_some() {
            self.outputs.trace().after_tick(run)
        } else {
            self.outputs.after_tick(run)
        }
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        if self.first_run.is_some() { self.outputs.trace().poll(run) } else { self.outputs.poll(run) }
    }
}

impl Platform for Desktop {
    fn storage(&mut self) -> &mut dyn Storage {
        &mut self.home
    }

    fn spawn(&self, job: Job) {
        let mut threads = self.threads.borrow_mut();
        threads.retain(|thread| !thread.is_finished());
        threads.push(thread::spawn(job));
    }

    fn spare_threads(&self) -> usize {
        // A software driver does most of its compiling on one thread of its own, which needs a core too.
        (blocking::cores() - usize::from(self.gpu.is_software())).max(1)
    }

    fn build_game(&self, name: String, defines: Vec<(String, String)>) -> Task<Arc<Game>> {
        Task::spawn(self, move || Ok(Arc::new(Game::built_in(&name, &defines)?)))
    }

    fn fresh_seed(&self) -> u32 {
        fresh_seed()
    }

    fn toggle_full_screen(&self, window: &Window) {
        let is_full = window.fullscreen().is_some();
        window.set_fullscreen(if is_full { None } else { Some(Fullscreen::Borderless(None)) });
    }

    fn read_replay(&self, name: &str) -> Task<Log> {
        let path = self.home.path_of_replay(name);
        Task::spawn(self, move || disk::read_replay(&path))
    }

    fn begin(&mut self, run: &mut Run, _is_played: bool) -> Result<()> {
        self.outputs.begin(run)
    }

    fn leave(&mut self, run: Run) {
        self.watcher = None;
        if self.first_run.is_none() {
            self.outputs.back_up(&run);
            self.first_run = Some(run);
        }
    }

    fn is_bounded(&self) -> bool {
        self.outputs.is_bounded()
    }

    fn wants_to_close(&self) -> bool {
        signals::is_ending()
    }

    fn take_saved_game(&mut self) -> Option<Result<Arc<Game>>> {
        self.watcher.as_ref()?.take_saved()
    }

    fn take_messages(&mut self) -> Vec<String> {
        let messages = self.home.take_messages().into_iter();
        #[cfg(feature = "sound")]
        let messages = messages.chain(self.sound_device.take_message());
        messages.collect()
    }

    fn log(&self, message: &str) {
        terminal::say(message);
    }

    fn font_provider(&self) -> Option<Arc<dyn FontProvider>> {
        Some(system_fonts())
    }

    #[cfg(feature = "sound")]
    fn mixer(&mut self) -> Option<&mut crate::app::sound::Mixer<kira::DefaultBackend>> {
        self.sound_device.mixer()
    }
}
