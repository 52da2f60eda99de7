//! `cargo bench --bench inspector`: what the inspector costs a frame, and how long a seek and a reload take.

use anyhow::Result;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};
use texelstorm::{
    files::write_folder,
    game::{Game, Input, Package, TICKS_PER_SECOND},
    history::{Event, Log},
    inspector::{Inspector, Overlay},
    machine::{Gpu, Thing, Viewport},
    session::{Plan, Session},
};

const ROUNDS: usize = 9;
/// As long as it takes for one keyframe to fall due.
const FRAMES_PER_ROUND: u32 = 60;

/// What the window holds, less the window.
struct Desk {
    session: Session,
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
        let mut log = Log::new(Arc::new(Game::load(game, &defines)?), 0);
        log.events.insert(
            0,
            fields
                .iter()
                .map(|(path, value)| Event::Set { path: path.to_string(), value: value.to_string() })
                .collect(),
        );
        let source = log.game.clone();
        let mut session = Session::start(gpu, Plan::of(log))?;
        let (inspector, target) = (
            Inspector::new(&mut session.timeline, Some(&source)),
            session.timeline.machine.picture_target(size)?,
        );
        let context = egui::Context::default();
        Overlay::style(&context);
        Ok(Desk { session, inspector, context, overlay: Overlay::new(gpu, gpu.colour_format()), target })
    }

    fn frame(&mut self) -> Result<()> {
        self.inspector.advance(&mut self.session, 1, || Input::holding(0))?;
        let (timeline, window) = (&mut self.session.timeline, Viewport::whole(&self.target));
        if self.inspector.is_open() {
            let screen =
                egui::Rect::from_min_size(egui::Pos2::ZERO, window.size.map(|side| side as f32).into());
            let (input, mut outcome) =
                (egui::RawInput { screen_rect: Some(screen), ..Default::default() }, Ok(()));
            let mut output = self.context.run_ui(input, |ui| outcome = self.inspector.ui(ui, timeline));
            self.overlay.update_textures(&mut output.textures_delta);
            outcome?;
            self.inspector.paint(&mut timeline.machine, &self.target, 1.0)?;
            self.overlay.paint(&mut timeline.machine.commands, &self.target, &self.context, output.shapes);
        } else {
            timeline.machine.draw(&self.target, window, 1.0)?;
        }
        timeline.machine.commands.finish()
    }
}

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    println!("{}", gpu.describe());
    frames(&gpu, [1280, 720])?;
    frames(&gpu, [1920, 1080])?;
    seeks(&gpu)?;
    reloads(&gpu, "classic")?;
    reloads(&gpu, "storm")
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
    let bullet =
        Thing { record: desk.session.timeline.machine.game.layout.record_named("bullet")?, slot: 1000 };
    desk.session.run(400)?;
    let mut rounds = [[0.0; 3]; ROUNDS];
    for round in &mut rounds {
        for (time, (open, selected)) in
            round.iter_mut().zip([(false, None), (true, None), (true, Some(bullet))])
        {
            if desk.inspector.is_open() != open {
                desk.inspector.toggle(&mut desk.session)?;
            }
            desk.inspector.selected = selected;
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
    desk.session.run(end)?;
    let (mut random, mut most_ticks, mut longest) = (fastrand::Rng::with_seed(0), 0, Duration::ZERO);
    for _ in 0..1000 {
        let (timeline, started) = (&mut desk.session.timeline, Instant::now());
        most_ticks = most_ticks.max(timeline.seek(random.u32(..=end))?);
        timeline.machine.commands.finish()?;
        longest = longest.max(started.elapsed());
    }
    let kept = desk.session.timeline.keyframes.bytes as f64 / 1e6;
    println!(
        "1000 seeks in ten minutes of classic: at most {most_ticks} ticks and {:.0} ms, from {kept:.1} MB",
        milliseconds(longest)
    );
    Ok(())
}

/// From saving a changed rule to the end of the first frame that runs it.
fn reloads(gpu: &Gpu, game: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    write_folder(folder.path(), &Package::read(game)?)?;
    let mut desk = Desk::new(gpu, &folder.path().to_string_lossy(), &[], &[], [1280, 720])?;
    let path = folder.path().join("player.wgsl");
    let (rules, mut times) = (std::fs::read_to_string(&path)?, Vec::new());
    for round in 0..ROUNDS {
        desk.frame()?;
        let (before, started) = (desk.session.timeline.machine.game.clone(), Instant::now());
        std::fs::write(
            &path,
            rules.replace(
                "SHIP_SPEED = ",
                &format!("SHIP_SPEED = {} + ", fastrand::u32(..1000) * 8 + round as u32),
            ),
        )?;
        while Arc::ptr_eq(&before, &desk.session.timeline.machine.game) {
            desk.frame()?;
        }
        times.push(started.elapsed());
    }
    println!("reload of {game}: {:.0} ms", milliseconds(*times.select_nth_unstable(ROUNDS / 2).1));
    Ok(())
}
