//! Each pass's time on the GPU, from timestamp queries.

use super::{Commands, Gpu, transfer::Download};
use anyhow::Result;
use std::time::Duration;

/// Passes beyond this many between two readings go untimed.
const MAX_PASSES: usize = 512;

pub struct Stopwatch {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    passes: Vec<String>,
}

impl Stopwatch {
    /// `None` if the adapter has no timestamp queries.
    pub fn new(gpu: &Gpu) -> Option<Stopwatch> {
        let count = 2 * MAX_PASSES as u32;
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Stopwatch {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count,
            }),
            resolved: gpu.buffer("timestamps", u64::from(count * wgpu::QUERY_SIZE), usage),
            passes: Vec::new(),
        })
    }

    pub(super) fn time(&mut self, pass: &str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let start = 2 * self.passes.len() as u32;
        (self.passes.len() < MAX_PASSES).then(|| {
            self.passes.push(pass.to_owned());
            wgpu::RenderPassTimestampWrites {
                query_set: &self.queries,
                beginning_of_pass_write_index: Some(start),
                end_of_pass_write_index: Some(start + 1),
            }
        })
    }
}

impl Commands {
    /// Waits for the GPU, and returns the name and time of each pass since the last call.
    pub fn pass_times(&mut self) -> Result<Vec<(String, Duration)>> {
        let Some(stopwatch) = self.stopwatch.as_mut().filter(|stopwatch| !stopwatch.passes.is_empty()) else {
            return Ok(Vec::new());
        };
        let passes = std::mem::take(&mut stopwatch.passes);
        let (queries, resolved) = (stopwatch.queries.clone(), stopwatch.resolved.clone());
        let count = 2 * passes.len() as u32;
        self.finish()?;
        self.encoder().resolve_query_set(&queries, 0..count, &resolved, 0);
        let download = Download::of_buffer(self, &resolved, u64::from(count * wgpu::QUERY_SIZE));
        let stamps: Vec<u64> = bytemuck::pod_collect_to_vec(&download.wait(self)?);

        let seconds_per_count = f64::from(self.gpu.queue.get_timestamp_period()) * 1e-9;
        let elapsed = |[start, end]: &[u64; 2]| {
            Duration::from_secs_f64(end.saturating_sub(*start) as f64 * seconds_per_count)
        };
        Ok(passes.into_iter().zip(stamps.as_chunks().0.iter().map(elapsed)).collect())
    }
}
