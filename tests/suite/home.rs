//! What `play` keeps for the player: the profile, replays and settings.

use crate::{
    harness::{Folder, stdout_of, texelstorm},
    xvfb::{Display, Played, eventually},
};
use serde_json::Value;
use std::{fs, path::Path};

const PROFILE: &str = "texelstorm/profile.json";

pub fn display_with(file: &str, contents: impl AsRef<[u8]>) -> Display {
    let display = Display::new();
    fs::create_dir(display.home.path("texelstorm")).unwrap();
    display.home.write(file, contents);
    display
}

pub fn kept(home: &Folder, file: &str, path: &str) -> Value {
    let text = fs::read(home.path(file)).unwrap_or(b"{}".to_vec());
    serde_json::from_slice::<Value>(&text).unwrap()["fields"][path].take()
}

/// A storm in which the ship is lost on the 100th tick, without any edit.
fn doomed_game() -> Folder {
    let folder = Folder::with_copy_of("storm");
    folder.edit("game/game.wgsl", "1048576u;", "64u;").edit(
        "game/game.wgsl",
        "previous_player().life == 0u",
        "now() == 100u",
    );
    folder
}

#[test]
fn a_score_its_initials_and_its_replays_survive_a_kill() {
    let (folder, profile) = (doomed_game(), "texelstorm/games/game/profile.json");
    let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", "game --trace game");
    let score = played.until(|state| state["game"]["clock"] == 190)["game"]["score"].take();
    played.act("key Up");
    let best = played.display.home.path("texelstorm/games/game/replays/game-best.replay");
    eventually(|| {
        kept(&played.display.home, profile, "high_score[50].first") == 1 && Path::new(&best).exists()
    });
    let display = played.kill();
    assert!(!Path::new(&display.home.path(PROFILE)).exists());
    assert!(stdout_of(&mut texelstorm(&format!("verify {best}"))).starts_with("verified"));
    assert!(
        stdout_of(&mut texelstorm(&format!("run --replay {best} --json")))
            .contains(&format!(r#""phase":"lost","score":{score},"#))
    );

    let mut played = Played::start_as(folder.texelstorm(""), display, "vulkan", "game --trace high_score");
    let entry = played.until(|_| true)["high_score"][0].take();
    assert_eq!((&entry["score"], &entry["first"]), (&score, &1.into()));
}

#[test]
fn edited_scripted_and_rewound_runs_keep_no_score() {
    let folder = doomed_game();
    folder.write("inputs", "1");
    for (options, keys) in [
        ("--set player.x=500 ", ""),
        ("--inputs inputs ", ""),
        ("--define SHOTS=9 ", ""),
        ("--inspect ", "p comma sleep 1 key F1"),
    ] {
        let arguments = format!("game {options}--ticks 200 --trace game");
        let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", &arguments);
        if !keys.is_empty() {
            played.act(&format!("key {keys}"));
        }
        assert!(played.game.0.wait().unwrap().success());
        let exists = |file: &str| {
            Path::new(&played.display.home.path(&format!("texelstorm/games/game/{file}"))).exists()
        };
        assert_eq!(
            ["replays/game-best.replay", "replays/game-last.replay"].map(exists),
            [false, true],
            "{options}"
        );
        let score = kept(&played.display.home, "texelstorm/games/game/profile.json", "high_score[50].score");
        assert!(score.is_null(), "{options}");
        assert_eq!(played.messages().contains("will not be kept"), !keys.is_empty());
    }
}

#[test]
fn a_profile_of_format_1_opens_and_keeps_what_this_version_does_not_know() {
    let fixture = fs::read_to_string("tests/fixtures/profile-1.json").unwrap();
    let display = display_with(PROFILE, format!("\u{feff}{}", fixture.replace('\n', "\r\n")));
    let mut played = Played::start(display, "vulkan", "title --trace game,profile,high_score");
    let state = played.until(|state| state["game"]["row"] == 7);
    assert_eq!(
        (&state["profile"]["difficulty"], &state["profile"]["shake"]),
        (&"hard".into(), &false.into())
    );
    assert_eq!([&state["high_score"][0]["score"], &state["high_score"][0]["third"]], [1_234_560, 25]);

    let second = played.display.showing(texelstorm("play classic --ticks 3")).output().unwrap();
    assert!(
        second.status.success()
            && String::from_utf8_lossy(&second.stderr).contains("will not be kept: another copy")
    );

    played.act("windowfocus --sync WINDOW key --delay 60 z Left");
    eventually(|| fs::read(played.display.home.path(PROFILE)).unwrap().starts_with(b"{"));
    let fields = ["profile.music_volume", "high_score[5].score", "trophy.count"]
        .map(|path| kept(&played.display.home, PROFILE, path));
    assert_eq!(fields, [2, 1_234_560, 4]);
}

#[test]
fn an_unreadable_profile_is_set_aside_and_a_newer_one_left_alone() {
    let display = display_with(PROFILE, "");
    let play = |contents: &str| {
        display.home.write(PROFILE, contents);
        let output = display.showing(texelstorm("play classic --ticks 1")).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    let misfit = r#"{"format": 1, "fields": {"profile.brightness": 99, "high_score[0].score": 7}}"#;
    for (number, contents) in [(1, "{ cut sho"), (2, misfit)] {
        assert!(
            play(contents)
                .contains(&format!("set aside as {}.unreadable-{number}", display.home.path(PROFILE)))
        );
        assert_eq!(display.home.read(&format!("{PROFILE}.unreadable-{number}")), contents.as_bytes());
    }
    assert_eq!(kept(&display.home, PROFILE, "high_score[0].score"), 7);

    let newer = r#"{"format": 99, "fields": [1, 2]}"#;
    assert!(play(newer).contains("from a newer Texelstorm"));
    assert_eq!(display.home.read(PROFILE), newer.as_bytes());
}

#[test]
fn run_bench_and_verify_leave_the_home_alone() {
    let (display, folder) = (Display::new(), Folder::new());
    for command in
        ["run classic --ticks 5 --record run", "bench classic --window --frames 1 --size 64x36", "verify run"]
    {
        stdout_of(&mut display.showing(folder.texelstorm(command)));
    }
    assert!(!Path::new(&display.home.path("texelstorm")).exists());
}
