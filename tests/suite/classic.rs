//! The rules of the classic stage.

use crate::harness::{Folder, Sim, numbers};
use serde_json::json;
use std::f64::consts::TAU;

/// Past the end of the timeline, so that nothing spawns.
const EMPTY_STAGE: &str = "game.entry=15";

fn empty_stage() -> Sim {
    let mut sim = Sim::new("classic");
    sim.set(EMPTY_STAGE);
    sim
}

fn slots(sim: &mut Sim, pool: &str) -> Vec<u64> {
    sim.live(pool).iter().map(|record| record["slot"].as_u64().unwrap()).collect()
}

#[test]
fn each_timeline_entry_spawns_on_its_tick() {
    let mut entries = [[40, 0, 0, 2000, 150]; 5].to_vec();
    entries.extend([[40, 0, 1, 2000, 930]; 5]);
    entries.extend([
        [300, 1, 10, 2000, 200],
        [30, 1, 11, 2000, 880],
        [30, 1, 10, 2000, 200],
        [30, 1, 11, 2000, 880],
    ]);
    entries.push([200, 3, 20, 2200, 600]);

    let mut sim = Sim::new("classic");
    sim.set("game.ghost=1");
    for (slot, [wait, kind, pattern, x, y]) in entries.into_iter().enumerate() {
        assert_eq!(sim.run(wait - 1).live("enemy").len(), slot, "entry {slot} came early");
        let enemy = &sim.run(1).live("enemy")[slot];
        assert_eq!(
            numbers(enemy, ["kind", "pattern", "x", "y", "age"]),
            [kind, pattern, x, y, 0].map(f64::from)
        );
    }
    assert_eq!(sim.run(600).live("enemy").len(), 15);
}

#[test]
fn an_entry_waits_for_a_slot_and_takes_the_lowest() {
    let mut sim = Sim::new("classic");
    for slot in 0..20 {
        sim.put(&format!("enemy[{slot}]"), "kind=2 pattern=5 x=1500 y=100 life=9");
    }
    assert_eq!(sim.run(100).get("game")["entry"], 0);
    sim.set("enemy[7].alive=0 enemy[3].alive=0").run(1);
    assert_eq!(numbers(&sim.get("enemy")[3], ["slot", "kind", "age"]), [3.0, 0.0, 0.0]);
    assert!(!slots(sim.run(39), "enemy").contains(&7));
    assert!(slots(sim.run(1), "enemy").contains(&7));
}

#[test]
fn an_entry_can_wait_for_an_empty_field() {
    let folder = Folder::of_sources();
    folder.edit("shaders/classic/timeline.wgsl", "Entry(40u, AFTER_SPAWN", "Entry(25u, AFTER_CLEAR");
    let mut sim = Sim::new(&folder.path("shaders/classic"));
    assert_eq!(sim.set("game.ghost=1").run(200).live("enemy").len(), 1);

    sim.set("enemy[0].pattern=5 enemy[0].x=900 enemy[0].y=500 enemy[0].life=1").put("shot[0]", "x=900 y=500");
    assert_eq!(sim.run(1).live("enemy").len(), 0);
    assert_eq!(sim.run(24).live("enemy").len(), 0);
    assert_eq!(sim.run(1).live("enemy").len(), 1);
}

fn by_formula(pattern: u32, age: u32, [x, y]: [f64; 2]) -> [f64; 2] {
    match pattern {
        0 | 1 if age < 74 => [x - 8.0, y],
        0 | 1 => {
            let (t, side) = (f64::from((age - 45) % 240), if pattern == 0 { 1.0 } else { -1.0 });
            [200.0 + 1520.0 * (t - 120.0).abs() / 120.0, 540.0 - side * 390.0 * (TAU * t / 120.0).sin()]
        }
        10 | 11 if age < 300 => [x - 6.0, y - 0.4],
        10 | 11 => [x + [4.0, -4.0][(age as usize - 300) / 400 % 2], y],
        _ => match (age, age % 360) {
            (..120, _) => [x - 6.0, y],
            (_, 320..=334) => [x - 20.0, y],
            (1000..=1999, 345..=359) => [x + 7.0, y],
            (_, 345..=359) => [x + 20.0, y],
            _ => [x, y],
        },
    }
}

#[test]
fn each_pattern_follows_its_formula() {
    let mut expected = [
        (0, [2000.0, 150.0]),
        (1, [2000.0, 930.0]),
        (10, [2000.0, 200.0]),
        (11, [2000.0, 880.0]),
        (20, [2200.0, 600.0]),
    ];
    let mut sim = empty_stage();
    for (slot, (pattern, [x, y])) in expected.iter().enumerate() {
        sim.set("game.ghost=1")
            .put(&format!("enemy[{slot}]"), &format!("pattern={pattern} x={x} y={y} life=1"));
    }
    for age in 0..2600 {
        for ((pattern, at), enemy) in expected.iter_mut().zip(sim.run(1).live("enemy")) {
            *at = by_formula(*pattern, age, *at);
            let [x, y] = numbers(&enemy, ["x", "y"]);
            assert!((x - at[0]).hypot(y - at[1]) < 0.25, "pattern {pattern}, age {age}: {enemy}, not {at:?}");
        }
    }
}

