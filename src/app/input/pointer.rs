//! The mouse: where it is, its wheel, and hiding it while it is in the way.

use crate::game::Button;
use std::time::Duration;
use web_time::Instant;
use winit::{event::MouseScrollDelta, window::Window};

const IDLE_AFTER: Duration = Duration::from_secs(2);
/// For a touchpad or a browser, which count in pixels.
const PIXELS_PER_NOTCH: f64 = 100.0;
/// A tick takes one notch, so more than this would go on turning after the wheel had stopped.
const MAX_NOTCHES: f64 = 8.0;

pub struct Pointer {
    /// In the window's pixels.
    pub position: [f64; 2],
    /// How far the wheel has turned away from the player, that no tick has seen.
    notches: f64,
    moved_at: Instant,
    is_hidden: bool,
}

impl Default for Pointer {
    fn default() -> Pointer {
        Pointer { position: [0.0; 2], notches: 0.0, moved_at: Instant::now(), is_hidden: false }
    }
}

impl Pointer {
    pub fn move_to(&mut self, position: [f64; 2]) {
        self.position = position;
        self.moved_at = Instant::now();
    }

    pub fn scroll(&mut self, delta: MouseScrollDelta) {
        let notches = match delta {
            MouseScrollDelta::LineDelta(_, lines) => f64::from(lines),
            MouseScrollDelta::PixelDelta(pixels) => pixels.y / PIXELS_PER_NOTCH,
        };
        self.notches = (self.notches + notches).clamp(-MAX_NOTCHES, MAX_NOTCHES);
    }

    /// The wheel's button for the next tick, if it has one.
    pub fn take_notch(&mut self) -> u32 {
        let notch = self.notches.trunc().clamp(-1.0, 1.0);
        self.notches -= notch;
        match notch as i32 {
            1 => Button::WHEEL_UP.mask(),
            -1 => Button::WHEEL_DOWN.mask(),
            _ => 0,
        }
    }

    pub fn show_or_hide(&mut self, window: &Window, is_needed: bool) {
        let should_hide = !is_needed && self.moved_at.elapsed() > IDLE_AFTER;
        if should_hide != self.is_hidden {
            self.is_hidden = should_hide;
            window.set_cursor_visible(!should_hide);
        }
    }
}
