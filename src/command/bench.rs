//! `bench`: times frames of one tick and one picture each.

use super::{BenchArgs, Job, Report};
use crate::{
    game::{FIELD, Input},
    machine::{PassTime, Viewport},
    run::{Observer, Run},
    waiting,
};
use anyhow::{Result, ensure};
use std::{io::Write, time::Duration};
use web_time::Instant;

const DEFAULT_FRAMES: u32 = 40;

pub struct Bench<O> {
    pub job: Job<O>,
    pub times: Times,
    is_over: bool,
    warm_up: u32,
    frames_wanted: u32,
}

#[derive(Default)]
pub struct Times {
    size: [u32; 2],
    frames: Vec<Duration>,
    /// Totals over the timed frames.
    host: Duration,
    passes: Vec<PassTime>,
}

impl<O: Observer + AsMut<Report>> Bench<O> {
    pub async fn start(mut job: Job<O>, args: &BenchArgs, show_step: impl FnMut(u32)) -> Result<Bench<O>> {
        let report = job.outputs.as_mut();
        let has_an_end = report.is_bounded() || report.is_replay();
        let frames_wanted = args.frames.unwrap_or(if has_an_end { u32::MAX } else { DEFAULT_FRAMES });
        // A short run still gets to time half of its frames.
        let half_of_the_frames =
            report.args().ticks.map_or(u32::MAX, |ticks| ticks.saturating_sub(args.skip) / 2);
        let times = Times { size: report.args().size.unwrap_or(FIELD), ..Times::default() };

        let is_over = job.play_to(args.skip, show_step).await?;
        waiting::settle(&mut job.run).await?;
        Ok(Bench { job, times, is_over, warm_up: args.warm_up.min(half_of_the_frames), frames_wanted })
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub async fn run_offscreen(&mut self) -> Result<()> {
        let gpu = self.job.run.gpu();
        let target = gpu.texture("the picture", self.times.size, gpu.colour_format())?;
        while !self.is_over {
            self.time_frame(&target, Duration::ZERO, |_| Ok(())).await?;
        }
        Ok(())
    }

    /// A frame lasts until the GPU has finished it, so no work is left over for the next.
    pub async fn time_frame(
        &mut self,
        target: &wgpu::TextureView,
        acquiring: Duration,
        present: impl FnOnce(&mut Run) -> Result<()>,
    ) -> Result<()> {
        let run = &mut self.job.run;
        run.start_timing();
        let started = Instant::now();
        run.tick(Input::default())?;
        run.draw(target, Viewport::whole(target).letterboxed(), 1.0)?;
        run.submit()?;
        let host = started.elapsed();
        present(run)?;
        waiting::wait_for(run.gpu()).await?;
        let whole = acquiring + started.elapsed();

        run.stop_timing();
        waiting::settle(run).await?;
        let passes = run.take_pass_times()?;
        if self.warm_up > 0 {
            self.warm_up -= 1;
        } else {
            self.times.add(whole, host, passes);
        }
        let has_enough = self.times.frames.len() >= self.frames_wanted as usize;
        self.is_over = self.job.is_over().await? || has_enough;
        Ok(())
    }
}

impl Times {
    fn add(&mut self, frame: Duration, host: Duration, passes: Vec<PassTime>) {
        self.frames.push(frame);
        self.host += host;
        for pass in passes {
            match self.passes.iter_mut().find(|total| total.name == pass.name) {
                Some(total) => total.time += pass.time,
                None => self.passes.push(pass),
            }
        }
    }

    /// What the user should know about these figures, if anything.
    pub fn caveat(&self) -> Option<&'static str> {
        let has_no_passes = self.passes.is_empty() && !self.frames.is_empty();
        has_no_passes.then_some("This adapter has no timestamp queries, so passes are not timed one by one.")
    }

    pub fn print(mut self, run: &Run, out: &mut dyn Write) -> Result<()> {
        let frames = self.frames.len();
        ensure!(frames > 0, "the run ended before any frame was timed");
        self.frames.sort();
        let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
        let mean = |total: Duration| milliseconds(total) / frames as f64;

        let [width, height] = self.size;
        let (name, adapter) = (&run.log().game.package.name, run.gpu().describe());
        writeln!(out, "{name} at {width}x{height}, mean of {frames} frames, {adapter}")?;
        self.passes.push(PassTime { name: "host".to_owned(), time: self.host });
        for PassTime { name, time } in &self.passes {
            writeln!(out, "  {name:<34}{:>10.3} ms", mean(*time))?;
        }
        let (median, slow) =
            (milliseconds(self.frames[frames / 2]), milliseconds(self.frames[frames * 99 / 100]));
        writeln!(out, "median {median:.2} ms, 99th percentile {slow:.2} ms")?;
        Ok(writeln!(out, "{:.2} ms/frame", mean(self.frames.iter().sum()))?)
    }
}
