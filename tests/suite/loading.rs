//! Loading builds only what is new, leaves nothing for later, and can be called off.

use crate::{
    harness::{Folder, load, sets, stdout_of, texelstorm, warm_up},
    xvfb::{Display, PATIENCE, Played, Process, eventually},
};
use image::RgbImage;
use std::fs;
use texelstorm::{
    Input, Log, Run, RunOptions, blocking,
    machine::{Loader, Needs},
    view,
};

#[test]
fn a_reload_builds_only_what_has_changed_and_going_back_builds_nothing() {
    let (gpu, folder) = (blocking::open_gpu().unwrap(), Folder::with_copy_of("classic"));
    let built_for = |game: &str| {
        let before = gpu.compiled_pipelines();
        warm_up(&gpu, &load(game, "")).unwrap();
        gpu.compiled_pipelines() - before
    };
    assert!(built_for("title") > 2 && built_for("classic") > 2);
    let copy = folder.path("game");
    assert_eq!([built_for("title"), built_for(&copy)], [0, 0]);
    folder.edit("game/player.wgsl", "\n\n", "\n\n// A comment.\nfn unused() {}\n");
    assert_eq!(built_for(&copy), 0);
    folder.edit("game/player.wgsl", "9 * PIXEL", "8 * PIXEL");
    assert_eq!(built_for(&copy), 1);
}

#[test]
fn with_no_threads_each_step_compiles_one_pipeline_and_play_then_compiles_none() {
    let (gpu, game) = (blocking::open_gpu().unwrap(), load("storm", "BULLETS=999"));
    let needs = Needs { picture: Some(gpu.colour_format()), shapes: true, sounds: true, views: true };
    let mut loader = Loader::new(&gpu, &game, needs, 0);
    loader.add_host_shaders(&view::WARM_UPS, gpu.colour_format());
    // The first also has the host's own two.
    loader.warm_up_next();
    while !loader.is_done().unwrap() {
        let (before, progress) = (gpu.compiled_pipelines(), loader.progress());
        loader.warm_up_next();
        assert!(gpu.compiled_pipelines() <= before + 1 && loader.progress() > progress);
    }

    let loaded = gpu.compiled_pipelines();
    let mut run = Run::start(&gpu, Log::new(game.clone(), 0), RunOptions::default()).unwrap();
    run.edit(&sets("game.intensity=200")).unwrap();
    (0..20).for_each(|_| run.tick(Input::default()).unwrap());
    blocking::screenshot(&mut run, [64, 36]).unwrap();
    view::photograph_with_state(&mut run, [640, 360]).unwrap();
    blocking::samples_of(&gpu, &game, &game.sounds["kill"]).unwrap();
    assert_eq!(gpu.compiled_pipelines(), loaded);
}

fn shows_progress(picture: &RgbImage) -> bool {
    let count = |colour: [u8; 3]| picture.pixels().filter(|pixel| pixel.0 == colour).count();
    count([255, 196, 80]) > 20 && count([0; 3]) > picture.pixels().len() * 9 / 10
}

#[test]
fn a_slow_load_shows_its_progress_and_cancelling_the_first_ends_the_program() {
    for backend in ["vulkan", "gl"] {
        let (display, folder) = (Display::new(), Folder::new());
        let mut play = display
            .showing(folder.write("kept", "mine").texelstorm("play campaign --trace game --record kept"));
        let (mut game, trace) =
            Process::spawn(play.env("MESA_SHADER_CACHE_DISABLE", "true").env("WGPU_BACKEND", backend));
        display.see(&display.focus_window(), shows_progress);
        display.xdotool("key Escape");
        assert!(trace.recv_timeout(PATIENCE).is_err() && game.0.wait().unwrap().success());
        assert_eq!(folder.read("kept"), b"mine");
    }
}

#[test]
fn cancelling_a_link_goes_back_to_the_game_that_was_left() {
    let mut binary = texelstorm("");
    binary.env("MESA_SHADER_CACHE_DISABLE", "true");
    let mut played = Played::start_as(binary, Display::new(), "vulkan", "title --trace game");
    played.act("key --delay 60 z z");
    played.display.see(&played.window, shows_progress);
    let last_tick = played
        .trace
        .try_iter()
        .last()
        .map(|line| serde_json::from_str::<serde_json::Value>(&line).unwrap()["tick"].as_u64());
    let state = played.act("key Escape").until(|_| true);
    assert!(state["game"]["page"].is_string() && state["tick"].as_u64() > last_tick.unwrap());
    played.answers();
}

#[test]
fn the_drivers_cache_is_kept_on_disk_and_a_damaged_one_is_replaced() {
    let (display, folder) = (Display::new(), Folder::with_tally());
    let play = || {
        stdout_of(
            display.showing(folder.texelstorm("play game --ticks 1")).env("XDG_CACHE_HOME", folder.path("")),
        )
    };
    play();
    let file = fs::read_dir(folder.path("texelstorm")).unwrap().next().unwrap().unwrap().path();
    let cache = fs::read(&file).unwrap();
    fs::write(&file, "damaged").unwrap();
    play();
    assert_eq!(fs::read(&file).unwrap(), cache);
}

#[test]
fn a_version_that_the_driver_cannot_run_is_shown_while_the_last_good_one_plays_on() {
    let folder = Folder::with_tally();
    let mut played = Played::start_as(folder.texelstorm(""), Display::new(), "vulkan", "game --trace game");
    folder.edit(
        "game/tally.wgsl",
        "game.points = POINTS;",
        "for (var round = 0u; round < 100000u; round++) { game.points += round; }",
    );
    eventually(|| played.messages().contains("tally.wgsl:"));
    assert_eq!(played.act("key z").until(|state| state["game"]["score"] == 1)["game"]["points"], 1);
}
