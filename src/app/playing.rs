//! The run that is in the window, and those who look on: its inspector, its outbox's reader and its keeper.

use super::{
    Inspector, Opening, Platform,
    input::PAUSE,
    keeper::Keeper,
    menus::{Choice, Form, Transport},
    opening::TITLE_GAME,
    quick_save::QuickSave,
};
use crate::{
    game::{BindingNames, Defines, Game, Input, Link, Package, Provenance},
    machine::{Gpu, Needs, Viewport},
    run::{Observer, OutboxEvents, OutboxReader, Run, RunOptions, Verdict},
    view::draw_with_state,
};
use anyhow::Result;
use std::time::Duration;
use web_time::Instant;

/// How long a seek may take of each frame, and how far it may get ahead of the GPU.
const SEEKING_TIME: Duration = Duration::from_millis(40);
const SEEKING_BATCHES: usize = 8;
/// A demo that is not over sooner ends after a minute.
const DEMO_TICKS: u32 = 3600;

pub struct Playing {
    pub run: Run,
    pub quick_save: QuickSave,
    inspector: Inspector,
    is_inspecting: bool,
    outbox: OutboxReader,
    keeper: Option<Keeper>,
    /// A replay has one.
    transport: Option<Transport>,
    is_demo: bool,
    /// What the game has last asked for, as a part of real time.
    asked_speed: f64,
    /// From a game that has no links, and so cannot ask, the pause button leads back here.
    way_back: Option<Link>,
}

/// What a game asks of the window.
pub enum Exit {
    Follow(Link),
    Quit,
}

impl Playing {
    pub fn start(
        gpu: &Gpu,
        opening: Opening,
        history_mb: u32,
        platform: &mut impl Platform,
    ) -> Result<Playing> {
        let Opening { mut log, script, is_replay, is_fair, is_demo } = opening;
        // A replay brings the profile that it was recorded with.
        let mut keeper = if is_replay { None } else { Keeper::open(&mut log, is_fair, platform.storage()) };
        // A demo has the player's options, and leaves nothing behind.
        if is_demo {
            keeper = None;
        }
        let hashes = is_replay || (log.game.outbox.is_some() && !is_demo);
        let mut run = Run::start(gpu, log, RunOptions { script, history_mb, hashes })?;
        if let Some(keeper) = &mut keeper {
            keeper.read_kept_records(&mut run);
        }
        platform.begin(&mut run, !is_replay && !is_demo)?;
        Ok(Playing {
            quick_save: QuickSave::new(run.game(), is_replay),
            inspector: Inspector::new(run.game()),
            is_inspecting: false,
            outbox: OutboxReader::default(),
            run,
            keeper,
            transport: if is_replay { Some(Transport::default()) } else { None },
            is_demo,
            asked_speed: 1.0,
            way_back: None,
        })
    }

    /// Gives it a way back, if it is a demo, or has no links of its own and was opened by a built-in game.
    pub fn come_from(&mut self, left: &Playing, names: &BindingNames) {
        let from = &left.run.log().game.package;
        if self.is_demo {
            self.way_back = Some(Link::to(TITLE_GAME));
            self.run.notify(names.fill_in("The game is playing itself, beside its state. {fire} leads back"));
        } else if self.run.game().links.is_empty()
            && from.provenance == Provenance::BuiltIn
            && !self.is_replay()
        {
            self.way_back = Some(Link::to(&from.name));
            self.run.notify(names.fill_in("{pause} leads back"));
        }
    }

    fn is_replay(&self) -> bool {
        self.transport.is_some()
    }

    pub fn is_demo(&self) -> bool {
        self.is_demo
    }

    /// How fast its ticks should fall due, as a part of real time.
    pub fn speed(&self) -> f64 {
        let wanted = self
            .transport
            .as_ref()
            .filter(|_| !self.is_inspecting)
            .map_or(self.asked_speed, Transport::speed);
        wanted / f64::from(self.run.slowness())
    }

    /// The inspector has one of its own.
    pub fn has_transport(&self) -> bool {
        self.is_replay() && !self.is_inspecting
    }

    pub fn transport_form(&self) -> Option<Form> {
        Some(self.transport.as_ref()?.form(&self.run))
    }

    /// Returns whether the player asks to leave the replay.
    pub fn handle_transport(&mut self, choice: Choice) -> bool {
        self.transport.as_mut().is_some_and(|transport| transport.handle(choice, &mut self.run))
    }

    /// Goes on with the same run on another device.
    pub fn move_to(&mut self, gpu: &Gpu) -> Result<()> {
        self.run.move_to(gpu)?;
        self.quick_save = QuickSave::new(self.run.game(), self.is_replay());
        self.inspector = Inspector::new(self.run.game());
        self.outbox = OutboxReader::default();
        if let Some(keeper) = &mut self.keeper {
            keeper.forget_arriving();
        }
        Ok(())
    }

    pub fn is_inspecting(&self) -> bool {
        self.is_inspecting
    }

    /// Closing the inspector plays on from wherever the game is.
    pub fn set_inspecting(&mut self, is_inspecting: bool) {
        self.is_inspecting = is_inspecting;
        self.run.set_inspected(is_inspecting);
        if !is_inspecting {
            // A seek to the present, as for a new plot, is left to get there.
            if !self.is_replay() && self.run.goal() < self.run.log().end {
                self.run.branch();
            }
        }
    }

