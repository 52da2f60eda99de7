//! `cargo bench --bench inspector`: what the inspector costs a frame, and how long a seek takes.

use anyhow::Result;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use texelstorm::{
    Event, Game, Gpu, Input, Log, Run, RunOptions, app::Overlay, blocking, game::TICKS_PER_SECOND,
    inspector::Inspector, machine::Viewport, state::SlotId,
};

const ROUNDS: usize = 9;
/// As long as it takes for one keyframe to fall due.
const FRAMES_PER_ROUND: u32 = 60;

/// What the window holds, less the window.
struct Desk {
    run: Run,
    is_inspecting: bool,
    inspector: Inspector,
    context: egui::Context,
    overlay: Overlay,
    target: wgpu::TextureView,
}

impl Desk {
    fn new(
        gpu: &Gpu,
        game: &str,
        defines: &[(&str, &str)],
        fields: &[(&str, &str)],
        size: [u32; 2],
    ) -> Result<Desk> {
        let defines: Vec<_> =
            defines.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        let mut log = Log::new(Arc::new(Game::built_in(game, &defines)?), 0);
        log.events.insert(
            0,
            fields
                .iter()
                .map(|(path, value)| Event::Set { path: path.to_string(), value: value.to_string() })
                .collect(),
        );
        let inspector = Inspector::new(&log.game);
        let run = Run::start(gpu, log, RunOptions { history_mb: 256, ..RunOptions::default() })?;
        let target = gpu.texture("the picture", size, gpu.colour_format())?;
        let context = egui::Context::default();
        Overlay::style(&context);
        Ok(Desk {
            run,
            is_inspecting: false,
            inspector,
            context,
            overlay: Overlay::new(gpu, gpu.colour_format()),
            target,
        })
    }

    fn skip(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            blocking::observe(&mut self.run, &mut ())?;
            self.run.tick(Input::default())?;
        }
        blocking::settle(&mut self.run)
    }

    fn frame(&mut self) -> Result<()> {
        let window = Viewport::whole(&self.target);
        self.run.advance(1, &mut Input::default, &mut self.inspector)?;
        if self.is_inspecting {
            let screen =
                egui::Rect::from_min_size(egui::Pos2::ZERO, window.size.map(|side| side as f32).into());
            let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
            let mut outcome = Ok(screen);
            let mut output = self.context.run_ui(input, |ui| outcome = self.inspector.ui(ui, &mut self.run));
            self.overlay.update_textures(&mut output.textures_delta);
            outcome?;
            self.inspector.paint(&mut self.run, &self.target, 1.0)?;
            self.overlay.paint(self.run.commands(), &self.target, &self.context, output.shapes);
        } else {
            self.run.draw(&self.target, window, 1.0)?;
        }
        blocking::settle(&mut self.run)
    }
}

fn main() -> Result<()> {
    let gpu = blocking::open_gpu()?;
    println!("{}", gpu.describe());
    frames(&gpu, [1280, 720])?;
    frames(&gpu, [1920, 1080])?;
    seeks(&gpu)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// Closed, open, and open with a bullet selected take turns, and each round's ratios count alike.
fn frames(gpu: &Gpu, size: [u32; 2]) -> Result<()> {
    let mut desk = Desk::new(
        gpu,
        "storm",
        &[("BULLETS", "65536")],
        &[("game.ghost", "1"), ("game.intensity", "255")],
        size,
    )?;
    let bullet = SlotId { record: desk.run.game().layout.record_named("bullet")?, slot: 1000 };
    desk.skip(400)?;
    let mut rounds = [[0.0; 3]; ROUNDS];
    for round in &mut rounds {
        for (time, (open, selected)) in
            round.iter_mut().zip([(false, None), (true, None), (true, Some(bullet))])
        {
            desk.is_inspecting = open;
            desk.run.set_inspected(open);
            desk.inspector.select(selected);
            desk.frame()?;
            let started = Instant::now();
            (0..FRAMES_PER_ROUND).try_for_each(|_| desk.frame())?;
            *time = milliseconds(started.elapsed() / FRAMES_PER_ROUND);
        }
    }
    let median =
        |of: fn([f64; 3]) -> f64| *rounds.map(of).select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1;
    let (closed, open, selected) =
        (median(|times| times[0]), median(|times| times[1] / times[0]), median(|times| times[2] / times[0]));
    println!(
        "storm, 65536 bullets, {size:?}: closed {closed:.1} ms; open {open:.2} times that; with a selection {selected:.2}"
    );
    Ok(())
}

/// The inspector stays closed while the run is played.
fn seeks(gpu: &Gpu) -> Result<()> {
    let (mut desk, end) =
        (Desk::new(gpu, "classic", &[], &[("game.ghost", "1")], [64, 36])?, 600 * TICKS_PER_SECOND);
    desk.skip(end)?;
    let (mut random, mut longest) = (fastrand::Rng::with_seed(0), Duration::ZERO);
    for _ in 0..1000 {
        let started = Instant::now();
        desk.run.seek(random.u32(..=end));
        blocking::settle(&mut desk.run)?;
        longest = longest.max(started.elapsed());
    }
    let kept = desk.run.keyframes().bytes() as f64 / 1e6;
    println!(
        "1000 seeks in ten minutes of classic: at most {:.0} ms, from {kept:.1} MB",
        milliseconds(longest)
    );
    Ok(())
}
