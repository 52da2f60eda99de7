//! The two games on the pools.

use crate::harness::{Folder, Sim, difference, gpu, numbers};
use texelstorm::{
    blocking,
    machine::{Photo, Viewport},
};

fn small_storm() -> Sim {
    Sim::with("storm", "BULLETS=20000", 5)
}

#[test]
fn the_storm_starts_with_hundreds_and_at_its_height_holds_a_million() {
    let mut sim = Sim::new("storm");
    let [calm] = numbers(&sim.set("game.ghost=1").run(400).get("game"), ["bullets"]);
    assert!((100.0..1000.0).contains(&calm), "{calm}");

    sim.reset().set("game.ghost=1 game.intensity=255").run(299);
    for tick in 300..500 {
        let [live] = numbers(&sim.run(1).get("game"), ["bullets"]);
        assert!(live >= 1e6, "{live} on tick {tick}");
    }
    let live = sim.stored("bullet", ["alive"]).into_iter().filter(|[alive]| *alive == 1).count();
    assert_eq!(sim.get("game")["bullets"], live);
}

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn a_corridor_stays_open_at_focused_speed_and_a_still_ship_loses() {
    let folder = Folder::of_sources();
    folder.edit("shaders/storm/sentinels.wgsl", "return game.clock %", "return false && game.clock %");
    let mut sim = Sim::with(&folder.path("shaders/storm"), "BULLETS=30000", 0);
    let game = sim.set("game.autopilot=1").run(12_000).get("game");
    assert_eq!([&game["intensity"], &sim.get("player")["hit_at"]], [255, 0]);
    assert!(numbers(&game, ["bullets"])[0] > 29_000.0);
    assert_eq!(sim.reset().run(4000).get("game")["phase"], "lost");
}

#[test]
fn a_bomb_turns_every_bullet_to_gold_and_runs_out() {
    let mut sim = small_storm();
    let [score, bullets] =
        numbers(&sim.set("game.ghost=1 game.intensity=255").run(200).get("game"), ["score", "bullets"]);
    let hostile = |sim: &mut Sim| {
        sim.stored("bullet", ["alive", "side"]).into_iter().filter(|it| *it == [1, 0]).count()
    };
    assert!(bullets > 10_000.0 && hostile(sim.hold(39, "bomb")) < 500);
    assert_eq!(sim.get("player")["bombs"], 2);
    assert!(sim.run(150).number("game.score") > score + 9.0 * bullets);
    assert!(hostile(sim.set("player.bombs=0").hold(39, "bomb")) > 10_000);
}

#[test]
fn grazes_score_and_a_pile_of_hits_costs_one_life() {
    let mut sim = small_storm();
    assert_eq!(sim.put("bullet[9000]", "x=560 y=540").run(1).get("game")["score"], 6);
    sim.put("bullet[1]", "x=540 y=540")
        .put("bullet[19999]", "x=525 y=540 vx=30")
        .run(1)
        .put("bullet[7]", "x=540 y=540");
    assert_eq!(sim.run(5).get("player")["life"], 4);
    assert_eq!(sim.live("particle").len(), 90);
}

#[test]
fn sentinels_fire_and_can_be_shot_down() {
    let mut sim = small_storm();
    assert!(sim.set("game.ghost=1").run(320).live("bullet").iter().any(|bullet| bullet["hue"] == 255));
    assert!(numbers(&sim.hold(700, "fire").get("game"), ["score"])[0] > 2000.0);
}

#[test]
fn a_pause_and_a_restart_lose_nothing_and_leave_nothing() {
    let mut sim = small_storm();
    let unbroken = sim.set("game.autopilot=1").run(600).hash();
    assert_eq!(
        sim.reset().set("game.autopilot=1").run(330).hold(9, "pause").run(9).hold(1, "pause").run(269).hash(),
        unbroken
    );
    let unbroken = sim.hash_of_rules();
    assert_eq!(
        sim.set("game.intensity=255").run(99).hold(1, "pause").hold(1, "restart").run(601).hash_of_rules(),
        unbroken
    );
}

#[test]
fn scratch_is_a_pure_function_of_the_state() {
    let (mut unbroken, mut rebuilt) = (small_storm(), small_storm());
    unbroken.set("game.intensity=250");
    rebuilt.set("game.intensity=250");
    for tick in 0..420 {
        let buttons = if tick % 130 == 129 { "bomb" } else { "fire" };
        unbroken.hold(1, buttons);
        let state = rebuilt.hold(1, buttons).state();
        rebuilt.write(&state.parts);
    }
    assert_eq!(rebuilt.hash(), unbroken.hash());
}

