//! Opening a window, and running something in it.

mod clock;
mod controls;
mod controls_panel;
mod gamepads;
mod opening;
mod panels;
mod play;
mod player;
mod running;
mod screen;
mod srgb;

pub use opening::{Opening, fresh_seed, title};
pub use play::Play;
pub use screen::Screen;

use anyhow::{Context, Result, anyhow};
use std::time::Instant;
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

const DEFAULT_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

/// What runs in the window.
pub trait Show {
    fn event(&mut self, _screen: &Screen, _event: &WindowEvent) -> Result<()> {
        Ok(())
    }

    fn frame(&mut self, screen: &mut Screen) -> Result<Next>;
}

pub enum Next {
    Frame,
    /// Nothing could be drawn, so no vsync is setting the pace.
    FrameAfterRest,
    Close,
}

pub struct WindowOptions {
    pub title: String,
    pub size: Option<[u32; 2]>,
    pub vsync: bool,
}

/// Opens a window, and runs what `start` makes until it ends, fails or is closed. Returns it, and how it ended.
pub fn run<S: Show>(
    options: WindowOptions,
    start: impl FnOnce(&Screen) -> Result<S>,
) -> Result<(S, Result<()>)> {
    let mut app = App { options, start: Some(start), running: None, resting_until: None, outcome: Ok(()) };
    let ended = event_loop()?.run_app(&mut app);
    let outcome = app.outcome.and(ended.map_err(Into::into));
    match app.running {
        Some((show, _)) => Ok((show, outcome)),
        None => Err(outcome.err().unwrap_or_else(|| anyhow!("the window closed before it opened"))),
    }
}

fn event_loop() -> Result<EventLoop<()>> {
    // winit panics without this library.
    #[cfg(target_os = "linux")]
    if std::env::var_os("WAYLAND_DISPLAY").is_none_or(|name| name.is_empty())
        && std::env::var_os("DISPLAY").is_some()
    {
        xkbcommon_dl::x11::xkbcommon_x11_option()
            .context("libxkbcommon-x11 is missing; on Debian and Ubuntu, install libxkbcommon-x11-0")?;
    }
    EventLoop::new().map_err(|error| {
        // winit puts the place in its own source first.
        let cause = error
            .to_string()
            .splitn(3, ':')
            .last()
            .unwrap_or_default()
            .trim_matches(|c: char| !c.is_alphabetic())
            .to_owned();
        anyhow!(
            "no display to open a window on ({cause}). Use `texelstorm run`, which needs none, or `xvfb-run`"
        )
    })
}

struct App<S, F> {
    options: WindowOptions,
    start: Option<F>,
    running: Option<(S, Screen)>,
    resting_until: Option<Instant>,
    outcome: Result<()>,
}

impl<S: Show, F: FnOnce(&Screen) -> Result<S>> App<S, F> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(start) = self.start.take() else { return Ok(()) };
        let size =
            self.options.size.map_or(Size::from(DEFAULT_SIZE), |size| PhysicalSize::<u32>::from(size).into());
        let attributes = Window::default_attributes().with_title(&self.options.title).with_inner_size(size);
        let window = event_loop.create_window(attributes).context("cannot open a window")?;
        let screen = Screen::new(window, event_loop.owned_display_handle(), self.options.vsync)?;
        self.running = Some((start(&screen)?, screen));
        Ok(())
    }

    /// Frames are not tied to redraw requests, which a hidden window may never get.
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some((show, screen)) = &mut self.running else { return Ok(()) };
        if event_loop.exiting() || self.resting_until.is_some_and(|until| Instant::now() < until) {
            return Ok(());
        }
        self.resting_until = None;
        match show.frame(screen)? {
            Next::Frame => {}
            Next::FrameAfterRest => self.resting_until = Some(Instant::now() + clock::TICK),
            Next::Close => event_loop.exit(),
        }
        event_loop.set_control_flow(self.resting_until.map_or(ControlFlow::Poll, ControlFlow::WaitUntil));
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl<S: Show, F: FnOnce(&Screen) -> Result<S>> ApplicationHandler for App<S, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.open(event_loop);
        self.stop_on_error(event_loop, result);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        } else if let Some((show, screen)) = &mut self.running {
            screen.notice(&event);
            let result = show.event(screen, &event);
            self.stop_on_error(event_loop, result);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.frame(event_loop);
        self.stop_on_error(event_loop, result);
    }
}
