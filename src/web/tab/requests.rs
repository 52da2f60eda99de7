//! What the tab is asked to do, besides frames and the canvas's own events.

use super::{Tab, ending::close};
use crate::{
    app::{Action, Opening, Play, Screen},
    command::{Report, RunArgs},
    web::{
        device::Device,
        files::{self, Opened},
        output, page,
        platform::Browser,
    },
};
use anyhow::{Context, Result};
use std::sync::Arc;
use wasm_bindgen_futures::spawn_local;
use winit::{event_loop::ActiveEventLoop, platform::web::WindowAttributesExtWebSys, window::Window};

/// What reaches the event loop from outside: from the page, or from work that had to wait for the browser.
pub enum Request {
    UseDevice(Device),
    Play(Box<Opening>, Box<Report>),
    Hold(Action, bool),
    OpenFile { name: String, bytes: Vec<u8> },
    Paste(String),
    DownloadReplay,
    BackUp,
}

impl Tab {
    pub(super) fn handle(&mut self, request: Request, event_loop: &ActiveEventLoop) -> Result<()> {
        match (request, &mut self.play, &self.screen) {
            (Request::UseDevice(device), ..) => self.use_device(device, event_loop)?,
            (Request::Play(opening, report), _, Some((screen, _))) => {
                let next = Play::start(screen, Browser::new(*report), *opening, self.options);
                screen.window.request_redraw();
                if let Some(left) = self.play.replace(next) {
                    let gpu = screen.gpu.clone();
                    spawn_local(async move { _ = close(left, &gpu).await });
                }
            }
            (Request::Hold(Action::Button(button), is_held), Some(play), _) => {
                play.hold_on_screen(button, is_held)
            }
            (Request::Hold(Action::Window(action), true), Some(play), Some((screen, _))) => {
                play.handle_action(screen, action);
            }
            (Request::OpenFile { name, bytes }, ..) => self.open_file(name, bytes),
            (Request::Paste(text), Some(play), _) => play.paste(text),
            (Request::DownloadReplay, Some(play), _) => {
                if let Some(run) = play.run() {
                    let name = format!("{}.replay", run.log().game.package.name);
                    match run.log().encode(run.log().end) {
                        Ok(file) => page::download(&name, file),
                        Err(error) => page::tell(&format!("{error:#}")),
                    }
                }
            }
            (Request::BackUp, Some(play), Some(_)) => play.rest()?,
            _ => {}
        }
        Ok(())
    }

    fn use_device(&mut self, device: Device, event_loop: &ActiveEventLoop) -> Result<()> {
        let Device { canvas, instance, surface, adapter, gpu } = device;
        // winit would claim every key, F5 and F12 among them.
        let attributes =
            Window::default_attributes().with_canvas(Some(canvas.clone())).with_prevent_default(false);
        let window = event_loop.create_window(attributes).context("cannot use the canvas")?;
        let screen = Screen::new(Arc::new(window), instance, surface, &adapter, gpu, true)?;
        if let Some(play) = &mut self.play {
            play.move_to(&screen);
        }
        screen.window.request_redraw();
        self.screen = Some((screen, canvas));
        Ok(())
    }

    fn open_file(&self, name: String, bytes: Vec<u8>) {
        let running = self.play.as_ref().and_then(Play::run).map(|run| run.game().package.clone());
        let proxy = self.proxy.clone();
        spawn_local(async move {
            let opened = files::open(&bytes, running).await.and_then(|opened| {
                if let Opened::Run(opening) = opened {
                    let report = Report::new(
                        &RunArgs::default(),
                        opening.is_replay,
                        &opening.log.game,
                        output::printer,
                    )?;
                    _ = proxy.send_event(Request::Play(opening, Box::new(report)));
                } else {
                    page::start_again();
                }
                Ok(())
            });
            if let Err(error) = opened {
                page::tell(&format!("Cannot open {name}: {error:#}"));
            }
        });
    }
}
