//! What a tick is measured against: the same bullet update as a compute shader, and a bare copy.
//!
//! Both start from a running game's bullets. The compute shader spawns nothing, so it has less to do.

use anyhow::{Context, Result};
use texelstorm::{
    game::Resource,
    machine::{Commands, Gpu, Machine, Region, Shaders, Target},
    state::Slots,
};
use wgpu::{BindingResource::TextureView, BufferUsages, TextureFormat::Rgba32Uint, TextureUsages};

const WORKGROUP: u32 = 256;
/// At (300, 540), standing still, and there to be grazed.
const SHIP: [i32; 4] = [300 << 12, 540 << 12, 0, 1];

pub struct Baselines {
    commands: Commands,
    compute: wgpu::ComputePipeline,
    copy: wgpu::RenderPipeline,
    halves: [wgpu::TextureView; 2],
    /// For each half as the one that is read.
    compute_groups: [[wgpu::BindGroup; 2]; 2],
    copy_groups: [wgpu::BindGroup; 2],
}

impl Baselines {
    pub fn new(machine: &mut Machine) -> Result<Baselines> {
        let mut gpu = Gpu::headless()?;
        // The host's own device allows no compute shader.
        let limits = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults(),
            ..Default::default()
        };
        (gpu.device, gpu.queue) = pollster::block_on(gpu.adapter.request_device(&limits))?;

        let (motions_binding, motions) = borrow(&gpu, machine, "motion")?;
        let ((bullets_binding, first), (_, second)) =
            (borrow(&gpu, machine, "bullet")?, borrow(&gpu, machine, "bullet")?);
        let halves = [first, second];
        let events = gpu.buffer("events", 12, BufferUsages::STORAGE);
        let ship = gpu.buffer("ship", 16, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        gpu.queue.write_buffer(&ship, 0, bytemuck::cast_slice(&SHIP));

        let module = gpu.shader("baselines", &(machine.game.wgsl.clone() + include_str!("baselines.wgsl")));
        let copy = gpu.pipeline(&Shaders::covering(&module, "copy_only", Rgba32Uint), None);
        let compute = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: Some("update"),
            compilation_options: Default::default(),
            cache: None,
        });
        let old = |half: usize| (bullets_binding, TextureView(&halves[half]));
        let compute_groups = [0, 1].map(|half| {
            let own = [TextureView(&halves[1 - half]), events.as_entire_binding(), ship.as_entire_binding()];
            [
                gpu.bind_group(
                    &compute.get_bind_group_layout(0),
                    [old(half), (motions_binding, TextureView(&motions))],
                ),
                gpu.bind_group(&compute.get_bind_group_layout(1), (0..).zip(own)),
            ]
        });
        let copy_groups = [0, 1].map(|half| gpu.bind_group(&copy.get_bind_group_layout(0), [old(half)]));
        Ok(Baselines { commands: Commands::new(&gpu), compute, copy, halves, compute_groups, copy_groups })
    }

    pub fn compute(&mut self, ticks: u32) -> Result<()> {
        let [width, height] = Region::whole(&self.halves[0]).size;
        for groups in self.compute_groups.iter().cycle().take(ticks as usize) {
            let mut pass = self.commands.encoder().begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.compute);
            pass.set_bind_group(0, &groups[0], &[]);
            pass.set_bind_group(1, &groups[1], &[]);
            pass.dispatch_workgroups(width / WORKGROUP, height, 1);
        }
        self.commands.finish()
    }

    pub fn copy(&mut self, ticks: u32) -> Result<()> {
        for tick in 0..ticks as usize {
            let mut pass = self.commands.begin_pass("copy", Target::kept(&self.halves[1 - tick % 2]));
            pass.set_pipeline(&self.copy);
            pass.set_bind_group(0, &self.copy_groups[tick % 2], &[]);
            pass.draw(0..3, 0..1);
        }
        self.commands.finish()
    }
}

/// The binding of a record that fills its texture, and a copy of it that a compute shader may write.
fn borrow(gpu: &Gpu, machine: &mut Machine, name: &str) -> Result<(u32, wgpu::TextureView)> {
    let game = machine.game.clone();
    let record = game.layout.record_named(name)?;
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::STORAGE_BINDING;
    let view = gpu.texture_for(usage, name, game.layout.texture_of(record).size(), (Rgba32Uint, 1))?;
    let state = machine.read(&[Slots::whole(&game.layout, record)])?;
    Region::whole(&view).upload(gpu, bytemuck::cast_slice(&state.parts[0].words));
    let resource = Resource::Texture(game.layout.records[record].texture);
    Ok((game.resources.iter().position(|other| *other == resource).context("unbound")? as u32, view))
}
