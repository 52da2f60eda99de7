//! Fitting the picture and the panels to the canvas, whose size on the page is set by CSS alone.

use crate::app::Screen;
use web_sys::HtmlCanvasElement;

/// The least width, in egui's points, that the inspector needs in a canvas that is upright and in one that is not.
const MIN_WIDTH_UPRIGHT: f32 = 480.0;
const MIN_WIDTH_SIDEWAYS: f32 = 1000.0;
/// Any smaller, and the text could not be read.
const MIN_ZOOM: f32 = 0.6;

/// winit reports the size that lines up with the screen's pixels. But where Chromium only emulates a pixel ratio, as
/// in its tools for developers, that size leaves the ratio out.
pub fn correct_size(screen: &mut Screen, canvas: &HtmlCanvasElement) {
    let ratio = screen.window.scale_factor();
    let expected =
        [canvas.client_width(), canvas.client_height()].map(|side| (f64::from(side) * ratio).round() as u32);
    let is_far_off = |axis: usize| f64::from(screen.size()[axis].abs_diff(expected[axis])) > ratio + 1.0;
    if is_far_off(0) || is_far_off(1) {
        screen.resize(expected);
    }
}

pub fn panel_zoom(canvas: &HtmlCanvasElement) -> f32 {
    let is_upright = canvas.client_width() < canvas.client_height();
    let needed = if is_upright { MIN_WIDTH_UPRIGHT } else { MIN_WIDTH_SIDEWAYS };
    (canvas.client_width() as f32 / needed).clamp(MIN_ZOOM, 1.0)
}
