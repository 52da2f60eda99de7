use super::{campaign, touch};
use crate::harness::{Sim, difference, numbers};
use texelstorm::game::Input;

#[test]
fn focus_slows_the_ship_narrows_its_fire_and_shows_its_hit_box() {
    let mut sim = campaign("game.ghost=1");
    let mut after = |buttons| {
        sim.reset().run(1).hold(10, buttons);
        let spread = sim.live("shot").iter().map(|shot| numbers(shot, ["vy"])[0]).fold(0.0, f64::max);
        (sim.number("player.x"), spread)
    };
    let ((fast, wide), (slow, narrow)) = (after("right fire"), after("right fire focus"));
    assert_eq!((fast, slow), (390.0, 340.0));
    assert!(wide > 4.0 * narrow && narrow > 0.0);

    let middle =
        |sim: &mut Sim| image::imageops::crop_imm(&sim.picture([1920, 1080]), 290, 530, 20, 20).to_image();
    let hidden = middle(sim.reset().set("game.clock=400 game.began_at=400").run(2));
    assert!(difference(&hidden, &middle(sim.hold(1, "focus"))) > 0.3);
}

#[test]
fn a_stick_gives_any_part_of_the_speed() {
    let mut sim = campaign("");
    (0..8).for_each(|_| sim.machine.tick(Input { stick: [64, -256], ..Input::holding(0) }).unwrap());
    assert_eq!(numbers(&sim.get("player"), ["x", "y"]), [318.0, 468.0]);
}

#[test]
fn the_hit_box_is_tiny_and_a_near_miss_is_a_graze() {
    let mut sim = campaign("");
    sim.put("bullet[0]", "x=400 y=548.5 vx=-4 size=20").run(60);
    assert_eq!(sim.field("player.life"), 3);
    assert!(sim.number("ledger.grazes") > 0.0 && sim.number("game.score") > 0.0);
    sim.put("bullet[0]", "x=400 y=547.5 vx=-4 size=20").run(60);
    assert_eq!(sim.field("player.life"), 2);
}

#[test]
fn a_bomb_within_the_grace_undoes_a_hit_and_one_after_it_does_not() {
    for (wait, life, bombs) in [(9, 3, 2), (11, 2, 3)] {
        let mut sim = campaign("");
        touch(sim.run(2)).run(1 + wait).tap("bomb").run(20);
        assert_eq!(numbers(&sim.get("player"), ["life", "bombs"]), [life, bombs].map(f64::from));
    }
}

#[test]
fn a_bomb_turns_bullets_to_gold_along_a_wave_hurts_enemies_and_runs_out() {
    let mut sim = campaign("player.bombs=1 game.section=ending");
    sim.run(2)
        .put("bullet[5]", "x=500 y=540")
        .put("bullet[6]", "x=1500 y=540 heavy=1")
        .put("enemy[0]", "x=1500 y=900 life=50");
    let sides =
        |sim: &mut Sim| sim.live("bullet").iter().map(|bullet| bullet["side"].clone()).collect::<Vec<_>>();
    assert_eq!(sides(sim.tap("bomb").run(8)), ["gold", "hostile"]);
    assert_eq!(sides(sim.run(15)), ["gold", "gold"]);
    let score = sim.run(20).number("game.score");
    assert!(sim.run(100).live("bullet").is_empty() && sim.live("enemy").is_empty());
    assert!(sim.number("game.score") >= score + 20.0);
    assert_eq!(sides(sim.put("bullet[5]", "x=400 y=540").tap("bomb").run(9)), ["hostile"]);
}

#[test]
fn a_death_costs_power_leaves_wreckage_and_gives_brief_safety() {
    let mut sim = campaign("player.power=7 player.bombs=0 game.section=ending");
    touch(sim.run(2).set("player.power=7")).run(12);
    assert_eq!(numbers(&sim.get("player"), ["life", "power", "bombs"]), [2.0, 5.0, 3.0]);
    assert_eq!(sim.live("bullet").len(), 240);
    touch(sim.run(100).set("bullet[0].side=hostile bullet[0].vx=0 bullet[0].vy=0"));
    assert_eq!(sim.until(200, "", "player", |player| player["life"] == 1), 90);
}

#[test]
fn the_three_ships_differ_in_speed_guns_and_well() {
    let traits = ["kestrel", "lancet", "manta"].map(|ship| {
        let mut sim = campaign(&format!("game.ship={ship}"));
        let (guns, x) = (sim.run(5).tap("fire").live("shot").len(), sim.hold(2, "right").number("player.x"));
        for (slot, distance) in [150.0, 200.0, 280.0].into_iter().enumerate() {
            sim.put(&format!("bullet[{slot}]"), &format!("x={x} y={}", 540.0 + distance));
        }
        [x - 300.0, guns as f64, sim.hold(20, "special").number("player.held")]
    });
    assert_eq!(traits, [[18.0, 3.0, 2.0], [22.0, 1.0, 1.0], [15.0, 5.0, 3.0]]);
}

#[test]
fn pickups_are_drawn_to_the_ship_and_give_guns_bombs_and_lives() {
    let mut sim = campaign("player.power=2");
    sim.run(2).put("pickup[9]", "kind=gem x=900 y=100");
    for (slot, kind) in ["power", "bomb", "life"].into_iter().enumerate() {
        sim.put(&format!("pickup[{slot}]"), &format!("kind={kind} x=500 y=700"));
    }
    sim.run(20);
    assert_eq!(numbers(&sim.get("player"), ["power", "bombs", "life"]), [3.0, 4.0, 4.0]);
    assert_eq!(
        sim.live("pickup").iter().map(|pickup| numbers(pickup, ["x", "y"])).collect::<Vec<_>>(),
        [[820.0, 100.0]]
    );
    assert_eq!(sim.tap("fire").live("shot").len(), 4);
}

#[test]
fn each_kill_leaves_one_pickup_and_a_squads_last_leaves_its_prize() {
    let mut sim = campaign("game.ghost=1");
    sim.until(400, "fire", "ledger", |ledger| ledger["kills"] == 6);
    let kinds: Vec<_> = sim.live("pickup").iter().map(|pickup| pickup["kind"].clone()).collect();
    assert_eq!(kinds, ["gem", "gem", "gem", "gem", "gem", "power"]);
}

#[test]
fn a_kill_fills_the_well_only_from_close_by() {
    let gains = [600, 1500].map(|x| {
        let mut sim = campaign("game.ghost=1 player.well=0");
        sim.run(2).put("enemy[9]", &format!("x={x} y=300 life=1")).put("shot[0]", &format!("x={x} y=300"));
        sim.run(3).number("player.well")
    });
    assert_eq!(gains[0] - gains[1], 300.0);
}

#[test]
fn the_score_earns_each_extra_life_once() {
    let mut sim = campaign("game.score=999999");
    assert_eq!(sim.run(5).field("player.life"), 3);
    assert_eq!(sim.set("game.score=1000000").run(5).field("player.life"), 4);
    assert_eq!(sim.set("game.score=4000000").run(5).field("player.life"), 5);
}
