//! Playing in a window: keys in, ticks as they fall due, a picture out.

use super::{Next, Screen, Show, clock::Clock, keys::Keys, panels::Panels, state_view::StateView};
use crate::{
    files::Snapshot,
    game::Input,
    history::Event,
    inspector::Inspector,
    machine::Viewport,
    session::{Plan, Session},
};
use anyhow::Result;
use std::{path::PathBuf, sync::Arc, time::Instant};
use winit::{
    event::{KeyEvent, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    window::Fullscreen,
};

pub struct Play {
    pub session: Session,
    inspector: Inspector,
    /// Made when there is first something to show, so that it does not delay the first frame.
    panels: Option<Panels>,
    state_view: Option<StateView>,
    keys: Keys,
    clock: Clock,
    last_frame: Option<Instant>,
    /// Where the field was last drawn, and where the mouse is, in the window.
    field: Viewport,
    mouse: [f64; 2],
    focused: bool,
}

impl Play {
    /// `source` is where to reload the game from.
    pub fn start(screen: &Screen, plan: Plan, source: Option<&str>, inspect: bool) -> Result<Play> {
        let mut session = Session::start(&screen.gpu, plan)?;
        let mut inspector = Inspector::new(&mut session.timeline, source);
        if inspect {
            inspector.toggle(&mut session)?;
        }
        Ok(Play {
            session,
            inspector,
            panels: None,
            state_view: None,
            keys: Keys::default(),
            clock: Clock::default(),
            last_frame: None,
            field: Viewport { corner: [0, 0], size: [1, 1] },
            mouse: [0.0; 2],
            focused: true,
        })
    }

    fn press(&mut self, screen: &Screen, key: KeyCode, repeat: bool) -> Result<()> {
        let inspecting = self.inspector.is_open();
        match key {
            KeyCode::Comma if inspecting => self.inspector.transport.step_back(&self.session.timeline),
            KeyCode::Period if inspecting => self.inspector.transport.step_forward(),
            _ if repeat => {}
            KeyCode::KeyP if inspecting => self.inspector.transport.toggle_pause(),
            KeyCode::F1 => self.inspector.toggle(&mut self.session)?,
            KeyCode::F2 if self.state_view.is_some() => self.state_view = None,
            KeyCode::F2 => self.state_view = Some(StateView::new(&screen.gpu, screen.format())?),
            KeyCode::F5 | KeyCode::F9 => {
                let outcome = if key == KeyCode::F5 { self.quick_save() } else { self.quick_load() };
                self.inspector.notices.say(outcome.unwrap_or_else(|error| format!("{error:#}")));
            }
            KeyCode::F11 if screen.window.fullscreen().is_some() => screen.window.set_fullscreen(None),
            KeyCode::F11 => screen.window.set_fullscreen(Some(Fullscreen::Borderless(None))),
            _ => self.keys.press(key),
        }
        Ok(())
    }

    /// Named after the game as the user gave it: a replay's own names never reach the file system.
    fn quick_save_path(&self) -> PathBuf {
        let name =
            if self.session.plan.is_replay { "replay" } else { &self.session.plan.log.game.package.name };
        format!("{name}.snapshot.png").into()
    }

    fn quick_save(&mut self) -> Result<String> {
        let path = self.quick_save_path();
        Snapshot::save(&mut self.session.timeline.machine, &path)?;
        Ok(format!("Saved {}", path.display()))
    }

    fn quick_load(&mut self) -> Result<String> {
        let (path, timeline) = (self.quick_save_path(), &mut self.session.timeline);
        let snapshot = Snapshot::read(&path)?;
        snapshot.check_fits(&timeline.machine.game)?;
        timeline.branch()?;
        timeline.edit(&[Event::Load { state: Arc::new(snapshot.state), seed: snapshot.seed }])?;
        Ok(format!("Loaded {}", path.display()))
    }

    fn run_due_ticks(&mut self) -> Result<()> {
        let now = Instant::now();
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let due = self.clock.advance(elapsed / self.inspector.transport.slowness());
        let (pointer, focused) = (self.field.field_pixel(self.mouse), self.focused.into());
        self.inspector.advance(&mut self.session, due, || Input {
            pointer,
            focused,
            ..Input::holding(self.keys.take())
        })
    }

    fn draw(&mut self, screen: &Screen, target: &wgpu::TextureView) -> Result<()> {
        let timeline = &mut self.session.timeline;
        let shapes = if self.inspector.is_visible() {
            let panels = self.panels.get_or_insert_with(|| Panels::new(screen));
            Some(panels.lay_out(screen, |ui| self.inspector.ui(ui, timeline))?)
        } else {
            None
        };

        let (machine, window) = (&mut timeline.machine, Viewport::whole(target));
        if self.inspector.is_open() {
            self.field = self.inspector.paint(machine, target, self.clock.progress())?;
        } else {
            let (beside, side) = StateView::split(window);
            self.field = if self.state_view.is_some() { beside } else { window }.letterboxed();
            machine.draw(target, self.field, self.clock.progress())?;
            self.state_view.iter_mut().for_each(|view| view.draw(machine, target, side));
        }
        if let Some((panels, shapes)) = self.panels.as_mut().zip(shapes) {
            panels.paint(&mut machine.commands, target, shapes);
        }
        Ok(())
    }
}

impl Show for Play {
    fn event(&mut self, screen: &Screen, event: &WindowEvent) -> Result<()> {
        let panels = self.panels.as_mut().filter(|_| self.inspector.is_open());
        let is_typing = panels.is_some_and(|panels| panels.event(screen, event));
        match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                // A release always counts. A synthetic press is of a key that was down before the window had focus.
                if !state.is_pressed() {
                    self.keys.release(key);
                } else if !is_synthetic && (!is_typing || key == KeyCode::F1) {
                    self.press(screen, key, repeat)?;
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.mouse = position.into(),
            WindowEvent::Focused(true) => self.focused = true,
            WindowEvent::Focused(false) => {
                self.focused = false;
                self.keys.release_all();
            }
            _ => {}
        }
        Ok(())
    }

    fn frame(&mut self, screen: &mut Screen) -> Result<Next> {
        // Waiting for vsync comes first, so that the picture is as fresh as it can be.
        let picture = screen.acquire()?;
        self.run_due_ticks()?;
        self.session.catch_up()?;
        let next = match picture {
            Some(picture) => {
                self.draw(screen, &picture.view)?;
                screen.present(&mut self.session.timeline.machine.commands, picture)?;
                Next::Frame
            }
            None => {
                // Unsubmitted ticks would pile up for as long as the window is hidden.
                self.session.timeline.machine.commands.submit()?;
                Next::FrameAfterRest
            }
        };
        Ok(if self.session.is_over() { Next::Close } else { next })
    }
}
