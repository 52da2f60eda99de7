//! One pass of a game, compiled, with a bind group ready for each half of the ping-pong.

use super::{
    Commands, Gpu, Target,
    draw_counts::DrawCounts,
    resources::{Resources, binding_type},
};
use crate::game::{Blend, Game, Pass, Primitive, Resource, Stage};
use anyhow::{Context, Result};

pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24Plus;

pub struct Pipeline {
    /// Its place in `Game::passes`.
    pub pass: usize,
    pub name: String,
    pipeline: wgpu::RenderPipeline,
    /// Indexed by the half that the latest tick writes.
    bind_groups: [wgpu::BindGroup; 2],
    has_uniform: bool,
    vertices: u32,
    instances: u32,
}

/// The shaders and target of a render pipeline; the rest is the same for all.
pub struct Shaders<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub format: wgpu::TextureFormat,
    pub primitive: Primitive,
    pub blend: Blend,
    pub depth: bool,
    pub samples: u32,
}

impl<'a> Shaders<'a> {
    /// One opaque triangle over the whole viewport, from a module that includes `host.wgsl`.
    pub fn covering(module: &'a wgpu::ShaderModule, fragment: &'a str, format: wgpu::TextureFormat) -> Self {
        Shaders {
            module,
            vertex: "whole_target",
            fragment,
            format,
            primitive: Primitive::Triangles,
            blend: Blend::Replace,
            depth: false,
            samples: 1,
        }
    }
}

impl Gpu {
    pub fn pipeline(&self, shaders: &Shaders, layout: Option<&wgpu::PipelineLayout>) -> wgpu::RenderPipeline {
        let Shaders { module, vertex, fragment, format, primitive, blend, depth, samples } = *shaders;
        let (one, operation) = (wgpu::BlendFactor::One, wgpu::BlendOperation::Max);
        let brighter = wgpu::BlendComponent { src_factor: one, dst_factor: one, operation };
        let blend = match blend {
            Blend::Replace => None,
            Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Blend::Lighten => Some(wgpu::BlendState { color: brighter, alpha: brighter }),
        };
        let topology = match primitive {
            Primitive::Triangles => wgpu::PrimitiveTopology::TriangleList,
            Primitive::Points => wgpu::PrimitiveTopology::PointList,
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend,
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: depth.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }

    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = resources
            .into_iter()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

impl Pipeline {
    pub fn new(
        commands: &Commands,
        resources: &mut Resources,
        game: &Game,
        index: usize,
        format: wgpu::TextureFormat,
    ) -> Result<Pipeline> {
        let (gpu, pass) = (&commands.gpu, &game.passes[index]);
        let name = pass.name.clone();
        let used = || pass.bindings().map(|binding| (binding, game.resources[binding as usize]));
        if used().any(|(_, resource)| matches!(resource, Resource::Image(_))) {
            resources.load_images(commands, game)?;
        }

        let entry = |(binding, resource)| {
            let mut visibility = wgpu::ShaderStages::NONE;
            visibility.set(wgpu::ShaderStages::VERTEX, pass.vertex_bindings.contains(&binding));
            visibility.set(wgpu::ShaderStages::FRAGMENT, pass.fragment_bindings.contains(&binding));
            wgpu::BindGroupLayoutEntry { binding, visibility, ty: binding_type(resource), count: None }
        };
        let entries: Vec<_> = used().map(entry).collect();
        let group_layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(&name),
            entries: &entries,
        });
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&group_layout)],
            ..Default::default()
        });
        let program = game.program(&[&pass.vertex, &pass.fragment], gpu.backend())?;
        let shaders = Shaders {
            module: &gpu.shader(&name, &program.wgsl),
            vertex: &program.entry_points[0],
            fragment: &program.entry_points[1],
            format,
            primitive: pass.primitive,
            blend: pass.blend,
            depth: pass.depth,
            samples: if pass.stage == Stage::Draw { game.samples } else { 1 },
        };
        let pipeline = gpu.pipeline(&shaders, Some(&layout));

        let bind_groups = [0, 1].map(|new| {
            let old = 1 - new;
            let newest =
                |texture| if is_written_before(&game.passes[..index], pass, texture) { new } else { old };
            gpu.bind_group(
                &group_layout,
                used().map(|(binding, resource)| (binding, resources.bind(resource, newest, old))),
            )
        });
        gpu.check().with_context(|| format!("cannot build the pass `{name}`"))?;
        let has_uniform = used().any(|(_, resource)| matches!(resource, Resource::Input | Resource::Frame));
        Ok(Pipeline {
            pass: index,
            name,
            pipeline,
            bind_groups,
            has_uniform,
            vertices: pass.vertices,
            instances: pass.instances.unwrap_or(1),
        })
    }

    /// Queues the pass. `clip` limits it to a part of its target.
    pub fn run(
        &self,
        commands: &mut Commands,
        target: Target,
        (half, uniform_offset): (usize, u32),
        counts: &mut DrawCounts,
        clip: impl FnOnce(&mut wgpu::RenderPass),
    ) {
        let indirect = counts.arguments_for(self.pass, commands);
        let mut render_pass = commands.begin_pass(&self.name, target);
        clip(&mut render_pass);
        self.bind(&mut render_pass, half, uniform_offset);
        match indirect {
            Some((buffer, offset)) => render_pass.draw_indirect(buffer, offset),
            None => render_pass.draw(0..self.vertices, 0..self.instances),
        }
    }

    pub fn bind(&self, render_pass: &mut wgpu::RenderPass, half: usize, uniform_offset: u32) {
        render_pass.set_pipeline(&self.pipeline);
        render_pass.set_bind_group(
            0,
            &self.bind_groups[half],
            self.has_uniform.then_some(uniform_offset).as_slice(),
        );
    }
}

/// Whether `pass` sees this tick's version of a texture. It cannot see its own target's.
fn is_written_before(earlier: &[Pass], pass: &Pass, texture: usize) -> bool {
    pass.target != Some(texture) && earlier.iter().any(|other| other.target == Some(texture))
}
