//! Getting games ready in the background, while the window goes on answering.

use super::{
    Inspector, Platform,
    menus::PANEL_GAME,
    opening::{Departure, Opening},
    task::Task,
};
use crate::{
    formats::Log,
    game::{Defines, Game, Package},
    machine::{Gpu, Loader, Needs},
    view,
};
use anyhow::Result;
use egui::{Align2, Area, Color32, Id, ProgressBar, RichText, Ui};
use std::{sync::Arc, time::Duration};
use web_time::Instant;

/// A load that is over sooner shows no progress.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// What is to happen once the loading is done.
pub enum Purpose {
    /// Starts the game that the user named.
    Open(Box<Opening>),
    Follow(Departure),
    /// Plays a replay that has been kept under this name. Its log is there once it has been read.
    Watch {
        name: String,
        log: Option<Box<Log>>,
    },
    /// The game that draws the window's own menus.
    Panel,
    Reload,
    /// The running game moves over from a device that was lost.
    Recover,
    /// Nothing more: the running game has come to need its shapes, its sounds, or a view of its state.
    Extend,
}

pub struct Loading {
    pub purpose: Purpose,
    started_at: Instant,
    /// While the game is being built from its files.
    building: Option<Task<Arc<Game>>>,
    /// While a replay is being read.
    reading: Option<Task<Log>>,
    /// A replay may have many versions of its game. The last is loaded first.
    games: Vec<Arc<Game>>,
    /// The loader of the last of `games`, and what it is loading for.
    loader: Option<(Arc<Loader>, Needs)>,
}

impl Loading {
    pub fn of(games: Vec<Arc<Game>>, purpose: Purpose) -> Loading {
        Loading { purpose, started_at: Instant::now(), building: None, reading: None, games, loader: None }
    }

    pub fn opening(opening: Opening) -> Loading {
        Loading::of(games_of(&opening.log), Purpose::Open(Box::new(opening)))
    }

    pub fn watching(name: &str, reading: Task<Log>) -> Loading {
        let mut loading = Loading::of(Vec::new(), Purpose::Watch { name: name.to_owned(), log: None });
        loading.reading = Some(reading);
        loading
    }

    /// It has no images but those that are in the program, so nothing has to be fetched.
    pub fn panel(platform: &impl Platform) -> Loading {
        let mut loading = Loading::of(Vec::new(), Purpose::Panel);
        loading.building = Some(Task::spawn(platform, || Game::built_in(PANEL_GAME, &[]).map(Arc::new)));
        loading
    }

    pub fn following(departure: Departure, platform: &impl Platform) -> Loading {
        let building = Some(departure.build_game(platform));
        let mut loading = Loading::of(Vec::new(), Purpose::Follow(departure));
        loading.building = building;
        loading
    }

    pub fn redefining(package: Package, defines: Defines, platform: &impl Platform) -> Loading {
        let mut loading = Loading::of(Vec::new(), Purpose::Reload);
        loading.building = Some(Task::spawn(platform, move || Game::build(package, &defines).map(Arc::new)));
        loading
    }

    /// Whether the player has nothing to do but wait for it.
    pub fn is_in_the_foreground(&self) -> bool {
        self.can_be_cancelled() || matches!(self.purpose, Purpose::Recover)
    }

    pub fn can_be_cancelled(&self) -> bool {
        matches!(self.purpose, Purpose::Open(_) | Purpose::Follow(_) | Purpose::Watch { .. })
            && !self.is_demo()
    }

    /// No one has asked for a demo, so it loads behind the game that is running, and gives way to anything.
    pub fn is_demo(&self) -> bool {
        matches!(&self.purpose, Purpose::Follow(departure) if departure.is_demo())
    }

    pub fn is_worth_showing(&self) -> bool {
        self.started_at.elapsed() >= PROGRESS_INTERVAL
    }

    /// The game that is being loaded, once it is known.
    pub fn game(&mut self) -> Result<Option<Arc<Game>>> {
        if let Some(built) = self.building.as_ref().and_then(Task::take) {
            self.building = None;
            self.games.push(built?);
        }
        if let Some(read) = self.reading.as_ref().and_then(Task::take)
            && let Purpose::Watch { log, .. } = &mut self.purpose
        {
            self.reading = None;
            self.games = games_of(log.insert(Box::new(read?)));
        }
        Ok(self.games.last().cloned())
    }

    /// Sets the compiling going for these needs, unless it already is. Returns whether all is done.
    pub fn go_on(&mut self, gpu: &Gpu, needs: Needs, platform: &impl Platform) -> Result<bool> {
        match &self.loader {
            Some((loader, _)) if !loader.is_done()? => return Ok(false),
            Some((_, met)) if met.cover(needs) && self.games.len() == 1 => return Ok(true),
            Some((_, met)) if met.cover(needs) => _ = self.games.pop(),
            _ => {}
        }
        let Some(game) = self.games.last() else { return Ok(false) };
        let mut loader = Loader::new(gpu, game, needs, platform.spare_threads());
        if let Some(format) = needs.picture.filter(|_| needs.views) {
            loader.add_host_shaders(&view::WARM_UPS, format);
            loader.add_host_shaders(Inspector::WARM_UPS, format);
        }
        let loader = Arc::new(loader);
        for _ in 0..loader.compilers() {
            let loader = loader.clone();
            platform.spawn(Box::new(move || while loader.compile_next() {}));
        }
        self.loader = Some((loader, needs));
        Ok(false)
    }

    /// The loader, if it has a pipeline ready to warm up.
    pub fn ready_loader(&self) -> Option<Arc<Loader>> {
        let (loader, _) = self.loader.as_ref()?;
        if loader.can_warm_up() { Some(loader.clone()) } else { None }
    }

    pub fn progress(&self) -> f32 {
        self.loader.as_ref().map_or(0.0, |(loader, _)| loader.progress())
    }

    pub fn cancel(&self) {
        if let Some((loader, _)) = &self.loader {
            loader.cancel();
        }
    }

    pub fn ui(&self, ui: &Ui, cancel_hint: Option<String>) {
        let name = match &self.purpose {
            Purpose::Follow(departure) => departure.destination(),
            _ => self.games.last().map_or("", |game| &game.package.name),
        };
        let (anchor, offset) = if self.is_in_the_foreground() {
            (Align2::CENTER_CENTER, 0.0)
        } else {
            (Align2::CENTER_TOP, 12.0)
        };
        Area::new(Id::unique("loading"))
            .anchor(anchor, [0.0, offset])
            .interactable(false)
            .fade_in(false)
            .show(ui.ctx(), |ui| {
                egui::Frame::NONE.fill(Color32::BLACK).inner_margin(8).show(ui, |ui| {
                    ui.set_width(280.0);
                    ui.vertical_centered(|ui| {
                        ui.label(RichText::new(format!("Compiling {name}")).size(18.0).color(Color32::WHITE));
                        ui.add(
                            ProgressBar::new(self.progress())
                                .desired_height(6.0)
                                .corner_radius(0)
                                .fill(Color32::from_rgb(255, 196, 80)),
                        );
                        if let Some(hint) = cancel_hint.filter(|_| self.can_be_cancelled()) {
                            ui.label(hint);
                        }
                    });
                });
            });
    }
}

/// The one that it starts with comes last.
fn games_of(log: &Log) -> Vec<Arc<Game>> {
    let mut games: Vec<Arc<Game>> = log.games().cloned().collect();
    games.reverse();
    games
}
