//! winit's event loop: when a frame is drawn, what happens while none can be, and how it all ends.
//!
//! A frame takes two turns of the loop. The first waits for the display to have a picture free. The
//! second ticks and draws, and so sees every key that was pressed during that wait.

use crate::app::{Next, Picture, Screen, Show, TICK};
use anyhow::{Context, Result};
use std::time::{Duration, Instant};
use winit::{
    application::ApplicationHandler,
    dpi::{LogicalSize, PhysicalSize, Size},
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, OwnedDisplayHandle},
    window::{Window, WindowId},
};

const DEFAULT_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
/// How much of the monitor's width or height the window may take at first, leaving room for its frame and a task bar.
const MAX_SHARE_OF_MONITOR: f64 = 0.85;
/// A window that gets no frame for this long is hidden, or is being dragged. Wayland gives no other sign.
const HIDDEN_AFTER: Duration = Duration::from_millis(500);
/// How often to look whether the GPU is free again.
const RETRY_AFTER: Duration = Duration::from_millis(1);

pub struct WindowOptions {
    pub title: String,
    pub size: Option<[u32; 2]>,
    pub vsync: bool,
}

/// What the platform does at each end.
pub trait Lifecycle {
    type Show: Show;

    fn open(&mut self, window: Window, display: OwnedDisplayHandle) -> Result<(Screen, Self::Show)>;

    /// Whether the display is still there.
    fn check_display(&self) -> Result<()>;

    /// However it ended. After Cmd-Q on macOS, the process ends as soon as this returns.
    fn close(&mut self, show: Option<Self::Show>, outcome: Result<()>);
}

/// Opens a window, and runs a [`Show`] in it.
pub struct EventHandler<L: Lifecycle> {
    options: WindowOptions,
    lifecycle: L,
    open: Option<Open<L::Show>>,
    /// `None` once it has been handed to the lifecycle.
    outcome: Option<Result<()>>,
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
        let next = match self.picture.take() {
            Some(picture) => self.show.frame(&mut self.screen, Some(picture))?,
            None => match self.prepare()? {
                Next::Frame => self.acquire()?,
                other => return Ok(other),
            },
        };
        if next != Next::Wait {
            self.last_shown = Instant::now();
            self.next_try = self.last_shown + TICK;
            self.screen.window.request_redraw();
        }
        Ok(next)
    }

    fn acquire(&mut self) -> Result<Next> {
        let was_hidden = self.is_hidden();
        self.picture = self.screen.acquire()?;
        match self.picture {
            None => Ok(Next::Wait),
            // Windows sends no other event while a window is held by its title.
            Some(_) if was_hidden => self.show.frame(&mut self.screen, None),
            Some(_) => Ok(Next::Frame),
        }
    }

    /// For when no frame has come for a while.
    fn idle(&mut self) -> Result<Next> {
        if Instant::now() < self.next_try {
            return Ok(Next::Wait);
        }
        self.next_try = Instant::now() + TICK;
        // While a picture is held, the show has already said that it is ready.
        let next = if self.picture.is_some() { Next::Frame } else { self.prepare()? };
        if next != Next::Frame {
            return Ok(next);
        }
        self.screen.window.request_redraw();
        if self.is_hidden() { self.show.frame(&mut self.screen, None) } else { Ok(Next::Wait) }
    }

    fn prepare(&mut self) -> Result<Next> {
        let (was_hidden, started) = (self.is_hidden(), Instant::now());
        let next = self.show.prepare(&self.screen)?;
        // Starting a large game takes a while. Taken for a hidden window, that would open it in a pause.
        self.last_shown += started.elapsed();
        if next == Next::Wait {
            self.next_try = Instant::now() + RETRY_AFTER;
            // Frames that we did not ask for say nothing about the window.
            if !was_hidden {
                self.last_shown = Instant::now();
            }
        }
        Ok(next)
    }

    fn is_hidden(&self) -> bool {
        self.last_shown.elapsed() > HIDDEN_AFTER
    }
}

impl<L: Lifecycle> EventHandler<L> {
    pub fn new(options: WindowOptions, lifecycle: L) -> EventHandler<L> {
        EventHandler { options, lifecycle, open: None, outcome: Some(Ok(())) }
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<Next> {
        let size = match self.options.size {
            Some(size) => PhysicalSize::<u32>::from(size).into(),
            None => default_size(event_loop),
        };
        // It stays unseen until it can answer.
        let attributes = Window::default_attributes()
            .with_title(&self.options.title)
            .with_inner_size(size)
            .with_visible(false);
        let window = event_loop.create_window(attributes).context("cannot open a window")?;
        let (screen, show) = self.lifecycle.open(window, event_loop.owned_display_handle())?;
        screen.window.set_visible(true);
        let now = Instant::now();
        self.open = Some(Open { show, picture: None, screen, last_shown: now, next_try: now });
        Ok(Next::Wait)
    }

    fn go_on(&mut self, event_loop: &ActiveEventLoop, next: Result<Next>) {
        if !matches!(next, Ok(Next::Frame | Next::Wait)) {
            self.outcome = Some(next.map(drop));
            event_loop.exit();
        }
    }

    /// Closes, unless it has already. `ended` is how the event loop itself went.
    pub fn close(&mut self, ended: Result<()>) -> &mut L {
        if let Some(outcome) = self.outcome.take() {
            // The surface must outlive whatever is still drawing to it.
            let (show, _screen) = self.open.take().map(|open| (open.show, open.screen)).unzip();
            self.lifecycle.close(show, outcome.and(ended));
        }
        &mut self.lifecycle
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

impl<L: Lifecycle> ApplicationHandler for EventHandler<L> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let next = self.open(event_loop);
            self.go_on(event_loop, next);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let next = match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Ok(Next::Close),
            WindowEvent::RedrawRequested => open.redraw(),
            _ => {
                open.screen.notice(&event);
                open.show.event(&open.screen, &event);
                Ok(Next::Wait)
            }
        };
        self.go_on(event_loop, next);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        let next = self.lifecycle.check_display().and_then(|()| open.idle());
        event_loop.set_control_flow(ControlFlow::WaitUntil(open.next_try));
        self.go_on(event_loop, next);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close(Ok(()));
    }
}
