//! Waiting for the GPU, for a run that has no frames to draw meanwhile.
//!
//! A desktop waits by blocking its thread. A page may not, and must return to the browser until the GPU has
//! finished. So these are `async`, and only `until_unfinished_are` differs between the two.

use crate::{
    machine::Gpu,
    run::{Observer, Run, Verdict},
    state::State,
};
use anyhow::Result;

/// One batch to run and one to follow it keep the GPU busy. More would only take up memory.
const MAX_UNFINISHED_BATCHES: usize = 2;

#[cfg(not(target_arch = "wasm32"))]
async fn until_unfinished_are(gpu: &Gpu, at_most: usize) -> Result<()> {
    if at_most == 0 {
        gpu.poll_with(wgpu::PollType::wait_indefinitely())?;
        gpu.let_callbacks_finish();
    } else if gpu.unfinished_batches() > at_most {
        let submission_index = gpu.oldest_unfinished_batch();
        gpu.poll_with(wgpu::PollType::Wait { submission_index, timeout: None })?;
    }
    Ok(())
}

#[cfg(target_arch = "wasm32")]
async fn until_unfinished_are(gpu: &Gpu, at_most: usize) -> Result<()> {
    while gpu.unfinished_batches() > at_most {
        pause().await;
        gpu.poll()?;
    }
    gpu.check()
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(raw_module = "./timing.js")]
extern "C" {
    /// Lets the browser get on with other things for a moment.
    pub async fn pause();
}

/// Until the GPU has run all that has been submitted to it.
pub async fn wait_for(gpu: &Gpu) -> Result<()> {
    until_unfinished_are(gpu, 0).await
}

/// Only if ticks are being queued faster than the GPU runs them.
pub async fn keep_pace(gpu: &Gpu) -> Result<()> {
    until_unfinished_are(gpu, MAX_UNFINISHED_BATCHES).await
}

/// Until a run has done all that it was asked to, a load or a seek included, and all of its readings have arrived.
pub async fn settle(run: &mut Run) -> Result<()> {
    loop {
        run.submit()?;
        wait_for(run.gpu()).await?;
        if run.is_ready() && !run.is_seeking() {
            return run.poll();
        }
        run.catch_up(&mut ())?;
    }
}

pub async fn settle_if_busy(run: &mut Run) -> Result<()> {
    if run.is_ready() && !run.is_seeking() { Ok(()) } else { settle(run).await }
}

/// Shows an observer the latest tick, and waits for as long as it holds the run. The verdict is never `Hold`.
pub async fn observe(run: &mut Run, observer: &mut dyn Observer) -> Result<Verdict> {
    keep_pace(run.gpu()).await?;
    loop {
        match run.observe(observer)? {
            Verdict::Hold => settle(run).await?,
            verdict => return Ok(verdict),
        }
    }
}

/// Every record of the state, as of the latest tick.
pub async fn state(run: &mut Run) -> Result<State> {
    settle_if_busy(run).await?;
    let reading = run.read_state();
    settle(run).await?;
    reading.state()
}
