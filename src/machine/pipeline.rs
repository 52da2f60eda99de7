//! Compiling a render pipeline: one of a game's passes or sounds, or one of the host's own shaders.

use super::{Gpu, resources::binding_type};
use crate::game::{Backend, Blend, Game, HOST_WGSL, Pass, Primitive, Stage};
use anyhow::{Context, Result};
use std::sync::{Arc, atomic::AtomicBool};
use wgpu::TextureFormat;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth24Plus;
const MAX_LIGHT_TEXELS: u32 = 1 << 16;

/// All that sets one pipeline apart from another, besides its WGSL.
#[derive(Clone, Hash)]
pub struct PipelineDescription<'a> {
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub format: TextureFormat,
    pub primitive: Primitive,
    pub blend: Blend,
    pub depth: bool,
    pub samples: u32,
    /// Whether it shades so little that it matters more how quickly it compiles than how quickly it runs.
    pub is_light: bool,
    /// Without these, wgpu works the bindings out from the shaders.
    pub bindings: Option<Vec<wgpu::BindGroupLayoutEntry>>,
}

pub struct Pipeline {
    pub raw: wgpu::RenderPipeline,
    /// The same for any two pipelines that would do the same thing.
    pub key: u128,
    /// Whether it has been drawn with. Many drivers finish compiling only then.
    pub is_warm: AtomicBool,
}

impl<'a> PipelineDescription<'a> {
    /// One opaque triangle over the whole viewport.
    pub fn covering(fragment: &'a str, format: TextureFormat) -> Self {
        PipelineDescription {
            vertex: "whole_target",
            fragment,
            format,
            primitive: Primitive::Triangles,
            blend: Blend::Replace,
            depth: false,
            samples: 1,
            is_light: false,
            bindings: None,
        }
    }

    pub(super) fn of_pass(game: &Game, pass: &'a Pass, format: TextureFormat) -> Self {
        let entry = |binding: u32| {
            let mut visibility = wgpu::ShaderStages::NONE;
            visibility.set(wgpu::ShaderStages::VERTEX, pass.vertex_bindings.contains(&binding));
            visibility.set(wgpu::ShaderStages::FRAGMENT, pass.fragment_bindings.contains(&binding));
            let ty = binding_type(game.resources[binding as usize]);
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
        };
        let is_light = match pass.target.map(|texture| game.layout.textures[texture].size()) {
            Some([width, height]) => pass.stage == Stage::Bake || width * height <= MAX_LIGHT_TEXELS,
            None => pass.stage == Stage::Shape,
        };
        PipelineDescription {
            vertex: &pass.vertex,
            fragment: &pass.fragment,
            format,
            primitive: pass.primitive,
            blend: pass.blend,
            depth: pass.depth,
            samples: if pass.stage == Stage::Draw { game.samples } else { 1 },
            is_light,
            bindings: Some(pass.bindings().map(entry).collect()),
        }
    }
}

impl Gpu {
    /// For one of the host's own shaders, which may use all that is in `host.wgsl`.
    pub fn host_pipeline(
        &self,
        wgsl: &str,
        description: &PipelineDescription,
    ) -> Result<wgpu::RenderPipeline> {
        Ok(self.pipeline(&[HOST_WGSL, wgsl].concat(), description)?.raw.clone())
    }

    /// Only the code that its entry points reach is compiled. So a change to other code, or another game
    /// that has the same, finds it in the cache.
    pub(super) fn game_pipeline(
        &self,
        game: &Game,
        description: &PipelineDescription,
    ) -> Result<Arc<Pipeline>> {
        // Cutting that code out takes a few milliseconds, so the answer for this very source is cached too.
        self.cache.pipeline(&(game.source_hash, description), |_| {
            let entry_points = [description.vertex, description.fragment];
            let program = if description.is_light && self.is_llvmpipe() && self.backend() == Backend::Vulkan {
                game.program_for_small_target(&entry_points, self.backend())?
            } else {
                game.program(&entry_points, self.backend())?
            };
            let [vertex, fragment] = [&program.entry_points[0], &program.entry_points[1]];
            self.pipeline(&program.wgsl, &PipelineDescription { vertex, fragment, ..description.clone() })
        })
    }

    fn pipeline(&self, wgsl: &str, description: &PipelineDescription) -> Result<Arc<Pipeline>> {
        self.cache.pipeline(&(wgsl, description), |key| {
            let compiled = self.catching_refusals(|| Ok(self.compile(wgsl, description)));
            let raw = compiled.with_context(|| format!("cannot build `{}`", description.fragment))?;
            Ok(Arc::new(Pipeline { raw, key, is_warm: AtomicBool::new(false) }))
        })
    }

    fn compile(&self, wgsl: &str, description: &PipelineDescription) -> wgpu::RenderPipeline {
        let (device, label) = (self.device(), Some(description.fragment));
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = description.bindings.as_ref().map(|entries| {
            let group = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
            let bind_group_layouts = &[Some(&group)];
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        });
        let topology = match description.primitive {
            Primitive::Triangles => wgpu::PrimitiveTopology::TriangleList,
            Primitive::Points => wgpu::PrimitiveTopology::PointList,
        };
        let target = wgpu::ColorTargetState {
            format: description.format,
            blend: blend_state(description.blend),
            write_mask: wgpu::ColorWrites::ALL,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: layout.as_ref(),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(description.vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(description.fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: description.depth.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: description.samples, ..Default::default() },
            multiview_mask: None,
            cache: self.driver_cache(),
        })
    }
}

fn blend_state(blend: Blend) -> Option<wgpu::BlendState> {
    let one = wgpu::BlendFactor::One;
    let brighter =
        wgpu::BlendComponent { src_factor: one, dst_factor: one, operation: wgpu::BlendOperation::Max };
    match blend {
        Blend::Replace => None,
        Blend::Over => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        Blend::Lighten => Some(wgpu::BlendState { color: brighter, alpha: brighter }),
    }
}
