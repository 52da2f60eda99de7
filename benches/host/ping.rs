//! Finds how long a window ignores its events, as a window manager would: it pings the window, and times the answers.

use anyhow::Result;
use std::{
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};
use x11rb::{
    connection::Connection,
    protocol::{
        Event,
        xproto::{ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask},
    },
};

/// Watches the next window to be shown, until that is destroyed.
pub struct Pinger(Arc<Mutex<Duration>>);

impl Pinger {
    pub fn start() -> Result<Pinger> {
        let (x11, screen) = x11rb::connect(None)?;
        // A window sends its answer to the root, which also hears of new windows.
        let listening = ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        x11.change_window_attributes(x11.setup().roots[screen].root, &listening)?.check()?;
        let longest = Arc::default();
        let pinger = Pinger(Arc::clone(&longest));
        thread::spawn(move || ping(&x11, &longest));
        Ok(pinger)
    }

    /// Since the last call.
    pub fn longest_wait(&self) -> Duration {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

fn ping(x11: &impl Connection, longest: &Mutex<Duration>) -> Result<()> {
    let protocols = x11.intern_atom(false, b"WM_PROTOCOLS")?.reply()?.atom;
    let ping = x11.intern_atom(false, b"_NET_WM_PING")?.reply()?.atom;
    let window = loop {
        if let Event::MapNotify(shown) = x11.wait_for_event()? {
            break shown.window;
        }
    };
    loop {
        let sent = Instant::now();
        x11.send_event(
            false,
            window,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, window, protocols, [ping, 0, window, 0, 0]),
        )?;
        x11.flush()?;
        loop {
            match x11.wait_for_event()? {
                Event::ClientMessage(_) => break,
                Event::DestroyNotify(gone) if gone.window == window => return Ok(()),
                _ => {}
            }
        }
        let mut longest = longest.lock().unwrap();
        *longest = sent.elapsed().max(*longest);
        drop(longest);
        thread::sleep(Duration::from_millis(5));
    }
}
