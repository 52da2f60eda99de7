//! Playing in a window: keys in, ticks as they fall due, a picture out.

use super::{Next, Screen, Show, clock::Clock, keys::Keys, state_view::StateView};
use crate::{
    game::Input,
    machine::{Painter, Viewport},
    session::{Plan, Session},
};
use anyhow::Result;
use std::time::Instant;
use winit::{
    event::{KeyEvent, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    window::Fullscreen,
};

pub struct Play {
    pub session: Session,
    pub painter: Painter,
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
    pub fn start(screen: &Screen, plan: Plan) -> Result<Play> {
        let mut session = Session::start(&screen.gpu, plan)?;
        Ok(Play {
            painter: Painter::new(&mut session.machine, screen.format())?,
            session,
            state_view: None,
            keys: Keys::default(),
            clock: Clock::default(),
            last_frame: None,
            field: Viewport { corner: [0, 0], size: [1, 1] },
            mouse: [0.0; 2],
            focused: true,
        })
    }

    fn press(&mut self, screen: &Screen, key: KeyCode) -> Result<()> {
        match key {
            KeyCode::F2 if self.state_view.is_some() => self.state_view = None,
            KeyCode::F2 => self.state_view = Some(StateView::new(&self.session.machine, screen.format())?),
            KeyCode::F11 if screen.window.fullscreen().is_some() => screen.window.set_fullscreen(None),
            KeyCode::F11 => screen.window.set_fullscreen(Some(Fullscreen::Borderless(None))),
            _ => self.keys.press(key),
        }
        Ok(())
    }

    fn run_due_ticks(&mut self) -> Result<()> {
        let now = Instant::now();
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        for _ in 0..self.clock.advance(elapsed) {
            let (pointer, focused) = (self.field.field_pixel(self.mouse), self.focused.into());
            self.session.tick(Input { pointer, focused, ..Input::holding(self.keys.take()) })?;
        }
        Ok(())
    }

    fn draw(&mut self, target: &wgpu::TextureView) -> Result<()> {
        let (machine, window) = (&mut self.session.machine, Viewport::whole(target));
        let (beside, side) = StateView::split(window);
        self.field = if self.state_view.is_some() { beside } else { window }.letterboxed();
        self.painter.draw(machine, target, self.field, self.clock.progress())?;
        if let Some(view) = &self.state_view {
            view.draw(machine, target, side);
        }
        Ok(())
    }
}

impl Show for Play {
    fn event(&mut self, screen: &Screen, event: &WindowEvent) -> Result<()> {
        match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
                is_synthetic,
                ..
            } => {
                // A synthetic press is of a key that was already down when the window gained focus.
                if !state.is_pressed() {
                    self.keys.release(key);
                } else if !repeat && !is_synthetic {
                    self.press(screen, key)?;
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
        let next = match picture {
            Some(picture) => {
                self.draw(&picture.view)?;
                screen.present(&mut self.session.machine.commands, picture)?;
                Next::Frame
            }
            None => {
                // Unsubmitted ticks would pile up for as long as the window is hidden.
                self.session.machine.commands.submit()?;
                Next::FrameAfterRest
            }
        };
        Ok(if self.session.is_over() { Next::Close } else { next })
    }
}
