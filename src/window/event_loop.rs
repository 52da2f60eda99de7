//! winit's event loop: when a frame is drawn, what happens while none can be, and how it all ends.
//!
//! A frame takes two turns of the loop. The first waits for the display to have a picture free. The
//! second ticks and draws, and so sees every key that was pressed during that wait.

use super::{Picture, Screen, clock::TICK};
use anyhow::{Context, Result, anyhow};
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::{Duration, Instant},
};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{Window, WindowId},
};

const DEFAULT_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// How much of the monitor's width or height the window may take at first, leaving room for its frame and a task bar.
const MAX_SHARE_OF_MONITOR: f64 = 0.85;
/// A window that gets no frame for this long is hidden, or is being dragged. Wayland gives no other sign.
const HIDDEN_AFTER: Duration = Duration::from_millis(500);

/// What runs in the window.
pub trait Show {
    fn event(&mut self, _screen: &Screen, _event: &WindowEvent) -> Result<()> {
        Ok(())
    }

    /// While the window is hidden there is no picture, and this is called once a tick.
    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next>;
}

#[derive(PartialEq)]
pub enum Next {
    Frame,
    Close,
}

pub struct WindowOptions {
    pub title: String,
    pub size: Option<[u32; 2]>,
    pub vsync: bool,
}

type Start<'a, S> = Box<dyn FnOnce(&Screen) -> Result<S> + 'a>;
type Finish<'a, S> = Box<dyn FnOnce(S, Result<()>) -> Result<()> + 'a>;

/// Opens a window, and runs what `start` makes. However that ends, it is handed to `finish` with its outcome.
pub fn run<S: Show>(
    options: WindowOptions,
    start: impl FnOnce(&Screen) -> Result<S>,
    finish: impl FnOnce(S, Result<()>) -> Result<()>,
) -> Result<()> {
    let event_loop = connect()?;
    let mut handler = Handler {
        options,
        start: Some(Box::new(start)),
        finish: Some(Box::new(finish)),
        open: None,
        outcome: Ok(()),
    };
    // winit panics on many a request to a display that has gone.
    let ended = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut handler)));
    if handler.open.is_some() {
        handler.outcome = Err(anyhow!("the window failed"));
        handler.close();
    }
    if let Ok(Err(_)) = ended {
        return handler.outcome.and(Err(anyhow!("the display has gone")));
    }
    handler.outcome
}

fn connect() -> Result<EventLoop<()>> {
    #[cfg(target_os = "linux")]
    super::linux::check_keyboard_library()?;
    let event_loop = EventLoop::new().map_err(|_| {
        anyhow!(
            "there is no display to open a window on. Use `texelstorm run`, which needs none, or `xvfb-run`"
        )
    })?;
    // With an older Xlib, the backups of the recording are all that is left.
    #[cfg(target_os = "linux")]
    let _ = super::linux::survive_losing_the_server(&event_loop);
    Ok(event_loop)
}

struct Handler<'a, S> {
    options: WindowOptions,
    start: Option<Start<'a, S>>,
    finish: Option<Finish<'a, S>>,
    open: Option<Open<S>>,
    outcome: Result<()>,
}

struct Open<S> {
    show: S,
    /// Between a frame's two turns.
    picture: Option<Picture>,
    screen: Screen,
    /// When the display last had a picture for us, or took one.
    last_shown: Instant,
    /// When to ask for a frame again, if none has come.
    next_try: Instant,
}

impl<S: Show> Open<S> {
    fn redraw(&mut self) -> Result<Next> {
        let mut next = Next::Frame;
        if let Some(picture) = self.picture.take() {
            next = self.show.frame(&mut self.screen, Some(picture))?;
        } else {
            let was_hidden = self.last_shown.elapsed() > HIDDEN_AFTER;
            self.picture = self.screen.acquire()?;
            if self.picture.is_none() {
                return Ok(next);
            }
            // Windows sends no other event while a window is held by its title.
            if was_hidden {
                next = self.show.frame(&mut self.screen, None)?;
            }
        }
        self.last_shown = Instant::now();
        self.next_try = self.last_shown + TICK;
        self.screen.window.request_redraw();
        Ok(next)
    }

    fn idle(&mut self) -> Result<Next> {
        #[cfg(target_os = "linux")]
        anyhow::ensure!(!super::linux::is_server_lost(), "the display has gone");
        if Instant::now() < self.next_try {
            return Ok(Next::Frame);
        }
        self.next_try = Instant::now() + TICK;
        self.screen.window.request_redraw();
        if self.last_shown.elapsed() > HIDDEN_AFTER {
            return self.show.frame(&mut self.screen, None);
        }
        Ok(Next::Frame)
    }
}

impl<S: Show> Handler<'_, S> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Next> {
        let Some(start) = self.start.take() else { return Ok(Next::Frame) };
        let size = match self.options.size {
            Some(size) => PhysicalSize::<u32>::from(size).into(),
            None => default_size(event_loop),
        };
        let attributes = Window::default_attributes().with_title(&self.options.title).with_inner_size(size);
        let window = event_loop.create_window(attributes).context("cannot open a window")?;
        let screen = Screen::new(window, event_loop.owned_display_handle(), self.options.vsync)?;
        let show = start(&screen)?;
        let now = Instant::now();
        self.open = Some(Open { show, picture: None, screen, last_shown: now, next_try: now });
        Ok(Next::Frame)
    }

    fn close(&mut self) {
        if let (Some(open), Some(finish)) = (self.open.take(), self.finish.take()) {
            self.outcome = finish(open.show, std::mem::replace(&mut self.outcome, Ok(())));
        }
    }

    fn go_on(&mut self, event_loop: &ActiveEventLoop, next: Result<Next>) {
        if !matches!(next, Ok(Next::Frame)) {
            self.outcome = next.map(drop);
            event_loop.exit();
        }
    }
}

fn default_size(event_loop: &ActiveEventLoop) -> Size {
    // Wayland has no primary monitor.
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let Some(monitor) = monitor.filter(|monitor| monitor.size().width > 0) else {
        return DEFAULT_SIZE.into();
    };
    let room: LogicalSize<f64> = monitor.size().to_logical(monitor.scale_factor());
    let fitting = (room.width / DEFAULT_SIZE.width).min(room.height / DEFAULT_SIZE.height);
    let scale = (fitting * MAX_SHARE_OF_MONITOR).min(1.0);
    LogicalSize::new(DEFAULT_SIZE.width * scale, DEFAULT_SIZE.height * scale).into()
}

impl<S: Show> ApplicationHandler for Handler<'_, S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let next = self.open(event_loop);
        self.go_on(event_loop, next);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let next = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Ok(Next::Close),
            WindowEvent::RedrawRequested => open.redraw(),
            _ => {
                open.screen.notice(&event);
                open.show.event(&open.screen, &event).map(|()| Next::Frame)
            }
        };
        self.go_on(event_loop, next);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let next = open.idle();
        event_loop.set_control_flow(ControlFlow::WaitUntil(open.next_try));
        self.go_on(event_loop, next);
    }

    /// After Cmd-Q on macOS the process ends as soon as this returns, so no one else could report a failure.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.close();
        if cfg!(target_os = "macos")
            && !event_loop.exiting()
            && let Err(error) = &self.outcome
        {
            crate::terminal::say(format!("error: {error:#}"));
        }
    }
}
