//! Looking at a run: its picture, its shapes, its textures, and the times of its passes.

use super::Run;
use crate::{
    game::BindingNames,
    machine::{Commands, PassTime, Photo, ShapeQuery, Viewport},
};
use anyhow::Result;
use wgpu::TextureView;

impl Run {
    /// Asks for a picture of the latest tick, letterboxed in this size.
    pub fn photograph(&mut self, size: [u32; 2]) -> Result<Photo> {
        self.machine.photograph(size)
    }
}

/// For the layers above. Each does as the machine's method of the same name.
#[doc(hidden)]
impl Run {
    pub fn draw(&mut self, target: &TextureView, field: Viewport, progress: f32) -> Result<()> {
        self.machine.draw(target, field, progress)
    }

    pub fn draw_over(&mut self, target: &TextureView, field: Viewport) -> Result<()> {
        self.machine.draw_over(target, field)
    }

    pub fn show_bindings(&mut self, names: &BindingNames) -> Result<()> {
        self.machine.show_bindings(names)
    }

    pub fn forget_estimates(&mut self) {
        self.machine.forget_estimates();
    }

    pub fn draw_shapes(&mut self, ids: &TextureView, query: &ShapeQuery) -> Result<()> {
        self.machine.draw_shapes(ids, query)
    }

    pub fn commands(&mut self) -> &mut Commands {
        self.machine.commands()
    }

    pub fn latest(&self, texture: usize) -> &TextureView {
        self.machine.latest(texture)
    }

    pub fn previous(&self, texture: usize) -> &TextureView {
        self.machine.previous(texture)
    }

    pub fn start_timing(&mut self) -> bool {
        self.machine.start_timing()
    }

    pub fn stop_timing(&mut self) {
        self.machine.stop_timing();
    }

    pub fn take_pass_times(&mut self) -> Result<Vec<PassTime>> {
        self.machine.take_pass_times()
    }
}
