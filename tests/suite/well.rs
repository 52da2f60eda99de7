//! The well and the wave against brute force, in `storm`.

use crate::harness::{Sim, numbers};

const PIXEL: i64 = 4096;
const HOSTILE: i64 = 0;
const LOOSE: i64 = 1;
const HELD: i64 = 2;
const THROWN: i64 = 3;
const GOLD: i64 = 4;
const HIT: i64 = 2;

#[derive(Clone, Copy)]
struct Bullet {
    alive: bool,
    side: i64,
    heavy: bool,
    has_hit: bool,
    at: [i64; 2],
    /// Only if it has just been spent.
    victim: usize,
}

fn bullets(sim: &mut Sim) -> Vec<Bullet> {
    let fields = ["alive", "side", "heavy", "contact", "x", "y", "age", "motion"];
    let bullet = |[alive, side, heavy, contact, x, y, age, motion]: [i64; 8]| Bullet {
        alive: alive == 1,
        side,
        heavy: heavy == 1,
        has_hit: contact == HIT,
        at: [x, y],
        victim: (motion * 2048 + age) as usize,
    };
    sim.stored("bullet", fields).into_iter().map(bullet).collect()
}

/// The side that the rules should put a bullet on, given the player as it was.
fn expected_side(bullet: &Bullet, [x, y, well_ticks, bombed_at, hit_at]: [i64; 5], now: i64) -> i64 {
    let [across, down] = [bullet.at[0] - x, bullet.at[1] - y].map(|offset| offset.div_euclid(PIXEL));
    let is_within = |reach: i64| across * across + down * down < reach * reach;
    let wave_age = now - bombed_at.max(hit_at);
    match bullet.side {
        HOSTILE | LOOSE if !bullet.heavy && well_ticks > 0 && is_within((60 + 20 * well_ticks).min(170)) => {
            HELD
        }
        HOSTILE if wave_age < now.min(40) && is_within(60 * wave_age) => GOLD,
        HELD if well_ticks == 0 && hit_at == now - 1 => LOOSE,
        HELD if well_ticks == 0 => THROWN,
        side => side,
    }
}

