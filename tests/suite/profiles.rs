//! No score and no best replay is lost, and each reaches the game that it is from.

use crate::{
    harness::{Folder, stdout_of, texelstorm},
    xvfb::{Display, Played, eventually},
};
use serde_json::Value;
use std::{fs, path::Path};

const HOME: &str = "texelstorm/games/game";

fn start(folder: &Folder, display: Display, options: &str) -> Played {
    Played::start_as(folder.texelstorm(""), display, "vulkan", &format!("{options} --trace game"))
}

/// Ends a run with this score, and then the program.
fn score(mut played: Played, points: u32) -> Display {
    played.act(&format!("key --delay 40 {}x", "z ".repeat(points as usize)));
    played.until(|state| state["game"]["over"] == true);
    played.end()
}

/// The best score that a game starts with, and what it says.
fn best(folder: &Folder, display: &Display, game: &str) -> (Value, String) {
    let output =
        display.showing(folder.texelstorm(&format!("play {game} --ticks 1 --json"))).output().unwrap();
    let mut state: Value = serde_json::from_slice(&output.stdout).unwrap();
    (state["best"]["score"].take(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn two_games_of_one_name_keep_their_own_scores_even_when_one_moves() {
    let folder = Folder::with_tally();
    folder.add_tally("other/game").edit("other/game/tally.wgsl", "@bits(8)", "@bits(1)");
    let display = score(start(&folder, Display::new(), "game"), 3);
    let display = score(start(&folder, display, "other/game"), 1);
    fs::create_dir(folder.path("moved")).unwrap();
    fs::rename(folder.path("other/game"), folder.path("moved/game")).unwrap();
    for (game, expected) in [("moved/game", 1), ("game/game.toml", 3)] {
        let (score, said) = best(&folder, &display, game);
        assert!(score == expected && !said.contains("set aside"), "{game}: {score}, {said}");
    }
}

#[test]
fn a_released_profile_reaches_its_game_whichever_namesake_is_opened_first() {
    let (folder, display) = (Folder::with_tally(), Display::new());
    folder.add_tally("narrow/game").add_tally("twin/game").edit(
        "narrow/game/tally.wgsl",
        "@bits(8)",
        "@bits(1)",
    );
    fs::create_dir_all(display.home.path(HOME)).unwrap();
    display.home.write(&format!("{HOME}/profile.json"), r#"{"format": 1, "fields": {"best.score": 2}}"#);
    assert_eq!(best(&folder, &display, "narrow/game").0, 0);
    let display = score(start(&folder, display, "twin/game"), 4);
    assert_eq!(["game", "twin/game"].map(|game| best(&folder, &display, game).0), [2, 4]);
}

#[test]
fn a_profile_that_could_not_be_written_is_tried_again() {
    for waits_for_it in [true, false] {
        let folder = Folder::with_tally();
        let mut played = start(&folder, Display::new(), "game");
        let profile = played.display.home.path(&format!("{HOME}/profile.json"));
        fs::create_dir(&profile).unwrap();
        played.act("key --delay 40 z x");
        eventually(|| played.messages().contains("tried again"));
        fs::remove_dir(&profile).unwrap();
        if waits_for_it {
            eventually(|| Path::new(&profile).exists());
        }
        assert_eq!(best(&folder, &played.end(), "game").0, 1);
    }
}

#[test]
fn the_best_replay_outlives_a_damaged_or_deleted_profile() {
    let folder = Folder::with_tally();
    let mut display = score(start(&folder, Display::new(), "game"), 3);
    let profile = display.home.path(&format!("{HOME}/profile.json"));
    for number in [1, 2] {
        let replay = display.home.read(&format!("{HOME}/replays/game-best.replay"));
        if number == 1 { fs::write(&profile, "{ cut sho") } else { fs::remove_file(&profile) }.unwrap();
        display = score(start(&folder, display, "game"), 1);
        assert_eq!(display.home.read(&format!("{HOME}/replays/earlier-{number}/game-best.replay")), replay);
    }
    best(&folder, &display, "game");
    assert!(!Path::new(&display.home.path(&format!("{HOME}/replays/earlier-3"))).exists());
}

#[test]
fn first_place_in_any_table_saves_a_replay_with_a_hash_for_each_second() {
    let (folder, display) = (Folder::with_copy_of("storm"), Display::new());
    folder.edit("game/game.wgsl", "1048576u;", "8192u;").edit(
        "game/game.wgsl",
        "previous_player().life == 0u",
        "now() == 130u",
    );
    fs::create_dir_all(display.home.path(HOME)).unwrap();
    let better_elsewhere =
        r#"{"format": 1, "fields": {"high_score[50].alive": true, "high_score[50].score": 999999}}"#;
    display.home.write(&format!("{HOME}/profile.json"), better_elsewhere);
    stdout_of(&mut display.showing(folder.texelstorm("play game --ticks 140 --size 64x36")));
    let replay = |kind: &str| display.home.path(&format!("{HOME}/replays/game-{kind}.replay"));
    assert!(stdout_of(&mut texelstorm(&format!("verify {}", replay("best-65536")))).ends_with(" 4 hashes\n"));
    assert!(!Path::new(&replay("best")).exists());
}

#[test]
fn slowing_or_stepping_forfeits_the_score_and_plotting_does_not() {
    let plot = "mousemove --window WINDOW 95 497 click 1 sleep 0.5 mousemove --window WINDOW 200 520 click 1 sleep 0.5 type game.score";
    let press_plot = "sleep 0.5 mousemove --window WINDOW 332 520 click 1 sleep 1";
    let slow = "mousemove --window WINDOW 378 704 click 1 sleep 1";
    for (actions, kept) in [(&[plot, press_plot][..], 1), (&[slow], 0), (&["key period sleep 0.5"], 0)] {
        let folder = Folder::with_tally();
        let mut played = start(&folder, Display::new(), "game --inspect --size 1280x720");
        played.until(|state| state["tick"].as_u64() > Some(100));
        for action in actions {
            played.act(action);
        }
        // A plot's frame runs down the left of its tab.
        let picture = played.display.capture(&played.window);
        assert_eq!((560..640).all(|y| (20..40).any(|x| picture.get_pixel(x, y).0 == [50; 3])), kept == 1);
        played.act("key F1");
        let display = score(played, 1);
        assert_eq!(best(&folder, &display, "game").0, kept, "{actions:?}");
    }
}
