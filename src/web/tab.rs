//! winit's event loop in a page: a frame whenever the browser will show one, a rest while the tab is hidden,
//! and a new device when the old one is lost.

use super::{
    address::{Address, Backend},
    device::Device,
    files::{self, Opened},
    fitting,
    games::{fetch_package, is_fair},
    output, page,
    platform::{Browser, fresh_seed},
    remote::Remote,
};
use crate::{
    app::{Action, Next, Opening, Play, PlayOptions, Screen, Show},
    command::{Report, RunArgs},
    machine::Gpu,
    waiting,
};
use anyhow::{Context, Result};
use std::{sync::Arc, time::Duration};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlCanvasElement;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    keyboard::PhysicalKey,
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowId},
};

/// How often to look whether the GPU is ready for the next part of a load.
const RETRY_AFTER: Duration = Duration::from_millis(1);
/// How often a hidden tab takes in what was still on its way from the GPU.
const REST: Duration = Duration::from_millis(250);
/// WebGPU would let frames pile up.
const MAX_UNFINISHED_BATCHES: usize = 3;
/// A game that makes the driver reset would do so for ever.
const MAX_LOSSES: u32 = 5;

/// What reaches the event loop from outside: from the page, or from work that had to wait for the browser.
pub enum Request {
    UseDevice(Device),
    Play(Box<Opening>, Box<Report>),
    Hold(Action, bool),
    OpenFile { name: String, bytes: Vec<u8> },
    DownloadReplay,
    BackUp,
}

struct Tab {
    proxy: EventLoopProxy<Request>,
    backend: Option<Backend>,
    options: PlayOptions,
    /// `None` while there is no device.
    screen: Option<(Screen, HtmlCanvasElement)>,
    /// `None` once it has ended.
    play: Option<Play<Browser>>,
    is_hidden: bool,
    is_waiting_for_the_gpu: bool,
    losses: u32,
}

pub async fn play(game: &str, address: &Address) -> Result<Remote> {
    let args = &address.run_args;
    let device = Device::open(address.backend).await?;
    let log = args.new_log(fetch_package(game).await?, None, fresh_seed())?;
    let report = Report::new(args, false, &log.game, output::printer)?;
    let is_fair = is_fair(&log.game.package.name, args)?;
    let opening = Opening { log, script: None, is_replay: false, is_fair };

    let event_loop = EventLoop::with_user_event().build()?;
    let proxy = event_loop.create_proxy();
    event_loop.spawn_app(Tab {
        proxy: proxy.clone(),
        backend: address.backend,
        options: PlayOptions {
            inspect: address.inspect,
            show_state: args.show_state,
            history_mb: args.history_mb,
        },
        screen: None,
        play: None,
        is_hidden: false,
        is_waiting_for_the_gpu: false,
        losses: 0,
    });
    _ = proxy.send_event(Request::UseDevice(device));
    _ = proxy.send_event(Request::Play(Box::new(opening), Box::new(report)));
    Ok(Remote { tab: proxy })
}

