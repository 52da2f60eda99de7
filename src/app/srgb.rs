//! The same colours on a surface that is sRGB only.
//!
//! Such a surface would brighten what games write, and blend it differently. So they draw to a plain
//! texture, and a last pass decodes each pixel for the surface to encode again.

use crate::machine::{Commands, Gpu, PipelineDescription, Region, Viewport};
use anyhow::Result;

#[derive(Default)]
pub struct SrgbCopier {
    source: Option<wgpu::TextureView>,
}

impl SrgbCopier {
    /// The plain texture to draw to.
    pub fn source(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::TextureView> {
        match &self.source {
            Some(source) if Region::whole(source).size == size => Ok(source.clone()),
            _ => Ok(self.source.insert(gpu.texture("the picture", size, gpu.colour_format())?).clone()),
        }
    }

    pub fn copy(
        &self,
        commands: &mut Commands,
        source: &wgpu::TextureView,
        target: &wgpu::TextureView,
    ) -> Result<()> {
        let description = PipelineDescription::covering("decode", target.texture().format());
        let pipeline = commands.gpu().host_pipeline(include_str!("srgb.wgsl"), &description)?;
        commands.cover(
            target,
            Viewport::whole(target),
            &pipeline,
            &[wgpu::BindingResource::TextureView(source)],
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{blocking, machine::Photo};

    #[test]
    fn every_level_reaches_an_srgb_target_unchanged() -> Result<()> {
        let (gpu, format) = (blocking::open_gpu()?, wgpu::TextureFormat::Bgra8UnormSrgb);
        let (mut commands, mut copier) = (Commands::new(&gpu), SrgbCopier::default());
        let (source, target) = (copier.source(&gpu, [256, 1])?, gpu.texture("target", [256, 1], format)?);
        let ramp: Vec<[u8; 4]> = (0..=255).map(|level| [level, 255 - level, level, 255]).collect();
        Region::whole(&source).upload(&gpu, ramp.as_flattened());
        copier.copy(&mut commands, &source, &target)?;
        let photo = Photo::of(&mut commands, &target);
        commands.submit()?;
        blocking::wait_for(&gpu)?;
        for (shown, drawn) in photo.image()?.pixels().zip(ramp) {
            assert!(
                (0..3).all(|channel| shown[channel].abs_diff(drawn[channel]) <= 1),
                "{shown:?} for {drawn:?}"
            );
        }
        Ok(())
    }
}
