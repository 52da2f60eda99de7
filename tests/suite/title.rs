//! The title menu, and the ways from it into each game and back.

use crate::{
    harness::{Folder, Sim},
    xvfb::{Display, Played, eventually},
};
use texelstorm::{Input, game::built_in_games};

fn taps<'a>(sim: &'a mut Sim, buttons: &str) -> &'a mut Sim {
    buttons.split(' ').fold(sim.run(1), |sim, button| sim.tap(button))
}

#[test]
fn the_menu_reaches_every_game_but_the_benchmarks_and_the_starter() {
    let (mut sim, mut reached) =
        (Sim::new("title"), ["original", "starter", "swarm", "title"].map(str::to_owned).to_vec());
    for (main, rows) in [(0, 3), (1, 25), (2, 1), (3, 5), (4, 4), (5, 11)] {
        for row in 0..rows {
            sim.reset()
                .run(1)
                .set(&format!("game.row={main}"))
                .tap("fire")
                .set(&format!("game.row={row}"))
                .tap("fire");
            if let (Some(link), 1) = (sim.field("outbox.link").as_str(), sim.number("outbox.opens") as u32) {
                reached.push(sim.machine.game().links[link].game.clone());
            }
        }
    }
    assert_eq!(reached.len(), 4 + 3 + 24 + 1 + 5 + 4 + 11);
    reached.sort();
    reached.dedup();
    assert_eq!(reached, built_in_games());
}

#[test]
fn the_cursor_wraps_and_repeats_and_bomb_goes_back() {
    let mut sim = Sim::new("title");
    assert_eq!(taps(&mut sim, "up").field("game.row"), 8);
    assert_eq!(sim.hold(32, "down").field("game.row"), 2);
    assert_eq!(taps(&mut sim, "down fire").field("game.page"), "storm");
    assert_eq!([taps(&mut sim, "down bomb bomb").field("game.row"), sim.field("outbox.quits")], [3, 0]);
}

#[test]
fn options_stop_at_their_ends_and_gold_must_be_earned() {
    let mut sim = Sim::new("title");
    taps(&mut sim, "up up fire").hold(90, "right");
    taps(&mut sim, "down left down").hold(90, "left");
    taps(&mut sim, "down fire down fire right");
    let profile = sim.get("profile");
    assert_eq!([&profile["music_volume"], &profile["sound_volume"], &profile["brightness"]], [10, 7, 0]);
    assert_eq!([&profile["shake"], &profile["gold"]], [false, false]);
    assert_eq!([sim.field("outbox.music_volume"), sim.field("outbox.sound_volume")], [10, 7]);
    assert_eq!(sim.set("profile.cleared=1").tap("fire").field("profile.gold"), true);
}

#[test]
fn a_new_section_appears_in_practice_by_itself() {
    let folder = Folder::of_sources();
    folder.edit(
        "shaders/campaign/content/sections.csv",
        "\nending,",
        "\nencore,dusk,waves,8,,Encore,\nending,",
    );
    let mut sim = Sim::new(&folder.path("shaders/title"));
    taps(&mut sim, "down fire up up fire");
    assert_eq!((sim.field("outbox.link"), sim.field("profile.practice")), ("practice".into(), 24.into()));
}

#[test]
fn a_ship_is_chosen_under_the_difficulties_and_leaves_the_difficulty_alone() {
    let mut sim = Sim::new("title");
    taps(&mut sim, "fire down down right fire");
    assert_eq!([sim.field("profile.ship"), sim.field("outbox.opens")], [2, 0]);
    assert_eq!(sim.field("profile.difficulty"), "normal");
}

impl Played {
    /// Presses keys, and waits until the window is running another game.
    fn go(&mut self, keys: &str, game: &str) -> serde_json::Value {
        self.act(&format!("key --delay 60 {keys}"));
        eventually(|| {
            self.display.xdotool(&format!("getwindowname {}", self.window)) == format!("Texelstorm: {game}")
        });
        self.until(|state| state["tick"] == 1);
        self.until(|state| state["tick"] == 3)
    }
}

#[test]
fn real_keys_lead_from_the_title_into_each_game_and_back() {
    let mut played = Played::start(Display::new(), "vulkan", "title --trace game");
    let campaign = played.go("z Down z", "campaign");
    assert_eq!([&campaign["game"]["difficulty"], &campaign["game"]["section"]], ["hard", "space"]);
    played.go("Escape x", "title");
    assert_eq!(played.go("Down Return Down Down Down z", "campaign")["game"]["section"], "pack_hunt");
    played.go("Escape x", "title");
    played.go("Down z", "classic");
    played.go("Escape x", "title");
    played.go("Down z z", "storm");
    played.go("Escape x", "title");
    for (keys, demo) in
        [("Down z z", "trail"), ("z Down z", "line"), ("z Up Up z", "wall"), ("z Up z", "ribbon")]
    {
        played.go(keys, &format!("demo-{demo}"));
        played.go("Escape", "title");
    }
    played.go("Down z Up z", "lesson-11");
    played.go("Escape", "title");
    played.act("key --delay 60 Down Down Down z");
    assert!(played.game.0.wait().unwrap().success());
    assert_eq!(played.messages().matches("no sound device").count(), 1, "{}", played.messages());
    assert!(!played.messages().contains("ALSA lib"));
    let replays = std::fs::read_dir(played.display.home.path("texelstorm/replays")).unwrap();
    let mut replays: Vec<_> = replays.map(|entry| entry.unwrap().file_name()).collect();
    replays.sort();
    assert_eq!(replays, ["campaign-last.replay", "classic-last.replay", "storm-last.replay"]);
}

/// The bits for touch, with the fire that a finger holds.
const FINGER: u32 = 1 << 14 | 1 << 4;
const TAP: u32 = 1 << 15 | FINGER;

#[test]
fn a_tap_chooses_the_row_under_it_and_a_swipe_only_moves_the_cursor() {
    let mut sim = Sim::new("title");
    let mut touch = |buttons: u32, pointer: [i32; 2]| {
        sim.run(2).machine.tick(Input { pointer, ..Input::holding(buttons) }).unwrap();
        (sim.field("game.page").as_str().unwrap().to_owned(), sim.number("game.row") as u32)
    };
    let down = 1 << 1;
    assert_eq!(touch(FINGER | down, [400, 400]), ("main".to_owned(), 1));
    for miss in [[1400, 400], [400, 300], [400, 1000]] {
        assert_eq!(touch(TAP, miss), ("main".to_owned(), 1));
    }
    assert_eq!(touch(TAP, [400, 400 + 7 * 62 + 30]), ("options".to_owned(), 0));
    assert_eq!(touch(TAP, [400, 400 + 5 * 62]), ("options".to_owned(), 0));
    assert_eq!(touch(TAP, [400, 400 + 3 * 62 - 30]), ("options".to_owned(), 3));
    assert_eq!([sim.field("profile.row"), sim.field("profile.shake")], [serde_json::json!(7), false.into()]);
    sim.machine.tick(Input { pointer: [400, 2000], ..Input::holding(TAP) }).unwrap();
    assert_eq!(sim.field("profile.shake"), true);
}
