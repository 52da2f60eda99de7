//! `texelstorm bench`, with a window or without.

use super::{
    args::GameArgs,
    plan::Plan,
    progress::Progress,
    run::{open_gpu, start_job},
};
use crate::{
    app::{Next, Picture, Screen, Show, title},
    blocking,
    command::{Bench, BenchArgs},
    desktop::{event_loop::WindowOptions, outputs::Outputs, terminal, window},
    game::FIELD,
    machine::Gpu,
};
use anyhow::Result;
use pollster::block_on;

pub fn bench(game: &GameArgs, args: &BenchArgs) -> Result<()> {
    let plan = game.plan(0)?;
    let outputs = plan.outputs()?;
    if args.window {
        let size = Some(game.run.size.unwrap_or(FIELD));
        let window = WindowOptions { title: title(&plan.log.game), size, vsync: false };
        return window::run(window, |screen| start(&screen.gpu, plan, outputs, args), finish);
    }
    let mut bench = start(&open_gpu()?, plan, outputs, args)?;
    let outcome = block_on(bench.run_offscreen());
    finish(bench, outcome)
}

fn start(gpu: &Gpu, plan: Plan, outputs: Outputs, args: &BenchArgs) -> Result<Bench<Outputs>> {
    blocking::compile(gpu, &plan.log.game, true);
    let mut progress = Progress::of(&plan, args.skip);
    block_on(Bench::start(start_job(gpu, plan, outputs)?, args, move |step| progress.show(step)))
}

fn finish(bench: Bench<Outputs>, outcome: Result<()>) -> Result<()> {
    let Bench { mut job, times, .. } = bench;
    job.outputs.finish(&mut job.run, outcome)?;
    if let Some(caveat) = times.caveat() {
        terminal::say(caveat);
    }
    times.print(&job.run, &mut std::io::stdout().lock())
}

impl Show for Bench<Outputs> {
    fn frame(&mut self, screen: &mut Screen, picture: Option<Picture>) -> Result<Next> {
        if let Some(picture) = picture
            && !self.is_over()
        {
            let (target, waited) = (picture.view.clone(), picture.waited);
            block_on(self.time_frame(&target, waited, |run| screen.present(run.commands(), picture)))?;
        }
        Ok(if self.is_over() { Next::Close } else { Next::Frame })
    }
}
