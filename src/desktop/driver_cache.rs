//! Keeps the driver's compiled pipelines on disk from one launch to the next, where it has such a cache. Only Vulkan does.

use super::{atomic::write_with_folders, disk::read_file, home::folders};
use crate::machine::Gpu;
use std::path::PathBuf;

/// A driver only ever adds to its cache, so one that has grown past this starts again.
const MAX_BYTES: u64 = 128 << 20;

/// A cache is a convenience, so nothing here can fail.
pub struct DriverCache {
    cache: wgpu::PipelineCache,
    path: PathBuf,
    on_disk: Option<Vec<u8>>,
}

impl DriverCache {
    pub fn open(gpu: &Gpu) -> Option<DriverCache> {
        if !gpu.device().features().contains(wgpu::Features::PIPELINE_CACHE) {
            return None;
        }
        let path = folders().ok()?.cache_dir().join(wgpu::util::pipeline_cache_key(gpu.adapter())?);
        let on_disk = read_file(&path, MAX_BYTES).ok();
        let descriptor =
            wgpu::PipelineCacheDescriptor { label: None, data: on_disk.as_deref(), fallback: true };
        // SAFETY: the file is one that `save` wrote whole, from `get_data`. wgpu turns down one from another driver or version.
        let cache = unsafe { gpu.device().create_pipeline_cache(&descriptor) };
        gpu.use_driver_cache(cache.clone());
        Some(DriverCache { cache, path, on_disk })
    }

    pub fn save(self) {
        if let Some(data) = self.cache.get_data()
            && Some(&data) != self.on_disk.as_ref()
        {
            _ = write_with_folders(&self.path, &data);
        }
    }
}
