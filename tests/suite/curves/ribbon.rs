use super::{Drawn, FULL};
use crate::harness::{Sim, numbers};

/// Replaces the chart with one ribbon: each point's x, y, width and `leads`.
fn chart(sim: &mut Sim, points: &[(i64, i64, i64, i64)]) {
    let relay =
        |slot: usize| points.get(slot).map(|(x, y, width, leads)| [1, x << 12, y << 12, width << 12, *leads]);
    sim.reset().fill("relay", ["alive", "x", "y", "width", "leads"], (0..20).map(relay));
}

fn drawn(sim: &mut Sim) -> Drawn {
    let (state, picture) = (sim.state(), sim.picture(FULL));
    sim.fill("relay", ["alive"], [None; 20]);
    let background = sim.picture(FULL);
    sim.write(&state.parts);
    Drawn { picture, background }
}

#[test]
fn edges_follow_straight_and_curved_stretches_with_no_gap_and_caps_cover_the_ends() {
    let mut sim = Sim::new("demo-ribbon");
    chart(&mut sim, &[(600, 300, 100, 1), (800, 500, 60, 3), (1300, 800, 160, 2), (1800, 400, 40, 0)]);
    let section = |x: f64| match x {
        ..800.0 => (300.0 + (x - 600.0), 100.0 - 40.0 * (x - 600.0) / 200.0),
        ..1300.0 => (500.0 + 300.0 * ((x - 800.0) / 500.0).powi(2), 60.0 + 100.0 * (x - 800.0) / 500.0),
        _ => (400.0 + 400.0 * ((1800.0 - x) / 500.0).powi(2), 160.0 - 120.0 * (x - 1300.0) / 500.0),
    };
    let picture = drawn(&mut sim);
    // Measured upright, half a pixel of anti-aliasing on the steepest edge is a whole one.
    picture.matches([611, 170, 1789, 930], 1.3, |[x, y]| (y - section(x).0).abs() - section(x).1 / 2.0);
    picture.matches([570, 200, 599, 400], 0.6, |[x, y]| (591.0 - x).max((y - 300.0).abs() - 50.0));
    picture.matches([1801, 300, 1840, 500], 0.6, |[x, y]| (x - 1809.0).max((y - 400.0).abs() - 20.0));
}

#[test]
fn a_held_ribbon_is_cut_at_the_line_and_a_dropped_one_slides_past() {
    let mut sim = Sim::new("demo-ribbon");
    chart(&mut sim, &[(440, 540, 400, 1), (520, 540, 400, 1), (1500, 540, 400, 0)]);
    let begins_at = |sim: &mut Sim| {
        let picture = drawn(sim);
        (0..1000).find(|x| picture.at(*x, 420)).unwrap()
    };
    assert_eq!(begins_at(sim.run(20)), 280 - 9);
    assert_eq!(begins_at(sim.hold(10, "fire")), 400);
    assert_eq!(begins_at(sim.run(10)), 320);
}

#[test]
fn starts_and_ends_are_judged_by_timing() {
    let mut sim = Sim::new("demo-ribbon");
    // It starts on tick 30, and ends on tick 90.
    for (offset, verdict) in [
        (-11, "miss"),
        (-10, "good"),
        (-5, "good"),
        (-4, "perfect"),
        (4, "perfect"),
        (5, "good"),
        (10, "good"),
        (11, "miss"),
    ] {
        chart(&mut sim, &[(640, 540, 100, 1), (1120, 540, 100, 0)]);
        assert_eq!(
            sim.run((29 + offset) as u32).hold((20 - offset) as u32, "fire").get("game")["verdict"],
            verdict,
            "start at {offset}"
        );
        let game = sim
            .set("game.verdict=none")
            .hold((40 + offset) as u32, "fire")
            .run((20 - offset) as u32)
            .get("game");
        assert_eq!(game["verdict"], verdict, "end at {offset}");
        assert_eq!(game["combo"] == 0, verdict == "miss");
    }
}

#[test]
fn the_hold_is_judged_every_six_ticks_against_a_slightly_wider_shape() {
    let mut sim = Sim::new("demo-ribbon");
    let ribbon = [(0, 200, 100, 3), (1000, 900, 140, 1), (3000, 900, 140, 0)];
    chart(&mut sim, &ribbon);
    let picture = drawn(sim.run(5));
    let column: Vec<i64> =
        (170..900).filter(|y| picture.at(400, *y) || picture.at(399, *y)).map(i64::from).collect();
    let (top, bottom) = (column[0], column[column.len() - 1] + 1);
    for (y, verdict) in
        [(top - 22, "miss"), (top - 18, "perfect"), (bottom + 18, "perfect"), (bottom + 22, "miss")]
    {
        chart(&mut sim, &ribbon);
        assert_eq!(
            sim.set(&format!("player.y={y}")).hold(5, "fire").get("relay")[0]["hold"],
            verdict,
            "at {y}"
        );
    }
    chart(&mut sim, &[(0, 540, 100, 1), (3000, 540, 100, 0)]);
    assert_eq!(
        numbers(&sim.set("relay[0].judged=1").hold(120, "fire").get("game"), ["combo", "misses"]),
        [20.0, 0.0]
    );
}

#[test]
fn the_autopilot_plays_the_chart_without_a_miss_and_an_idle_ship_scores_nothing() {
    let mut sim = Sim::new("demo-ribbon");
    let game = sim.set("game.autopilot=1").run(1300).get("game");
    assert!(game["phase"] == "won" && game["misses"] == 0 && numbers(&game, ["combo"])[0] > 100.0, "{game}");
    assert_eq!(sim.reset().run(1300).get("game")["best_combo"], 0);
}
