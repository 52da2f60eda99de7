//! Living on a real desktop: its monitor, shortcuts, pointer, clipboard and sound server.

use crate::{
    harness::{Folder, stdout_of},
    xvfb::{Display, PATIENCE, Played, Process, eventually},
};
use std::{
    fs,
    io::Read,
    process::{Command, Stdio},
};

fn tally_with_settings(folder: &Folder, display: Display, settings: &str) -> Played {
    fs::create_dir(display.home.path("texelstorm")).unwrap();
    display.home.write("texelstorm/settings.toml", settings);
    Played::start_as(folder.texelstorm(""), display, "vulkan", "game --trace game")
}

#[test]
fn the_first_window_fits_the_monitor_at_any_scale() {
    for (scale, width) in [("1", 1280), ("1.5", 1632), ("3", 1632)] {
        let (display, folder) = (Display::of_size("1920x1080"), Folder::with_tally());
        let _game = Process::spawn(
            display.showing(folder.texelstorm("play game")).env("WINIT_X11_SCALE_FACTOR", scale),
        );
        assert_eq!(
            display.capture(&display.focus_window()).dimensions(),
            (width, width * 9 / 16),
            "at {scale}"
        );
    }
}

#[test]
fn a_key_with_a_modifier_is_a_shortcut_unless_the_modifier_is_bound() {
    for (settings, score) in [("", 0), ("[keys]\nleft = 'ControlLeft'", 1)] {
        let folder = Folder::with_tally();
        let mut played = tally_with_settings(&folder, Display::new(), settings);
        played.act("key --delay 40 ctrl+z alt+z super+z alt+Return x");
        assert_eq!(played.until(|state| state["game"]["over"] == true)["game"]["score"], score);
    }
}

#[test]
fn alt_enter_is_full_screen_and_the_windows_keys_can_be_rebound() {
    let (display, folder) = (Display::new(), Folder::with_tally());
    let (_manager, ready) =
        Process::spawn(display.showing(Command::new("openbox")).args(["--startup", "echo ready"]));
    ready.recv_timeout(PATIENCE).unwrap();
    let mut played =
        tally_with_settings(&folder, display, "[keys]\nfull_screen = 'F'\nsave = '5'\nfire = 'F5'");
    for (keys, size) in [("alt+Return", (1400, 900)), ("f", (640, 360))] {
        played.act(&format!("key {keys}"));
        played.display.see(&played.window, |picture| picture.dimensions() == size);
    }
    played.act("key F5").until(|state| state["game"]["score"] == 1);
    assert!(!played.messages().contains("Saved"));
    played.act("key 5");
    eventually(|| played.messages().contains("Saved"));
}

#[test]
fn an_idle_pointer_is_hidden_unless_the_game_reads_it() {
    // The pointer is in a picture of the screen only if its grabber draws it in, as maim does.
    let shows_pointer = |played: &Played| {
        let grab = |options: &[&str]| {
            played
                .display
                .showing(Command::new("maim"))
                .args(options)
                .args(["-g", "64x64+300+160"])
                .output()
                .unwrap()
                .stdout
        };
        grab(&[]) != grab(&["--hidecursor"])
    };
    for reads_it in [false, true] {
        let folder = Folder::with_tally();
        if reads_it {
            folder.edit("game/tally.wgsl", "game.points = POINTS", "game.points = u32(input.pointer.x)");
        }
        let mut played = tally_with_settings(&folder, Display::new(), "");
        let moved_at = played.act("mousemove 320 180").until(|_| true)["tick"].as_u64().unwrap();
        played.until(|state| state["tick"].as_u64() > Some(moved_at + 300));
        assert_eq!(shows_pointer(&played), reads_it);
        eventually(|| shows_pointer(played.act("mousemove_relative 1 0 mousemove 320 180")));
    }
}

#[test]
fn the_inspector_pastes() {
    let folder = Folder::with_tally();
    let mut played = Played::start_as(
        folder.texelstorm(""),
        Display::new(),
        "vulkan",
        "game --inspect --size 1280x720 --trace game",
    );
    let mut xclip = played.display.showing(Command::new("xclip"));
    let copied = folder.write("copied", "game.score>0").path("copied");
    let _owner =
        Process::spawn(xclip.args(["-quiet", "-selection", "clipboard", &copied]).stderr(Stdio::null()));
    played.until(|state| state["tick"].as_u64() > Some(100));
    played.act("mousemove --window WINDOW 95 497 click 1 sleep 0.5 mousemove --window WINDOW 200 520 click 1 sleep 0.5");
    played.act("key ctrl+v sleep 0.5 mousemove --window WINDOW 372 520 click 1 sleep 0.5 key z");
    eventually(|| played.messages().contains("Stopped: game.score>0"));
}

/// A PulseAudio of the test's own, whose one output is a pipe.
fn sound_server(home: &Folder) -> Process {
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
    server.arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", home.path("pulse")));
    server
        .arg("--load=module-null-sink sink_name=room")
        .env("HOME", home.path(""))
        .env("XDG_RUNTIME_DIR", home.path("run"));
    Process::spawn(server.stderr(Stdio::null())).0
}

#[track_caller]
fn hear_something(home: &Folder) {
    let mut listen = Command::new("timeout");
    listen
        .args(["5", "parec", "--latency-msec=50", "--device=room.monitor"])
        .arg(format!("--server=unix:{}", home.path("pulse")));
    eventually(|| {
        let mut listener = Process(listen.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        std::io::BufReader::new(listener.0.stdout.take().unwrap()).bytes().any(|byte| byte.unwrap() != 0)
    });
}

#[test]
fn sound_comes_when_its_device_does_and_comes_back_after_it_has_gone() {
    let (display, folder) = (Display::new(), Folder::with_tally());
    let device = format!("pcm.default {{ type pulse; server \"unix:{}\" }}", display.home.path("pulse"));
    display.home.write("alsa.conf", device);
    let played = tally_with_settings(&folder, display, "");
    for round in 1..=2 {
        eventually(|| played.messages().matches("no sound device").count() == round);
        let _server = sound_server(&played.display.home);
        hear_something(&played.display.home);
    }
    stdout_of(Command::new("kill").args(["-0", &played.game.0.id().to_string()]));
}
