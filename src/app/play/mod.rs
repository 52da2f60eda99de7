//! Playing in a window: controls in, ticks as they fall due, a picture and sound out.
//!
//! `keys.rs` takes the window's events, `frame.rs` is one frame, `switching.rs` brings games in and out,
//! and `menus.rs` does the same for the window's own menus.

mod frame;
mod keys;
mod menus;
mod switching;

use super::{
    Next, Notices, Opening, Picture, Platform, Screen, Show, Speaker,
    clock::Clock,
    input::Player,
    loading::Loading,
    menus::{Menu, Panel},
    panels::Panels,
    playing::Playing,
    warming::Warming,
};
use crate::{
    machine::{Needs, Viewport},
    run::Run,
};
use anyhow::Result;
use web_time::Instant;
use winit::event::WindowEvent;

/// The first two are how the window starts, and then follow the player's keys.
#[derive(Clone, Copy)]
pub struct PlayOptions {
    pub inspect: bool,
    pub show_state: bool,
    pub history_mb: u32,
}

pub struct Play<P> {
    platform: P,
    options: PlayOptions,
    /// `None` until the first game has loaded.
    playing: Option<Playing>,
    loading: Option<Loading>,
    /// What the running game has been loaded for.
    loaded_for: Needs,
    warming: Warming,
    has_warmed_since_frame: bool,
    player: Player,
    speaker: Speaker,
    panels: Panels,
    /// The window's own menu that is open.
    menu: Option<Menu>,
    /// What shows it, from when one is first wanted.
    panel: Option<Panel>,
    panel_clock: Clock,
    panel_field: Viewport,
    /// Whether the list of replays should open again once the one that was chosen there is left.
    returns_to_replays: bool,
    notices: Notices,
    clock: Clock,
    last_frame: Instant,
    /// Where the field was last drawn.
    field: Viewport,
}

impl<P: Platform> Play<P> {
    pub fn start(screen: &Screen, mut platform: P, opening: Opening, options: PlayOptions) -> Play<P> {
        Play {
            options,
            playing: None,
            loading: Some(Loading::opening(opening)),
            loaded_for: Needs::default(),
            // The panels' own pipeline is the first to be warmed up.
            warming: Warming::Running,
            has_warmed_since_frame: false,
            player: Player::new(platform.storage()),
            speaker: Speaker::default(),
            panels: Panels::new(screen, &platform),
            menu: None,
            panel: None,
            panel_clock: Clock::default(),
            panel_field: Viewport { corner: [0, 0], size: [1, 1] },
            returns_to_replays: false,
            notices: Notices::default(),
            clock: Clock::default(),
            last_frame: Instant::now(),
            field: Viewport { corner: [0, 0], size: [1, 1] },
            platform,
        }
    }

    /// Closing takes three steps, and after each of the first two the platform lets the GPU and its own jobs catch up.
    pub fn stop_loading(&mut self) {
        if let Some(loading) = self.loading.take() {
            loading.cancel();
        }
    }

    /// The second step: asks for all that is to be saved.
    pub fn wind_down(&mut self) -> Result<()> {
        match &mut self.playing {
            Some(playing) => playing.wind_down(),
            None => Ok(()),
        }
    }

    /// The third: saves what the player keeps.
    pub fn finish(&mut self) -> Result<()> {
        let Some(playing) = &mut self.playing else { return Ok(()) };
        let finished = playing.finish(&mut self.platform);
        self.show_messages();
        finished
    }

    pub fn platform(&mut self) -> &mut P {
        &mut self.platform
    }

    /// The one in the window, once one has begun.
    pub fn run(&self) -> Option<&Run> {
        self.playing.as_ref().map(|playing| &playing.run)
    }

    /// Whether the inspector is open.
    pub fn has_panels(&self) -> bool {
        self.options.inspect
    }

    pub fn zoom_panels(&self, zoom: f32) {
        self.panels.set_zoom(zoom);
    }

    /// From 0 to 1.
    pub fn loading_progress(&self) -> f32 {
        self.loading.as_ref().map_or(1.0, Loading::progress)
    }

    /// Also hands back the run that was in the window, unless none had begun.
    pub fn into_parts(self) -> (P, Option<Run>) {
        (self.platform, self.playing.map(|playing| playing.run))
    }

    fn show_messages(&mut self) {
        let mut messages = self.platform.take_messages();
        messages.extend(self.player.take_messages());
        if let Some(playing) = &mut self.playing {
            messages.extend(playing.run.take_notices());
        }
        for message in messages {
            self.say(message);
        }
    }

    fn say(&mut self, message: String) {
        self.platform.log(&message);
        self.notices.say(message);
    }
}

impl<P: Platform> Show for Play<P> {
    fn event(&mut self, screen: &Screen, event: &WindowEvent) {
        self.handle_event(screen, event);
    }

    fn prepare(&mut self, screen: &Screen) -> Result<Next> {
        if self.platform.wants_to_close() { Ok(Next::Close) } else { self.go_on_loading(screen) }
    }

    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next> {
        self.play_frame(screen, picture)
    }
}
