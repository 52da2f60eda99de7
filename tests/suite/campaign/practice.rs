use super::{campaign, touch};
use crate::harness::{Sim, numbers};

fn practising(assignments: &str) -> Sim {
    campaign(&format!("game.practice=1 game.section=scythes {assignments}"))
}

fn record(sim: &mut Sim) -> Vec<[f64; 4]> {
    sim.live("practice_record").iter().map(|it| numbers(it, ["slot", "tries", "clears", "best"])).collect()
}

#[test]
fn tries_clears_and_the_best_score_are_kept_for_each_section() {
    let mut sim = practising("");
    sim.run(10).tap("restart").run(10).set("game.damage=99999").run(160);
    let score = sim.number("game.score");
    assert_eq!([sim.field("game.phase"), sim.field("menu.page")], ["won", "result"]);
    assert_eq!(record(&mut sim), [[13.0, 2.0, 1.0, score]]);

    sim.tap("fire").run(10).set("player.life=0").run(90);
    assert_eq!(sim.tap("down").tap("fire").run(3).field("game.section"), "frenzy");
    assert_eq!(record(&mut sim), [[13.0, 3.0, 1.0, score], [16.0, 1.0, 0.0, 0.0]]);
    assert!(score > 0.0 && sim.live("high_score").is_empty());
}

#[test]
fn the_trainer_counts_hits_and_neither_it_nor_a_slower_speed_keeps_a_score() {
    let mut sim = practising("profile.trainer=1 profile.power=2");
    touch(sim.run(5)).run(200);
    touch(&mut sim).run(20).tap("bomb");
    assert_eq!(numbers(&sim.get("player"), ["life", "power"]), [3.0, 3.0]);
    assert_eq!(sim.field("ledger.misses"), 2);
    assert!(record(sim.set("game.damage=99999").run(80)).is_empty());

    sim.reset().set("game.practice=1 profile.slowness=2").run(5);
    assert_eq!([sim.field("outbox.speed"), sim.tap("pause").field("outbox.speed")], [50, 100]);
    assert!(record(&mut sim).is_empty());
}

#[test]
fn the_campaign_itself_ignores_the_rules_of_practice() {
    let mut sim = campaign("profile.trainer=1 profile.power=5 profile.slowness=2 profile.hit_boxes=1");
    touch(sim.run(5)).run(20);
    assert_eq!(numbers(&sim.get("player"), ["life", "power"]), [2.0, 0.0]);
    assert_eq!((sim.field("outbox.speed"), sim.field("game.shows_hit_boxes")), (100.into(), false.into()));
}

#[test]
fn a_bullet_hits_just_when_the_boxes_that_are_shown_overlap() {
    let mut sim = practising("profile.hit_boxes=1");
    let picture = sim.run(5).put("bullet[0]", "x=700 y=640 size=40").run(1).picture([1920, 1080]);
    let width_of = |y, colour: [u8; 3]| {
        let is_near =
            |x: &u32| (0..3).all(|channel| picture.get_pixel(*x, y)[channel].abs_diff(colour[channel]) < 3);
        (0..1000).filter(is_near).count()
    };
    let reach = (width_of(640, [26, 255, 230]) + width_of(540, [255, 26, 26])) / 2;
    for (gap, is_hit) in [(reach + 1, false), (reach - 1, true)] {
        sim.put("bullet[0]", &format!("x={} y=540 size=40", 300 + gap)).run(3);
        assert_eq!(sim.field("player.touched_at") != 0, is_hit, "{gap}");
    }
}
