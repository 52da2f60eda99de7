//! Baking a streamed sound: a song with no end, of which only the next few strips are ever made.

use super::{
    Commands, Download, Gpu, PipelineDescription, Region, STATE_FORMAT, Target,
    pipeline::Pipeline,
    resources::{binding_type, upload_tables},
};
use crate::game::{Game, Resource, SAMPLES_PER_TICK, Stream};
use anyhow::Result;
use std::sync::Arc;

/// These two agree with `place_song_strip` in `game/song.wgsl`.
pub const STREAM_STRIP_TICKS: u32 = 8;
const MAX_SONGS: u32 = 128;

pub struct StreamBaker {
    pipeline: Arc<Pipeline>,
    bind_group: wgpu::BindGroup,
    target: wgpu::TextureView,
}

impl StreamBaker {
    /// It has its own copies of the data that the sound reads, and so needs no running game.
    pub fn new(gpu: &Gpu, game: &Game, stream: &Stream) -> Result<StreamBaker> {
        let layout_entry = |binding: &u32| wgpu::BindGroupLayoutEntry {
            binding: *binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty: binding_type(game.resources[*binding as usize]),
            count: None,
        };
        let description = PipelineDescription {
            vertex: &stream.vertex,
            is_light: true,
            bindings: Some(stream.bindings.iter().map(layout_entry).collect()),
            ..PipelineDescription::covering(&stream.fragment, STATE_FORMAT)
        };
        let pipeline = gpu.game_pipeline(game, &description)?;
        let mut tables = Vec::new();
        for binding in &stream.bindings {
            if let Resource::Texture(index) = game.resources[*binding as usize] {
                let texture = &game.layout.textures[index];
                let view = gpu.texture(&texture.name, texture.size(), STATE_FORMAT)?;
                upload_tables(gpu, game, index, &view);
                tables.push((*binding, view));
            }
        }
        let mut entries = Vec::new();
        for (binding, view) in &tables {
            entries.push(wgpu::BindGroupEntry {
                binding: *binding,
                resource: wgpu::BindingResource::TextureView(view),
            });
        }
        let layout = &pipeline.raw.get_bind_group_layout(0);
        let bind_group = gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        let target = gpu.texture("song", [SAMPLES_PER_TICK, STREAM_STRIP_TICKS], STATE_FORMAT)?;
        Ok(StreamBaker { pipeline, bind_group, target })
    }

    pub(super) fn pipeline(&self) -> &Arc<Pipeline> {
        &self.pipeline
    }

    /// The copy has four words for each sample: the song, and then its three layers.
    pub fn queue_strip(&self, commands: &mut Commands, song: u32, strip: u32) -> Download {
        let mut render_pass = commands.begin_pass("song", Target::kept(&self.target));
        render_pass.set_pipeline(&self.pipeline.raw);
        render_pass.set_bind_group(0, &self.bind_group, &[]);
        let instance = strip % (1 << 23) * MAX_SONGS + song % MAX_SONGS;
        render_pass.draw(0..3, instance..instance + 1);
        drop(render_pass);
        Download::of_region(commands, Region::whole(&self.target))
    }
}
