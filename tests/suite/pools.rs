//! The pools against brute force. Positions and speeds here are stored integers, 4096 to a pixel.

use crate::harness::{Sim, gpu, numbers};
use fastrand::Rng;
use std::f64::consts::TAU;

const PIXEL: i64 = 4096;
const THE_GAME: i64 = -1;

fn arena(defines: &str) -> Sim {
    Sim::with("tests/games/arena", defines, 0)
}

/// A point within `spread` pixels of `middle`, on the grid of 64ths that collisions count in.
fn near(random: &mut Rng, middle: [i64; 2], spread: i64) -> [i64; 2] {
    middle.map(|middle| middle * PIXEL + random.i64(-spread * 64..=spread * 64) * 64)
}

/// Whether a point that moves by `step` is ever inside a box round the origin. Each axis gives a span of time.
fn ever_inside(start: [i64; 2], step: [i64; 2], reach: [i64; 2]) -> bool {
    let (mut enters, mut leaves) = (f64::MIN, f64::MAX);
    for axis in 0..2 {
        if step[axis] == 0 && start[axis].abs() >= reach[axis] {
            return false;
        } else if step[axis] != 0 {
            let [one, other] =
                [-reach[axis], reach[axis]].map(|edge| (edge - start[axis]) as f64 / step[axis] as f64);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
    }
    enters < leaves && enters < 1.0 && leaves > 0.0
}

/// Fills a pool with live slots that stand at (-7, -7), runs a tick, and checks who got each free one.
fn check_births(sim: &mut Sim, pool: &str, live: &[bool], requests: impl Iterator<Item = [i64; 2]>) {
    let stays = if pool == "particle" { "life" } else { "alive" };
    sim.fill(pool, ["alive", "x", "y", stays], live.iter().map(|live| live.then_some([1, -7, -7, -1])));
    let mut requests = requests.map(|[index, source]| [1, index, source]);
    let expected: Vec<_> = live
        .iter()
        .map(|live| if *live { [1, -7, -7] } else { requests.next().unwrap_or_default() })
        .collect();
    let found = sim.run(1).stored(pool, ["alive", "x", "y"]);
    let wrong = found.iter().zip(&expected).position(|(found, expected)| found != expected);
    assert_eq!(wrong.map(|slot| (slot, found[slot], expected[slot])), None, "{pool} of {} slots", live.len());
    if pool == "bullet" {
        assert_eq!(sim.get("game")["bullets"], expected.iter().filter(|[alive, ..]| *alive == 1).count());
    }
}

fn requests(of_enemies: &[Option<[i64; 2]>], of_game: i64) -> impl Iterator<Item = [i64; 2]> {
    let sources = (0..).zip(of_enemies).map(|(slot, enemy)| (slot, enemy.map_or(0, |[_, count]| count)));
    sources
        .chain([(THE_GAME, of_game)])
        .flat_map(|(source, count)| (0..count).map(move |index| [index, source]))
}

#[test]
fn the_kth_request_takes_the_kth_free_slot_in_every_pool() {
    let mut random = Rng::with_seed(1);
    let sizes = [[1, 1, 1, 1], [33, 37, 31, 65], [1025, 130, 1000, 3000], [70_001, 4096, 4096, 32_768]];
    // Only the last two have room for a burst, which is born in another way without indirect draws.
    let webgl = gpu().without_indirect_draws();
    let cases = sizes.iter().map(|size| (gpu(), size)).chain(sizes[2..].iter().map(|size| (&webgl, size)));
    for (gpu, &[bullets, enemies, shots, particles]) in cases {
        let defines = format!("BULLETS={bullets} ENEMIES={enemies} SHOTS={shots} PARTICLES={particles}");
        let mut sim = Sim::on(gpu, "tests/games/arena", &defines, 0);
        for (percent_live, most) in [(0, 3), (50, 2), (50, 120), (98, 20), (100, 5)] {
            let pools = [
                ("bullet", "bullets", bullets),
                ("particle", "particles", particles),
                ("enemy", "enemies", enemies),
                ("shot", "shots", shots),
            ];
            for ((pool, plural, size), order) in
                pools.into_iter().zip([Some("volley"), Some("pattern"), None, None])
            {
                let live: Vec<bool> = (0..size).map(|_| random.u32(..100) < percent_live).collect();
                let mut emitters: Vec<_> =
                    (0..enemies).map(|_| random.bool().then(|| [1, random.i64(0..=most)])).collect();
                let of_game = random.i64(0..=most * 20);
                sim.reset().set(&format!("game.{plural}_wanted={of_game}"));
                match order {
                    Some(field) => sim.fill("enemy", ["alive", field], emitters.iter().copied()),
                    None => emitters.clear(),
                }
                check_births(&mut sim, pool, &live, requests(&emitters, of_game));
            }
        }
    }
}

#[test]
fn a_million_bullets_can_be_born_on_one_tick() {
    let mut sim = arena("BULLETS=1048576 ENEMIES=4096");
    // The second asks for 2^33 in all.
    for volley in [256, (1 << 21) - 1] {
        let emitters = [Some([1, volley]); 4096];
        sim.reset().fill("enemy", ["alive", "volley"], emitters);
        check_births(&mut sim, "bullet", &vec![false; 1 << 20], requests(&emitters, 0));
    }
}

#[test]
fn every_bullet_is_swept_against_the_ship() {
    let mut random = Rng::with_seed(2);
    let mut seen = [0; 3];
    for (size, spread) in [(1, 0), (777, 40), (40_001, 70), (40_001, 0)] {
        let mut sim = arena(&format!("BULLETS={size}"));
        for speed in [0, 3, 31] {
            let (ship, step) = (near(&mut random, [900, 500], 0), near(&mut random, [0, 0], speed.min(9)));
            let mut bullet = || {
                let ([x, y], [vx, vy]) =
                    (near(&mut random, [900, 500], spread), near(&mut random, [0, 0], speed));
                (random.u32(..10) > 0).then(|| [1, x, y, vx, vy, random.i64(0..24)])
            };
            let bullets: Vec<_> = (0..size).map(|_| bullet()).collect();
            sim.fill(
                "player",
                ["solid", "x", "y", "vx", "vy"],
                [Some([1, ship[0], ship[1], step[0], step[1]])],
            );
            sim.fill("bullet", ["alive", "x", "y", "vx", "vy", "size"], bullets.iter().copied());

            let outcome = |[_, x, y, vx, vy, size]: [i64; 6]| {
                let meets = |reach: [i64; 2]| {
                    ever_inside(
                        [x - ship[0], y - ship[1]],
                        [vx - step[0], vy - step[1]],
                        reach.map(|side| side * PIXEL + size * PIXEL / 4),
                    )
                };
                let contact = if meets([3, 2]) { 2 } else { meets([24, 20]).into() };
                [(contact != 2).into(), contact, x + vx, y + vy]
            };
            let expected: Vec<_> =
                bullets.iter().map(|bullet| bullet.map(outcome).unwrap_or_default()).collect();
            assert!(
                sim.run(1).stored("bullet", ["alive", "contact", "x", "y"]) == expected,
                "{size} bullets at speed {speed}"
            );
            let count =
                |field: usize, value| expected.iter().filter(|bullet| bullet[field] == value).count() as f64;
            let counts = [count(0, 1), count(1, 2), count(1, 1)];
            assert_eq!(numbers(&sim.get("game"), ["bullets", "hits", "grazes"]), counts);
            seen = [0, 1, 2].map(|kind| seen[kind] + counts[kind] as u32);
        }
    }
    assert!(seen.iter().all(|count| *count > 10_000), "{seen:?}");
}

#[test]
fn every_shot_is_swept_against_every_enemy() {
    let mut random = Rng::with_seed(3);
    let (mut landed, mut destroyed) = (0, 0);
    for (enemies, shots) in [(1, 1), (129, 70), (1000, 3001), (4096, 4096)] {
        let mut sim = arena(&format!("ENEMIES={enemies} SHOTS={shots}"));
        // Spread beyond the field, crowded, piled on one spot, and piled just out of reach.
        for (spread, speed, kinds, gap) in
            [(1200, 31, 64, 0), (1000, 31, 2, 0), (100, 12, 3, 0), (0, 0, 1, 0), (0, 0, 1, 10)]
        {
            let mut mover = |x, percent| {
                let ([x, y], [vx, vy]) =
                    (near(&mut random, [x, 540], spread), near(&mut random, [0, 0], speed));
                (spread == 0 || random.u32(..100) < percent)
                    .then(|| [1, x, y, vx, vy, random.i64(0..kinds), random.i64(1..4).pow(8)])
            };
            let enemies: Vec<_> = (0..enemies).map(|_| mover(960, 80)).collect();
            let shots: Vec<_> = (0..shots)
                .map(|_| mover(960 + gap, 90).map(|[alive, x, y, vx, vy, ..]| [alive, x, y, vx, vy]))
                .collect();
            sim.fill("enemy", ["alive", "x", "y", "vx", "vy", "kind", "life"], enemies.iter().copied());
            sim.fill("shot", ["alive", "x", "y", "vx", "vy"], shots.iter().copied());

            let victim = |[_, x, y, vx, vy]: [i64; 5]| {
                enemies.iter().position(|enemy| {
                    enemy.is_some_and(|[_, ex, ey, evx, evy, kind, _]| {
                        ever_inside(
                            [x - ex, y - ey],
                            [vx - evx, vy - evy],
                            [(3 + 4 * kind) * PIXEL, (7 + 3 * kind) * PIXEL],
                        )
                    })
                })
            };
            let victims: Vec<_> = shots.iter().map(|shot| shot.and_then(victim)).collect();
            let mut hits = vec![0; enemies.len()];
            victims.iter().flatten().for_each(|victim| hits[*victim] += 1);
            let after = |(enemy, hits): (&Option<[i64; 7]>, i64)| {
                enemy.map(|[.., life]| [(life > hits).into(), (life - hits).max(0), hits.min(life)])
            };
            let expected: Vec<_> =
                enemies.iter().zip(hits).map(|enemy| after(enemy).unwrap_or_default()).collect();

            assert!(
                sim.run(1).stored("enemy", ["alive", "life", "hits"]) == expected,
                "{} enemies within {spread}",
                enemies.len()
            );
            assert!(
                sim.stored("shot", ["alive"])
                    .iter()
                    .zip(&victims)
                    .all(|([alive], victim)| victim.is_none() || *alive == 0)
            );
            let kills = expected.iter().filter(|[alive, _, hits]| *alive == 0 && *hits > 0).count() as i64;
            let points = expected.iter().map(|[.., hits]| hits * 7).sum::<i64>() + kills * (1000 - 7);
            assert_eq!(sim.get("game")["points"], points);
            (landed, destroyed) = (landed + victims.iter().flatten().count(), destroyed + kills);
        }
    }
    assert!(landed > 10_000 && destroyed > 500, "{landed}, {destroyed}");
}

#[test]
fn a_fast_enemy_rams_the_ship_in_passing() {
    let mut sim = arena("");
    sim.set("player.solid=1 player.x=500 player.y=500").put("enemy[7]", "x=485 y=500 vx=30 life=5");
    assert_eq!(
        numbers(&sim.put("enemy[2]", "x=485 y=504 vx=30 life=5").run(1).get("game"), ["rams", "points"]),
        [1.0, 7.0]
    );
}

#[test]
fn bullets_accelerate_curve_swerve_and_expire() {
    let mut sim = arena("");
    for motion in 0..7 {
        sim.put(&format!("bullet[{motion}]"), &format!("x=500 y=500 vx=4 motion={motion}"));
    }
    assert_eq!(sim.run(29).live("bullet").len(), 7);
    assert_eq!(sim.run(1).live("bullet").len(), 6);
    let expected = [
        [4.0, 0.0],
        [4.0, 8.0],
        [4.0 * (65.0_f64 / 64.0).powi(64), 0.0],
        [0.0, -4.0],
        [0.0, 4.0],
        [0.0, 4.0],
    ];
    let bullets = sim.run(34).live("bullet");
    for (bullet, [vx, vy]) in bullets.iter().zip(expected) {
        let found = numbers(bullet, ["vx", "vy"]);
        // A spin is good to one part in 8192 on each axis, on each of the 64 ticks.
        assert!((found[0] - vx).hypot(found[1] - vy) < 4.0 * 64.0 * 1.5 / 8192.0, "{bullet}");
    }
    let [x, y] = numbers(&bullets[4], ["x", "y"]);
    assert!((x - 580.0).hypot(y - 676.0) < 0.1);
}

#[test]
fn patterns_are_even_and_aimed() {
    let (mut sim, mut random) = (arena(""), Rng::with_seed(4));
    for round in 0..40 {
        let (pattern, count, [x, y]) =
            (round % 4 + 1, random.u32(1..100), [random.i32(-2000..2000), random.i32(-2000..2000)]);
        sim.reset()
            .set(&format!("game.pattern={pattern} game.bullets_wanted={count} player.x={x} player.y={y}"));
        let bullets = sim.run(1).live("bullet");
        assert_eq!(bullets.len(), count as usize);
        for (index, bullet) in (0..).zip(bullets) {
            let around = f64::from(index) / f64::from(count) * TAU;
            let (angle, speed) = match pattern {
                1 => (around, 4.0),
                2 => (
                    f64::from(y).atan2(x.into()) + (around + TAU / 2.0 / f64::from(count)) / 4.0 - TAU / 8.0,
                    4.0,
                ),
                3 => (around + 10.0 * TAU / 128.0, 4.0),
                _ => (around, 4.0 + 2.0 * (around * 2.5).sin().abs()),
            };
            let [vx, vy] = numbers(&bullet, ["vx", "vy"]);
            assert!(
                (vx - speed * angle.cos()).hypot(vy - speed * angle.sin()) < 0.01,
                "pattern {pattern} of {count}: {bullet}"
            );
        }
    }
}

#[test]
fn a_pool_that_shrinks_leaves_nothing_in_either_half() {
    let mut sim = arena("BULLETS=50000 ENEMIES=3000 SHOTS=3000 PARTICLES=9000");
    let doomed = [
        ("bullet[49999]", "x=1919 vx=9"),
        ("enemy[2999]", "life=1"),
        ("shot[2998]", ""),
        ("particle[8999]", "life=2"),
        ("bullet[30000]", "x=5 alive=0"),
    ];
    for delay in 0..2 {
        sim.reset().run(delay);
        doomed.iter().for_each(|(slot, fields)| _ = sim.put(slot, fields));
        sim.run(2);
        for _ in 0..4 {
            let state = sim.run(1).state();
            let pools = state.parts.iter().filter(|part| part.slots.count > 1);
            assert_eq!(
                pools.map(|part| part.words.iter().any(|word| *word != 0)).collect::<Vec<_>>(),
                [false; 4]
            );
        }
    }
}
