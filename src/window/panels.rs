//! Connects egui to the window.

use super::Screen;
use crate::{inspector::Overlay, machine::Commands};
use anyhow::Result;
use egui::epaint::ClippedShape;
use winit::{
    event::WindowEvent,
    keyboard::{KeyCode, PhysicalKey},
};

pub struct Panels {
    input: egui_winit::State,
    overlay: Overlay,
}

impl Panels {
    pub fn new(screen: &Screen) -> Panels {
        let (context, scale) = (egui::Context::default(), screen.window.scale_factor() as f32);
        Overlay::style(&context);
        let max_side = screen.gpu.max_side() as usize;
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &screen.window,
            Some(scale),
            None,
            Some(max_side),
        );
        Panels { input, overlay: Overlay::new(&screen.gpu, screen.format()) }
    }

    /// Returns whether the user is typing in a panel. `wants_keys` overrules who gets a key press.
    pub fn event(&mut self, screen: &Screen, event: &WindowEvent, wants_keys: Option<bool>) -> bool {
        let is_typing = self.input.egui_ctx().text_edit_focused();
        let takes = |key| wants_keys.unwrap_or(is_typing || key == PhysicalKey::Code(KeyCode::Tab));
        let is_for_the_game = matches!(event, WindowEvent::KeyboardInput { event: key, .. }
            if key.state.is_pressed() && !takes(key.physical_key));
        if !is_for_the_game {
            _ = self.input.on_window_event(&screen.window, event);
        }
        is_typing
    }

    pub fn lay_out(
        &mut self,
        screen: &Screen,
        mut ui: impl FnMut(&mut egui::Ui) -> Result<()>,
    ) -> Result<Vec<ClippedShape>> {
        let (input, mut outcome) = (self.input.take_egui_input(&screen.window), Ok(()));
        let mut output = self
            .input
            .egui_ctx()
            .run_ui(input, |root| outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| ui(root)));
        self.overlay.update_textures(&mut output.textures_delta);
        self.input.handle_platform_output(&screen.window, output.platform_output);
        outcome.map(|()| output.shapes)
    }

    pub fn paint(&mut self, commands: &mut Commands, target: &wgpu::TextureView, shapes: Vec<ClippedShape>) {
        self.overlay.paint(commands, target, self.input.egui_ctx(), shapes);
    }
}
