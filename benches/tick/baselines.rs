//! What a tick is measured against: the same bullet update as a compute shader, and a bare copy.
//!
//! Both start from a running game's bullets. The compute shader spawns nothing, so it has less to do.

use anyhow::{Context, Result};
use texelstorm::{
    blocking,
    game::Resource,
    machine::{Machine, Region},
    state::Slots,
};
use wgpu::{
    BindingResource::TextureView,
    BufferUsages,
    TextureFormat::Rgba32Uint,
    TextureUsages,
    util::{BufferInitDescriptor, DeviceExt},
};

const WORKGROUP: u32 = 256;
/// At (300, 540), standing still, and there to be grazed.
const SHIP: [i32; 4] = [300 << 12, 540 << 12, 0, 1];

pub struct Baselines {
    device: wgpu::Device,
    queue: wgpu::Queue,
    compute: wgpu::ComputePipeline,
    copy: wgpu::RenderPipeline,
    halves: [wgpu::TextureView; 2],
    /// For each half as the one that is read.
    compute_groups: [[wgpu::BindGroup; 2]; 2],
    copy_groups: [wgpu::BindGroup; 2],
}

impl Baselines {
    pub fn new(machine: &mut Machine) -> Result<Baselines> {
        // The host's own device allows no compute shader.
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let adapter = adapters
            .iter()
            .find(|adapter| adapter.get_info() == *machine.gpu().adapter())
            .context("the adapter has gone")?;
        let limits = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_defaults(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&limits))?;

        let (motions_binding, motions) = borrow(&device, &queue, machine, "motion")?;
        let (bullets_binding, first) = borrow(&device, &queue, machine, "bullet")?;
        let halves = [first, borrow(&device, &queue, machine, "bullet")?.1];
        let buffer = |contents, usage| {
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        };
        let events = buffer(&[0; 12], BufferUsages::STORAGE);
        let ship = buffer(bytemuck::cast_slice(&SHIP), BufferUsages::UNIFORM);

        let source =
            wgpu::ShaderSource::Wgsl((machine.game().wgsl.clone() + include_str!("baselines.wgsl")).into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let copy = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("whole_target"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("copy_only"),
                compilation_options: Default::default(),
                targets: &[Some(Rgba32Uint.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let compute = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module,
            entry_point: Some("update"),
            compilation_options: Default::default(),
            cache: None,
        });
        let old = |half: usize| (bullets_binding, TextureView(&halves[half]));
        let compute_groups = [0, 1].map(|half| {
            let own = [TextureView(&halves[1 - half]), events.as_entire_binding(), ship.as_entire_binding()];
            [
                bind(
                    &device,
                    &compute.get_bind_group_layout(0),
                    [old(half), (motions_binding, TextureView(&motions))],
                ),
                bind(&device, &compute.get_bind_group_layout(1), (0..).zip(own)),
            ]
        });
        let copy_groups = [0, 1].map(|half| bind(&device, &copy.get_bind_group_layout(0), [old(half)]));
        Ok(Baselines { device, queue, compute, copy, halves, compute_groups, copy_groups })
    }

    pub fn compute(&mut self, ticks: u32) -> Result<()> {
        let [width, height] = Region::whole(&self.halves[0]).size;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for groups in self.compute_groups.iter().cycle().take(ticks as usize) {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.compute);
            pass.set_bind_group(0, &groups[0], &[]);
            pass.set_bind_group(1, &groups[1], &[]);
            pass.dispatch_workgroups(width / WORKGROUP, height, 1);
        }
        self.finish(encoder)
    }

    pub fn copy(&mut self, ticks: u32) -> Result<()> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        for tick in 0..ticks as usize {
            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let target = wgpu::RenderPassColorAttachment {
                view: &self.halves[1 - tick % 2],
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pass.set_pipeline(&self.copy);
            pass.set_bind_group(0, &self.copy_groups[tick % 2], &[]);
            pass.draw(0..3, 0..1);
        }
        self.finish(encoder)
    }

    fn finish(&self, encoder: wgpu::CommandEncoder) -> Result<()> {
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }
}

fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// The binding of a record that fills its texture, and a copy of it that a compute shader may write.
fn borrow(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    machine: &mut Machine,
    name: &str,
) -> Result<(u32, wgpu::TextureView)> {
    let game = machine.game().clone();
    let record = game.layout.record_named(name)?;
    let reading = machine.read(&[Slots::whole(&game.layout, record)]);
    machine.submit()?;
    blocking::wait_for(machine.gpu())?;

    let [width, height] = game.layout.texture_of(record).size();
    let descriptor = wgpu::TextureDescriptor {
        label: Some(name),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: Rgba32Uint,
        usage: TextureUsages::TEXTURE_BINDING
            | TextureUsages::STORAGE_BINDING
            | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    let words = &reading.state()?.parts[0].words;
    let texture =
        device.create_texture_with_data(queue, &descriptor, Default::default(), bytemuck::cast_slice(words));
    let resource = Resource::Texture(game.layout.records[record].texture);
    let binding = game.resources.iter().position(|other| *other == resource).context("unbound")?;
    Ok((binding as u32, texture.create_view(&Default::default())))
}
