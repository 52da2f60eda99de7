//! Opening a window and its device, and seeing that whatever ran in it is finished however the window ends.

use super::{
    event_loop::{EventHandler, Lifecycle, WindowOptions},
    terminal,
};
use crate::{
    app::{Screen, Show},
    blocking,
    machine::Gpu,
};
use anyhow::{Context, Result, anyhow};
use egui::epaint::text::FontProvider;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};
use winit::{
    event_loop::{EventLoop, OwnedDisplayHandle},
    window::Window,
};

type Start<'a, S> = Box<dyn FnOnce(&Screen) -> Result<S> + 'a>;
type Finish<'a, S> = Box<dyn FnOnce(S, Result<()>) -> Result<()> + 'a>;

struct DesktopWindow<'a, S> {
    vsync: bool,
    start: Option<Start<'a, S>>,
    finish: Option<Finish<'a, S>>,
    outcome: Result<()>,
}

/// Opens a window, and runs what `start` makes. However that ends, it is handed to `finish` with its outcome.
pub fn run<S: Show>(
    options: WindowOptions,
    start: impl FnOnce(&Screen) -> Result<S>,
    finish: impl FnOnce(S, Result<()>) -> Result<()>,
) -> Result<()> {
    let event_loop = connect()?;
    let window = DesktopWindow {
        vsync: options.vsync,
        start: Some(Box::new(start)),
        finish: Some(Box::new(finish)),
        outcome: Ok(()),
    };
    let mut handler = EventHandler::new(options, window);
    // winit panics on many a request to a display that has gone.
    let ended = catch_unwind(AssertUnwindSafe(|| event_loop.run_app(&mut handler)));
    let window = handler.close(Err(anyhow!("the window failed")));
    std::mem::replace(&mut window.outcome, Ok(()))?;
    match ended {
        Ok(Ok(())) => Ok(()),
        _ => Err(anyhow!("the display has gone")),
    }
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

impl<S: Show> Lifecycle for DesktopWindow<'_, S> {
    type Show = S;

    fn open(&mut self, window: Window, display: OwnedDisplayHandle) -> Result<(Screen, S)> {
        let window = Arc::new(window);
        let instance =
            blocking::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)));
        // With no driver at all, the surface fails first; the adapter's message names the fix.
        let surface = instance.create_surface(window.clone());
        let adapter = blocking::choose_adapter(&instance, surface.as_ref().ok())?;
        let surface = surface.context("cannot draw to the window")?;
        let gpu = pollster::block_on(Gpu::open(&adapter))?;
        #[cfg(target_os = "linux")]
        super::linux::keep_freed_memory(&gpu);

        let screen = Screen::new(window, instance, surface, &adapter, gpu, self.vsync)?;
        let start = self.start.take().context("the window has already been opened")?;
        let show = start(&screen)?;
        Ok((screen, show))
    }

    fn check_display(&self) -> Result<()> {
        #[cfg(target_os = "linux")]
        anyhow::ensure!(!super::linux::is_server_lost(), "the display has gone");
        Ok(())
    }

    fn close(&mut self, show: Option<S>, outcome: Result<()>) {
        self.outcome = match (show, self.finish.take()) {
            (Some(show), Some(finish)) => finish(show, outcome),
            _ => outcome,
        };
        // After Cmd-Q there will be no one else to report it.
        if cfg!(target_os = "macos")
            && let Err(error) = &self.outcome
        {
            terminal::say(format!("error: {error:#}"));
            std::process::exit(1);
        }
    }
}

/// A comment or a path may be in any script, and egui's own fonts have few.
pub fn system_fonts() -> Arc<dyn FontProvider> {
    Arc::new(egui_system_font_provider::SystemFontProvider::new())
}