/// The age and velocity of each bullet that one enemy fires.
fn volleys(sim: &mut Sim, pattern: u32, ticks: u32) -> Vec<(u32, [f64; 2])> {
    sim.reset()
        .set(EMPTY_STAGE)
        .set("game.ghost=1")
        .put("enemy[0]", &format!("pattern={pattern} x=1900 y=540 life=1"));
    let mut fired = Vec::new();
    for age in 0..ticks {
        let muzzle = numbers(&sim.get("enemy")[0], ["x", "y"]);
        for bullet in sim.run(1).live("bullet") {
            assert_eq!(numbers(&bullet, ["x", "y"]), muzzle);
            fired.push((age, numbers(&bullet, ["vx", "vy"])));
            sim.set("bullet[0].alive=0");
        }
    }
    fired
}

#[test]
fn gunships_fire_on_the_beat_and_drones_never() {
    let mut sim = empty_stage();
    let high = [(40, [-3.0, 5.0]), (45, [-4.0, 4.0]), (50, [-5.0, 3.0])];
    let low = [(41, [-3.0, -5.0]), (46, [-4.0, -4.0]), (51, [-5.0, -3.0])];
    for (pattern, first) in [(10, high), (11, low)] {
        assert_eq!(
            volleys(&mut sim, pattern, 120),
            [first, first.map(|(age, speed)| (age + 60, speed))].concat()
        );
    }
    assert_eq!(volleys(&mut sim, 0, 300), []);
    assert_eq!(volleys(&mut sim, 1, 300), []);
}

#[test]
fn the_boss_fires_fans_with_each_axis_boosted_at_random() {
    let fan = [
        (108, [-4.5, -3.5]),
        (110, [-6.0, -2.0]),
        (113, [-7.0, 0.0]),
        (116, [-6.0, 2.0]),
        (119, [-4.5, 3.5]),
    ];
    let fired = volleys(&mut empty_stage(), 20, 120 * 21);
    assert_eq!(fired.len(), 100);
    let mut boosts = Vec::new();
    for (index, (age, [vx, vy])) in fired.iter().enumerate() {
        let (beat, [base_x, base_y]) = fan[index % 5];
        assert_eq!(*age, 120 + index as u32 / 5 * 120 + beat);
        assert!(
            [1.0, 2.0, 3.0].contains(&(vx / base_x))
                && [1.0, 2.0, 3.0].iter().any(|boost| boost * base_y == *vy)
        );
        boosts.extend((base_y != 0.0).then_some([vx / base_x, vy / base_y]));
    }
    let share = |boost| boosts.as_flattened().iter().filter(|seen| **seen == boost).count() as f64 / 160.0;
    assert!(
        (share(1.0) - 0.5).abs() < 0.12 && (share(2.0) - 0.25).abs() < 0.1 && (share(3.0) - 0.25).abs() < 0.1
    );
    assert!(boosts.iter().any(|[x, y]| x != y));
    assert_ne!(volleys(&mut Sim::with("classic", "", 1), 20, 480), fired[..15]);
}

/// The score and the live enemies after some shots land on one enemy on one tick.
fn shoot(sim: &mut Sim, kind: u32, life: u32, shots: u32) -> (u64, usize) {
    sim.reset().set(EMPTY_STAGE).put("enemy[4]", &format!("kind={kind} pattern=5 x=1000 y=500 life={life}"));
    for shot in 0..shots {
        sim.put(&format!("shot[{shot}]"), "x=1000 y=500");
    }
    assert_eq!(sim.run(3).live("shot").len(), 0);
    (sim.get("game")["score"].as_u64().unwrap(), sim.live("enemy").len())
}

#[test]
fn each_kind_scores_its_row() {
    let mut sim = empty_stage();
    for (kind, hit, kill) in [(0, 10, 100), (1, 30, 300), (2, 30, 5000), (3, 30, 30000)] {
        assert_eq!(shoot(&mut sim, kind, 2, 1), (hit, 1));
        assert_eq!(sim.get("game")["phase"], "play");
        assert_eq!(shoot(&mut sim, kind, 1, 1), (kill, 0));
        assert_eq!(sim.get("game")["phase"], if kind == 3 { "won" } else { "play" });
        assert_eq!(sim.live("blast").len(), 1);
    }
}

#[test]
fn two_shots_on_one_tick_both_count_but_kill_once() {
    let mut sim = empty_stage();
    assert_eq!(shoot(&mut sim, 0, 5, 2), (20, 1));
    assert_eq!(sim.get("enemy")[0]["life"], 3);
    assert_eq!(shoot(&mut sim, 0, 2, 2), (110, 0));
    assert_eq!(shoot(&mut sim, 0, 1, 2), (100, 0));
}

