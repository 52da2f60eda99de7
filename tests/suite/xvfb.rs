//! Drives a game in a real window, on a display of its own, with real key presses.

use crate::harness::{Folder, stdout_of, texelstorm};
use image::RgbImage;
use serde_json::Value;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A child that ends with the test, however the test ends.
pub struct Process(pub Child);

impl Process {
    /// A thread takes its lines of output, so that it never waits for the test to read them.
    pub fn spawn(command: &mut Command) -> (Process, Receiver<String>) {
        let mut child =
            command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        (Process(child), lines)
    }

    pub fn signal(&self, name: &str) {
        stdout_of(Command::new("kill").args(["-s", name, &self.0.id().to_string()]));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this lets Xvfb clear its socket away.
        if matches!(self.0.try_wait(), Ok(None)) {
            _ = Command::new("kill").arg(self.0.id().to_string()).status();
            _ = self.0.wait();
        }
    }
}

pub struct Display {
    name: String,
    /// In place of the user's own, for settings and scores.
    pub home: Folder,
    pub server: Process,
}

impl Display {
    pub fn new() -> Display {
        Display::of_size("1400x900")
    }

    pub fn of_size(size: &str) -> Display {
        let mut xvfb = Command::new("Xvfb");
        let (server, lines) =
            Process::spawn(xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{size}x24")]));
        Display { name: format!(":{}", lines.recv_timeout(PATIENCE).unwrap()), home: Folder::new(), server }
    }

    pub fn showing(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        self.home.house(&mut command);
        command
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        stdout_of(self.showing(Command::new("timeout")).args(["60", "xdotool"]).args(arguments.split(' ')))
            .trim()
            .to_owned()
    }

    pub fn focus_window(&self) -> String {
        let window = self.xdotool("search --sync --onlyvisible --name ^Texelstorm");
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    pub fn capture(&self, window: &str) -> RgbImage {
        let dump = self
            .showing(Command::new("xwd"))
            .args(["-silent", "-nobdrs", "-id", window])
            .output()
            .unwrap()
            .stdout;
        let header = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
        let (width, height, row_bytes) = (header(4), header(5), header(12));
        let pixels = &dump[dump.len() - (height * row_bytes) as usize..];
        RgbImage::from_fn(width, height, |x, y| {
            [2, 1, 0].map(|byte| pixels[(y * row_bytes + x * 4 + byte) as usize]).into()
        })
    }

    /// Waits until the window shows something that passes `test`.
    #[track_caller]
    pub fn see(&self, window: &str, test: impl Fn(&RgbImage) -> bool) {
        let mut pictures = (0..300).map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            self.capture(window)
        });
        assert!(pictures.any(|picture| test(&picture)), "the window never showed it");
    }
}

/// A game in a window, followed tick by tick through `--trace`.
pub struct Played {
    pub window: String,
    pub trace: Receiver<String>,
    pub game: Process,
    pub display: Display,
}

impl Played {
    pub fn start(display: Display, backend: &str, arguments: &str) -> Played {
        Played::start_as(texelstorm(""), display, backend, arguments)
    }

    pub fn start_as(mut binary: Command, display: Display, backend: &str, arguments: &str) -> Played {
        let records = if arguments.contains("--trace") { "" } else { " --trace game,player" };
        let size = if arguments.contains("--size") { "" } else { " --size 640x360" };
        binary.args(format!("play {arguments}{size}{records}").split(' '));
        let mut command = display.showing(binary);
        command.stderr(std::fs::File::create(display.home.path("messages")).unwrap());
        let (game, trace) = Process::spawn(command.env("WGPU_BACKEND", backend));
        trace.recv_timeout(PATIENCE).unwrap();
        Played { window: display.focus_window(), trace, game, display }
    }

    /// Runs xdotool, with `WINDOW` standing for the game's.
    pub fn act(&mut self, arguments: &str) -> &mut Played {
        self.display.xdotool(&arguments.replace("WINDOW", &self.window));
        self
    }

    #[track_caller]
    pub fn until(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let lines = std::iter::from_fn(|| {
            self.trace.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
        });
        let mut latest = Value::Null;
        for line in lines {
            latest = serde_json::from_str(&line).unwrap();
            if test(&latest) {
                return latest;
            }
        }
        panic!("it never happened, by {latest}\n{}", self.messages())
    }

    #[track_caller]
    pub fn until_buttons(&mut self, buttons: u32) -> Value {
        self.until(|state| state["game"]["buttons"] == buttons)
    }

    /// Lets the game see each key before the next. Those of one slow frame would all reach it on the same tick.
    #[track_caller]
    pub fn press_in_turn(&mut self, keys: &str) -> &mut Played {
        for key in keys.split_whitespace() {
            self.act(&format!("key {key}")).until(|state| state["game"]["buttons"] != 0);
            self.until_buttons(0);
        }
        self
    }

    /// Waits until the window is running another game. Returns one of its first states.
    #[track_caller]
    pub fn until_playing(&mut self, game: &str) -> Value {
        eventually(|| {
            self.display.xdotool(&format!("getwindowname {}", self.window)) == format!("Texelstorm: {game}")
        });
        self.until(|state| state["tick"] == 1);
        self.until(|state| state["tick"] == 3)
    }

    /// Shows that the game still runs and listens.
    #[track_caller]
    pub fn answers(&mut self) {
        self.act("key Shift_L").until_buttons(32);
    }

    /// What it has written to standard error.
    pub fn messages(&self) -> String {
        String::from_utf8(self.display.home.read("messages")).unwrap()
    }

    /// Ends it as Ctrl-C does, and hands back its display and home.
    pub fn end(mut self) -> Display {
        self.game.signal("INT");
        self.game.0.wait().unwrap();
        self.display
    }

    /// Ends it with no chance to tidy up, and hands back its display and home.
    pub fn kill(mut self) -> Display {
        self.game.0.kill().unwrap();
        self.game.0.wait().unwrap();
        self.display
    }
}

/// Waits for something outside the trace, such as a file.
#[track_caller]
pub fn eventually(mut test: impl FnMut() -> bool) {
    let started = Instant::now();
    while !test() {
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(50));
    }
}
