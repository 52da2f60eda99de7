//! The same colours on a surface that is sRGB only.
//!
//! Such a surface would brighten what games write, and blend it differently. So they draw to a plain
//! texture, and a last pass decodes each pixel for the surface to encode again.

use crate::machine::{Commands, Gpu, Region, Shaders, Viewport};
use anyhow::Result;

pub struct SrgbCopier {
    pipeline: wgpu::RenderPipeline,
    source: Option<wgpu::TextureView>,
}

impl SrgbCopier {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> SrgbCopier {
        let module = &gpu.shader("srgb", &[crate::game::HOST_WGSL, include_str!("srgb.wgsl")].concat());
        let shaders = Shaders::covering(module, "decode", format);
        SrgbCopier { pipeline: gpu.pipeline(&shaders, None), source: None }
    }

    /// The plain texture to draw to.
    pub fn source(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::TextureView> {
        let kept = self.source.take().filter(|source| Region::whole(source).size == size);
        let source = kept.map_or_else(|| gpu.texture("the picture", size, gpu.colour_format()), Ok)?;
        Ok(self.source.insert(source).clone())
    }

    pub fn copy(&self, commands: &mut Commands, source: &wgpu::TextureView, target: &wgpu::TextureView) {
        commands.cover(
            "srgb",
            target,
            &self.pipeline,
            &[wgpu::BindingResource::TextureView(source)],
            Viewport::whole(target),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_reaches_an_srgb_target_unchanged() -> Result<()> {
        let (gpu, format) = (Gpu::headless()?, wgpu::TextureFormat::Bgra8UnormSrgb);
        let (mut commands, mut copier) = (Commands::new(&gpu), SrgbCopier::new(&gpu, format));
        let (source, target) = (copier.source(&gpu, [256, 1])?, gpu.texture("target", [256, 1], format)?);
        let ramp: Vec<[u8; 4]> = (0..=255).map(|level| [level, 255 - level, level, 255]).collect();
        Region::whole(&source).upload(&gpu, ramp.as_flattened());
        copier.copy(&mut commands, &source, &target);
        for (shown, drawn) in commands.read_picture(&target)?.pixels().zip(ramp) {
            assert!(
                (0..3).all(|channel| shown[channel].abs_diff(drawn[channel]) <= 1),
                "{shown:?} for {drawn:?}"
            );
        }
        Ok(())
    }
}
