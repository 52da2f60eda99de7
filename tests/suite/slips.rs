//! No slip costs a run: real keys and a real mouse, in a window. Also the window's own menus.

use crate::{
    harness::{stdout_of, texelstorm},
    home::{display_with, kept},
    xvfb::{Display, Played, eventually},
};
use image::RgbImage;
use serde_json::Value;
use std::{cell::Cell, fs};

const SETTINGS: &str = "texelstorm/settings.toml";

impl Played {
    #[track_caller]
    fn until_menu(&mut self, page: &str) -> Value {
        self.until(|state| state["menu"]["page"] == page)
    }

    /// Waits for the panel's cursor to be on a row of one of its full lists. The window is a third of the field.
    #[track_caller]
    fn see_cursor_on(&mut self, place: u32) -> &mut Played {
        let is_lit = |picture: &RgbImage| picture.get_pixel(62, (270 + 56 * place) / 3)[2] > 70;
        self.display.see(&self.window, |picture| is_lit(picture) && amber_in(picture, 48..72) > 100);
        self
    }

    /// Presses a key, and waits for the panel's advice to change.
    #[track_caller]
    fn press_for_advice(&mut self, key: &str) -> &mut Played {
        let before = amber_in(&self.display.capture(&self.window), 300..330);
        self.act(&format!("key {key}"));
        self.display.see(&self.window, |picture| amber_in(picture, 300..330).abs_diff(before) > 8);
        self
    }

