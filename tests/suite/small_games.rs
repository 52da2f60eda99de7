//! The starter and lessons 10 and 11, with the mouse, the second player, sprites and sound files that they show.

use crate::{
    harness::{Folder, Sim, refuses, stdout_of},
    xvfb::{Display, Played},
};
use serde_json::{Value, json};
use std::fs;
use texelstorm::{Input, formats::Script};

fn counts_of_matter(sim: &mut Sim) -> [usize; 4] {
    let cells = sim.stored("cell", ["matter"]);
    [0, 1, 2, 3].map(|matter| cells.iter().filter(|cell| **cell == [matter]).count())
}

fn play(sim: &mut Sim, script: &str) {
    let script = Script::parse(script, "script").unwrap();
    for step in 0..script.ticks() as u32 {
        sim.machine.tick(script.input_after(step)).unwrap();
    }
}

/// A tap for each of the letters u, d, l and r. Capitals are the second player's.
fn taps(moves: &str) -> String {
    let tap = |letter: char| {
        let direction = ["up", "down", "left", "right"]
            .into_iter()
            .find(|it| it.starts_with(letter.to_ascii_lowercase()));
        format!("1 {}{}\n1\n", if letter.is_uppercase() { "2:" } else { "" }, direction.unwrap())
    };
    moves.chars().filter(|letter| *letter != ' ').map(tap).collect()
}

#[test]
fn the_starter_is_three_files_and_scores() {
    let folder = Folder::with_copy_of("starter");
    assert_eq!(fs::read_dir(folder.path("game")).unwrap().count(), 3);
    let mut sim = Sim::new(&folder.path("game"));
    sim.until(80, "right", "hero", |hero| hero["score"] == 1);
    assert_eq!(sim.number("outbox.chime"), 1.0);
}

#[test]
fn scripts_move_the_pointer_and_leave_it_there() {
    let script =
        Script::parse("2 X=500, y = -20 Click\n1 up 2: LEFT 2:pause right_click\n1 y=7 special", "s")
            .unwrap();
    let input = |pointer, names: &[&str]| Input { pointer, ..Input::pressing(names).unwrap() };
    assert_eq!(script.input_after(1), input([500, -20], &["click"]));
    assert_eq!(script.input_after(2), input([500, -20], &["up", "2:left", "pause", "right-click"]));
    assert_eq!(script.input_after(9), input([500, 7], &[]));
    for (line, cause) in
        [("1 x=1.5", "whole pixel"), ("1 3:up", "unknown button"), ("1 2:click", "unknown button")]
    {
        assert!(format!("{:#}", Script::parse(line, "s").unwrap_err()).contains(cause), "{line}");
    }
}

#[test]
fn sand_and_water_are_painted_and_then_never_made_or_lost_and_sand_sinks() {
    let mut sim = Sim::with("lesson-10", "WIDTH=96", 3);
    let [_, water, sand, walls] = counts_of_matter(&mut sim);
    play(&mut sim, "90 x=200 y=900 right-click\n30 y=600 click\n1 x=1800 y=200 fire");
    let painted = counts_of_matter(&mut sim);
    assert!(painted[1] > water && painted[2] > sand && painted[3] > walls);
    for _ in 0..9 {
        assert_eq!(counts_of_matter(sim.run(97)), painted);
    }
    let cells = sim.stored("cell", ["matter"]);
    let under_sand = cells.iter().zip(&cells[96..]).filter(|(above, below)| **above == [2] && below[0] < 2);
    assert!(under_sand.count() < 10);
}

#[test]
fn the_crate_puzzle_can_be_solved_by_two() {
    let mut sim = Sim::new("lesson-11");
    play(&mut sim, &taps("rd"));
    assert_eq!(sim.field("game.solved"), false);
    play(sim.tap("restart"), &taps("rdLDuurdrdlUULDLDRRURDdlddrrrLLLLLULLD"));
    assert_eq!((sim.field("game.solved"), sim.number("outbox.done")), (json!(true), 1.0));
}

#[test]
fn whatever_two_movers_do_no_crate_is_made_or_lost_and_nothing_shares_a_square() {
    let mut random = fastrand::Rng::with_seed(11);
    let mut sim = Sim::new("lesson-11");
    for _ in 0..40 {
        // Close together, with crates between them.
        sim.reset().set("mover[0].x=1 mover[0].y=2 mover[1].x=3 mover[1].y=1 cargo[2,2].alive=1");
        for _ in 0..8 {
            let mut direction = || random.choice(["up", "down", "left", "right"]).unwrap();
            sim.tap(&format!("{} 2:{}", direction(), direction()));
            let things = [sim.live("cargo"), sim.live("mover")].concat();
            let squares: std::collections::HashSet<_> =
                things.iter().map(|it| (it["x"].as_u64(), it["y"].as_u64())).collect();
            assert_eq!((things.len(), squares.len()), (8, 8));
        }
    }
}

