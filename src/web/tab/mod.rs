//! winit's event loop in a page: a frame whenever the browser will show one, and a rest while the tab is hidden.
//!
//! `requests.rs` does what the page asks of it, and `ending.rs` deals with a lost device and with the end of play.

mod ending;
mod requests;

pub use requests::Request;

use super::{
    address::{Address, Backend},
    device::Device,
    fitting,
    games::{fetch_package, is_fair},
    output, page,
    platform::{Browser, fresh_seed},
    remote::Remote,
};
use crate::{
    app::{Next, Opening, Play, PlayOptions, Screen, Show},
    command::Report,
    game::BUTTONS,
};
use anyhow::Result;
use std::time::Duration;
use web_sys::HtmlCanvasElement;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy},
    keyboard::PhysicalKey,
    platform::web::EventLoopExtWebSys,
    window::WindowId,
};

/// How often to look whether the GPU is ready for the next part of a load.
const RETRY_AFTER: Duration = Duration::from_millis(1);
/// How often a hidden tab takes in what was still on its way from the GPU.
const REST: Duration = Duration::from_millis(250);
/// WebGPU would let frames pile up.
const MAX_UNFINISHED_BATCHES: usize = 3;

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
    let opening = Opening { log, script: None, is_replay: false, is_fair, is_demo: false };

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
            let read = BUTTONS.into_iter().filter(|button| run.game().reads.button(*button));
            let buttons: Vec<&str> = read.map(|button| button.name).collect();
            page::show_game(&run.game().package.name, play.has_panels(), &buttons.join(" "));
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
