//! The one device, shared by everything that draws. Its faults become ordinary errors.

use super::cache::{Cache, lock};
use crate::game::{Backend, Game, MAX_SIDE, Pass, Stage, When};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    pin::pin,
    sync::{
        Arc, Mutex, RwLock,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll, Waker},
};
use wgpu::{TextureFormat, TextureUsages, TextureView};

/// A graphics device with WebGL2's limits. A clone is another handle to the same one.
#[derive(Clone)]
pub struct Gpu {
    adapter: Arc<wgpu::AdapterInfo>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    draws_indirectly: bool,
    status: Arc<Status>,
    pub(super) cache: Arc<Cache>,
}

/// What wgpu's callbacks have reported.
#[derive(Default)]
struct Status {
    /// The first thing that went wrong since the last `check`. Without a handler, wgpu would panic.
    fault: Mutex<Option<String>>,
    is_lost: AtomicBool,
    unfinished_batches: Mutex<VecDeque<wgpu::SubmissionIndex>>,
    /// Shared by each thread that is in a submit or a poll, either of which may run any thread's callbacks.
    calling_back: RwLock<()>,
}

impl Gpu {
    /// Asks an adapter for a device.
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Gpu> {
        let info = adapter.get_info();
        let abilities = adapter.get_downlevel_capabilities().flags;
        ensure!(
            !mixes_up_textures(&info, abilities),
            "{} gives wrong results through OpenGL {}; use its Vulkan driver, with WGPU_BACKEND=vulkan",
            info.name,
            info.driver_info
        );
        let descriptor = wgpu::DeviceDescriptor {
            // These limits allow no compute shader and no storage buffer.
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            required_features: adapter.features()
                & (wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::PIPELINE_CACHE),
            ..Default::default()
        };
        let requested = adapter.request_device(&descriptor).await;
        let (device, queue) = requested.with_context(|| format!("cannot use the adapter {}", info.name))?;

        let status = Arc::new(Status::default());
        let reported = status.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            let mut fault = lock(&reported.fault);
            fault.get_or_insert_with(|| refusal(&error));
        }));
        let reported = status.clone();
        device.set_device_lost_callback(move |_, _| reported.is_lost.store(true, Ordering::Relaxed));

        let draws_indirectly = abilities.contains(wgpu::DownlevelFlags::INDIRECT_EXECUTION);
        Ok(Gpu { adapter: Arc::new(info), device, queue, draws_indirectly, status, cache: Arc::default() })
    }

    /// The same device, as WebGL2 would have it.
    pub fn without_indirect_draws(&self) -> Gpu {
        Gpu { draws_indirectly: false, ..self.clone() }
    }

    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    pub fn adapter(&self) -> &wgpu::AdapterInfo {
        &self.adapter
    }

    pub(super) fn submit(&self, batch: wgpu::CommandBuffer) {
        let _calling_back = self.status.calling_back.read();
        let index = self.queue.submit([batch]);
        lock(&self.status.unfinished_batches).push_back(index);
        let status = self.status.clone();
        self.queue.on_submitted_work_done(move || _ = lock(&status.unfinished_batches).pop_front());
    }

    /// How many batches were still to run at the last `poll`. Whoever queues work uses this to keep it from piling up.
    pub fn unfinished_batches(&self) -> usize {
        lock(&self.status.unfinished_batches).len()
    }

    #[doc(hidden)]
    pub fn oldest_unfinished_batch(&self) -> Option<wgpu::SubmissionIndex> {
        lock(&self.status.unfinished_batches).front().cloned()
    }

    /// Takes in whatever the GPU has finished, without waiting for more.
    pub fn poll(&self) -> Result<()> {
        self.poll_with(wgpu::PollType::Poll)
    }

    pub(crate) fn poll_with(&self, how: wgpu::PollType) -> Result<()> {
        let _calling_back = self.status.calling_back.read();
        // wgpu panics if this is how it learns that the device is lost.
        let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(how)));
        self.status.is_lost.fetch_or(polled.is_err(), Ordering::Relaxed);
        self.check()?;
        if let Ok(result) = polled {
            result?;
        }
        Ok(())
    }

    /// A poll may return while another thread is still delivering what has finished. This returns only after that.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn let_callbacks_finish(&self) {
        drop(self.status.calling_back.write());
    }

    pub fn is_lost(&self) -> bool {
        self.status.is_lost.load(Ordering::Relaxed)
    }

    /// Fails if the device has reported an error.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.is_lost(), "the graphics device was lost");
        match lock(&self.status.fault).take() {
            Some(fault) => Err(anyhow!(fault)),
            None => Ok(()),
        }
    }

    /// Fails with whatever the device refuses during `work`, so that it is not blamed on a game that is running meanwhile.
    pub(super) fn catching_refusals<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        // A browser's WebGPU answers only later, and so its refusals are left to `check`.
        if self.backend() == Backend::WebGpu {
            return work();
        }
        let filters = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
        let scopes = filters.map(|filter| self.device.push_error_scope(filter));
        let mut outcome = work();
        for scope in scopes.into_iter().rev() {
            if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()))
            {
                outcome = Err(anyhow!(refusal(&error)));
            }
        }
        outcome
    }

    /// The adapter's name, and the backend's.
    pub fn describe(&self) -> String {
        format!("{} on {:?}", self.adapter.name, self.adapter.backend)
    }

    pub fn backend(&self) -> Backend {
        match self.adapter.backend {
            wgpu::Backend::Vulkan => Backend::Vulkan,
            wgpu::Backend::Metal => Backend::Metal,
            wgpu::Backend::Dx12 => Backend::Dx12,
            wgpu::Backend::Gl => Backend::Gl,
            wgpu::Backend::BrowserWebGpu | wgpu::Backend::Noop => Backend::WebGpu,
        }
    }

    /// Whether the CPU is doing the GPU's work.
    pub fn is_software(&self) -> bool {
        self.adapter.device_type == wgpu::DeviceType::Cpu
    }

    /// Whether a draw can take its vertex count from a buffer.
    pub fn draws_indirectly(&self) -> bool {
        self.draws_indirectly
    }

    /// Whether this device is one of those that a pass is for.
    pub fn runs(&self, pass: &Pass) -> bool {
        let has_fast_rectangles = self.is_llvmpipe() && self.backend() == Backend::Vulkan;
        match pass.when {
            When::Always => true,
            When::IndirectDraws => self.draws_indirectly,
            When::NoIndirectDraws => !self.draws_indirectly,
            When::FastRectangles => has_fast_rectangles,
            When::NoFastRectangles => !has_fast_rectangles,
        }
    }

    /// Each pass of a stage that this device runs, with its place in `Game::passes`.
    pub(super) fn passes_of<'a>(
        &self,
        game: &'a Game,
        stage: Stage,
    ) -> impl Iterator<Item = (usize, &'a Pass)> {
        game.passes_of(stage).filter(|(_, pass)| self.runs(pass))
    }

    /// Mesa's software driver has this name on Vulkan and on GL.
    pub(super) fn is_llvmpipe(&self) -> bool {
        self.adapter.name.contains("llvmpipe")
    }

    /// That driver ends long loops without a word.
    pub(super) fn check_can_run(&self, game: &Game) -> Result<()> {
        if self.is_llvmpipe() { game.check_loops() } else { Ok(()) }
    }

    /// Eight bits a channel, in gamma space. Software drivers are quickest with blue first, which WebGL2 lacks.
    pub fn colour_format(&self) -> TextureFormat {
        if self.backend() == Backend::Gl { TextureFormat::Rgba8Unorm } else { TextureFormat::Bgra8Unorm }
    }

    /// The longest side that a texture may have here.
    pub fn max_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d.min(MAX_SIDE)
    }

    /// A zeroed texture that can be drawn to, read by shaders, and copied either way.
    pub fn texture(&self, name: &str, size: [u32; 2], format: TextureFormat) -> Result<TextureView> {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        self.create_texture(name, size, format, usage, 1)
    }

    /// A texture that can only be drawn to.
    pub(super) fn attachment(
        &self,
        name: &str,
        size: [u32; 2],
        format: TextureFormat,
        samples: u32,
    ) -> Result<TextureView> {
        self.create_texture(name, size, format, TextureUsages::empty(), samples)
    }

    fn create_texture(
        &self,
        name: &str,
        [width, height]: [u32; 2],
        format: TextureFormat,
        usage: TextureUsages,
        sample_count: u32,
    ) -> Result<TextureView> {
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
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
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

    /// A small buffer that never changes.
    pub fn uniform_buffer(&self, name: &str, contents: &impl bytemuck::Pod) -> wgpu::Buffer {
        let bytes = bytemuck::bytes_of(contents);
        let buffer =
            self.buffer(name, bytes.len() as u64, wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub fn bilinear_sampler(&self) -> wgpu::Sampler {
        let linear = wgpu::FilterMode::Linear;
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        })
    }

    /// Binds resources to a pipeline whose bindings are numbered from 0.
    pub fn bind_in_order(
        &self,
        pipeline: &wgpu::RenderPipeline,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource: resource.clone() })
            .collect();
        let layout = &pipeline.get_bind_group_layout(0);
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

/// Wherever GL has compute shaders, wgpu 30 leaves it to the GLSL to say which texture is which. Before version 4.2 the GLSL
/// cannot, so a shader reads one texture in place of all. NVIDIA's driver on Linux gives just such a context.
fn mixes_up_textures(info: &wgpu::AdapterInfo, abilities: wgpu::DownlevelFlags) -> bool {
    let is_before_4_2 = ["3.", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version));
    info.backend == wgpu::Backend::Gl
        && is_before_4_2
        && abilities.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
}

fn refusal(error: &wgpu::Error) -> String {
    format!("the GPU refused: {}", error.to_string().trim_end())
}
