//! No output destroys something else, and what cannot be written is refused before the run.

use crate::{
    harness::{Folder, refuses, stdout_of},
    xvfb::{Display, Played, eventually},
};
use std::{fs, path::Path, process::Command};

/// With no adapter, a run that got as far as starting would fail in other words.
#[track_caller]
fn is_refused_at_once(folder: &Folder, options: &str, words: &[&str]) {
    let contents = || {
        stdout_of(
            Command::new("sh")
                .args(["-c", "find . -type f | sort | xargs cksum"])
                .current_dir(folder.path("")),
        )
    };
    let before = contents();
    refuses(folder.texelstorm(&format!("run {options}")).env("WGPU_ADAPTER_NAME", "none such"), 1, words);
    assert_eq!(contents(), before, "{options}");
}

#[test]
fn an_output_may_not_be_an_input_or_another_output_however_it_is_spelt() {
    let folder = Folder::with_tally();
    folder.write("f", "5 fire").write("game/more.toml", "").edit(
        "game/game.toml",
        "shaders",
        "include = ['more.toml']\nshaders",
    );
    stdout_of(&mut folder.texelstorm("run game --ticks 20 --save s.png --record r"));
    folder.link("alias", "game").link("dangling", "new");
    fs::hard_link(folder.path("f"), folder.path("twin")).unwrap();
    for (options, other) in [
        ("game --record game/game.toml", "the game"),
        ("game --gif alias/tally.wgsl", "the game"),
        ("alias/game.toml --wav ./game/../game/more.toml", "the game"),
        ("game --load s.png --screenshot s.png", "--load"),
        ("game --inputs f --record twin", "--inputs"),
        (&format!("--replay r --ticks 10 --record {}", folder.path("r")), "--replay"),
        ("game --save new --screenshot game/../new", "--save"),
        ("game --gif dangling --wav new", "--gif"),
    ] {
        is_refused_at_once(&folder, options, &["would overwrite", other]);
    }
    let mut command = folder.texelstorm("run game --hash --record out");
    refuses(command.stdout(fs::File::create(folder.path("out")).unwrap()), 1, &["standard output"]);
}

#[test]
fn a_snapshot_may_be_saved_over_the_one_that_was_loaded_and_devices_may_be_shared() {
    let folder = Folder::with_tally();
    stdout_of(&mut folder.texelstorm("run game --ticks 20 --save s.png"));
    stdout_of(&mut folder.texelstorm(
        "run game --ticks 5 --load s.png --save ./s.png --record /dev/null --screenshot /dev/null",
    ));
    assert!(stdout_of(&mut folder.texelstorm("inspect s.png")).starts_with("game at tick 25"));
}

#[test]
fn what_could_not_be_written_is_refused_before_the_run() {
    let folder = Folder::with_tally();
    stdout_of(Command::new("chmod").arg("a-w").arg(folder.write("locked", "mine").path("locked")));
    folder.write("long", "2000000 fire");
    for (options, cause) in [
        ("--save missing/", "names a folder"),
        ("--save game", "names a folder"),
        ("--gif missing/a.gif", "does not exist"),
        ("--record locked", "read-only"),
        ("--record /proc/run.replay", "takes no new file"),
        ("--wav locked/a.wav", "Not a directory"),
        ("--wav a.wav --ticks 1296001", "six hours"),
        ("--wav a.wav --inputs long", "six hours"),
    ] {
        is_refused_at_once(&folder, &format!("game {options}"), &[cause]);
    }
}

#[test]
fn saving_sets_aside_a_snapshot_that_could_not_be_loaded() {
    let folder = Folder::with_tally();
    folder.write("game.snapshot.png", "from a newer version");
    let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", "game --trace game");
    played.act("key F9 F5");
    eventually(|| played.messages().contains("Saved"));
    assert_eq!(folder.read("game.snapshot.png.unreadable-1"), b"from a newer version");

    played.act("key F5");
    eventually(|| played.messages().matches("Saved").count() == 2);
    assert!(!Path::new(&folder.path("game.snapshot.png.unreadable-2")).exists());
}
