//! The game's passes in order, with their times.

use crate::{
    game::{Game, Stage},
    machine::{Machine, Stopwatch},
};
use anyhow::Result;
use egui::{Grid, ScrollArea, Ui};
use std::time::Duration;

/// Reading the times waits for the GPU, so only one frame in this many is timed.
const FRAMES_BETWEEN_TIMINGS: u32 = 20;

#[derive(Default)]
pub struct Passes {
    /// The latest time of each pass, by its name.
    times: std::collections::HashMap<String, Duration>,
    frames: u32,
    is_untimed: bool,
}

impl Passes {
    pub fn read(&mut self, machine: &mut Machine, is_shown: bool) -> Result<()> {
        let commands = &mut machine.commands;
        self.times.extend(commands.pass_times()?);
        commands.stopwatch = None;
        self.frames = if is_shown { self.frames + 1 } else { 0 };
        // Two frames running, since at a high refresh rate not every frame has a tick.
        if is_shown && self.frames % FRAMES_BETWEEN_TIMINGS <= 2 {
            commands.stopwatch = Stopwatch::new(&commands.gpu);
            self.is_untimed = commands.stopwatch.is_none();
        }
        Ok(())
    }

    pub fn ui(&self, ui: &mut Ui, game: &Game) {
        if self.is_untimed {
            ui.label("This adapter has no timestamp queries, so passes are not timed.");
        }
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("passes").spacing([18.0, 2.0]).show(ui, |ui| {
                for pass in game.passes.iter().filter(|pass| pass.stage != Stage::Shape) {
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
