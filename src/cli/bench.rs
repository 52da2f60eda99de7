//! `texelstorm bench`: times frames of one tick and one picture each.

use super::args::BenchOptions;
use crate::{
    game::{FIELD, Input},
    machine::{Gpu, Stopwatch, Viewport},
    session::{Plan, Session},
    terminal,
    window::{self, Next, Picture, Screen, Show, WindowOptions},
};
use anyhow::{Result, ensure};
use std::{
    io::{Write, stdout},
    time::{Duration, Instant},
};

const DEFAULT_FRAMES: u32 = 40;

struct Bench {
    session: Session,
    warm_up: u32,
    frames_wanted: u32,
    frames: Vec<Duration>,
    /// Totals over the timed frames.
    host: Duration,
    passes: Vec<(String, Duration)>,
}

pub fn bench(options: &BenchOptions) -> Result<()> {
    let (plan, size) = (options.run.plan(0)?, options.run.size.unwrap_or(FIELD));
    let finish = |mut bench: Bench, outcome| {
        bench.session.timeline.machine.commands.stopwatch = None;
        super::conclude(&options.run, &mut bench.session, outcome)?;
        ensure!(!bench.frames.is_empty(), "the run ended before any frame was timed");
        bench.print(size)
    };
    if options.window {
        let window = WindowOptions { title: window::title(&plan), size: Some(size), vsync: false };
        return window::run(window, |screen| Bench::start(&screen.gpu, plan, options), finish);
    }
    let mut bench = Bench::start(&Gpu::headless()?, plan, options)?;
    let outcome = bench.run_offscreen(size);
    finish(bench, outcome)
}

impl Bench {
    fn start(gpu: &Gpu, plan: Plan, options: &BenchOptions) -> Result<Bench> {
        let has_an_end = plan.ticks.is_some() || plan.until.is_some() || plan.is_replay;
        let frames_wanted = options.frames.unwrap_or(if has_an_end { u32::MAX } else { DEFAULT_FRAMES });
        // A short run still gets to time half of its frames.
        let warm_up = options
            .warm_up
            .min(options.run.ticks.map_or(u32::MAX, |ticks| ticks.saturating_sub(options.skip) / 2));
        let mut session = Session::start(gpu, plan)?;
        crate::signals::catch()?;
        session.run(options.skip)?;
        session.timeline.machine.commands.finish()?;
        session.timeline.machine.commands.stopwatch = Stopwatch::new(gpu);
        Ok(Bench {
            session,
            warm_up,
            frames_wanted,
            frames: Vec::new(),
            host: Duration::ZERO,
            passes: Vec::new(),
        })
    }

    fn run_offscreen(&mut self, size: [u32; 2]) -> Result<()> {
        let target = self.session.timeline.machine.picture_target(size)?;
        while !self.is_over() {
            self.time_frame(Duration::ZERO, |bench| bench.tick_and_draw(&target))?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.frames.len() >= self.frames_wanted as usize || self.session.is_over()
    }

    fn tick_and_draw(&mut self, target: &wgpu::TextureView) -> Result<()> {
        self.session.tick(Input::holding(0))?;
        self.session.timeline.machine.draw(target, Viewport::whole(target).letterboxed(), 1.0)
    }

    /// A frame lasts until the GPU has finished it, so no work is left over for the next.
    fn time_frame(
        &mut self,
        acquiring: Duration,
        frame: impl FnOnce(&mut Bench) -> Result<()>,
    ) -> Result<()> {
        let (started, waited) = (Instant::now(), self.session.timeline.machine.commands.waited);
        frame(self)?;
        let commands = &mut self.session.timeline.machine.commands;
        commands.finish()?;
        let (whole, waited) = (started.elapsed(), commands.waited - waited);
        let passes = commands.pass_times()?;
        if self.warm_up > 0 {
            self.warm_up -= 1;
            return Ok(());
        }
        self.frames.push(acquiring + whole);
        self.host += whole.saturating_sub(waited);
        for (index, (name, time)) in passes.into_iter().enumerate() {
            match self.passes.get_mut(index) {
                Some((_, total)) => *total += time,
                None => self.passes.push((name, time)),
            }
        }
        Ok(())
    }

    fn print(&mut self, [width, height]: [u32; 2]) -> Result<()> {
        self.frames.sort();
        let frames = self.frames.len();
        let mean = |total: Duration| total.as_secs_f64() * 1e3 / frames as f64;
        let (name, adapter) =
            (&self.session.plan.log.game.package.name, self.session.timeline.machine.commands.gpu.describe());
        let mut out = stdout().lock();
        writeln!(out, "{name} at {width}x{height}, mean of {frames} frames, {adapter}")?;
        if self.passes.is_empty() {
            terminal::say("This adapter has no timestamp queries, so passes are not timed one by one.");
        }
        for (name, total) in self.passes.iter().chain([&("host".to_owned(), self.host)]) {
            writeln!(out, "  {name:<34}{:>10.3} ms", mean(*total))?;
        }
        let [median, slow] =
            [frames / 2, frames * 99 / 100].map(|rank| self.frames[rank].as_secs_f64() * 1e3);
        writeln!(out, "median {median:.2} ms, 99th percentile {slow:.2} ms")?;
        Ok(writeln!(out, "{:.2} ms/frame", mean(self.frames.iter().sum()))?)
    }
}

impl Show for Bench {
    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next> {
        if let Some(picture) = picture {
            self.time_frame(picture.waited, |bench| {
                bench.tick_and_draw(&picture.view)?;
                screen.present(&mut bench.session.timeline.machine.commands, picture)
            })?;
        }
        Ok(if self.is_over() { Next::Close } else { Next::Frame })
    }
}