#[test]
fn each_bullet_that_is_caught_thrown_cancelled_or_spent_is_counted_once() {
    let (mut sim, mut random) = (Sim::with("storm", "BULLETS=5000", 3), fastrand::Rng::with_seed(16));
    sim.set("game.intensity=255 player.life=99 player.bombs=99 player.x=760");
    for slot in 0..9 {
        sim.put(&format!("enemy[{slot}]"), &format!("x=960 y=540 life=16000 pattern={}", slot * 14));
    }
    let (mut before, mut buttons, mut totals) = (bullets(sim.run(60)), String::new(), [0; 6]);
    let mut hits_due = [0; 12];
    for tick in 0..900 {
        if tick % 25 == 0 {
            let chances =
                [("special", 55), ("bomb", 8), ("up", 30), ("down", 30), ("left", 30), ("right", 30)];
            let held = chances.iter().filter(|(_, percent)| random.u32(..100) < *percent);
            buttons = held.map(|(name, _)| format!("{name} ")).collect();
            before = bullets(sim.set("player.well=3600"));
        }
        let player = sim.stored("player", ["x", "y", "well_ticks", "bombed_at", "hit_at"])[0];
        let [now, score] = numbers(&sim.get("game"), ["clock", "score"]).map(|number| number as i64);
        let after = bullets(sim.hold(1, &buttons));

        let ([mut caught, mut thrown, mut cancelled, mut spent, mut banked, mut spilled], mut hits) =
            ([0; 6], [0; 12]);
        for (old, new) in before.iter().zip(&after).filter(|(old, _)| old.alive) {
            let side = expected_side(old, player, now + 1);
            if side != old.side || side == HELD {
                assert!(
                    new.alive && new.side == side,
                    "tick {tick}: from {} to {}, not {side}",
                    old.side,
                    new.side
                );
            }
            match (old.side, side) {
                (HOSTILE | LOOSE, HELD) => caught += 1,
                (HELD, THROWN) => thrown += 1,
                (HELD, LOOSE) => spilled += 1,
                (HOSTILE, GOLD) => cancelled += 1,
                (THROWN, _) if new.has_hit => (spent, hits[new.victim]) = (spent + 1, hits[new.victim] + 1),
                (GOLD, _) if !new.alive => banked += 1,
                _ => {}
            }
        }
        let outcome =
            sim.stored("outcome", ["caught", "thrown", "cancelled", "spent", "banked", "grazes"])[0];
        assert_eq!(outcome[..5], [caught, thrown, cancelled, spent, banked], "tick {tick}");
        let held = after.iter().filter(|bullet| bullet.alive && bullet.side == HELD).count();
        assert_eq!(sim.field("player.held"), held);

        let enemies = sim.stored("enemy", ["hits", "rammed", "alive", "kind"]);
        let taken: Vec<i64> = enemies.iter().map(|[hits, rammed, ..]| hits - rammed).collect();
        assert_eq!(taken[..9], hits_due[..9], "tick {tick}");
        let for_kill = |[hits, _, alive, kind]: [i64; 4]| {
            if hits > 0 && alive == 0 { [990, 2990][kind as usize] } else { 0 }
        };
        let for_hits: i64 = enemies.iter().map(|enemy| 10 * enemy[0] + for_kill(*enemy)).sum();
        let earned = 1 + thrown * (10 + thrown / 10) + 10 * banked + 5 * outcome[5] + for_hits;
        assert_eq!(sim.field("game.score"), score + earned, "tick {tick}");

        let counts = [caught, thrown, cancelled, spent, banked, spilled];
        (before, hits_due, totals) = (after, hits, std::array::from_fn(|kind| totals[kind] + counts[kind]));
    }
    assert!(totals[..5].iter().all(|total| *total > 300), "{totals:?}");
}

#[test]
fn a_heavy_bullet_goes_through_the_well_and_its_hit_spills_what_was_held() {
    let mut sim = Sim::with("storm", "BULLETS=5000", 0);
    sim.put("bullet[4000]", "x=600 y=540")
        .put("bullet[4001]", "x=440 y=540 vx=10 heavy=1")
        .hold(5, "special");
    assert_eq!(sim.field("player.held"), 1);
    sim.hold(8, "special");
    assert_eq!(numbers(&sim.get("player"), ["life", "held"]), [4.0, 0.0]);
    assert_eq!(bullets(&mut sim)[4000].side, LOOSE);
}

#[test]
fn the_well_drains_slows_the_ship_throws_when_it_runs_dry_and_is_filled_by_grazing() {
    let mut sim = Sim::with("storm", "BULLETS=5000", 0);
    sim.put("bullet[4000]", "x=600 y=540").hold(1, "special").hold(10, "special left");
    assert_eq!(numbers(&sim.get("player"), ["x", "well"]), [540.0 - 35.0, 3600.0 - 360.0 - 240.0]);
    sim.set("player.well=30").hold(3, "special");
    assert_eq!((sim.field("player.well_ticks"), bullets(&mut sim)[4000].side), (0.into(), THROWN));

    let gain = |sim: &mut Sim| sim.set("player.well=0").run(10).number("player.well");
    assert_eq!([gain(&mut sim), gain(sim.put("bullet[4500]", "x=520 y=540"))], [20.0, 80.0]);
}

#[test]
fn the_storm_can_start_at_its_height_and_then_keeps_no_score() {
    let mut sim = Sim::with("storm", "BULLETS=5000 FIRST_INTENSITY=255", 0);
    assert_eq!(sim.run(5).tap("restart").field("game.intensity"), 255);
    assert!(sim.run(2).set("player.life=0").run(3).live("high_score").is_empty());
}
