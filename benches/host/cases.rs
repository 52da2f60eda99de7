//! What is timed, and the table of results.

use crate::ping::Pinger;
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const ROUNDS: usize = 3;
const LONG_RUN: &str = "--set game.autopilot=1 --ticks 12000";

/// A change to `player.wgsl` whose arrival can be seen, since the ship then moves some other distance than 9 pixels a tick.
#[derive(Debug)]
struct Edit {
    from: &'static str,
    to: &'static str,
    new_distance: f64,
}

/// Only the ship's own pass has this.
const ONE_RULE: &[Edit] =
    &[Edit { from: "player.at += ship.step;", to: "player.at += ship.step * 2 / 3;", new_distance: 6.0 }];
/// Every pass that asks where the ship is going has this. The first is for the campaign of 0.1.0.
const SHARED_CONSTANT: &[Edit] = &[
    Edit { from: "SHIP_SPEED = 9", to: "SHIP_SPEED = 7", new_distance: 7.0 },
    Edit { from: "* (PIXEL / 4);", to: "* (PIXEL / 8);", new_distance: 4.5 },
];

/// A build of the host, and a folder with a copy of the campaign in it.
struct Contestant {
    name: &'static str,
    binary: PathBuf,
    folder: tempfile::TempDir,
}

/// What was timed, and its seconds.
type Figures = Vec<(&'static str, f64)>;

pub fn compare() -> Result<()> {
    let earlier =
        fs::canonicalize(std::env::var_os("EARLIER_BUILD").context("run this through scripts/compare")?)?;
    let current = Path::new(env!("CARGO_BIN_EXE_texelstorm"));
    let contestants = [
        Contestant::new("earlier", &earlier, &earlier)?,
        Contestant::new("this host", current, &earlier)?,
        Contestant::new("and shaders", current, current)?,
    ];
    let mut rounds: [Vec<Figures>; 3] = Default::default();
    for _ in 0..ROUNDS {
        for (contestant, rounds) in contestants.iter().zip(&mut rounds) {
            rounds.push(contestant.measure()?);
        }
    }

    let [first, second, third] = contestants.each_ref().map(|contestant| contestant.name);
    println!("Medians of {ROUNDS} rounds, in seconds{:14}{first:>8}{second:>18}{third:>18}", "");
    for (case, (name, _)) in rounds[0][0].iter().enumerate() {
        let [earlier, host, both] = rounds.each_ref().map(|rounds| {
            let mut times: Vec<f64> = rounds.iter().map(|figures| figures[case].1).collect();
            *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
        });
        println!(
            "{name:<45}{earlier:>8.3}{host:>10.3} {:>6.2}x{both:>10.3} {:>6.2}x",
            earlier / host,
            earlier / both
        );
    }
    Ok(())
}

impl Contestant {
    fn new(name: &'static str, binary: &Path, copier: &Path) -> Result<Contestant> {
        let folder = tempfile::tempdir()?;
        let copied =
            Command::new(copier).args(["new", "game", "--from", "campaign"]).current_dir(&folder).output()?;
        ensure!(copied.status.success(), "{} cannot copy the campaign", copier.display());
        fs::write(folder.path().join("weave"), "30 up\n30 down\n".repeat(1000))?;
        let contestant = Contestant { name, binary: binary.to_owned(), folder };
        // This also fills the driver's cache, for the cases that have it warm.
        contestant.time(&format!("run game {LONG_RUN} --record replay"))?;
        contestant.time("run classic --ticks 1")?;
        contestant.time("play game --ticks 1")?;
        Ok(contestant)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments.split(' ')).current_dir(&self.folder).stderr(Stdio::null());
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(variable, self.folder.path());
        }
        command
    }

    fn measure(&self) -> Result<Figures> {
        let mut figures = Figures::new();
        let warm = Window::open(self.command("play game --trace player"))?;
        figures.push(("First tick, warm cache", warm.first_tick));
        drop(warm);

        let empty_cache = tempfile::tempdir()?;
        let mut command = self.command("play game --trace player");
        command.env("XDG_CACHE_HOME", empty_cache.path()).env("MESA_SHADER_CACHE_DIR", empty_cache.path());
        let cold = Window::open(command)?;
        figures.push(("First tick, cold cache", cold.first_tick));
        figures.push(("  longest deaf to events", cold.longest_wait()));
        drop(cold);

        let mut command = self.command("play game --trace player --inputs weave --set game.ghost=1");
        command.env("MESA_SHADER_CACHE_DISABLE", "true");
        let mut window = Window::open(command)?;
        figures.push(("First tick, no cache", window.first_tick));
        figures.push(("  longest deaf to events", window.longest_wait()));
        let rules = self.folder.path().join("game/player.wgsl");
        let original = fs::read_to_string(&rules)?;
        for (name, edits) in [
            ("Reload of one rule, no cache", ONE_RULE),
            ("Reload of a shared constant, no cache", SHARED_CONSTANT),
        ] {
            let edit = edits
                .iter()
                .find(|edit| original.contains(edit.from))
                .with_context(|| format!("player.wgsl has none of {edits:?}"))?;
            let saved = Instant::now();
            fs::write(&rules, original.replace(edit.from, edit.to))?;
            window.wait_for_a_move_of(edit.new_distance)?;
            figures.push((name, saved.elapsed().as_secs_f64()));
            figures.push(("  longest deaf to events", window.longest_wait()));
        }
        drop(window);
        fs::write(&rules, original)?;

        // The condition comes true on the same tick as the plain run ends.
        figures.push(("run, 12,000 ticks", self.time(&format!("run game {LONG_RUN}"))?));
        figures.push((
            "run --until, the same",
            self.time("run game --set game.autopilot=1 --until game.clock>12000")?,
        ));
        figures.push(("verify, the same", self.time("verify replay")?));
        figures
            .push(("run classic, 36,000 ticks", self.time("run classic --set game.ghost=1 --ticks 36000")?));
        figures.push((
            "run classic --until, the same",
            self.time("run classic --set game.ghost=1 --until game.clock>36000")?,
        ));
        Ok(figures)
    }

    fn time(&self, arguments: &str) -> Result<f64> {
        let started = Instant::now();
        ensure!(self.command(arguments).output()?.status.success(), "`{arguments}` failed");
        Ok(started.elapsed().as_secs_f64())
    }
}

/// A game that is being played, and that traces its ship.
struct Window {
    game: Child,
    trace: Lines<BufReader<ChildStdout>>,
    pinger: Pinger,
    first_tick: f64,
}

impl Window {
    fn open(mut command: Command) -> Result<Window> {
        let pinger = Pinger::start()?;
        let started = Instant::now();
        let mut game = command.stdout(Stdio::piped()).spawn()?;
        let mut trace = BufReader::new(game.stdout.take().context("it has no output")?).lines();
        trace.next().context("it ended before its first tick")??;
        Ok(Window { game, trace, pinger, first_tick: started.elapsed().as_secs_f64() })
    }

    /// Gives the last ping a moment to be answered.
    fn longest_wait(&self) -> f64 {
        thread::sleep(Duration::from_millis(500));
        self.pinger.longest_wait().as_secs_f64()
    }

    fn wait_for_a_move_of(&mut self, distance: f64) -> Result<()> {
        let mut last = f64::NAN;
        loop {
            let state: Value = serde_json::from_str(&self.trace.next().context("it ended")??)?;
            let y = state["player"]["y"].as_f64().context("it has no ship")?;
            if (y - last).abs() == distance {
                return Ok(());
            }
            last = y;
        }
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.game.kill();
        _ = self.game.wait();
    }
}