#[test]
fn real_clicks_the_wheel_and_both_players_keys_reach_a_game_and_its_replay() {
    let display = Display::new();
    let (game, replay) = ("tests/games/controls", display.home.path("run.replay"));
    let mut played = Played::start(display, "vulkan", &format!("{game} --trace seen --record {replay}"));
    played.act("mousemove --window WINDOW 100 50 click --repeat 2 1 click 3 click --repeat 3 4 click 5 key c key i key Up");
    // winit takes both the press and the release of a simulated wheel for a notch.
    let expected = json!({"left": 2, "right": 1, "special": 1, "second": 1, "wheel": 4, "x": 300, "y": 150, "pushed": 0});
    played.until(|state| state["seen"] == expected);
    let home = played.end().home;
    let replayed: Value =
        serde_json::from_str(&stdout_of(&mut home.texelstorm("run --replay run.replay --json"))).unwrap();
    assert_eq!(replayed["seen"], expected);
}

#[test]
fn a_folder_of_sprites_is_named_by_its_files() {
    let folder = Folder::with_copy_of("starter");
    fs::create_dir(folder.path("game/art")).unwrap();
    folder.edit("game/game.toml", "sprites = [", "sprites = ['art'] # ");
    refuses(&mut folder.texelstorm("check game"), 1, &["no PNG in the folder"]);
    let save = |name: &str, width, colour: [u8; 4]| {
        let image =
            image::RgbaImage::from_fn(width, 4, |x, _| if x < 4 { colour.into() } else { [9; 4].into() });
        image.save_with_format(folder.path(&format!("game/art/{name}")), image::ImageFormat::Png).unwrap();
    };
    save("Hero.PNG", 4, [255, 0, 0, 255]);
    save("coin.3.png", 13, [0, 255, 0, 255]);
    folder.write("game/art/._Hero.png", "").write("game/art/notes.txt", "");
    refuses(&mut folder.texelstorm("check game"), 1, &["coin.3.png is 13x4"]);
    save("coin.3.png", 12, [0, 255, 0, 255]);

    stdout_of(&mut folder.texelstorm("pack game game.png"));
    let picture = Sim::new(&folder.path("game.png")).picture([1920, 1080]);
    let colours = [(584, 524), (615, 555), (1288, 528), (1311, 551)].map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colours, [[255, 0, 0], [255, 0, 0], [0, 255, 0], [0, 255, 0]]);
}

#[test]
fn a_sound_file_plays_at_its_own_rate_and_a_broken_one_is_named() {
    let folder = Folder::with_copy_of("starter");
    folder
        .edit("game/game.toml", "{ fragment = \"chime_sound\", ticks = 20 }", "'chime.wav'")
        .write("inputs", "63 right\n90");
    // The chime starts on tick 64.
    let loud_samples = || {
        stdout_of(&mut folder.texelstorm("run game --inputs inputs --wav out.wav"));
        let mut wav = hound::WavReader::open(folder.path("out.wav")).unwrap();
        wav.samples::<i16>().step_by(2).filter(|sample| sample.as_ref().unwrap().abs() > 2000).count()
    };
    for (channels, sample_rate, bits_per_sample) in [(1, 8000, 8), (2, 96_000, 24)] {
        let spec = hound::WavSpec {
            channels,
            sample_rate,
            bits_per_sample,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = hound::WavWriter::create(folder.path("game/chime.wav"), spec).unwrap();
        (0..sample_rate / 2 * u32::from(channels))
            .for_each(|_| wav.write_sample(1 << (bits_per_sample - 3)).unwrap());
        wav.finalize().unwrap();
        assert!(loud_samples().abs_diff(22_050) < 30, "{spec:?}");
    }
    let ogg = fs::read("shaders/lesson-11/done.ogg").unwrap();
    folder.write("game/chime.wav", &ogg);
    assert!(loud_samples() > 10_000);
    for broken in [&ogg[..200], b"words".as_slice()] {
        refuses(
            &mut folder.write("game/chime.wav", broken).texelstorm("check game"),
            1,
            &["chime.wav as a sound"],
        );
    }
}
