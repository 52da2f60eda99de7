//! Opening a GPU and waiting for it, for a desktop program that has no window to keep alive.

use crate::{
    explain::{Explanation, Inquiry, Question},
    game::{Game, Sound},
    machine::{Commands, Gpu, Loader, Needs, SoundBaker},
    run::{Observer, Run, Verdict},
    state::State,
    waiting,
};
use anyhow::{Context, Result, bail};
use image::RgbImage;
use pollster::block_on;
use std::{sync::Arc, thread};

const NO_ADAPTER: &str = "no graphics adapter was found. Install a Vulkan or OpenGL driver (on Debian and Ubuntu, \
    mesa-vulkan-drivers works without a GPU), and check WGPU_BACKEND if it is set";

/// A device with no window, on the adapter that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` ask for.
pub fn open_gpu() -> Result<Gpu> {
    let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    block_on(Gpu::open(&choose_adapter(&instance, None)?))
}

pub(crate) fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // wgpu would run a compute shader of its own to do this.
    descriptor.flags -= wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    wgpu::Instance::new(descriptor)
}

// wgpu's own helper for WGPU_ADAPTER_NAME panics when nothing matches.
pub(crate) fn choose_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface>,
) -> Result<wgpu::Adapter> {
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

/// Compiles a game's ticks on every core, and its picture too if asked. Without this, a run compiles them one by one.
pub fn compile(gpu: &Gpu, game: &Arc<Game>, with_picture: bool) {
    let needs = Needs { picture: with_picture.then(|| gpu.colour_format()), ..Needs::default() };
    let loader = Loader::new(gpu, game, needs, cores());
    thread::scope(|scope| {
        for _ in 0..loader.compilers() {
            // A pipeline that fails is left out of the cache, and so fails again where it is needed.
            scope.spawn(|| while loader.compile_next() {});
        }
    });
}

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Waits until the GPU has run all that has been submitted to it.
pub fn wait_for(gpu: &Gpu) -> Result<()> {
    block_on(waiting::wait_for(gpu))
}

/// Waits only if ticks are being queued faster than the GPU runs them. Call it between the ticks of a long run.
pub fn keep_pace(gpu: &Gpu) -> Result<()> {
    block_on(waiting::keep_pace(gpu))
}

/// Waits until a run has done all that it was asked to, a load or a seek included, and all of its readings have arrived.
pub fn settle(run: &mut Run) -> Result<()> {
    block_on(waiting::settle(run))
}

/// Shows an observer the latest tick, and waits for as long as it holds the run. The verdict is never `Hold`.
pub fn observe(run: &mut Run, observer: &mut dyn Observer) -> Result<Verdict> {
    block_on(waiting::observe(run, observer))
}

/// Every record of the state, as of the latest tick.
pub fn state(run: &mut Run) -> Result<State> {
    block_on(waiting::state(run))
}

/// Why something has the value that the run's latest tick gave it.
#[doc(hidden)]
pub fn explain(run: &mut Run, question: Question) -> Result<Explanation> {
    block_on(waiting::settle_if_busy(run))?;
    let mut inquiry = Inquiry::start(run, question)?;
    loop {
        if let Some(explanation) = inquiry.go_on()? {
            return Ok(explanation);
        }
        wait_for(run.gpu())?;
    }
}

/// The latest tick, letterboxed in a picture of this size.
pub fn screenshot(run: &mut Run, size: [u32; 2]) -> Result<RgbImage> {
    block_on(waiting::settle_if_busy(run))?;
    let photo = run.photograph(size)?;
    settle(run)?;
    photo.image()
}

/// Left and right, for each sample.
#[doc(hidden)]
pub fn samples_of(gpu: &Gpu, game: &Game, sound: &Sound) -> Result<Vec<[i16; 2]>> {
    let mut baker = match sound {
        Sound::Baked { fragment, ticks } => SoundBaker::new(gpu, game, fragment, *ticks)?,
        Sound::Recorded(recording) => return Ok(recording.samples()?.to_vec()),
        Sound::Streamed(_) => anyhow::bail!("a streamed sound has no end"),
    };
    let mut commands = Commands::new(gpu);
    while baker.has_strips_left() {
        baker.queue_strip(&mut commands)?;
    }
    commands.submit()?;
    wait_for(gpu)?;
    baker.collect()?.context("the sound did not come back from the GPU")
}
