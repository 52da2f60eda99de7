//! Getting a GPU from the browser: by WebGPU if it has an adapter, and otherwise by WebGL2.

use super::{address::Backend, page};
use crate::machine::Gpu;
use anyhow::{Error, Result};
use web_sys::HtmlCanvasElement;

const NO_WEBGPU: &str =
    "this browser has no WebGPU adapter. Leave `backend` out of the address to use WebGL2";
const NO_WEBGL: &str = "this browser gives the page no way to use the GPU. Texelstorm needs WebGL2 or WebGPU: \
    turn on hardware acceleration in the browser's settings, or try a recent Chrome, Edge, Firefox or Safari";

/// A canvas, and all that it takes to draw on it.
pub struct Device {
    pub canvas: HtmlCanvasElement,
    pub instance: wgpu::Instance,
    pub surface: wgpu::Surface<'static>,
    pub adapter: wgpu::Adapter,
    pub gpu: Gpu,
}

impl Device {
    /// Each try has a new canvas, since a canvas keeps the first kind of context that it is asked for.
    pub async fn open(wanted: Option<Backend>) -> Result<Device> {
        if wanted != Some(Backend::Webgl) {
            let opened = Device::open_webgpu().await;
            if opened.is_ok() || wanted == Some(Backend::Webgpu) {
                return opened.map_err(|cause| in_plain_words(&cause, NO_WEBGPU));
            }
        }
        Device::open_on(wgpu::Backends::GL).await.map_err(|cause| in_plain_words(&cause, NO_WEBGL))
    }

    async fn open_webgpu() -> Result<Device> {
        // Chromium on Linux has `navigator.gpu`, and yet no adapter. This asks for one.
        anyhow::ensure!(wgpu::util::is_browser_webgpu_supported().await, "none was offered");
        Device::open_on(wgpu::Backends::BROWSER_WEBGPU).await
    }

    async fn open_on(backends: wgpu::Backends) -> Result<Device> {
        let canvas = page::new_canvas();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas.clone()))?;
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let gpu = Gpu::open(&adapter).await?;
        Ok(Device { canvas, instance, surface, adapter, gpu })
    }
}

/// wgpu's own words go to the console.
fn in_plain_words(cause: &Error, words: &'static str) -> Error {
    page::log(&format!("{cause:#}"));
    Error::msg(words)
}
