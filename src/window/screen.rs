//! The window's surface: keeping it configured, and getting a picture onto it.

use super::srgb::SrgbCopier;
use crate::machine::{Commands, Gpu};
use anyhow::{Context, Result, bail};
use std::sync::Arc;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::{event::WindowEvent, window::Window};

pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    occluded: bool,
    /// Present only where the surface has no plain eight-bit format.
    srgb: Option<SrgbCopier>,
}

/// A frame being drawn.
pub struct Picture {
    pub view: wgpu::TextureView,
    texture: wgpu::SurfaceTexture,
}

impl Screen {
    pub fn new(
        window: Window,
        display: winit::event_loop::OwnedDisplayHandle,
        vsync: bool,
    ) -> Result<Screen> {
        let window = Arc::new(window);
        let instance =
            Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)));
        // With no driver at all, the surface fails first; the adapter's message names the fix.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::open(&instance, surface.as_ref().ok())?;
        let surface = surface.context("cannot draw to the window")?;

        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .context("the adapter cannot draw to the window")?;
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = formats
            .into_iter()
            .find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
        config.format = plain.unwrap_or(config.format);
        let srgb = config.format.is_srgb().then(|| SrgbCopier::new(&gpu, config.format));
        Ok(Screen { window, gpu, instance, surface, config, configured: false, occluded: false, srgb })
    }

    /// The format of [`Picture::view`].
    pub fn format(&self) -> TextureFormat {
        if self.srgb.is_some() { self.gpu.colour_format() } else { self.config.format }
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        if let WindowEvent::Occluded(occluded) = *event {
            self.occluded = occluded;
        }
    }

    /// The next frame, or `None` if there is nothing to draw to just now.
    pub fn acquire(&mut self) -> Result<Option<Picture>> {
        let size: [u32; 2] = self.window.inner_size().into();
        if size.contains(&0) || self.occluded {
            return Ok(None);
        }
        let [width, height] = size.map(|side| side.min(self.gpu.max_side()));
        if !self.configured || [width, height] != [self.config.width, self.config.height] {
            (self.config.width, self.config.height, self.configured) = (width, height, true);
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
        }
        let texture = match self.surface.get_current_texture() {
            // A change of size, the usual cause of the second, is caught above on the next frame.
            CurrentSurfaceTexture::Success(texture) | CurrentSurfaceTexture::Suboptimal(texture) => texture,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => return Ok(None),
            CurrentSurfaceTexture::Outdated => {
                self.configured = false;
                return Ok(None);
            }
            CurrentSurfaceTexture::Lost => {
                self.gpu.check()?;
                self.surface = self.instance.create_surface(self.window.clone())?;
                self.configured = false;
                return Ok(None);
            }
            CurrentSurfaceTexture::Validation => {
                self.gpu.check()?;
                bail!("cannot draw to the window");
            }
        };
        let view = match &mut self.srgb {
            Some(copier) => copier.source(&self.gpu, [width, height])?,
            None => texture.texture.create_view(&Default::default()),
        };
        Ok(Some(Picture { view, texture }))
    }

    pub fn present(&mut self, commands: &mut Commands, picture: Picture) -> Result<()> {
        if let Some(copier) = &self.srgb {
            copier.copy(commands, &picture.view, &picture.texture.texture.create_view(&Default::default()));
        }
        commands.submit()?;
        commands.count_as_waiting(|gpu| gpu.queue.present(picture.texture));
        self.gpu.check()
    }
}
