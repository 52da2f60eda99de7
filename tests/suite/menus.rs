//! A shooter's menus: the pause, its options, signing and the result.

use crate::harness::{Sim, difference};

const RESUME: [i32; 2] = [960, 444];
const OPTIONS: [i32; 2] = [960, 502];
const QUIT: [i32; 2] = [960, 676];
const PAUSE_BUTTON: [i32; 2] = [1864, 180];

fn taps<'a>(sim: &'a mut Sim, buttons: &str) -> &'a mut Sim {
    buttons.split(' ').fold(sim, |sim, button| sim.tap(button))
}

#[test]
fn bomb_in_a_pause_only_resumes_and_from_a_result_leads_to_the_title() {
    let mut sim = Sim::new("classic");
    assert_eq!(taps(&mut sim, "bomb pause bomb").field("game.phase"), "play");
    assert_eq!(sim.set("player.life=0").run(10).tap("bomb").field("outbox.opens"), 0);
    assert_eq!(sim.run(80).tap("bomb").field("outbox.opens"), 1);
    assert_eq!(sim.field("outbox.link"), "title");
}

#[test]
fn quitting_keeps_the_score_once_and_then_leads_to_the_title() {
    let mut sim = Sim::new("classic");
    taps(sim.run(2).set("game.score=70"), "pause up fire pause");
    assert_eq!([sim.field("menu.page"), sim.field("game.phase")], ["signing", "paused"]);
    assert_eq!([sim.field("outbox.bests"), sim.field("outbox.opens")], [1, 0]);
    assert_eq!(sim.field("outbox.running"), false);
    assert_eq!(taps(&mut sim, "up fire fire down fire").field("outbox.opens"), 1);

    // The title's loading may be cancelled.
    assert_eq!(sim.run(20).tap("fire").field("game.phase"), "play");
    let scores = sim.stored("high_score", ["score", "first", "second", "third"]);
    assert_eq!(scores[15..17], [[70, 1, 0, 25], [0; 4]]);
}

#[test]
fn a_restart_keeps_the_score_and_begins_another_attempt() {
    let mut sim = Sim::new("classic");
    sim.run(2).set("game.score=70").tap("restart");
    assert_eq!([sim.field("game.score"), sim.field("outbox.attempts")], [0, 1]);
    assert_eq!(sim.live("high_score")[0]["score"], 70);
    assert_eq!(sim.field("signing.alive"), false);
}

#[test]
fn the_mouse_alone_pauses_changes_an_option_resumes_signs_and_quits() {
    let mut sim = Sim::new("classic");
    sim.run(2).set("game.score=70").click(PAUSE_BUTTON).click(OPTIONS).click([1020, 357]);
    assert_eq!(sim.field("profile.music_volume"), 6);
    assert_eq!(sim.click([1240, 281]).click(RESUME).field("game.phase"), "play");
    sim.click(PAUSE_BUTTON).click(QUIT).click([895, 520]).click([1155, 600]);
    assert_eq!([sim.field("profile.second"), sim.field("outbox.opens")], [1, 1]);
}

#[test]
fn the_pause_asks_the_window_for_its_controls() {
    let mut sim = Sim::new("classic");
    taps(&mut sim, "pause down down fire");
    assert_eq!((sim.field("outbox.request"), sim.field("outbox.requests")), ("controls".into(), 1.into()));
}

#[test]
fn auto_fire_fires_with_nothing_held() {
    for (game, defines) in [("classic", ""), ("storm", "BULLETS=4096"), ("campaign", "")] {
        let mut sim = Sim::with(game, defines, 0);
        assert_eq!(sim.run(30).field("player.fired_at"), 0, "{game}");
        assert_ne!(sim.set("profile.auto_fire=1").run(10).field("player.fired_at"), 0, "{game}");
    }
}

#[test]
fn with_less_motion_and_fewer_flashes_an_empty_stage_stands_still() {
    let mut sim = Sim::new("classic");
    let mut changes_with = |options: &str| {
        // The ship has been hit, and so blinks.
        sim.reset().set(&format!("game.entry=255 game.clock=500 player.hit_at=470 {options}"));
        let before = sim.run(2).picture([640, 360]);
        difference(&before, &sim.run(5).picture([640, 360])) > 0.0
    };
    assert!(changes_with("profile.less_motion=1") && changes_with("profile.fewer_flashes=1"));
    assert!(!changes_with("profile.less_motion=1 profile.fewer_flashes=1"));
}

#[test]
fn restart_by_a_slip_leaves_the_campaigns_last_initials_alone() {
    let mut sim = Sim::new("campaign");
    sim.set("game.continues=3 game.score=70 player.life=0").run(90);
    assert_eq!(sim.tap("restart").field("menu.page"), "signing");
    assert_eq!(taps(&mut sim, "fire fire fire restart").run(2).field("game.phase"), "play");
}

#[test]
fn an_empty_list_in_the_windows_panel_can_be_left_by_a_tap() {
    let mut sim = Sim::new("panel");
    assert_eq!(sim.click([1610, 194]).field("outbox.request"), "back");
}
