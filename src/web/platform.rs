//! What a page gives the app: no threads, the browser's storage and sound, and an address for each game.

use super::{
    address::{DEFAULT_GAME, query_for},
    batch,
    games::fetch_package,
    page,
    storage::BrowserStorage,
};
use crate::{
    app::{Job, Platform, Storage, Task, sound::Mixer},
    command::Report,
    formats::Log,
    game::{Game, Provenance},
    run::{Observer, Run, Verdict},
};
use anyhow::Result;
use egui::epaint::text::FontProvider;
use kira::DefaultBackend;
use std::{io::Write, sync::Arc};

pub struct Browser {
    storage: BrowserStorage,
    report: Report,
    has_begun: bool,
    /// The run that the user asked for, once it has led to another. It is the one that is reported on.
    first_run: Option<Run>,
    mixer: Option<Mixer<DefaultBackend>>,
    has_no_sound: bool,
}

pub fn fresh_seed() -> u32 {
    (web_sys::js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

impl Browser {
    pub fn new(report: Report) -> Browser {
        let storage = BrowserStorage::default();
        Browser { storage, report, has_begun: false, first_run: None, mixer: None, has_no_sound: false }
    }

    /// Closes the sound device. It opens again at the next key or touch.
    pub fn fall_silent(&mut self) {
        self.mixer = None;
    }

    pub fn notice_lost_device(&mut self) {
        self.fall_silent();
        self.report.forget_arriving();
    }

    pub async fn finish(mut self, last_run: Option<Run>) -> Result<()> {
        let Some(mut run) = self.first_run.take().or(last_run) else { return Ok(()) };
        batch::finish(&mut run, &mut self.report).await?;
        if self.report.is_replay() {
            let (ticks, hashes) = (run.step(), run.log().hashes.len());
            writeln!(super::output::printer(), "verified: {ticks} ticks, {hashes} hashes")?;
        }
        Ok(())
    }

    /// The options are for the game that was named. Only the trace follows it into another.
    fn observer(&mut self) -> &mut dyn Observer {
        if self.first_run.is_some() { self.report.trace() } else { &mut self.report }
    }
}

impl Observer for Browser {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        self.observer().after_tick(run)
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        self.observer().poll(run)
    }
}

impl Platform for Browser {
    fn storage(&mut self) -> &mut dyn Storage {
        &mut self.storage
    }

    fn spawn(&self, job: Job) {
        job();
    }

    fn spare_threads(&self) -> usize {
        0
    }

    fn build_game(&self, name: String, defines: Vec<(String, String)>) -> Task<Arc<Game>> {
        let (task, finish) = Task::pending();
        wasm_bindgen_futures::spawn_local(async move {
            finish(
                fetch_package(&name).await.and_then(|package| Game::build(package, &defines)).map(Arc::new),
            );
        });
        task
    }

    fn fresh_seed(&self) -> u32 {
        fresh_seed()
    }

    fn toggle_full_screen(&self, _: &winit::window::Window) {
        // winit would show the canvas alone, without the buttons for touch.
        page::toggle_full_screen();
    }

    fn read_replay(&self, name: &str) -> Task<Log> {
        self.storage.read_replay(name)
    }

    fn begin(&mut self, run: &mut Run, is_played: bool) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            self.report.trace().switch_to(run.game());
            if is_played {
                page::go_to_query(&query_for(run.log()));
            }
        }
        Ok(())
    }

    fn leave(&mut self, run: Run) {
        self.first_run.get_or_insert(run);
    }

    fn is_bounded(&self) -> bool {
        self.report.is_bounded()
    }

    fn wants_to_close(&self) -> bool {
        false
    }

    fn take_saved_game(&mut self) -> Option<Result<Arc<Game>>> {
        None
    }

    fn take_messages(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn log(&self, message: &str) {
        page::log(message);
    }

    fn font_provider(&self) -> Option<Arc<dyn FontProvider>> {
        None
    }

    fn clipboard_writer(&self) -> Option<fn(&str)> {
        Some(page::copy)
    }

    /// There is no device until the first key or touch, which in a game is too late to start compiling. The title
    /// does wait, so as to be there sooner.
    fn expects_to_sound(&mut self, game: &Game) -> bool {
        if game.package.name == DEFAULT_GAME && game.package.provenance == Provenance::BuiltIn {
            self.has_begun && self.mixer().is_some()
        } else {
            !self.has_no_sound
        }
    }

    fn mixer(&mut self) -> Option<&mut Mixer<DefaultBackend>> {
        if self.mixer.is_none() && !self.has_no_sound && page::may_start_sound() {
            match Mixer::new() {
                Ok(mixer) => self.mixer = Some(mixer),
                Err(error) => {
                    self.has_no_sound = true;
                    page::tell(&format!("There is no sound device, so the game is silent. {error}"));
                }
            }
        }
        self.mixer.as_mut()
    }
}