#[test]
fn one_shot_damages_one_of_two_enemies() {
    let mut sim = empty_stage();
    sim.put("enemy[2]", "pattern=5 x=900 y=500 life=5").put("enemy[9]", "pattern=5 x=900 y=500 life=5");
    let enemies = sim.put("shot[3]", "x=900 y=500").run(3).live("enemy");
    assert_eq!([&enemies[0]["life"], &enemies[1]["life"]], [4, 5]);
}

#[test]
fn free_bullet_slots_go_to_firing_enemies_in_order() {
    let mut sim = empty_stage();
    for slot in (0..20).filter(|slot| ![6, 13].contains(slot)) {
        sim.put(&format!("bullet[{slot}]"), "x=1800 y=50");
    }
    for (slot, y) in [(1, 300), (5, 400), (8, 500)] {
        sim.put(&format!("enemy[{slot}]"), &format!("pattern=10 age=40 x=1500 y={y} life=1"));
    }
    let heights: Vec<f64> =
        sim.run(1).live("bullet").iter().map(|bullet| numbers(bullet, ["y"])[0]).collect();
    let mut expected = vec![50.0; 20];
    (expected[6], expected[13]) = (300.0, 400.0);
    assert_eq!(heights, expected);
    // The third enemy's bullet is lost, not put off.
    assert_eq!(sim.set("bullet[0].alive=0").run(2).live("bullet").len(), 19);
}

#[test]
fn a_full_shot_pool_fires_nothing() {
    let mut sim = empty_stage();
    for slot in 0..10 {
        sim.put(&format!("shot[{slot}]"), "x=100 y=50");
    }
    assert!(sim.hold(20, "fire").live("shot").iter().all(|shot| numbers(shot, ["x", "y"]) == [700.0, 50.0]));
    assert_eq!(sim.set("shot[4].alive=0").hold(6, "fire").get("shot")[4]["y"], 540.0);
}

#[test]
fn ramming_hurts_both_sides_once_and_scores() {
    let mut sim = empty_stage();
    sim.put("enemy[0]", "kind=1 pattern=5 x=300 y=540 life=5").run(50);
    assert_eq!(
        [&sim.get("player")["life"], &sim.get("enemy")[0]["life"], &sim.get("game")["score"]],
        [4, 4, 30]
    );
}

#[test]
fn bullets_hurt_the_ship_until_it_is_lost_but_never_a_ghost() {
    let mut sim = empty_stage();
    sim.set("game.ghost=1 player.life=1")
        .put("bullet[0]", "x=300 y=540")
        .put("enemy[0]", "pattern=5 x=300 y=540 life=3");
    assert_eq!([&sim.run(10).get("player")["life"], &sim.get("enemy")[0]["life"]], [1, 3]);
    sim.set("game.ghost=0 enemy[0].alive=0").run(2);
    assert_eq!((sim.get("game")["phase"].take(), sim.live("bullet").len()), (json!("lost"), 0));
}

#[test]
fn the_ship_moves_banks_and_stays_on_the_field() {
    let mut sim = empty_stage();
    assert_eq!(
        numbers(&sim.hold(10, "right bomb focus").get("player"), ["x", "y", "bank"]),
        [390.0, 540.0, 0.0]
    );
    assert_eq!(numbers(&sim.hold(10, "up").get("player"), ["x", "y", "bank"]), [390.0, 450.0, -8.0]);
    assert_eq!(numbers(&sim.hold(300, "down left").get("player"), ["x", "y", "bank"]), [50.0, 1040.0, 8.0]);
}

#[test]
fn a_pause_changes_nothing_but_the_tick() {
    let (mut paused, mut unbroken) = (Sim::new("classic"), Sim::new("classic"));
    paused.hold(800, "fire").hold(5, "pause").hold(100, "up");
    assert_eq!(paused.get("game")["phase"], "paused");
    paused.hold(1, "pause fire").hold(299, "fire");
    assert_eq!(paused.hash_of_rules(), unbroken.hold(1100, "fire").hash_of_rules());
}

#[test]
fn a_restart_is_a_new_game_that_keeps_its_switches() {
    let mut sim = Sim::new("classic");
    let fresh = sim.set("game.autopilot=1").run(500).hash_of_rules();
    assert_eq!(sim.run(500).hold(1, "pause").hold(3, "restart").run(498).hash_of_rules(), fresh);
}

#[test]
fn the_autopilot_wins_and_a_still_ship_loses() {
    for seed in 0..4 {
        let mut sim = Sim::with("classic", "", seed);
        assert_eq!(sim.set("game.autopilot=1").run(4500).get("game")["phase"], "won", "seed {seed}");
    }
    assert_eq!(Sim::new("classic").run(9000).get("game")["phase"], "lost");
}