#[test]
fn a_device_without_indirect_draws_gives_the_same_state_and_picture() {
    let webgl = gpu().without_indirect_draws();
    let [mut direct, mut indirect] = [Sim::on(&webgl, "storm", "BULLETS=20000", 5), small_storm()];
    let play = |sim: &mut Sim| sim.set("game.intensity=200").hold(420, "fire").hash();
    assert_eq!(play(&mut direct), play(&mut indirect));
    assert_eq!(difference(&direct.picture([640, 360]), &indirect.picture([640, 360])), 0.0);
}

#[test]
fn without_indirect_draws_a_live_picture_catches_up_with_a_burst_by_the_next_frame() {
    let webgl = gpu().without_indirect_draws();
    let mut sim = Sim::on(&webgl, "swarm", "BULLETS=20000", 0);
    let target = webgl.texture("frame", [640, 360], webgl.colour_format()).unwrap();
    let frame = |sim: &mut Sim| {
        sim.machine.draw(&target, Viewport::whole(&target), 1.0).unwrap();
        let photo = Photo::of(sim.machine.commands(), &target);
        sim.machine.submit().unwrap();
        blocking::wait_for(&webgl).unwrap();
        photo.image().unwrap()
    };
    // A restart empties the pool for one tick.
    frame(sim.hold(1, "restart"));
    let (guessed, caught_up) = (frame(sim.run(1)), frame(&mut sim));
    assert!(difference(&guessed, &caught_up) > 0.0, "the guess spared no vertices");
    assert_eq!(difference(&caught_up, &sim.picture([640, 360])), 0.0);
}

#[test]
fn the_swarm_is_the_peers_workload() {
    let field = [1920 << 12, 1080 << 12];
    let mut sim = Sim::with("swarm", "BULLETS=50001", 0);
    let start = sim.stored("bullet", ["x", "y", "vx", "vy", "alive"]);
    assert!(start.iter().all(|[.., vx, vy, alive]| *alive == 1 && vx.abs().max(vy.abs()) <= 1 << 12));

    let at = |[x, y, vx, vy, _]: [i64; 5], tick: i64| {
        [(x + vx * tick).rem_euclid(field[0]), (y + vy * tick).rem_euclid(field[1])]
    };
    assert!(
        sim.run(200).stored("bullet", ["x", "y"]).into_iter().eq(start.iter().map(|bullet| at(*bullet, 200)))
    );
    let overlaps = |[x, y]: &[i64; 2]| (x - (300 << 12)).abs().max((y - (540 << 12)).abs()) < 24 << 12;
    let at_tick_ends = (1..=200)
        .map(|tick| start.iter().map(|bullet| at(*bullet, tick)).filter(overlaps).count())
        .sum::<usize>() as f64;
    // Ours is swept, so it also counts a bullet on the tick in which it leaves the box.
    let [counted, live] = numbers(&sim.get("game"), ["score", "bullets"]);
    assert!(live == 50_001.0 && at_tick_ends > 9000.0 && (1.0..1.04).contains(&(counted / at_tick_ends)));
}

#[test]
fn a_swarm_dot_is_the_peers_dot_even_at_the_edge() {
    let mut sim = Sim::with("swarm", "BULLETS=300", 0);
    sim.fill("bullet", ["alive"], [None; 300]);
    let centres = [[100, 100], [1, 1079], [1919, 2]];
    for (slot, [x, y]) in [0, 257, 299].into_iter().zip(centres) {
        sim.put(&format!("bullet[{slot}]"), &format!("x={x} y={y}"));
    }
    for (x, y, pixel) in sim.picture([1920, 1080]).enumerate_pixels() {
        let distance = |[cx, cy]: [u32; 2]| {
            (f64::from(x) + 0.5 - f64::from(cx)).hypot(f64::from(y) + 0.5 - f64::from(cy))
        };
        let alpha = centres.map(|centre| (1.0 - distance(centre) / 4.0).max(0.0)).iter().sum::<f64>();
        assert!(
            (0..3).all(
                |channel| (f64::from(pixel[channel]) - [255.0, 128.0, 0.0][channel] * alpha).abs() < 12.0
            ),
            "{x}, {y}: {pixel:?}"
        );
    }
}
