//! A real window, on a display of its own, with real key presses.

use crate::harness::{Folder, numbers, stdout_of, texelstorm};
use image::RgbImage;
use serde_json::Value;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// A child that ends with the test, however the test ends.
struct Process(Child);

impl Process {
    /// A thread takes its lines of output, so that it never waits for the test to read them.
    fn spawn(command: &mut Command) -> (Process, Receiver<String>) {
        let mut child =
            command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        (Process(child), lines)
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

struct Display {
    name: String,
    _server: Process,
}

impl Display {
    fn new() -> Display {
        let mut xvfb = Command::new("Xvfb");
        let (server, lines) =
            Process::spawn(xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"]));
        Display { name: format!(":{}", lines.recv_timeout(PATIENCE).unwrap()), _server: server }
    }

    fn showing(&self, mut command: Command) -> Command {
        command.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        stdout_of(self.showing(Command::new("timeout")).args(["60", "xdotool"]).args(arguments.split(' ')))
            .trim()
            .to_owned()
    }

    fn focus_window(&self) -> String {
        let window = self.xdotool("search --sync --onlyvisible --name ^Texelstorm");
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    fn capture(&self, window: &str) -> RgbImage {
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
    fn see(&self, window: &str, test: impl Fn(&RgbImage) -> bool) {
        let mut pictures = (0..300).map(|_| {
            std::thread::sleep(Duration::from_millis(100));
            self.capture(window)
        });
        assert!(pictures.any(|picture| test(&picture)), "the window never showed it");
    }
}

/// A game in a window, followed tick by tick through `--trace`.
struct Played {
    window: String,
    trace: Receiver<String>,
    game: Process,
    display: Display,
}

impl Played {
    fn start(display: Display, backend: &str, arguments: &str) -> Played {
        Played::start_as(texelstorm(""), display, backend, arguments)
    }

    fn start_as(mut binary: Command, display: Display, backend: &str, arguments: &str) -> Played {
        binary.args(format!("play {arguments} --size 640x360 --trace game,player").split(' '));
        let mut command = display.showing(binary);
        let (game, trace) = Process::spawn(command.env("WGPU_BACKEND", backend));
        trace.recv_timeout(PATIENCE).unwrap();
        Played { window: display.focus_window(), trace, game, display }
    }

    /// Runs xdotool, with `WINDOW` standing for the game's.
    fn act(&mut self, arguments: &str) -> &mut Played {
        self.display.xdotool(&arguments.replace("WINDOW", &self.window));
        self
    }

    #[track_caller]
    fn until(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let lines = std::iter::from_fn(|| {
            self.trace.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
        });
        let mut states = lines.map(|line| serde_json::from_str(&line).unwrap());
        states.find(test).expect("it never happened")
    }

    #[track_caller]
    fn until_buttons(&mut self, buttons: u32) -> Value {
        self.until(|state| state["game"]["buttons"] == buttons)
    }

    /// Shows that the game still runs and listens.
    #[track_caller]
    fn answers(&mut self) {
        self.act("key x").until_buttons(64);
    }
}

fn is_lit(picture: &RgbImage, x: u32, y: u32) -> bool {
    picture.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0 != [0; 3])
}

#[test]
fn each_key_is_its_button_and_the_shortest_tap_counts() {
    let mut played = Played::start(Display::new(), "vulkan", "classic --set game.ghost=1");
    let keys = ["Up w", "Down s", "Left a", "Right d", "z space", "Shift_L", "x", "Escape", "r"];
    for (bit, keys) in keys.into_iter().enumerate() {
        for key in keys.split(' ') {
            played.act(&format!("key --delay 0 {key}")).until_buttons(1 << bit);
            played.until_buttons(0);
        }
    }
    played.act("keydown Right").until(|state| numbers(&state["player"], ["x"])[0] > 500.0);
    played.act("keyup Right key Escape").until(|state| state["game"]["phase"] == "paused");
}

#[test]
fn losing_focus_lets_go_of_a_held_key() {
    let mut played = Played::start(Display::new(), "vulkan", "classic --set game.ghost=1");
    let _other = Process::spawn(&mut played.display.showing(Command::new("xeyes")));
    played.act("keydown Right").until_buttons(8);
    played.act("search --sync --onlyvisible --name xeyes windowfocus --sync").until_buttons(0);
    played.act("keyup Right windowfocus --sync WINDOW").answers();
}

#[test]
fn the_window_survives_any_size_and_being_hidden() {
    for backend in ["vulkan", "gl"] {
        let mut played = Played::start(Display::new(), backend, "classic --set game.ghost=1");
        played.act("key F2");
        for size in ["1 1", "3 900", "6000 4000", "20000 300"] {
            played.act(&format!("windowsize --sync WINDOW {size}")).answers();
        }
        played.act("key F2 windowsize --sync WINDOW 400 800");
        played.display.see(&played.window, |picture| {
            [285, 290, 510, 515].map(|y| is_lit(picture, 200, y)) == [false, true, true, false]
        });
        played
            .act("windowunmap --sync WINDOW sleep 0.3 windowmap --sync WINDOW windowfocus --sync WINDOW")
            .answers();
    }
}

#[test]
fn f2_shows_the_state_changing_beside_the_picture() {
    let mut played = Played::start(Display::new(), "vulkan", "classic --set game.ghost=1");
    let side = |picture: &RgbImage| image::imageops::crop_imm(picture, 450, 0, 190, 360).to_image();
    played.act("key F2");
    played.display.see(&played.window, |picture| !is_lit(picture, 200, 20) && is_lit(picture, 200, 180));
    let first = side(&played.display.capture(&played.window));
    assert!(first.pixels().filter(|pixel| pixel.0.iter().any(|channel| *channel > 200)).count() > 300);
    played.display.see(&played.window, |picture| side(picture) != first);
}

#[test]
fn f11_fills_the_screen_and_closing_ends_the_game() {
    let display = Display::new();
    let (_manager, ready) =
        Process::spawn(display.showing(Command::new("openbox")).args(["--startup", "echo ready"]));
    ready.recv_timeout(PATIENCE).unwrap();
    let mut played = Played::start(display, "vulkan", "classic --set game.ghost=1");
    for size in [(1400, 900), (640, 360)] {
        played.act("key F11");
        played.display.see(&played.window, |picture| picture.dimensions() == size);
    }
    played.act("key alt+F4");
    assert!(played.trace.iter().nth(6000).is_none());
    assert!(played.game.0.wait().unwrap().success());
}

#[test]
fn a_game_too_heavy_for_the_machine_still_answers() {
    let mut played = Played::start(Display::new(), "vulkan", "swarm --define BULLETS=1048576");
    played.act("key F2").answers();
    played.act("key Escape").until(|state| state["game"]["phase"] == "paused");
}

#[test]
fn f5_and_f9_save_and_load_and_the_recording_of_it_all_verifies() {
    let folder = Folder::new();
    let mut played = Played::start_as(
        folder.texelstorm(""),
        Display::new(),
        "vulkan",
        "classic --set game.ghost=1 --record run --until player.y>1000",
    );
    played.act("key F9 keydown Right").until(|state| numbers(&state["player"], ["x"])[0] > 400.0);
    let x = played.act("keyup Right").until_buttons(0)["player"]["x"].take();
    played.act("key F5 keydown Left").until(|state| state["player"]["x"] == 50.0);
    played.act("keyup Left").until_buttons(0);
    played.act("key F9").until(|state| state["player"]["x"] == x);
    played.act("keydown Down").until(|state| numbers(&state["player"], ["y"])[0] > 1000.0);
    assert!(played.game.0.wait().unwrap().success());
    assert!(stdout_of(&mut folder.texelstorm("inspect classic.snapshot.png")).starts_with("classic at tick"));
    assert!(stdout_of(&mut folder.texelstorm("verify run")).starts_with("verified"));
}

#[test]
fn the_inspector_takes_its_keys_and_gives_the_game_its_own() {
    for backend in ["vulkan", "gl"] {
        let mut played = Played::start(Display::new(), backend, "classic --set game.ghost=1");
        played.act("windowsize --sync WINDOW 1280 720 key F1").answers();
        played
            .display
            .see(&played.window, |picture| !is_lit(picture, 1270, 200) && is_lit(picture, 400, 200));
        // A step back and a step on print the same tick again.
        let tick = std::cell::Cell::new(0);
        played
            .act("key p sleep 0.5 key comma sleep 0.5 key period")
            .until(|state| tick.replace(state["tick"].as_u64().unwrap()) == tick.get());
        played.act("key F1").answers();
    }
}

#[test]
fn a_window_gives_the_same_result_as_a_run() {
    let (display, folder) = (Display::new(), Folder::new());
    let options = "classic --inputs inputs --seed 3 --ticks 60 --size 320x180 --hash";
    let expected =
        stdout_of(&mut folder.write("inputs", "20 up fire\n20 right").texelstorm(&format!("run {options}")));
    for command in ["play", "bench --window"] {
        let output = stdout_of(&mut display.showing(folder.texelstorm(&format!("{command} {options}"))));
        assert!(output.starts_with(&expected), "{command}: {output}");
    }
}

#[test]
fn the_minimal_example_steers_its_ball() {
    // `cargo test` builds the examples beside the binary.
    let example = std::path::Path::new(env!("CARGO_BIN_EXE_texelstorm")).with_file_name("examples/minimal");
    let display = Display::new();
    let _example = Process::spawn(&mut display.showing(Command::new(example)));
    let window = display.focus_window();
    display.see(&window, |picture| picture.get_pixel(400, 300)[0] > 200);
    display.xdotool("keydown Right");
    display.see(&window, |picture| (500..800).any(|x| picture.get_pixel(x, 300)[0] > 200));
}
