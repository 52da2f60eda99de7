//! Playing in a window: controls in, ticks as they fall due, a picture and sound out.

use super::{
    Next, Opening, Picture, Screen, Show, clock::Clock, panels::Panels, player::Player, running::Running,
};
use crate::{
    files::all_of,
    game::{BUTTONS, Link},
    home::WindowAction,
    machine::{StateView, Viewport},
    outbox::News,
    session::Session,
    sound::Speaker,
};
use anyhow::{Context, Result};
use std::{path::Path, time::Instant};
use winit::{
    event::{KeyEvent, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    window::Fullscreen,
};

pub struct Play {
    game: Running,
    /// The run that the user asked for, once it has led to another. Its results are written at the end.
    first: Option<Session>,
    /// From a game that has no links, and so cannot ask, the pause button leads back here.
    way_back: Option<Link>,
    player: Player,
    speaker: Speaker,
    /// Made when there is first something to show, so that it does not delay the first frame.
    panels: Option<Panels>,
    state_view: Option<StateView>,
    clock: Clock,
    last_frame: Option<Instant>,
    has_devices: bool,
    /// Where the field was last drawn.
    field: Viewport,
}

impl Play {
    pub fn start(screen: &Screen, opening: Opening, inspect: bool) -> Result<Play> {
        let state_view =
            opening.plan.shows_state.then(|| StateView::new(&screen.gpu, screen.format())).transpose()?;
        let game = Running::start(&screen.gpu, opening, inspect)?;
        crate::signals::catch()?;
        Ok(Play {
            game,
            first: None,
            way_back: None,
            player: Player::new(),
            speaker: Speaker::default(),
            panels: None,
            state_view,
            clock: Clock::default(),
            last_frame: None,
            has_devices: false,
            field: Viewport { corner: [0, 0], size: [1, 1] },
        })
    }

    /// Saves what the player keeps. Returns the run that the user asked for.
    pub fn close(mut self, outcome: Result<()>) -> (Session, Result<()>) {
        let outcome = all_of([outcome, self.game.finish()]);
        match self.first {
            Some(first) => (first, self.game.session.rescuing(Path::new(""), outcome)),
            None => (self.game.session, outcome),
        }
    }

    fn press(&mut self, screen: &Screen, key: KeyCode, repeat: bool) -> Result<()> {
        if let Some(action) = self.player.window_action(key) {
            return if repeat { Ok(()) } else { self.act(screen, action) };
        }
        let Running { session, inspector, .. } = &mut self.game;
        let inspecting =
            inspector.is_open() && self.player.panel.is_none() && !self.player.is_holding_a_shortcut();
        match key {
            KeyCode::Comma if inspecting => inspector.transport.step_back(&session.timeline),
            KeyCode::Period if inspecting => inspector.transport.step_forward(),
            _ if repeat => {}
            KeyCode::KeyP if inspecting => inspector.transport.toggle_pause(),
            _ => self.player.press(key),
        }
        Ok(())
    }

    fn act(&mut self, screen: &Screen, action: WindowAction) -> Result<()> {
        match action {
            WindowAction::Inspector => self.game.inspector.toggle(&mut self.game.session)?,
            WindowAction::StateView if self.state_view.is_some() => self.state_view = None,
            WindowAction::StateView => self.state_view = Some(StateView::new(&screen.gpu, screen.format())?),
            WindowAction::Controls => self.player.toggle_panel(),
            WindowAction::Save | WindowAction::Load => {
                let outcome = if action == WindowAction::Save {
                    self.game.quick_save()
                } else {
                    self.game.quick_load()
                };
                self.say(outcome.unwrap_or_else(|error| format!("{error:#}")));
            }
            WindowAction::FullScreen if screen.window.fullscreen().is_some() => {
                screen.window.set_fullscreen(None)
            }
            WindowAction::FullScreen => screen.window.set_fullscreen(Some(Fullscreen::Borderless(None))),
        }
        Ok(())
    }

    fn say(&mut self, message: String) {
        self.game.inspector.notices.say(message);
    }

    /// Returns every button that was held on any of them.
    fn run_due_ticks(&mut self) -> Result<u32> {
        let Running { session, inspector, .. } = &mut self.game;
        let now = Instant::now();
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let due = self.clock.advance(elapsed / inspector.transport.slowness());
        let (is_watched, mut buttons) = (inspector.is_open(), 0);
        inspector.advance(session, due, || {
            let input = self.player.take_input(self.field, is_watched);
            buttons |= input.buttons;
            input
        })?;
        Ok(buttons)
    }

    fn draw(&mut self, screen: &Screen, target: &wgpu::TextureView) -> Result<()> {
        let Running { session: Session { timeline, .. }, inspector, .. } = &mut self.game;
        let shapes = if inspector.is_visible() || self.player.panel.is_some() {
            let panels = self.panels.get_or_insert_with(|| Panels::new(screen));
            Some(panels.lay_out(screen, |ui| inspector.ui(ui, timeline).map(|()| self.player.ui(ui)))?)
        } else {
            None
        };

        let (machine, progress) = (&mut timeline.machine, self.clock.progress());
        if inspector.is_open() {
            self.field = inspector.paint(machine, target, progress)?;
        } else if let Some(view) = &mut self.state_view {
            self.field = view.draw(machine, target, progress)?;
        } else {
            self.field = Viewport::whole(target).letterboxed();
            machine.draw(target, self.field, progress)?;
        }
        if let Some((panels, shapes)) = self.panels.as_mut().zip(shapes) {
            panels.paint(&mut machine.commands, target, shapes);
        }
        Ok(())
    }

    /// Only after the first frame, which they would delay.
    fn open_devices(&mut self) {
        if !std::mem::replace(&mut self.has_devices, true) {
            self.player.find_gamepads();
        }
    }

    fn sound(&mut self, news: &[News], is_shown: bool) {
        let transport = &self.game.inspector.transport;
        let is_heard = is_shown && !transport.is_still();
        let pace = if is_heard { self.clock.pace() / f64::from(transport.slowness()) } else { 0.0 };
        let news = if is_shown { news } else { &[] };
        for message in self.speaker.play(&self.game.session.timeline.machine.game, news, pace) {
            self.say(message);
        }
    }

    /// Does what the game asks for: to open another, or to quit. Returns whether the window should close.
    fn obey(&mut self, screen: &Screen, news: &[News], buttons: u32) -> Result<bool> {
        let Session { plan, timeline, .. } = &self.game.session;
        if plan.is_replay || timeline.is_in_the_past() {
            return Ok(false);
        }
        let is_pause = |(bit, name): (usize, &&str)| *name == "pause" && buttons >> bit & 1 == 1;
        let back = self.way_back.as_ref().filter(|_| BUTTONS.iter().enumerate().any(is_pause));
        let mut links = timeline.machine.game.links.iter();
        let asked = links.find(|(name, _)| news.iter().any(|news| news.opens == Some(name.to_lowercase())));
        let Some(link) = asked.map(|(_, link)| link).or(back).cloned() else {
            return Ok(news.iter().any(|news| news.quits));
        };
        // A run that was told when to stop has nothing to stop for in another game.
        if plan.ticks.is_some() || plan.until.is_some() {
            return Ok(true);
        }
        self.open(screen, &link).with_context(|| format!("cannot open {}", link.game))?;
        Ok(false)
    }

    fn open(&mut self, screen: &Screen, link: &Link) -> Result<()> {
        self.speaker.hush();
        self.game.finish()?;
        let opening = Opening::following(link, &mut self.game.session)?;
        screen.window.set_title(&super::title(&opening.plan));
        let next = Running::start(&screen.gpu, opening, self.game.inspector.is_open())?;
        let left = std::mem::replace(&mut self.game, next).session;
        let (from, to) = (&left.plan.log.game.package, &self.game.session.plan.log.game);
        self.way_back = (to.links.is_empty() && from.folder.is_none()).then(|| Link::to(&from.name));
        if self.way_back.is_some() {
            self.say("Esc, or Start, leads back".to_owned());
        }
        self.first.get_or_insert(left);
        self.last_frame = None;
        Ok(())
    }
}

impl Show for Play {
    fn event(&mut self, screen: &Screen, event: &WindowEvent) -> Result<()> {
        let wants_keys = self.player.panel.as_ref().map(|panel| !panel.is_listening());
        let panels = self.panels.as_mut().filter(|_| self.game.inspector.is_open() || wants_keys.is_some());
        let is_typing = panels.is_some_and(|panels| panels.event(screen, event, wants_keys));
        self.player.notice(event);
        if let WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, ref text, .. },
            is_synthetic,
            ..
        } = *event
        {
            // A release always counts. A synthetic press is of a key that was down before the window had focus.
            if !state.is_pressed() {
                self.player.release(key);
            } else if !is_synthetic
                && (!is_typing || text.is_none() && self.player.window_action(key).is_some())
            {
                self.press(screen, key, repeat)?;
            }
        }
        Ok(())
    }

    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next> {
        let is_shown = picture.is_some();
        // With the inspector open, the window may well be behind an editor's.
        self.player.has_looked_away |= !is_shown && !self.game.inspector.is_open();
        self.player.poll_gamepads();
        std::mem::take(&mut self.player.messages).into_iter().for_each(|message| self.say(message));
        let buttons = self.run_due_ticks()?;
        self.game.session.catch_up()?;
        self.first.iter_mut().for_each(Session::back_up);
        if let Some(picture) = picture {
            self.draw(screen, &picture.view)?;
            screen.present(&mut self.game.session.timeline.machine.commands, picture)?;
        } else {
            // Unsubmitted ticks would pile up for as long as the window is hidden.
            self.game.session.timeline.machine.commands.submit()?;
        }
        let needs_pointer =
            self.game.inspector.is_open() || self.player.panel.is_some() || self.game.reads_pointer;
        self.player.pointer.show_or_hide(&screen.window, needs_pointer);
        let news = self.game.news(false)?;
        if self.game.session.is_over() {
            return Ok(Next::Close);
        }
        self.open_devices();
        self.sound(&news, is_shown);
        Ok(if self.obey(screen, &news, buttons)? { Next::Close } else { Next::Frame })
    }
}
