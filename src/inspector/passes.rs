//! The game's passes in order, with their times.

use crate::{
    game::{Game, Stage},
    machine::Gpu,
    run::Run,
};
use anyhow::Result;
use egui::{Grid, ScrollArea, Ui};
use std::time::Duration;

/// Timing slows the passes a little, so only some frames in each round are timed. It takes several, since at a high
/// refresh rate not every frame has a tick.
const FRAMES_IN_A_ROUND: u32 = 20;
const TIMED_FRAMES: u32 = 3;

#[derive(Default)]
pub struct Passes {
    /// The latest time of each pass, by its name.
    times: std::collections::HashMap<String, Duration>,
    frames: u32,
    is_untimed: bool,
}

impl Passes {
    pub fn refresh(&mut self, run: &mut Run, is_shown: bool) -> Result<()> {
        for pass in run.take_pass_times()? {
            self.times.insert(pass.name, pass.time);
        }
        if is_shown && self.frames == 0 {
            self.is_untimed = !run.start_timing();
        } else if !is_shown || self.frames == TIMED_FRAMES {
            run.stop_timing();
        }
        self.frames = if is_shown { (self.frames + 1) % FRAMES_IN_A_ROUND } else { 0 };
        Ok(())
    }

    pub fn ui(&self, ui: &mut Ui, game: &Game, gpu: &Gpu) {
        if self.is_untimed {
            ui.label("This adapter has no timestamp queries, so passes are not timed.");
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("passes").spacing([18.0, 2.0]).show(ui, |ui| {
                for pass in game.passes.iter().filter(|pass| pass.stage != Stage::Shape && gpu.runs(pass)) {
                    ui.monospace(&pass.name);
                    ui.monospace(
                        self.times
                            .get(&pass.name)
                            .map_or_else(String::new, |time| format!("{:8.3} ms", time.as_secs_f64() * 1e3)),
                    );
                    ui.label(format!(
                        "into {}",
                        pass.target.map_or("the picture", |target| &game.layout.textures[target].name)
                    ));
                    ui.weak(&pass.declared_at);
                    ui.end_row();
                }
            });
        });
    }
}
