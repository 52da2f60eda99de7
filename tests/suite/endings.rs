//! Every way of ending keeps the run.

use crate::{
    harness::{Folder, open_picture, refuses, stdout_of},
    wayland::Compositor,
    xvfb::{Display, PATIENCE, Played, Process, eventually},
};
use std::{
    fs,
    process::{Command, Stdio},
};

const OUTPUTS: &str = "--record r.replay --save s.png --screenshot p.png --gif a.gif --wav a.wav";
const LAST_REPLAY: &str = "texelstorm/games/game/replays/game-last.replay";
const SIGNALS: [&str; 3] = ["SIGINT", "SIGTERM", "SIGHUP"];

fn verified_ticks(folder: &Folder, replay: &str) -> u32 {
    let said = stdout_of(&mut folder.texelstorm(&format!("verify {replay}")));
    said.split(' ').nth(1).unwrap().parse().unwrap()
}

/// Each output is whole, and they all end on one tick, which is returned.
#[track_caller]
fn all_outputs_are_written(folder: &Folder) -> u32 {
    let ticks = verified_ticks(folder, "r.replay");
    assert!(ticks > 0);
    assert!(
        stdout_of(&mut folder.texelstorm("inspect s.png")).starts_with(&format!("game at tick {ticks},"))
    );
    assert_eq!(hound::WavReader::open(folder.path("a.wav")).unwrap().duration(), ticks * 735);
    let picture = open_picture(folder.path("p.png"));
    assert_eq!(picture.get_pixel(picture.width() / 2, picture.height() / 2).0, [51, 102, 153]);
    assert_eq!(folder.read("a.gif").last(), Some(&b';'));
    ticks
}

fn play_with_outputs(folder: &Folder) -> Played {
    let mut played = Played::start_as(
        folder.texelstorm(""),
        Display::new(),
        "vulkan",
        &format!("game --trace game {OUTPUTS}"),
    );
    played.act("key z").until(|state| state["game"]["score"] == 1);
    played
}

#[test]
fn a_signal_ends_a_run_with_every_output_written() {
    for name in SIGNALS {
        let folder = Folder::with_tally();
        let arguments = format!("run game --ticks 1000000 --size 32x18 --trace game {OUTPUTS}");
        let (mut run, trace) = Process::spawn(&mut folder.texelstorm(&arguments));
        trace.recv_timeout(PATIENCE).unwrap();
        // As `timeout` does.
        stdout_of(Command::new("kill").args(["-s", name]).args([0; 2].map(|_| run.0.id().to_string())));
        assert!(run.0.wait().unwrap().to_string().contains(name), "it did not die of {name}");
        assert_eq!(all_outputs_are_written(&folder) as usize, 1 + trace.iter().count());
    }
}

