//! What a tick is measured against: the same bullet update as a compute shader, and a bare copy.
//!
//! Both start from a running game's bullets. The compute shader spawns nothing, so it has less to do.

use anyhow::{Context, Result};
use texelstorm::{
    game::Resource,
    machine::{Commands, Gpu, Machine, Region, Shaders},
    state::Slots,
};
use wgpu::{BindingResource, BufferUsages};

const WORKGROUP: u32 = 256;
/// At (300, 540), standing still, and there to be grazed.
const SHIP: [i32; 4] = [300 << 12, 540 << 12, 0, 1];

pub struct Baselines {
    commands: Commands,
    slots: u32,
    compute: wgpu::ComputePipeline,
    compute_groups: [wgpu::BindGroup; 2],
    copy: wgpu::RenderPipeline,
    copy_groups: [wgpu::BindGroup; 2],
    halves: [wgpu::TextureView; 2],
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

        let game = machine.game.clone();
        let mut borrow = |name: &str| -> Result<(u32, Vec<u32>, wgpu::TextureView)> {
            let record = game.layout.record_named(name)?;
            let words = machine.read(&[Slots::whole(&game.layout, record)])?.parts.remove(0).words;
            let view =
                gpu.texture(name, game.layout.texture_of(record).size(), wgpu::TextureFormat::Rgba32Uint)?;
            Region::whole(&view).upload(&gpu, bytemuck::cast_slice(&words));
            let resource = Resource::Texture(game.layout.records[record].texture);
            Ok((
                game.resources.iter().position(|other| *other == resource).context("unbound")? as u32,
                words,
                view,
            ))
        };
        let (motions_binding, _, motions) = borrow("motion")?;
        let ((bullets_binding, bullets, first), (_, _, second)) = (borrow("bullet")?, borrow("bullet")?);

        let module = gpu.shader("baselines", &(game.wgsl.clone() + include_str!("baselines.wgsl")));
        let compute = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: Some("update_in_place"),
            compilation_options: Default::default(),
            cache: None,
        });
        let filled = |bytes: &[u8], usage| {
            let buffer = gpu.buffer("baseline", bytes.len() as u64, usage | BufferUsages::COPY_DST);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let buffers = [
            filled(bytemuck::cast_slice(&bullets), BufferUsages::STORAGE),
            filled(&[0; 12], BufferUsages::STORAGE),
            filled(bytemuck::cast_slice(&SHIP), BufferUsages::UNIFORM),
        ];
        let compute_groups = [
            gpu.bind_group(
                &compute.get_bind_group_layout(0),
                [(motions_binding, BindingResource::TextureView(&motions))],
            ),
            gpu.bind_group(
                &compute.get_bind_group_layout(1),
                (0..).zip(buffers.iter().map(wgpu::Buffer::as_entire_binding)),
            ),
        ];

        let copy =
            gpu.pipeline(&Shaders::covering(&module, "copy_only", wgpu::TextureFormat::Rgba32Uint), None);
        let halves = [first, second];
        let reading = |half| {
            gpu.bind_group(
                &copy.get_bind_group_layout(0),
                [(bullets_binding, BindingResource::TextureView(half))],
            )
        };
        let copy_groups = halves.each_ref().map(reading);
        let slots = bullets.len() as u32 / 4;
        Ok(Baselines {
            commands: Commands::new(&gpu),
            slots,
            compute,
            compute_groups,
            copy,
            copy_groups,
            halves,
        })
    }

    pub fn compute(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            let mut pass = self.commands.encoder().begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.compute);
            pass.set_bind_group(0, &self.compute_groups[0], &[]);
            pass.set_bind_group(1, &self.compute_groups[1], &[]);
            pass.dispatch_workgroups(self.slots / WORKGROUP, 1, 1);
        }
        self.commands.finish()
    }

    pub fn copy(&mut self, ticks: u32) -> Result<()> {
        for tick in 0..ticks as usize {
            let mut pass = self.commands.begin_pass("copy", &self.halves[1 - tick % 2], wgpu::LoadOp::Load);
            pass.set_pipeline(&self.copy);
            pass.set_bind_group(0, &self.copy_groups[tick % 2], &[]);
            pass.draw(0..3, 0..1);
        }
        self.commands.finish()
    }
}
