//! Opening a device, and turning its faults into ordinary errors.

use crate::game::Backend;
use anyhow::{Context, Result, anyhow, bail, ensure};
use pollster::block_on;
use std::sync::{
    Arc, Mutex, PoisonError,
    atomic::{AtomicBool, Ordering},
};

const NO_ADAPTER: &str = "no graphics adapter was found. Install a Vulkan or OpenGL driver (on Debian and Ubuntu, \
    mesa-vulkan-drivers works without a GPU), and check WGPU_BACKEND if it is set";

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Whether a draw can take its vertex count from a buffer. WebGL2 cannot.
    pub draws_indirectly: bool,
    /// The first thing that went wrong since the last `check`. Without a handler, wgpu panics.
    fault: Arc<Mutex<Option<String>>>,
    lost: Arc<AtomicBool>,
}

impl Gpu {
    /// A device with no window, on the backend that the environment asks for.
    pub fn headless() -> Result<Gpu> {
        Gpu::open(&Gpu::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env()), None)
    }

    pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // wgpu would run a compute shader of its own to do this.
        descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
        wgpu::Instance::new(descriptor)
    }

    pub fn open(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<Gpu> {
        let adapter = choose_adapter(instance, surface)?;
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            keep_freed_memory();
        }
        let descriptor = wgpu::DeviceDescriptor {
            // These limits allow no compute shader and no storage buffer.
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = block_on(adapter.request_device(&descriptor))
            .with_context(|| format!("cannot use the adapter {}", adapter.get_info().name))?;

        let draws_indirectly =
            adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::INDIRECT_EXECUTION);
        let gpu =
            Gpu { adapter, device, queue, draws_indirectly, fault: Arc::default(), lost: Arc::default() };
        let (fault, lost) = (gpu.fault.clone(), gpu.lost.clone());
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            fault
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .get_or_insert(format!("the GPU refused: {error}"));
        }));
        gpu.device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        Ok(gpu)
    }

    pub fn is_lost(&self) -> bool {
        // wgpu reports a loss only once the device has been polled.
        _ = self.poll(wgpu::PollType::wait_indefinitely());
        self.lost.load(Ordering::Relaxed)
    }

    /// Keeps the panic that `poll` catches from being printed.
    pub fn silence_caught_panics() {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !panic.payload_as_str().is_some_and(|message| message.starts_with("Error in Device::poll")) {
                print(panic);
            }
        }));
    }

    /// wgpu panics if the device is lost while it waits.
    pub fn poll(&self, wait: wgpu::PollType) -> Result<()> {
        let polled = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.device.poll(wait)));
        Ok(polled.map_err(|_| anyhow!("the graphics device stopped answering"))?.map(drop)?)
    }

    /// Fails if the device has reported an error.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.lost.load(Ordering::Relaxed), "the graphics device was lost");
        let fault = self.fault.lock().unwrap_or_else(PoisonError::into_inner).take();
        fault.map_or(Ok(()), |message| Err(anyhow!("{}", message.trim_end())))
    }

    pub fn describe(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} on {:?}", info.name, info.backend)
    }

    pub fn backend(&self) -> Backend {
        match self.adapter.get_info().backend {
            wgpu::Backend::Vulkan => Backend::Vulkan,
            wgpu::Backend::Metal => Backend::Metal,
            wgpu::Backend::Dx12 => Backend::Dx12,
            wgpu::Backend::Gl => Backend::Gl,
            wgpu::Backend::BrowserWebGpu | wgpu::Backend::Noop => Backend::WebGpu,
        }
    }

    /// Mesa's software driver has this name on Vulkan and on GL.
    pub fn cuts_loops_short(&self) -> bool {
        self.adapter.get_info().name.contains("llvmpipe")
    }

    /// Eight bits a channel, in gamma space. Software drivers are quickest with blue first, which WebGL2 lacks.
    pub fn colour_format(&self) -> wgpu::TextureFormat {
        match self.adapter.get_info().backend {
            wgpu::Backend::Gl => wgpu::TextureFormat::Rgba8Unorm,
            _ => wgpu::TextureFormat::Bgra8Unorm,
        }
    }

    /// The longest side that a texture may have here.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d.min(crate::game::MAX_SIDE)
    }

    /// A zeroed texture that can be drawn to, read by shaders, and copied either way.
    pub fn texture(
        &self,
        name: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<wgpu::TextureView> {
        use wgpu::TextureUsages as Usage;
        self.texture_for(Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST, name, size, (format, 1))
    }

    /// One that can be drawn to, and has these uses besides.
    pub fn texture_for(
        &self,
        usage: wgpu::TextureUsages,
        name: &str,
        [width, height]: [u32; 2],
        (format, sample_count): (wgpu::TextureFormat, u32),
    ) -> Result<wgpu::TextureView> {
        if width.max(height) > self.max_side() {
            bail!("`{name}` is {width}x{height}; {} allows {} a side", self.describe(), self.max_side());
        }
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(name),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        Ok(texture.create_view(&Default::default()))
    }

    pub fn buffer(&self, name: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(name),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn shader(&self, name: &str, wgsl: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source })
    }
}

// wgpu's own helper for WGPU_ADAPTER_NAME panics when nothing matches.
fn choose_adapter(instance: &wgpu::Instance, surface: Option<&wgpu::Surface>) -> Result<wgpu::Adapter> {
    let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") else {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        return block_on(instance.request_adapter(&options)).ok().context(NO_ADAPTER);
    };
    let mut adapters = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
    let names: Vec<String> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
    match names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(index) => Ok(adapters.swap_remove(index)),
        None if names.is_empty() => bail!(NO_ADAPTER),
        None => bail!("no adapter matches WGPU_ADAPTER_NAME={wanted}; there are: {}", names.join("; ")),
    }
}

/// A software driver frees tens of megabytes after each pass, and would fault them in again for the next.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn keep_freed_memory() {
    // SAFETY: this sets one number in glibc's allocator, under the allocator's own lock.
    unsafe { libc::mallopt(libc::M_TOP_PAD, 64 << 20) };
}