    /// Plays the ticks that are due, or goes on with a seek.
    pub fn advance(
        &mut self,
        mut due: u32,
        live: &mut dyn FnMut() -> Input,
        platform: &mut impl Platform,
    ) -> Result<Verdict> {
        self.quick_save.start_saving(&mut self.run)?;
        if let Some(keeper) = &mut self.keeper {
            keeper.take_in_changes(&mut self.run, platform.storage())?;
        }
        if let Some(transport) = self.transport.as_ref().filter(|_| !self.is_inspecting) {
            self.run.prepare_for_seeking();
            transport.steer(&mut self.run);
            due = due.min(self.run.log().end - self.run.step());
        }
        let mut observers: Vec<&mut dyn Observer> = vec![&mut self.outbox, platform];
        if self.is_inspecting {
            observers.push(&mut self.inspector);
        }
        let started = Instant::now();
        while self.run.is_seeking() && self.run.is_ready() && started.elapsed() < SEEKING_TIME {
            self.run.catch_up(&mut observers)?;
            self.run.gpu().poll()?;
            if self.run.gpu().unfinished_batches() > SEEKING_BATCHES {
                break;
            }
        }
        self.run.advance(due, live, &mut observers)
    }

    /// What the ticks that have come back since the last call asked for. The keeper hears it first.
    pub fn take_events(&mut self, platform: &mut impl Platform) -> Result<Vec<OutboxEvents>> {
        self.run.poll()?;
        self.outbox.poll(&mut self.run)?;
        let events = self.outbox.take();
        if let Some(latest) = events.last() {
            self.asked_speed = latest.speed.unwrap_or(1.0);
        }
        if let Some(keeper) = &mut self.keeper {
            keeper.follow(&mut self.run, &events, platform.storage())?;
        }
        self.quick_save.go_on(&mut self.run, platform)?;
        Ok(events)
    }

    /// The window's menu that the game has asked for, if any.
    pub fn requested_menu<'a>(&self, events: &'a [OutboxEvents]) -> Option<&'a str> {
        let request = events.iter().find_map(|tick| tick.request.as_ref())?;
        if self.is_replay() || self.run.is_in_the_past() { None } else { Some(&request.name) }
    }

    /// Whether the game asks to leave, or the player does by these buttons.
    pub fn exit(&self, events: &[OutboxEvents], buttons: u32) -> Option<Exit> {
        if self.is_replay() || self.run.is_in_the_past() {
            return None;
        }
        if self.is_demo {
            let has_played_out = self.run.step() >= DEMO_TICKS || events.iter().any(|tick| tick.finished);
            let is_over = (buttons != 0 || has_played_out) && !self.is_inspecting;
            return self.way_back.clone().filter(|_| is_over).map(Exit::Follow);
        }
        for (name, link) in &self.run.game().links {
            if events.iter().any(|tick| tick.opens == Some(name.to_lowercase())) {
                return Some(Exit::Follow(link.clone()));
            }
        }
        match &self.way_back {
            Some(link) if buttons & PAUSE != 0 => Some(Exit::Follow(link.clone())),
            _ if events.iter().any(|tick| tick.quits) => Some(Exit::Quit),
            _ => None,
        }
    }

    /// The newest version of the game, if the inspector has just asked for it with other defines.
    pub fn take_redefinition(&mut self) -> Option<(Package, Defines)> {
        let game = self.run.newest_game();
        self.inspector.take_defines(game).map(|defines| (game.package.clone(), defines))
    }

    pub fn defines_for(&self, game: &Game) -> Defines {
        self.inspector.defines_for(game)
    }

    /// Lays out the inspector, if it is open. Returns the room of the picture.
    pub fn ui(&mut self, ui: &mut egui::Ui) -> Result<egui::Rect> {
        if self.is_inspecting { self.inspector.ui(ui, &mut self.run) } else { Ok(ui.max_rect()) }
    }

    /// Returns where the field is. The state's texels are left out until their shaders have `loaded`.
    pub fn draw(
        &mut self,
        target: &wgpu::TextureView,
        shows_state: bool,
        loaded: Needs,
        progress: f32,
    ) -> Result<Viewport> {
        if self.is_inspecting && loaded.shapes {
            return self.inspector.paint(&mut self.run, target, progress);
        }
        if self.is_inspecting {
            return self.inspector.paint_picture(&mut self.run, target, progress);
        }
        // The inspector may have been closed while it was timing the passes.
        self.run.stop_timing();
        if (shows_state || self.is_demo) && loaded.views {
            return draw_with_state(&mut self.run, target, progress);
        }
        let field = Viewport::whole(target).letterboxed();
        self.run.draw(target, field, progress)?;
        Ok(field)
    }

    /// Saves the attempt so far, and whatever has come back from the GPU.
    pub fn back_up(&mut self, platform: &mut impl Platform) -> Result<()> {
        if let Some(keeper) = &mut self.keeper {
            keeper.back_up(&self.run, platform.storage())?;
        }
        self.run.gpu().poll()?;
        self.take_events(platform)?;
        self.run.submit()
    }

    /// Asks for all that `finish` will save. No tick may come between the two.
    pub fn wind_down(&mut self) -> Result<()> {
        self.quick_save.start_saving(&mut self.run)?;
        if let Some(keeper) = &mut self.keeper {
            keeper.read_kept_records(&mut self.run);
            self.run.request_hash();
        }
        self.run.submit()
    }

    /// Whether all that `wind_down` asked for has arrived.
    pub fn is_wound_down(&self) -> bool {
        !self.keeper.as_ref().is_some_and(Keeper::awaits_records)
    }

    /// Saves what is left to keep. Even if the device is lost, the log is whole.
    pub fn finish(&mut self, platform: &mut impl Platform) -> Result<()> {
        let taken = self.take_events(platform);
        if let Some(keeper) = &mut self.keeper {
            keeper.finish(&self.run, platform.storage())?;
        }
        taken.map(drop)
    }
}