impl Tab {
    fn handle(&mut self, request: Request, event_loop: &ActiveEventLoop) -> Result<()> {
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
        let running =
            self.play.as_ref().and_then(Play::run).map_or("title", |run| &run.game().package.name).to_owned();
        let proxy = self.proxy.clone();
        spawn_local(async move {
            let opened = files::open(&bytes, &running).await.and_then(|opened| {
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

    /// A canvas's picture is good only until the browser has control again, so it is drawn in the turn that gets it.
    fn frame(&mut self, is_drawing: bool) -> Result<Next> {
        let (Some(play), Some((screen, canvas))) = (&mut self.play, &mut self.screen) else {
            return Ok(Next::Wait);
        };
        screen.gpu.poll()?;
        let next = play.prepare(screen)?;
        self.is_waiting_for_the_gpu = next == Next::Wait;
        if next != Next::Frame {
            return Ok(next);
        }
        screen.window.request_redraw();
        if !is_drawing || screen.gpu.unfinished_batches() > MAX_UNFINISHED_BATCHES {
            return Ok(Next::Wait);
        }
        fitting::correct_size(screen, canvas);
        play.zoom_panels(fitting::panel_zoom(canvas));
        let Some(picture) = screen.acquire()? else { return Ok(Next::Wait) };
        let next = play.frame(screen, Some(picture))?;
        if let Some(run) = play.run() {
            page::show_game(&run.game().package.name, play.has_panels());
        } else {
            page::show_progress("Compiling its shaders", play.loading_progress().into());
        }
        Ok(next)
    }

    fn rest(&mut self) -> Result<Next> {
        if let (Some(play), Some(_)) = (&mut self.play, &self.screen) {
            play.rest()?;
            play.platform().fall_silent();
        }
        Ok(Next::Wait)
    }

    /// Does some work that uses the device, unless that is lost, and then whatever the outcome calls for.
    fn attempt(&mut self, work: impl FnOnce(&mut Tab) -> Result<Next>) {
        let next = if self.is_device_lost() { Ok(Next::Wait) } else { work(self) };
        match next {
            _ if self.is_device_lost() => self.replace_device(),
            Ok(Next::Frame | Next::Wait) => {}
            outcome => self.end(outcome.map(drop)),
        }
    }

    /// wgpu takes a lost WebGL context for a lack of memory, so the canvas is asked too.
    fn is_device_lost(&self) -> bool {
        self.screen
            .as_ref()
            .is_some_and(|(screen, canvas)| screen.gpu.is_lost() || page::is_context_lost(canvas))
    }

    fn replace_device(&mut self) {
        if let Some((screen, _)) = self.screen.take() {
            // Dropping a device waits for its work, which will never be done.
            std::mem::forget(screen.gpu.clone());
        }
        if let Some(play) = &mut self.play {
            play.platform().notice_lost_device();
        }
        self.losses += 1;
        if self.losses > MAX_LOSSES {
            return self.end(Err(anyhow::anyhow!("the graphics device was lost {} times", self.losses)));
        }
        let (proxy, backend) = (self.proxy.clone(), self.backend);
        spawn_local(async move {
            match Device::open(backend).await.context("the graphics device was lost") {
                Ok(device) => _ = proxy.send_event(Request::UseDevice(device)),
                Err(error) => output::end(Err(error)),
            }
        });
    }

    fn end(&mut self, outcome: Result<()>) {
        let (Some(play), Some((screen, _))) = (self.play.take(), &self.screen) else {
            return output::end(outcome);
        };
        let gpu = screen.gpu.clone();
        spawn_local(async move {
            let closed = match close(play, &gpu).await {
                Ok(play) if outcome.is_ok() => {
                    let (browser, last_run) = play.into_parts();
                    browser.finish(last_run).await
                }
                closed => closed.map(drop),
            };
            output::end(outcome.and(closed));
        });
    }
}

/// Saves all that the player keeps.
async fn close(mut play: Play<Browser>, gpu: &Gpu) -> Result<Play<Browser>> {
    play.platform().fall_silent();
    play.stop_loading();
    let wound_down = play.wind_down().and(waiting::wait_for(gpu).await);
    play.finish().and(wound_down)?;
    Ok(play)
}

impl ApplicationHandler<Request> for Tab {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        self.attempt(|tab| tab.handle(request, event_loop).map(|()| Next::Wait));
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let Some((screen, _)) = self.screen.as_mut().filter(|(screen, _)| screen.window.id() == window)
        else {
            return;
        };
        screen.notice(&event);
        match (&event, &mut self.play) {
            (WindowEvent::RedrawRequested, _) => self.attempt(|tab| tab.frame(true)),
            (WindowEvent::Occluded(is_hidden), _) => {
                self.is_hidden = *is_hidden;
                screen.window.request_redraw();
            }
            (_, Some(play)) => {
                if let WindowEvent::KeyboardInput { event: key, .. } = &event
                    && let PhysicalKey::Code(code) = key.physical_key
                    && play.uses_key(code)
                {
                    page::claim_key();
                }
                play.event(screen, &event);
            }
            (_, None) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_hidden {
            self.attempt(Tab::rest);
        } else if self.is_waiting_for_the_gpu {
            self.attempt(|tab| tab.frame(false));
        }
        event_loop.set_control_flow(match &self.play {
            Some(_) if self.is_hidden => ControlFlow::wait_duration(REST),
            Some(_) if self.is_waiting_for_the_gpu => ControlFlow::wait_duration(RETRY_AFTER),
            _ => ControlFlow::Wait,
        });
    }
}