#[test]
fn a_signal_ends_play_with_every_output_and_the_last_replay_written() {
    for name in SIGNALS {
        let folder = Folder::with_tally();
        let mut played = play_with_outputs(&folder);
        played.game.signal(name);
        assert!(played.game.0.wait().unwrap().to_string().contains(name), "it did not die of {name}");
        let last = played.display.home.path(LAST_REPLAY);
        assert_eq!(all_outputs_are_written(&folder), verified_ticks(&folder, &last));
    }
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_stuck() {
    let folder = Folder::with_tally();
    stdout_of(Command::new("mkfifo").arg(folder.path("unread")));
    let (mut run, trace) =
        Process::spawn(&mut folder.texelstorm("run game --ticks 1000000 --trace game --record unread"));
    trace.recv_timeout(PATIENCE).unwrap();
    eventually(|| {
        run.signal("INT");
        run.0.try_wait().unwrap().is_some()
    });
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let mut command = Command::new("nohup");
    command
        .arg(env!("CARGO_BIN_EXE_texelstorm"))
        .args("run tests/games/tally --ticks 5000 --trace game".split(' '));
    let (mut run, trace) = Process::spawn(&mut command);
    trace.recv_timeout(PATIENCE).unwrap();
    run.signal("HUP");
    assert_eq!(trace.iter().count(), 4999);
    assert!(run.0.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_writes_the_files_and_says_that_they_are_short() {
    let folder = Folder::with_tally();
    let mut command =
        folder.texelstorm(&format!("run game --ticks 1000000 --size 32x18 --trace game {OUTPUTS}"));
    command.stdout(std::io::pipe().unwrap().1);
    refuses(&mut command, 1, &["standard output was closed"]);
    all_outputs_are_written(&folder);
}

#[test]
fn a_closed_standard_error_changes_nothing() {
    let folder = Folder::new();
    for (arguments, status) in
        [("new game", 0), ("new game", 1), ("library game", 0), ("run game --ticks x", 2)]
    {
        let ended = folder.texelstorm(arguments).stderr(std::io::pipe().unwrap().1).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{arguments}");
    }
}

#[test]
fn one_output_that_fails_stops_no_other_and_each_failure_is_named() {
    let folder = Folder::with_tally();
    let mut command = folder.texelstorm("run game --ticks 9 --size 32x18 --trace game");
    command.args(OUTPUTS.split(' ')).stdout(fs::File::create("/dev/full").unwrap());
    refuses(&mut command, 1, &["No space left"]);
    all_outputs_are_written(&folder);

    folder.link("full.gif", "/dev/full").link("full.png", "/dev/full");
    let mut command =
        folder.texelstorm("run game --ticks 7 --gif full.gif --save full.png --record r.replay");
    refuses(&mut command, 1, &["full.gif", "full.png"]);
    assert_eq!(verified_ticks(&folder, "r.replay"), 7);
}

#[test]
fn a_reload_that_renames_a_traced_record_is_a_notice() {
    let folder = Folder::with_tally();
    let arguments = "game --trace game,best --until best.score=99 --record r.replay";
    let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", arguments);
    let rules = String::from_utf8(folder.read("game/tally.wgsl")).unwrap();
    let renamed = rules.replace("struct Best", "struct Top").replace("_best(", "_top(");
    folder.write("game/tally.wgsl", renamed);
    played.until(|state| state["best"].is_null());
    eventually(|| played.messages().contains("--trace: unknown record `best`"));
    played.answers();

    folder.write("game/tally.wgsl", rules);
    played.until(|state| state["best"].is_object());
    played.game.signal("INT");
    played.game.0.wait().unwrap();
    assert!(verified_ticks(&folder, "r.replay") > 0);
}

#[test]
fn losing_the_x_server_writes_every_output() {
    let folder = Folder::with_tally();
    let mut played = play_with_outputs(&folder);
    played.display.server.signal("TERM");
    assert_eq!(played.game.0.wait().unwrap().code(), Some(1), "{}", played.messages());
    let last = played.display.home.path(LAST_REPLAY);
    assert_eq!(all_outputs_are_written(&folder), verified_ticks(&folder, &last));
}

#[test]
fn losing_the_wayland_compositor_writes_every_output() {
    let (folder, compositor) = (Folder::with_tally(), Compositor::new());
    let play = folder.texelstorm(&format!("play game --size 320x180 --trace game {OUTPUTS}"));
    let (mut game, trace) = Process::spawn(compositor.showing(play).stderr(Stdio::null()));
    assert!(trace.iter().nth(20).is_some());
    compositor.server.signal("KILL");
    assert_eq!(game.0.wait().unwrap().code(), Some(1));
    all_outputs_are_written(&folder);
}

#[test]
fn a_killed_game_loses_only_its_last_seconds() {
    let folder = Folder::with_tally();
    let mut played = play_with_outputs(&folder);
    played.until(|state| state["tick"].as_u64() > Some(420));
    let display = played.kill();
    for replay in ["r.replay".to_owned(), display.home.path(LAST_REPLAY)] {
        assert!(verified_ticks(&folder, &replay) > 120, "{replay}");
    }
}
