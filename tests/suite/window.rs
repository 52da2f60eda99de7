//! The window: its keys, its sizes and its views.

use crate::{
    harness::{Folder, numbers, stdout_of},
    xvfb::{Display, PATIENCE, Played, Process},
};
use image::RgbImage;
use std::process::Command;

fn is_lit(picture: &RgbImage, x: u32, y: u32) -> bool {
    picture.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0 != [0; 3])
}

#[test]
fn each_key_is_its_button_and_the_shortest_tap_counts() {
    let mut played = Played::start(Display::new(), "vulkan", "classic --set game.ghost=1");
    let keys = ["Up w", "Down s", "Left a", "Right d", "z space Return", "Shift_L", "x", "Escape", "r"];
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
fn losing_focus_pauses_and_lets_go_of_a_held_key() {
    let mut played = Played::start(Display::new(), "vulkan", "classic --set game.ghost=1");
    let _other = Process::spawn(&mut played.display.showing(Command::new("xeyes")));
    played.act("keydown Right").until_buttons(8);
    played
        .act("search --sync --onlyvisible --name xeyes windowfocus --sync")
        .until(|state| state["game"]["buttons"] == 0 && state["game"]["phase"] == "paused");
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
    let is_bright = |pixel: &&image::Rgb<u8>| pixel.0.iter().any(|channel| *channel > 200);
    played.display.see(&played.window, |picture| side(picture).pixels().filter(is_bright).count() > 300);
    let first = side(&played.display.capture(&played.window));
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
