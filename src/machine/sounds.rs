//! Baking a sound: a texture with a row for each tick, and in each texel one sample for both ears.

use super::{Commands, Download, Gpu, PipelineDescription, Region, Target, Viewport, pipeline::Pipeline};
use crate::game::{Game, SAMPLES_PER_TICK};
use anyhow::Result;
use std::{collections::VecDeque, sync::Arc};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
/// A sound is baked in strips of this many ticks, so that one fits in beside a frame.
const STRIP_TICKS: u32 = 512;
const STRIP_TICKS_IN_SOFTWARE: u32 = 48;

pub struct SoundBaker {
    pipeline: Arc<Pipeline>,
    ticks: u32,
    /// Made for the first strip.
    target: Option<wgpu::TextureView>,
    queued_ticks: u32,
    arriving: VecDeque<Download>,
    samples: Vec<[i16; 2]>,
}

impl SoundBaker {
    pub fn new(gpu: &Gpu, game: &Game, fragment: &str, ticks: u32) -> Result<SoundBaker> {
        let covering = PipelineDescription::covering(fragment, FORMAT);
        let description = PipelineDescription { vertex: &game.whole_target, is_light: true, ..covering };
        Ok(SoundBaker {
            pipeline: gpu.game_pipeline(game, &description)?,
            ticks,
            target: None,
            queued_ticks: 0,
            arriving: VecDeque::new(),
            samples: Vec::new(),
        })
    }

    /// The same for any two sounds that would come out the same.
    pub fn key(&self) -> (u128, u32) {
        (self.pipeline.key, self.ticks)
    }

    pub(super) fn pipeline(&self) -> &Arc<Pipeline> {
        &self.pipeline
    }

    pub fn has_strips_left(&self) -> bool {
        self.queued_ticks < self.ticks
    }

    pub fn queue_strip(&mut self, commands: &mut Commands) -> Result<()> {
        let target = match &self.target {
            Some(target) => target,
            None => {
                self.target.insert(commands.gpu().texture("sound", [SAMPLES_PER_TICK, self.ticks], FORMAT)?)
            }
        };
        let strip_ticks = if commands.gpu().is_software() { STRIP_TICKS_IN_SOFTWARE } else { STRIP_TICKS };
        let corner = [0, self.queued_ticks];
        let size = [SAMPLES_PER_TICK, strip_ticks.min(self.ticks - self.queued_ticks)];
        let mut render_pass = commands.begin_pass("sound", Target::kept(target));
        Viewport { corner, size }.apply(&mut render_pass);
        render_pass.set_pipeline(&self.pipeline.raw);
        render_pass.draw(0..3, 0..1);
        drop(render_pass);
        self.arriving.push_back(Download::of_region(commands, Region { view: target, corner, size }));
        self.queued_ticks += size[1];
        Ok(())
    }

    /// Takes in the strips that have arrived. After the last, returns left and right for each sample.
    pub fn collect(&mut self) -> Result<Option<Vec<[i16; 2]>>> {
        while let Some(strip) = self.arriving.pop_front_if(|strip| strip.has_arrived()) {
            self.samples.extend_from_slice(bytemuck::cast_slice(&strip.words()?));
        }
        if self.has_strips_left() || !self.arriving.is_empty() {
            return Ok(None);
        }
        Ok(Some(std::mem::take(&mut self.samples)))
    }
}
