//! The window's surface: keeping it configured, and getting a picture onto it.

use super::srgb::SrgbCopier;
use crate::machine::{Commands, Gpu};
use anyhow::{Context, Result, bail};
use std::{sync::Arc, time::Duration};
use web_time::Instant;
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::{event::WindowEvent, window::Window};

pub struct Screen {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// The window's, in pixels.
    size: [u32; 2],
    configured: bool,
    /// Some surfaces are never anything else, so one new configuration is all that they get.
    was_suboptimal: bool,
    occluded: bool,
    /// Present only where the surface has no plain eight-bit format.
    srgb: Option<SrgbCopier>,
}

/// A frame being drawn.
pub struct Picture {
    pub view: wgpu::TextureView,
    /// How long it took for the display to have it free.
    pub waited: Duration,
    texture: wgpu::SurfaceTexture,
}

impl Screen {
    pub fn new(
        window: Arc<Window>,
        instance: wgpu::Instance,
        surface: wgpu::Surface<'static>,
        adapter: &wgpu::Adapter,
        gpu: Gpu,
        vsync: bool,
    ) -> Result<Screen> {
        let mut config =
            surface.get_default_config(adapter, 1, 1).context("the adapter cannot draw to the window")?;
        config.present_mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        if vsync {
            // Each frame in the queue is a frame between a key and its effect.
            config.desired_maximum_frame_latency = 1;
        }
        let formats = surface.get_capabilities(adapter).formats;
        let plain = formats
            .into_iter()
            .find(|format| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm));
        config.format = plain.unwrap_or(config.format);
        let srgb = config.format.is_srgb().then(SrgbCopier::default);
        let size = window.inner_size().into();
        Ok(Screen {
            window,
            gpu,
            instance,
            surface,
            config,
            size,
            configured: false,
            was_suboptimal: false,
            occluded: false,
            srgb,
        })
    }

    /// The format of [`Picture::view`].
    pub fn format(&self) -> TextureFormat {
        if self.srgb.is_some() { self.gpu.colour_format() } else { self.config.format }
    }

    /// In pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// For a platform that knows better than its events.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size;
    }

    pub fn notice(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(size) => self.size = size.into(),
            _ => {}
        }
    }

    /// The next frame, or `None` if there is nothing to draw to just now.
    pub fn acquire(&mut self) -> Result<Option<Picture>> {
        let started = Instant::now();
        if self.size.contains(&0) || self.occluded {
            return Ok(None);
        }
        let [width, height] = self.size.map(|side| side.min(self.gpu.max_side()));
        if !self.configured || [width, height] != [self.config.width, self.config.height] {
            self.config.width = width;
            self.config.height = height;
            self.configured = true;
            self.surface.configure(self.gpu.device(), &self.config);
            self.gpu.check()?;
        }
        let texture = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => {
                self.was_suboptimal = false;
                texture
            }
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.configured = self.was_suboptimal;
                self.was_suboptimal = true;
                texture
            }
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
        Ok(Some(Picture { view, waited: started.elapsed(), texture }))
    }

    pub fn present(&mut self, commands: &mut Commands, picture: Picture) -> Result<()> {
        if let Some(copier) = &self.srgb {
            copier.copy(
                commands,
                &picture.view,
                &picture.texture.texture.create_view(&Default::default()),
            )?;
        }
        commands.submit()?;
        if self.config.present_mode == wgpu::PresentMode::AutoVsync {
            // Now Wayland asks for the next frame only when it can be shown. Presenting sooner would block.
            self.window.pre_present_notify();
        }
        self.gpu.queue().present(picture.texture);
        self.gpu.check()
    }
}
