//! What has been compiled or decoded, found again by its contents. So a reload makes only what has
//! changed, and going back to a game makes nothing.

use super::{Gpu, Region, pipeline::Pipeline};
use crate::game::Image;
use anyhow::Result;
use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};
use xxhash_rust::xxh3::Xxh3;

/// The images that were used longest ago go first. A game that is running holds on to its own.
const MAX_IMAGE_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct Cache {
    pipelines: Mutex<HashMap<u128, Arc<Pipeline>>>,
    /// By their keys, with the latest to be used last.
    images: Mutex<Vec<(u128, wgpu::TextureView)>>,
    driver: OnceLock<wgpu::PipelineCache>,
}

impl Cache {
    /// `make` is given the key. No lock is held meanwhile, so that many can compile side by side.
    pub fn pipeline(
        &self,
        contents: &impl Hash,
        make: impl FnOnce(u128) -> Result<Arc<Pipeline>>,
    ) -> Result<Arc<Pipeline>> {
        let mut hasher = Xxh3::new();
        contents.hash(&mut hasher);
        let key = hasher.digest128();
        if let Some(known) = lock(&self.pipelines).get(&key) {
            return Ok(known.clone());
        }
        let made = make(key)?;
        Ok(lock(&self.pipelines).entry(key).or_insert(made).clone())
    }
}

impl Gpu {
    /// Colours stay as they are in the file, since the picture is blended in gamma space.
    pub fn image(&self, image: &Image) -> Result<wgpu::TextureView> {
        let key = image.key;
        let known = lock(&self.cache.images).iter().find(|(of, _)| *of == key).map(|(_, view)| view.clone());
        let view = match known {
            Some(view) => view,
            None => self.upload_image(image)?,
        };
        let mut images = lock(&self.cache.images);
        images.retain(|(of, _)| *of != key);
        while images.iter().map(|(_, view)| bytes_of(view)).sum::<u64>() > MAX_IMAGE_BYTES {
            images.remove(0);
        }
        images.push((key, view.clone()));
        Ok(view)
    }

    fn upload_image(&self, image: &Image) -> Result<wgpu::TextureView> {
        let mut pixels = image.decode()?;
        if self.colour_format() == wgpu::TextureFormat::Bgra8Unorm {
            pixels.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        let view = self.texture(&image.name, pixels.dimensions().into(), self.colour_format())?;
        Region::whole(&view).upload(self, &pixels);
        Ok(view)
    }

    /// Has the driver look in this cache of its own, and add to it, whenever it compiles.
    pub fn use_driver_cache(&self, cache: wgpu::PipelineCache) {
        _ = self.cache.driver.set(cache);
    }

    pub fn driver_cache(&self) -> Option<&wgpu::PipelineCache> {
        self.cache.driver.get()
    }

    /// How many different pipelines have been compiled.
    pub fn compiled_pipelines(&self) -> usize {
        lock(&self.cache.pipelines).iter().filter(|(key, pipeline)| **key == pipeline.key).count()
    }
}

fn bytes_of(image: &wgpu::TextureView) -> u64 {
    4 * u64::from(image.texture().width()) * u64::from(image.texture().height())
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
