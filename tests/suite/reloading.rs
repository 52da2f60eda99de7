//! Hot reload keeps watching, whatever happens in a game's folder.

use crate::{
    harness::Folder,
    xvfb::{Display, Played, eventually},
};
use std::{fs, thread, time::Duration};

fn set_points(folder: &Folder, from: u32, to: u32) {
    folder.edit("game/tally.wgsl", &format!("POINTS = {from}u"), &format!("POINTS = {to}u"));
}

#[test]
fn while_another_file_is_written_all_the_time() {
    let folder = Folder::with_tally();
    let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", "game --trace game");
    let log = folder.path("game/log");
    // It ends when the folder does.
    thread::spawn(move || {
        while fs::write(&log, "busy").is_ok() {
            thread::sleep(Duration::from_millis(10));
        }
    });
    set_points(&folder, 1, 2);
    played.until(|state| state["game"]["points"] == 2);
    assert_eq!(played.messages().matches("Reloaded").count(), 1);
}

#[test]
fn after_its_folder_is_deleted_and_put_back_even_from_inside_it() {
    let folder = Folder::with_tally();
    let mut binary = folder.texelstorm("");
    binary.current_dir(folder.path("game"));
    let mut played = Played::start_as(binary, Display::new(), "vulkan", ". --trace game");
    fs::remove_dir_all(folder.path("game")).unwrap();
    eventually(|| played.messages().contains("cannot read"));
    folder.add_tally("game");
    for points in [2, 3] {
        set_points(&folder, points - 1, points);
        played.until(|state| state["game"]["points"] == points);
    }
}

#[test]
fn for_a_file_that_is_named_before_it_exists() {
    let folder = Folder::with_tally();
    let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", "game --trace game");
    folder.edit("game/tally.wgsl", "const POINTS = 1u;", "");
    folder.edit("game/game.toml", "\"tally.wgsl\"", "\"tally.wgsl\", \"new/deep/points.wgsl\"");
    eventually(|| played.messages().contains("points.wgsl"));
    fs::create_dir_all(folder.path("game/new/deep")).unwrap();
    folder.write("game/new/deep/points.wgsl", "const POINTS = 7u;");
    played.until(|state| state["game"]["points"] == 7);
}
