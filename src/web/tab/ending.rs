//! What follows when work cannot go on: a new device if the old one is lost, and otherwise the end of play.

use super::{Request, Tab};
use crate::{
    app::{Next, Play},
    machine::Gpu,
    waiting,
    web::{device::Device, output, page, platform::Browser},
};
use anyhow::{Context, Result};
use wasm_bindgen_futures::spawn_local;

/// A game that makes the driver reset would do so for ever.
const MAX_LOSSES: u32 = 5;

impl Tab {
    /// Does some work that uses the device, unless that is lost, and then whatever the outcome calls for.
    pub(super) fn attempt(&mut self, work: impl FnOnce(&mut Tab) -> Result<Next>) {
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
pub async fn close(mut play: Play<Browser>, gpu: &Gpu) -> Result<Play<Browser>> {
    play.platform().fall_silent();
    play.stop_loading();
    let wound_down = play.wind_down().and(waiting::wait_for(gpu).await);
    play.finish().and(wound_down)?;
    Ok(play)
}
