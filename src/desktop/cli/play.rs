//! `texelstorm play`.

use super::args::GameArgs;
use crate::{
    app::{Opening, Play, PlayOptions, Screen, title},
    desktop::{
        disk::read_package,
        event_loop::WindowOptions,
        outputs::all_of,
        platform::{Desktop, fresh_seed},
        watcher::Watcher,
        window,
    },
};
use anyhow::Result;

pub fn play(args: &GameArgs, inspect: bool) -> Result<()> {
    let plan = args.plan(fresh_seed())?;
    let outputs = plan.outputs()?;
    // A replay's own game has no files to watch, but a game that is named beside it has.
    let watched = match &args.game {
        Some(name) if plan.is_replay => read_package(name)?,
        _ => plan.log.game.package.clone(),
    };
    let watcher = Watcher::start(watched, plan.log.game.clone());

    let window = WindowOptions { title: title(&plan.log.game), size: args.run.size, vsync: true };
    let opening = Opening {
        log: plan.log,
        script: plan.script,
        is_replay: plan.is_replay,
        is_fair: args.is_fair(),
        is_demo: false,
    };
    let options = PlayOptions { inspect, show_state: args.run.show_state, history_mb: args.run.history_mb };
    let start = |screen: &Screen| {
        Ok(Play::start(screen, Desktop::new(&screen.gpu, outputs, watcher), opening, options))
    };
    window::run(window, start, close)
}

fn close(mut play: Play<Desktop>, outcome: Result<()>) -> Result<()> {
    play.stop_loading();
    // Each of these is tried, in this order, whatever became of the ones before.
    let outcome = all_of([
        outcome,
        play.platform().settle(),
        play.wind_down(),
        play.platform().settle(),
        play.finish(),
    ]);
    let (desktop, last_run) = play.into_parts();
    desktop.finish(last_run, outcome)
}
