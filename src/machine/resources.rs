//! The textures of a running game, and the rest of what its shaders can bind.

use super::{Commands, Gpu, Region};
use crate::game::{BindingNames, Frame, Game, Input, Resource, Role, TextTable};
use anyhow::Result;
use std::num::NonZero;

/// Four 32-bit words to a texel, which no driver filters, blends or rounds.
pub const STATE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

pub struct Resources {
    pub gpu: Gpu,
    /// Both halves of each texture of the layout. For scratch and tables they are the same texture.
    pub halves: Vec<[wgpu::TextureView; 2]>,
    /// The table of texts, with the default keys in its hints. What a player has bound must not reach the rules.
    pub text: wgpu::TextureView,
    /// The same for the picture, with their own.
    pub shown_text: wgpu::TextureView,
    pub sampler: wgpu::Sampler,
    uniforms: wgpu::Buffer,
}

impl Resources {
    pub fn new(commands: &Commands, game: &Game) -> Result<Resources> {
        let gpu = commands.gpu().clone();
        let mut halves = Vec::new();
        for texture in &game.layout.textures {
            let create = || gpu.texture(&texture.name, texture.size(), STATE_FORMAT);
            let first = create()?;
            let second = if texture.role == Role::State { create()? } else { first.clone() };
            halves.push([first, second]);
        }
        let text = text_table(&gpu, game, &BindingNames::default())?;
        let resources = Resources {
            halves,
            shown_text: text.clone(),
            text,
            sampler: gpu.bilinear_sampler(),
            uniforms: commands.uniform_buffer().clone(),
            gpu,
        };
        resources.fill_tables(game);
        Ok(resources)
    }

    /// Those that come from data files.
    pub fn fill_tables(&self, game: &Game) {
        for (texture, [view, _]) in self.halves.iter().enumerate() {
            upload_tables(&self.gpu, game, texture, view);
        }
    }

    /// Two for a state texture, and otherwise one.
    pub fn distinct_halves(&self, texture: usize) -> &[wgpu::TextureView] {
        let halves = &self.halves[texture];
        if halves[0] == halves[1] { &halves[..1] } else { halves }
    }

    pub fn input_uniform(&self) -> wgpu::BindingResource<'_> {
        self.uniform(size_of::<Input>().next_multiple_of(16))
    }

    pub fn frame_uniform(&self) -> wgpu::BindingResource<'_> {
        self.uniform(size_of::<Frame>())
    }

    fn uniform(&self, bytes: usize) -> wgpu::BindingResource<'_> {
        let size = NonZero::new(bytes as u64);
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.uniforms, offset: 0, size })
    }
}

/// Fills `view` with the data that belongs in one of the game's textures, if any does.
pub fn upload_tables(gpu: &Gpu, game: &Game, texture: usize, view: &wgpu::TextureView) {
    for table in &game.assets.tables {
        let record = &game.layout.records[table.record];
        if record.texture == texture {
            let size = [record.columns, record.texels().div_ceil(record.columns)];
            Region { view, corner: [0, record.first_row], size }
                .upload(gpu, bytemuck::cast_slice(&table.words));
        }
    }
}

pub fn text_table(gpu: &Gpu, game: &Game, names: &BindingNames) -> Result<wgpu::TextureView> {
    let TextTable { size, words } = game.assets.texts.table(names);
    let table = gpu.texture("text", size, STATE_FORMAT)?;
    Region::whole(&table).upload(gpu, bytemuck::cast_slice(&words));
    Ok(table)
}

pub fn binding_type(resource: Resource) -> wgpu::BindingType {
    let texture = |sample_type| wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    match resource {
        Resource::Input | Resource::Frame => wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        },
        Resource::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        Resource::Texture(_) | Resource::Previous(_) | Resource::TextTable => {
            texture(wgpu::TextureSampleType::Uint)
        }
        Resource::Image(_) => texture(wgpu::TextureSampleType::Float { filterable: true }),
    }
}
