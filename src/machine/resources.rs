//! The textures of a running game, and which of them each binding means at each moment.

use super::{Commands, transfer::Region};
use crate::game::{Frame, Game, Input, Resource, Role};
use anyhow::Result;
use std::num::NonZero;

pub const STATE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

pub struct Resources {
    /// Both halves of each texture of the layout. For scratch and tables they are the same texture.
    pub halves: Vec<[wgpu::TextureView; 2]>,
    images: Vec<wgpu::TextureView>,
    sampler: wgpu::Sampler,
    uniforms: wgpu::Buffer,
}

impl Resources {
    pub fn new(commands: &Commands, game: &Game) -> Result<Resources> {
        let gpu = &commands.gpu;
        let mut halves = Vec::new();
        for texture in &game.layout.textures {
            let create = || gpu.texture(&texture.name, texture.size(), STATE_FORMAT);
            let first = create()?;
            let second = if texture.role == Role::State { create()? } else { first.clone() };
            halves.push([first, second]);
        }
        Ok(Resources {
            halves,
            images: Vec::new(),
            sampler: gpu.bilinear_sampler(),
            uniforms: commands.uniform_buffer.clone(),
        })
    }

    /// Decodes and uploads the images, the first time that a pass needs any.
    pub fn load_images(&mut self, commands: &Commands, game: &Game) -> Result<()> {
        for image in &game.images[self.images.len()..] {
            self.images.push(commands.gpu.image(image)?);
        }
        Ok(())
    }

    /// `newest` is the half that a texture's latest contents are in, and `previous` the half that the last tick wrote.
    pub fn bind(
        &self,
        resource: Resource,
        newest: impl Fn(usize) -> usize,
        previous: usize,
    ) -> wgpu::BindingResource<'_> {
        let uniform = |bytes: usize| {
            wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &self.uniforms,
                offset: 0,
                size: NonZero::new(bytes as u64),
            })
        };
        match resource {
            Resource::Input => uniform(size_of::<Input>().next_multiple_of(16)),
            Resource::Frame => uniform(size_of::<Frame>()),
            Resource::Sampler => wgpu::BindingResource::Sampler(&self.sampler),
            Resource::Texture(texture) => {
                wgpu::BindingResource::TextureView(&self.halves[texture][newest(texture)])
            }
            Resource::Previous(texture) => {
                wgpu::BindingResource::TextureView(&self.halves[texture][previous])
            }
            Resource::Image(image) => wgpu::BindingResource::TextureView(&self.images[image]),
        }
    }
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
        Resource::Texture(_) | Resource::Previous(_) => texture(wgpu::TextureSampleType::Uint),
        Resource::Image(_) => texture(wgpu::TextureSampleType::Float { filterable: true }),
    }
}

impl super::Gpu {
    pub fn bilinear_sampler(&self) -> wgpu::Sampler {
        let linear = wgpu::FilterMode::Linear;
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        })
    }

    /// Colours stay as they are in the file, since the picture is blended in gamma space.
    pub fn image(&self, image: &crate::game::Image) -> Result<wgpu::TextureView> {
        let (mut pixels, format) = (image.decode()?, self.colour_format());
        if format == wgpu::TextureFormat::Bgra8Unorm {
            pixels.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        let view = self.texture(&image.name, pixels.dimensions().into(), format)?;
        Region::whole(&view).upload(self, &pixels);
        Ok(view)
    }
}
