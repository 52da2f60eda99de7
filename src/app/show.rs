//! What a platform's event loop sees of the program in its window.

use super::{Picture, Screen};
use anyhow::Result;
use winit::event::WindowEvent;

/// What runs in the window.
pub trait Show {
    fn event(&mut self, _screen: &Screen, _event: &WindowEvent) {}

    /// Called before anything is asked of the GPU for a frame.
    fn prepare(&mut self, _screen: &Screen) -> Result<Next> {
        Ok(Next::Frame)
    }

    /// While the window is hidden there is no picture, and this is called once a tick.
    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next>;
}

#[derive(PartialEq)]
pub enum Next {
    Frame,
    /// No frame just now, but events are still wanted.
    Wait,
    Close,
}
