//! `texelstorm bench`: times frames of one tick and one picture each.

use super::{
    args::BenchArgs,
    plan::Plan,
    run::{Job, open_gpu},
};
use crate::{
    app::{Next, Picture, Screen, Show, WindowOptions, title},
    blocking,
    desktop::{outputs::Outputs, terminal, window},
    game::{FIELD, Input},
    machine::{Gpu, PassTime, Viewport},
    run::{Run, Verdict},
};
use anyhow::{Result, ensure};
use std::{
    io::{Write, stdout},
    time::{Duration, Instant},
};

const DEFAULT_FRAMES: u32 = 40;

struct Bench {
    job: Job,
    is_over: bool,
    warm_up: u32,
    frames_wanted: u32,
    times: Times,
}

#[derive(Default)]
struct Times {
    frames: Vec<Duration>,
    /// Totals over the timed frames.
    host: Duration,
    passes: Vec<PassTime>,
}

pub fn bench(args: &BenchArgs) -> Result<()> {
    let plan = args.run.plan(0)?;
    let outputs = Outputs::new(plan.requested.clone(), &plan.log.game, plan.longest())?;
    let size = args.run.size.unwrap_or(FIELD);
    let finish = |Bench { mut job, times, .. }, outcome| {
        job.outputs.finish(&mut job.run, outcome)?;
        times.print(&job.run, size)
    };
    if args.window {
        let window = WindowOptions { title: title(&plan.log.game), size: Some(size), vsync: false };
        return window::run(window, |screen| Bench::start(&screen.gpu, plan, outputs, args), finish);
    }
    let mut bench = Bench::start(&open_gpu()?, plan, outputs, args)?;
    let outcome = bench.run_offscreen(size);
    finish(bench, outcome)
}

impl Bench {
    fn start(gpu: &Gpu, plan: Plan, outputs: Outputs, args: &BenchArgs) -> Result<Bench> {
        let has_an_end = outputs.is_bounded() || plan.requested.is_replay;
        let frames_wanted = args.frames.unwrap_or(if has_an_end { u32::MAX } else { DEFAULT_FRAMES });
        // A short run still gets to time half of its frames.
        let half_of_the_frames = args.run.ticks.map_or(u32::MAX, |ticks| ticks.saturating_sub(args.skip) / 2);
        blocking::compile(gpu, &plan.log.game, true);
        let mut job = Job::start(gpu, plan, outputs)?;
        let is_over = job.play_to(args.skip)?;
        blocking::settle(&mut job.run)?;
        Ok(Bench {
            job,
            is_over,
            warm_up: args.warm_up.min(half_of_the_frames),
            frames_wanted,
            times: Times::default(),
        })
    }

    fn run_offscreen(&mut self, size: [u32; 2]) -> Result<()> {
        let gpu = self.job.run.gpu();
        let target = gpu.texture("the picture", size, gpu.colour_format())?;
        while !self.is_over {
            self.time_frame(&target, Duration::ZERO, |_| Ok(()))?;
        }
        Ok(())
    }

    /// A frame lasts until the GPU has finished it, so no work is left over for the next.
    fn time_frame(
        &mut self,
        target: &wgpu::TextureView,
        acquiring: Duration,
        present: impl FnOnce(&mut Run) -> Result<()>,
    ) -> Result<()> {
        let Job { run, outputs, .. } = &mut self.job;
        run.start_timing();
        let started = Instant::now();
        run.tick(Input::default())?;
        run.draw(target, Viewport::whole(target).letterboxed(), 1.0)?;
        run.submit()?;
        let host = started.elapsed();
        present(run)?;
        blocking::wait_for(run.gpu())?;
        let whole = acquiring + started.elapsed();

        run.stop_timing();
        blocking::settle(run)?;
        let passes = run.take_pass_times()?;
        if self.warm_up > 0 {
            self.warm_up -= 1;
        } else {
            self.times.add(whole, host, passes);
        }
        let has_enough = self.times.frames.len() >= self.frames_wanted as usize;
        self.is_over = blocking::observe(run, outputs)? == Verdict::Stop || has_enough;
        Ok(())
    }
}

impl Show for Bench {
    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next> {
        if let Some(picture) = picture
            && !self.is_over
        {
            self.time_frame(&picture.view.clone(), picture.waited, |run| {
                screen.present(run.commands(), picture)
            })?;
        }
        Ok(if self.is_over { Next::Close } else { Next::Frame })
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

    fn print(mut self, run: &Run, [width, height]: [u32; 2]) -> Result<()> {
        let frames = self.frames.len();
        ensure!(frames > 0, "the run ended before any frame was timed");
        self.frames.sort();
        let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
        let mean = |total: Duration| milliseconds(total) / frames as f64;

        let mut out = stdout().lock();
        let (name, adapter) = (&run.log().game.package.name, run.gpu().describe());
        writeln!(out, "{name} at {width}x{height}, mean of {frames} frames, {adapter}")?;
        if self.passes.is_empty() {
            terminal::say("This adapter has no timestamp queries, so passes are not timed one by one.");
        }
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
