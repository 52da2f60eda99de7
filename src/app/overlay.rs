//! Puts egui's output on top of a picture.

use crate::machine::{Commands, Gpu, Region, Target};
use egui::{Context, TexturesDelta, epaint::ClippedShape};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

pub struct Overlay {
    gpu: Gpu,
    renderer: Renderer,
    /// Textures that the last frame's shapes were the last to need.
    retired: Vec<egui::TextureId>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Overlay {
        let options = RendererOptions { dithering: false, ..Default::default() };
        Overlay {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu.device(), format, options),
            retired: Vec::new(),
        }
    }

    pub fn style(context: &Context) {
        context.set_theme(egui::Theme::Dark);
        // Square, hard-edged widgets take far fewer triangles, which a software driver feels.
        context.tessellation_options_mut(|options| options.feathering = false);
        context.global_style_mut(|style| {
            let widgets = &mut style.visuals.widgets;
            for state in [
                &mut widgets.noninteractive,
                &mut widgets.inactive,
                &mut widgets.hovered,
                &mut widgets.active,
                &mut widgets.open,
            ] {
                state.corner_radius = egui::CornerRadius::ZERO;
            }
            style.visuals.widgets.noninteractive.fg_stroke.color = egui::Color32::from_gray(185);
            style.visuals.panel_fill = egui::Color32::TRANSPARENT;
            style.visuals.extreme_bg_color = egui::Color32::from_gray(30);
            style.interaction.selectable_labels = false;
        });
    }

    pub fn update_textures(&mut self, changes: &mut TexturesDelta) {
        for id in self.retired.drain(..) {
            self.renderer.free_texture(&id);
        }
        for (id, deltas) in changes.set.drain() {
            for delta in &deltas {
                self.renderer.update_texture(self.gpu.device(), self.gpu.queue(), id, delta);
            }
        }
        self.retired.extend(changes.free.drain());
    }

    pub fn paint(
        &mut self,
        commands: &mut Commands,
        target: &wgpu::TextureView,
        context: &Context,
        shapes: Vec<ClippedShape>,
    ) {
        let screen = ScreenDescriptor {
            size_in_pixels: Region::whole(target).size,
            pixels_per_point: context.pixels_per_point(),
        };
        let meshes = context.tessellate(shapes, screen.pixels_per_point);
        self.renderer.update_buffers(
            self.gpu.device(),
            self.gpu.queue(),
            commands.encoder(),
            &meshes,
            &screen,
        );
        let mut render_pass = commands.begin_pass("panels", Target::kept(target)).forget_lifetime();
        self.renderer.render(&mut render_pass, &meshes, &screen);
    }
}
