//! Bringing games in and out: the first, one that a link leads to, and a new version of the one that is running.

use super::{Play, PlayOptions};
use crate::{
    app::{
        Next, Opening, Platform, Screen, Speaker,
        input::PAUSE,
        loading::{Loading, PROGRESS_INTERVAL, Purpose},
        menus::Panel,
        opening::{Departure, title},
        panels::Panels,
        playing::Playing,
        warming::Warming,
    },
    game::{Game, Link},
    machine::Needs,
};
use anyhow::{Context, Error, Result};
use std::sync::Arc;
use web_time::Instant;

impl<P: Platform> Play<P> {
    /// The game that is left stands still until the next has loaded, so that cancelling can go back to it.
    pub(super) fn follow(&mut self, link: Link) -> Result<()> {
        let is_demo = link.demo;
        if !is_demo {
            self.play_sounds(None);
        }
        let Some(playing) = &mut self.playing else { return Ok(()) };
        let context = format!("cannot open {}", link.game);
        let departure = Departure::start(link, &mut playing.run).context(context)?;
        if !is_demo {
            playing.wind_down()?;
        }
        self.start_loading(Loading::following(departure, &self.platform));
        Ok(())
    }

    /// Starts a reload if the game's files have been saved, or a constant's slider has been moved.
    /// Otherwise, compiles what the game has come to need.
    pub(super) fn look_for_more_to_load(&mut self, screen: &Screen) -> Result<()> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        let game = playing.run.game().clone();
        if let Some((package, defines)) = playing.take_redefinition() {
            self.start_loading(Loading::redefining(package, defines, &self.platform));
            return Ok(());
        }
        match self.platform.take_saved_game() {
            Some(Ok(saved)) if playing.defines_for(&saved) != saved.defines => {
                let defines = playing.defines_for(&saved);
                self.start_loading(Loading::redefining(saved.package.clone(), defines, &self.platform))
            }
            Some(Ok(saved)) if saved.shares_program_with(&game) && self.loading.is_none() => {
                self.reload(saved)?
            }
            Some(Ok(saved)) => self.start_loading(Loading::of(vec![saved], Purpose::Reload)),
            Some(Err(mistake)) => self.show_mistake(&mistake),
            None => {
                let needs = self.needs_of(&game, screen);
                if self.loading.is_none() && self.panel.is_none() && self.wants_panel() {
                    self.start_loading(Loading::panel(&self.platform));
                } else if self.loading.is_none() && !self.loaded_for.cover(needs) {
                    self.start_loading(Loading::of(vec![game], Purpose::Extend));
                }
            }
        }
        Ok(())
    }

    /// For when the device has been lost, and this screen has a new one. The game is rebuilt from its log.
    pub fn move_to(&mut self, screen: &Screen) {
        self.panels = Panels::new(screen, &self.platform);
        self.warming = Warming::Running;
        self.speaker = Speaker::default();
        self.panel = None;
        self.player.look_away();
        self.loading = match (&self.playing, self.loading.take().map(|loading| loading.purpose)) {
            (Some(playing), _) => Some(Loading::of(vec![playing.run.game().clone()], Purpose::Recover)),
            (None, Some(Purpose::Open(opening))) => Some(Loading::opening(*opening)),
            (None, _) => None,
        };
    }

    pub(super) fn start_loading(&mut self, loading: Loading) {
        if let Some(superseded) = self.loading.replace(loading) {
            superseded.cancel();
        }
    }

    fn needs_of(&mut self, game: &Game, screen: &Screen) -> Needs {
        let sounds = self.speaker.has_device_for(game, &mut self.platform);
        let PlayOptions { inspect, show_state, .. } = self.options;
        Needs { picture: Some(screen.format()), shapes: inspect, sounds, views: inspect || show_state }
    }

    /// Takes any loading a step further. Says whether the GPU is free for a frame.
    pub(super) fn go_on_loading(&mut self, screen: &Screen) -> Result<Next> {
        let is_busy = !self.panels.is_ready()? || self.warming.is_busy(&screen.gpu)?;
        if let Some(mut loading) = self.loading.take() {
            if loading.can_be_cancelled() && self.is_cancel_pressed() && loading.is_worth_showing() {
                loading.cancel();
                return Ok(if self.playing.is_some() { Next::Wait } else { Next::Close });
            }
            match self.loaded_game(&mut loading, screen) {
                Ok(Some(game)) if !is_busy && self.may_leave_for(&loading, screen)? => {
                    self.finish_loading(loading.purpose, game, screen)?
                }
                Ok(_) => self.loading = Some(loading),
                Err(error) => self.give_up_loading(&loading.purpose, error)?,
            }
        }
        Ok(if is_busy { Next::Wait } else { self.warm_up_or_draw() })
    }

    /// A game that loads quickly may be ready before the last one's score has come back from the GPU.
    fn may_leave_for(&self, loading: &Loading, screen: &Screen) -> Result<bool> {
        if !matches!(loading.purpose, Purpose::Follow(_)) || loading.is_demo() {
            return Ok(true);
        }
        screen.gpu.poll()?;
        Ok(self.playing.as_ref().is_none_or(Playing::is_wound_down))
    }

    fn is_cancel_pressed(&mut self) -> bool {
        self.player.poll_gamepads();
        self.player.discard_presses() & PAUSE != 0
    }

    /// The game, once all that it needs is ready.
    fn loaded_game(&mut self, loading: &mut Loading, screen: &Screen) -> Result<Option<Arc<Game>>> {
        let Some(game) = loading.game()? else { return Ok(None) };
        let mut needs = self.needs_of(&game, screen);
        needs.views |= loading.is_demo();
        Ok(if loading.go_on(&screen.gpu, needs, &self.platform)? { Some(game) } else { None })
    }

    /// A running game takes turns with the loader. A progress bar gets by with far fewer frames.
    fn warm_up_or_draw(&mut self) -> Next {
        let Some(loading) = &self.loading else { return Next::Frame };
        let is_frame_due = if loading.is_in_the_foreground() {
            self.last_frame.elapsed() >= PROGRESS_INTERVAL
        } else {
            self.has_warmed_since_frame
        };
        if is_frame_due {
            return Next::Frame;
        }
        if let Some(loader) = loading.ready_loader() {
            self.warming = Warming::start(loader, &self.platform);
            self.has_warmed_since_frame = true;
            return Next::Wait;
        }
        if loading.is_in_the_foreground() { Next::Wait } else { Next::Frame }
    }

    fn finish_loading(&mut self, purpose: Purpose, game: Arc<Game>, screen: &Screen) -> Result<()> {
        if !matches!(purpose, Purpose::Panel) {
            self.loaded_for = self.needs_of(&game, screen);
        }
        match purpose {
            Purpose::Panel => {
                self.panel = Some(Panel::start(&screen.gpu, game)?);
                Ok(())
            }
            Purpose::Watch { log, .. } => {
                let log = *log.context("the replay has not been read")?;
                self.open(Opening::of_replay(log), screen)?;
                self.returns_to_replays = true;
                Ok(())
            }
            Purpose::Open(opening) => self.open(*opening, screen),
            Purpose::Follow(departure) => {
                let opening = departure
                    .arrive_at(game, self.platform.fresh_seed())
                    .with_context(|| format!("cannot open {}", departure.destination()))?;
                self.open(opening, screen)
            }
            Purpose::Reload => self.reload(game),
            Purpose::Recover => {
                self.say("The graphics device was reset, and the game has been rebuilt".to_owned());
                self.playing.as_mut().map_or(Ok(()), |playing| playing.move_to(&screen.gpu))
            }
            Purpose::Extend => Ok(()),
        }
    }

    /// Only the first game has nothing to fall back on.
    fn reload(&mut self, game: Arc<Game>) -> Result<()> {
        self.notices.set_error(None);
        self.playing.as_mut().map_or(Ok(()), |playing| playing.run.reload(game))
    }

    fn give_up_loading(&mut self, purpose: &Purpose, error: Error) -> Result<()> {
        match purpose {
            Purpose::Open(_) | Purpose::Recover | Purpose::Extend | Purpose::Panel => return Err(error),
            Purpose::Watch { name, .. } => self.say(format!("Cannot play {name}: {error:#}")),
            Purpose::Follow(departure) => {
                self.say(format!("Cannot open {}: {error:#}", departure.destination()))
            }
            Purpose::Reload => self.show_mistake(&error),
        }
        Ok(())
    }

    fn show_mistake(&mut self, mistake: &Error) {
        self.platform.log(&format!("error: {mistake:#}"));
        self.notices.set_error(Some(mistake));
    }

    fn open(&mut self, opening: Opening, screen: &Screen) -> Result<()> {
        // The profile is saved before the next game reads it.
        self.finish()?;
        screen.window.set_title(&title(&opening.log.game));
        self.loaded_for.views |= opening.is_demo;
        let mut next = Playing::start(&screen.gpu, opening, self.options.history_mb, &mut self.platform)?;
        next.set_inspecting(self.options.inspect);
        if let Some(left) = self.playing.take() {
            next.come_from(&left, self.player.binding_names());
            self.platform.leave(left.run);
        }
        self.playing = Some(next);
        if self.menu.is_some() {
            self.set_menu(None);
        }
        if std::mem::take(&mut self.returns_to_replays) {
            self.open_menu("replays");
        }
        self.notices.set_error(None);
        self.last_frame = Instant::now();
        Ok(())
    }
}
