//! The title menu, and the ways from it into each game and back.

use crate::{
    harness::{Folder, Sim},
    xvfb::{Display, Played},
};
use texelstorm::{Input, game::built_in_games};

fn taps<'a>(sim: &'a mut Sim, buttons: &str) -> &'a mut Sim {
    buttons.split(' ').fold(sim.run(1), |sim, button| sim.tap(button))
}

#[test]
fn the_menu_reaches_every_game_but_the_benchmarks_the_panel_and_the_starter() {
    let (mut sim, mut reached) =
        (Sim::new("title"), ["original", "panel", "starter", "swarm", "title"].map(str::to_owned).to_vec());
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
    assert_eq!(reached.len(), 5 + 3 + 24 + 1 + 5 + 4 + 11);
    reached.sort();
    reached.dedup();
    assert_eq!(reached, built_in_games());
}

#[test]
fn the_cursor_wraps_and_repeats_and_bomb_goes_back() {
    let mut sim = Sim::new("title");
    assert_eq!(taps(&mut sim, "up").field("game.row"), 9);
    assert_eq!(sim.hold(32, "down").field("game.row"), 2);
    assert_eq!(taps(&mut sim, "down fire").field("game.page"), "storm");
    assert_eq!([taps(&mut sim, "down bomb bomb").field("game.row"), sim.field("outbox.quits")], [3, 0]);
}

#[test]
fn options_stop_at_their_ends_and_gold_must_be_earned() {
    let mut sim = Sim::new("title");
    taps(&mut sim, "up up up fire").hold(90, "right");
    taps(&mut sim, "down left down").hold(90, "left");
    taps(&mut sim, "down fire down down down down fire right");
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
    #[track_caller]
    fn go(&mut self, keys: &str, game: &str) -> serde_json::Value {
        let (others, last) = keys.rsplit_once(' ').unwrap_or(("", keys));
        self.press_in_turn(others).act(&format!("key {last}")).until_playing(game)
    }
}

#[test]
fn real_keys_lead_from_the_title_into_each_kind_of_game_and_back_to_its_list() {
    let mut played = Played::start(Display::new(), "vulkan", "title --trace game");
    let campaign = played.go("z Down z", "campaign");
    assert_eq!([&campaign["game"]["difficulty"], &campaign["game"]["section"]], ["hard", "space"]);
    played.go("Escape Up z Down z", "title");
    let practice = played.go("Down Return Down Down Down z", "campaign");
    assert_eq!(
        (&practice["game"]["section"], &practice["game"]["practice"]),
        (&"pack_hunt".into(), &true.into())
    );
    assert_eq!(played.go("Escape Up z", "title")["game"]["page"], "practice");
    played.go("x Down z", "classic");
    played.go("Escape Up z", "title");
    played.go("Down z z", "storm");
    // It has scored by now, and so has three initials to sign.
    played.go("Escape Up z z z z", "title");
    played.go("Down z Down z", "demo-line");
    played.go("Escape", "title");
    played.go("Down z", "demo-wall");
    played.go("Escape", "title");
    played.go("x Down z Up z", "lesson-11");
    let back = played.go("Escape", "title");
    assert_eq!((&back["game"]["page"], &back["game"]["row"]), (&"lessons".into(), &10.into()));
    played.press_in_turn("x Down Down Down Down").act("key z");
    assert!(played.game.0.wait().unwrap().success());
    assert_eq!(played.messages().matches("no sound device").count(), 1, "{}", played.messages());
    assert!(!played.messages().contains("ALSA lib"));
    let replays = std::fs::read_dir(played.display.home.path("texelstorm/replays")).unwrap();
    let mut replays: Vec<_> =
        replays.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    replays.sort();
    assert_eq!(
        replays,
        ["campaign-last", "classic-last", "storm-best-4096", "storm-best", "storm-last"]
            .map(|name| format!("{name}.replay"))
    );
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
    assert_eq!(touch(TAP, [400, 392 + 7 * 56 + 26]), ("options".to_owned(), 0));
    assert_eq!(touch(TAP, [400, 392 + 9 * 56]), ("options".to_owned(), 0));
    assert_eq!(touch(TAP, [400, 392 + 3 * 56 - 26]), ("options".to_owned(), 3));
    assert_eq!([sim.field("profile.row"), sim.field("profile.shake")], [serde_json::json!(7), false.into()]);
    sim.machine.tick(Input { pointer: [400, 2000], ..Input::holding(TAP) }).unwrap();
    assert_eq!(sim.field("profile.shake"), true);
}

#[test]
fn the_mouse_points_at_rows_turns_dials_scrolls_and_goes_back() {
    let mut sim = Sim::new("title");
    sim.run(2).point("", [400, 440]).point("", [400, 448]);
    assert_eq!(sim.field("game.row"), 1);
    assert_eq!(sim.click([400, 448]).field("game.page"), "practice");
    assert_eq!(sim.point("wheel-down", [400, 448]).field("game.row"), 2);
    assert_eq!(sim.click([1054, 900]).field("game.top"), 15);
    sim.click([1054, 370]).click([400, 392]).click([990, 392]);
    assert_eq!([sim.field("game.page"), sim.field("profile.difficulty")], ["practice_rules", "hard"]);
    assert_eq!(sim.click([700, 392]).click([700, 392]).field("profile.difficulty"), "easy");
    assert_eq!(sim.click([920, 316]).click([920, 316]).field("game.page"), "main");
}

#[test]
fn high_scores_open_on_the_table_that_was_last_played_for() {
    let table = Sim::new("classic").run(1).field("profile.table");
    let mut sim = Sim::new("title");
    taps(sim.set(&format!("profile.table={table}")), "up up up up fire");
    let shown = sim.number("game.table") as usize;
    assert_eq!(sim.stored("table_name", ["table"])[shown], [3]);
}

#[test]
fn only_a_title_that_is_left_alone_asks_for_the_demo() {
    let mut sim = Sim::new("title");
    assert_eq!(sim.run(1700).tap("down").run(1700).field("outbox.opens"), 0);
    assert_eq!(sim.run(100).field("outbox.opens"), 1);
    assert_eq!(sim.field("outbox.link"), "demo");
}
