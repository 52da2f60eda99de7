//! Each pass's time on the GPU, from timestamp queries.

use super::{Commands, Download, Machine};
use anyhow::Result;
use std::time::Duration;

/// Passes beyond this many in one timing go untimed.
const MAX_PASSES: usize = 512;

pub(super) struct Stopwatch {
    queries: wgpu::QuerySet,
    passes: Vec<String>,
    /// Once it has been stopped.
    stamps: Option<Download>,
}

pub struct PassTime {
    pub name: String,
    pub time: Duration,
}

impl Stopwatch {
    pub fn time(&mut self, pass: &str) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        if self.stamps.is_some() || self.passes.len() == MAX_PASSES {
            return None;
        }
        let start = 2 * self.passes.len() as u32;
        self.passes.push(pass.to_owned());
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(start),
            end_of_pass_write_index: Some(start + 1),
        })
    }
}

impl Commands {
    pub(super) fn is_timing(&self) -> bool {
        self.stopwatch.as_ref().is_some_and(|stopwatch| stopwatch.stamps.is_none())
    }
}

impl Machine {
    /// Times each pass from now until `stop_timing`. Returns false if the adapter cannot.
    pub fn start_timing(&mut self) -> bool {
        let device = self.gpu().device();
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return false;
        }
        let count = 2 * MAX_PASSES as u32;
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count,
        });
        self.commands.stopwatch = Some(Stopwatch { queries, passes: Vec::new(), stamps: None });
        true
    }

    /// Asks for the times.
    pub fn stop_timing(&mut self) {
        if !self.commands.is_timing() {
            return;
        }
        let Some(mut stopwatch) = self.commands.stopwatch.take().filter(|timed| !timed.passes.is_empty())
        else {
            return;
        };
        let count = 2 * stopwatch.passes.len() as u32;
        let bytes = u64::from(count * wgpu::QUERY_SIZE);
        let resolved = self.gpu().buffer(
            "timestamps",
            bytes,
            wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
        );
        self.commands.encoder().resolve_query_set(&stopwatch.queries, 0..count, &resolved, 0);
        stopwatch.stamps = Some(Download::of_buffer(&mut self.commands, &resolved, bytes));
        self.commands.stopwatch = Some(stopwatch);
    }

    /// Each pass in the order that it ran, once the times have arrived. Until then, none.
    pub fn take_pass_times(&mut self) -> Result<Vec<PassTime>> {
        let has_arrived =
            |stopwatch: &mut Stopwatch| stopwatch.stamps.as_ref().is_some_and(Download::has_arrived);
        let Some(Stopwatch { passes, stamps: Some(stamps), .. }) =
            self.commands.stopwatch.take_if(has_arrived)
        else {
            return Ok(Vec::new());
        };
        let stamps: Vec<u64> = bytemuck::pod_collect_to_vec(&stamps.words()?);
        let seconds_per_count = f64::from(self.gpu().queue().get_timestamp_period()) * 1e-9;
        let mut times = Vec::new();
        for (name, [start, end]) in passes.into_iter().zip(stamps.as_chunks().0) {
            let time = Duration::from_secs_f64(end.saturating_sub(*start) as f64 * seconds_per_count);
            times.push(PassTime { name, time });
        }
        Ok(times)
    }
}