    /// Leaves a picture in target/tmp/, for a person to look at.
    fn keep_picture(&mut self, name: &str) -> &mut Played {
        self.display
            .capture(&self.window)
            .save(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")))
            .unwrap();
        self
    }
}

fn amber_in(picture: &RgbImage, rows: std::ops::Range<u32>) -> usize {
    let pixels = picture.enumerate_pixels().filter(|(x, y, _)| (60..560).contains(x) && rows.contains(y));
    pixels.filter(|(.., pixel)| pixel[0] > 130 && pixel[2] < 90).count()
}

#[test]
fn in_the_campaign_no_one_key_spends_a_continue_restarts_or_quits() {
    let arguments =
        "campaign --set player.life=0 --set game.score=500 --size 320x180 --trace game,menu,high_score";
    let mut played = Played::start(Display::new(), "vulkan", arguments);
    played.until_menu("signing");
    let signed = played.press_in_turn("w r z z s").act("key z").until_menu("result");
    assert_eq!(signed["game"]["continues"], 0);
    assert_eq!([&signed["high_score"][0]["first"], &signed["high_score"][0]["third"]], [1, 25]);

    played.until(|state| state["menu"]["wait"] == 0);
    played.act("key z").until(|state| state["game"]["phase"] == "play");
    let resumed = played.press_in_turn("r Escape x").until(|state| state["game"]["phase"] == "play");
    assert_eq!(resumed["game"]["continues"], 1);
    assert!(
        resumed["game"]["waited"].as_u64() >= signed["game"]["clock"].as_u64(),
        "the result's time was played"
    );
    played.press_in_turn("Escape Up Up z").until_menu("restart");
    assert_eq!(played.press_in_turn("z").until_menu("pause")["game"]["continues"], 1);

    played.act("keydown r").until(|state| state["game"]["continues"] == 0);
    played.act("keyup r");
}

#[test]
fn a_real_mouse_pauses_and_quits_and_the_score_is_kept() {
    let mut played = Played::start(Display::new(), "vulkan", "classic --trace game,menu");
    played.act("keydown z").until(|state| state["game"]["score"] != 0);
    played.act("keyup z mousemove --window WINDOW 621 60 click 1").until_menu("pause");
    let score =
        played.act("mousemove --window WINDOW 320 225 click 1").until_menu("signing")["game"]["score"].take();
    played.act("mousemove --window WINDOW 385 200 click 1").until_playing("title");
    eventually(|| kept(&played.display.home, "texelstorm/profile.json", "high_score[15].score") == score);

    // The high scores open on classic's table, which is the fourth.
    played.act("mousemove --window WINDOW 100 243 click 1");
    assert_eq!(played.until(|state| state["game"]["page"] == "scores")["game"]["table"], 3);
}

#[test]
fn the_controls_open_from_the_pause_work_by_keys_and_keep_an_actions_last_key() {
    let display = display_with(SETTINGS, "# Mine.\n[keys]\nfire = ['Spcae']\n");
    let mut played = Played::start(display, "vulkan", "classic --set game.ghost=1");
    eventually(|| played.messages().contains("settings.toml: line 3: unknown key `Spcae`"));
    // The message would be in the way of the pictures.
    played.display.see(&played.window, |picture| picture.get_pixel(30, 345)[2] > 20);
    played.press_in_turn("Escape Down Down").act("key z").see_cursor_on(0);
    played.press_for_advice("z").keep_picture("controls-listening").press_for_advice("q");
    for place in 1..=6 {
        played.act("key Down").see_cursor_on(place);
    }
    played.press_for_advice("z").press_for_advice("x").keep_picture("controls");

    let settings = || fs::read_to_string(played.display.home.path(SETTINGS)).unwrap_or_default();
    eventually(|| settings().contains(r#"up = ["Q", "Up", "W"]"#));
    assert!(settings().contains(r#"bomb = ["X"]"#));
    assert!(played.display.home.read(&format!("{SETTINGS}.unreadable-1")).starts_with(b"# Mine."));
    played.act("key x");
    played.display.see(&played.window, |picture| amber_in(picture, 48..72) < 20);
    assert_eq!(played.act("key q").until_buttons(1)["game"]["phase"], "paused");
    Played::start(played.kill(), "vulkan", "classic").act("key q").until_buttons(1);
}

#[test]
fn a_replay_holds_one_attempt_and_its_menu_pauses_seeks_and_leads_back() {
    let mut played = Played::start(Display::new(), "vulkan", "classic");
    played.act("keydown z").until(|state| state["game"]["score"] != 0);
    played.act("keyup z keydown Up").until(|state| state["player"]["y"] == 40.0);
    let restarted =
        played.act("keyup Up key r").until(|state| state["game"]["clock"] == 1)["tick"].as_u64().unwrap();
    played.until(|state| state["game"]["clock"] == 420);
    played.press_in_turn("Escape Up").act("key z").until_playing("title");

    let ticks_and_state = |kind: &str| {
        let path = played.display.home.path(&format!("texelstorm/replays/classic-{kind}.replay"));
        eventually(|| fs::exists(&path).unwrap());
        let verdict = stdout_of(&mut texelstorm(&format!("verify {path}")));
        let state: Value =
            serde_json::from_str(&stdout_of(&mut texelstorm(&format!("run --replay {path} --json"))))
                .unwrap();
        (verdict.split(' ').nth(1).unwrap().parse::<u64>().unwrap(), state)
    };
    let (ticks, best) = ticks_and_state("best");
    assert!(ticks == restarted - 1 && best["game"]["score"] != 0, "{ticks}, {restarted}");
    let (ticks, last) = ticks_and_state("last");
    assert!(ticks > 400 && ticks + restarted <= last["tick"].as_u64().unwrap(), "{ticks}, {restarted}");

    played.press_in_turn("Up Up").act("key z").see_cursor_on(0).keep_picture("replays");
    played.act("key z").until(|state| state["game"]["score"] == 0);
    played.display.see(&played.window, |picture| picture.get_pixel(184, 288)[2] > 70);
    played.act("key z sleep 1").keep_picture("transport");
    // Its timeline runs from 187 to 453. Nothing is traced on the way to a place there.
    played.act("mousemove --window WINDOW 440 267 click 1 sleep 1 mousemove --window WINDOW 250 288 click 1");
    let clock_of = |state: &Value| state["game"]["clock"].as_u64().unwrap();
    let clock = Cell::new(u64::MAX - 100);
    let after_leap = played.until(|state| clock_of(state) > clock.replace(clock_of(state)) + 50);
    assert!(clock_of(&after_leap) > 380);
    played.act("key x").until_playing("title");
    played.see_cursor_on(0);
}

#[test]
fn an_idle_title_plays_the_campaign_beside_its_state_and_keeps_nothing_of_it() {
    let mut played = Played::start(Display::new(), "vulkan", "title --set game.idle_ticks=1780 --trace game");
    assert_eq!(played.until_playing("campaign")["game"]["autopilot"], true);
    played.until(|state| state["tick"] == 40);
    played.display.see(&played.window, |picture| picture.get_pixel(200, 10).0 == [0; 3]);
    played.keep_picture("demo").act("key z").until_playing("title");
    assert!(!fs::exists(played.end().home.path("texelstorm/replays")).unwrap());
}
