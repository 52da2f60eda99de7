//! The mouse: where it is, and hiding it while it is in the way.

use std::time::Duration;
use web_time::Instant;
use winit::window::Window;

const IDLE_AFTER: Duration = Duration::from_secs(2);

pub struct Pointer {
    /// In the window's pixels.
    pub position: [f64; 2],
    moved_at: Instant,
    is_hidden: bool,
}

impl Default for Pointer {
    fn default() -> Pointer {
        Pointer { position: [0.0; 2], moved_at: Instant::now(), is_hidden: false }
    }
}

impl Pointer {
    pub fn move_to(&mut self, position: [f64; 2]) {
        self.position = position;
        self.moved_at = Instant::now();
    }

    pub fn show_or_hide(&mut self, window: &Window, is_needed: bool) {
        let should_hide = !is_needed && self.moved_at.elapsed() > IDLE_AFTER;
        if should_hide != self.is_hidden {
            self.is_hidden = should_hide;
            window.set_cursor_visible(!should_hide);
        }
    }
}
