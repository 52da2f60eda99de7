//! Connects egui to the window.

use super::{Overlay, Platform, Screen, task::Task};
use crate::machine::{Commands, Gpu};
use anyhow::Result;
use egui::{Context, RawInput, epaint::ClippedShape};
use winit::{
    event::WindowEvent,
    keyboard::{KeyCode, PhysicalKey},
};

pub struct Panels {
    input: egui_winit::State,
    /// Its pipeline is compiled in the background, like any other.
    making_overlay: Task<Overlay>,
    overlay: Option<Overlay>,
    /// What has been laid out and not yet painted.
    shapes: Vec<ClippedShape>,
    /// For a platform whose clipboard egui cannot reach by itself.
    copy: Option<fn(&str)>,
}

/// Which key presses the panels get.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    /// Tab, and any while a text field has the focus.
    WhileTyping,
    /// There is no panel, so they do not get the pointer either.
    Closed,
}

impl Panels {
    pub fn new(screen: &Screen, platform: &impl Platform) -> Panels {
        let context = Context::default();
        Overlay::style(&context);
        if let Some(provider) = platform.font_provider() {
            context.add_font_provider(provider);
        }
        let scale = screen.window.scale_factor() as f32;
        let max_side = screen.gpu.max_side() as usize;
        let input = egui_winit::State::new(
            context.clone(),
            egui::ViewportId::ROOT,
            &screen.window,
            Some(scale),
            None,
            Some(max_side),
        );
        let (gpu, format) = (screen.gpu.clone(), screen.format());
        let making_overlay = Task::spawn(platform, move || warm_overlay(&gpu, format, &context));
        Panels { input, making_overlay, overlay: None, shapes: Vec::new(), copy: platform.clipboard_writer() }
    }

    pub fn is_ready(&mut self) -> Result<bool> {
        if self.overlay.is_none() {
            self.overlay = self.making_overlay.take().transpose()?;
        }
        Ok(self.overlay.is_some())
    }

    /// Returns whether the user is typing in a panel.
    pub fn event(&mut self, screen: &Screen, event: &WindowEvent, keys: Keys) -> bool {
        let is_typing =
            keys != Keys::Closed && self.overlay.is_some() && self.input.egui_ctx().text_edit_focused();
        let is_for_panels = match event {
            WindowEvent::KeyboardInput { event: key, .. } if key.state.is_pressed() => match keys {
                Keys::WhileTyping => is_typing || key.physical_key == PhysicalKey::Code(KeyCode::Tab),
                Keys::Closed => false,
            },
            WindowEvent::Focused(_)
            | WindowEvent::ModifiersChanged(_)
            | WindowEvent::ScaleFactorChanged { .. } => true,
            _ => keys != Keys::Closed,
        };
        if is_for_panels {
            _ = self.input.on_window_event(&screen.window, event);
        }
        is_typing
    }

    pub fn paste(&mut self, text: String) {
        if self.input.egui_ctx().text_edit_focused() {
            self.input.egui_input_mut().events.push(egui::Event::Paste(text));
        }
    }

    pub fn set_zoom(&self, zoom: f32) {
        self.input.egui_ctx().set_zoom_factor(zoom);
    }

    pub fn lay_out(
        &mut self,
        screen: &Screen,
        mut ui: impl FnMut(&mut egui::Ui) -> Result<()>,
    ) -> Result<()> {
        let Some(overlay) = &mut self.overlay else { return Ok(()) };
        let mut input = self.input.take_egui_input(&screen.window);
        let pixels_per_point = egui_winit::pixels_per_point(self.input.egui_ctx(), &screen.window);
        let size = egui::Vec2::from(screen.size().map(|side| side as f32)) / pixels_per_point;
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
        let mut outcome = Ok(());
        // egui may lay a frame out twice.
        let mut output = self.input.egui_ctx().run_ui(input, |root| {
            if outcome.is_ok() {
                outcome = ui(root);
            }
        });
        overlay.update_textures(&mut output.textures_delta);
        if let Some(copy) = self.copy {
            for command in output.platform_output.commands.drain(..) {
                if let egui::OutputCommand::CopyText(text) = command {
                    copy(&text);
                }
            }
        }
        self.input.handle_platform_output(&screen.window, output.platform_output);
        self.shapes = output.shapes;
        outcome
    }

    /// Paints what has been laid out since the last call, if anything has.
    pub fn paint(&mut self, commands: &mut Commands, target: &wgpu::TextureView) {
        if let Some(overlay) = &mut self.overlay
            && !self.shapes.is_empty()
        {
            overlay.paint(commands, target, self.input.egui_ctx(), std::mem::take(&mut self.shapes));
        }
    }
}

/// One that has drawn once, so that the driver has nothing left to compile.
fn warm_overlay(gpu: &Gpu, format: wgpu::TextureFormat, context: &Context) -> Result<Overlay> {
    let mut overlay = Overlay::new(gpu, format);
    let input = RawInput { max_texture_side: Some(gpu.max_side() as usize), ..RawInput::default() };
    let mut output = context.run_ui(input, |ui| _ = ui.label("Texelstorm"));
    overlay.update_textures(&mut output.textures_delta);
    let mut commands = Commands::new(gpu);
    overlay.paint(&mut commands, &gpu.texture("warm-up", [16, 16], format)?, context, output.shapes);
    commands.submit()?;
    Ok(overlay)
}
