use super::campaign;
use crate::harness::{Sim, numbers};
use std::collections::HashSet;

const WIDTH: usize = 112;
const PIXEL: i64 = 4096;
const STRUCK: i64 = 1;
const LOOSE: i64 = 1;
const THROWN: i64 = 3;
const HIT: i64 = 2;
/// What a bullet that was spent on scenery has for its `motion`.
const ON_SCENERY: i64 = 127;
/// No test here has more bullets.
const SLOTS: u32 = 8192;

fn solid_cells(sim: &mut Sim) -> HashSet<usize> {
    (0..)
        .zip(sim.stored("cell", ["alive"]))
        .filter(|(_, [alive])| *alive == 1)
        .map(|(slot, _)| slot)
        .collect()
}

#[test]
fn each_thrown_bullet_breaks_one_cell_and_each_broken_cell_is_one_piece_of_debris_in_its_colour() {
    let (mut sim, mut random) = (campaign("game.section=outrider game.ghost=1"), fastrand::Rng::with_seed(4));
    let [x, y] = numbers(&sim.run(100).get("body"), ["x", "y"]).map(|side| side as i64);
    let river = (0..262_144).map(|slot| {
        let place = [x - random.i64(350..700), y + random.i64(-300..300)].map(|side| side * PIXEL);
        (4000..5500).contains(&slot).then(|| [1, THROWN, 99, place[0], place[1], random.i64(8..31) * PIXEL])
    });
    sim.fill("bullet", ["alive", "side", "age", "x", "y", "vx"], river);

    let (mut solid, mut hues_due, mut all_struck) = (solid_cells(&mut sim).len(), Vec::new(), 0);
    for tick in 0..70 {
        let cells = sim.run(1).stored("cell", ["alive", "fate", "red", "green", "blue"]);
        let bullets = sim.stored_first("bullet", SLOTS, ["side", "contact", "motion", "age", "hue"]);
        let broken: Vec<_> = cells.iter().filter(|[_, fate, ..]| *fate != 0).collect();
        let still_solid = cells.iter().filter(|[alive, ..]| *alive == 1).count();
        assert_eq!(still_solid + broken.len(), solid, "tick {tick}");

        let struck = broken.iter().filter(|[_, fate, ..]| *fate == STRUCK).count();
        assert_eq!(
            bullets.iter().filter(|bullet| bullet[..3] == [THROWN, HIT, ON_SCENERY]).count(),
            struck,
            "tick {tick}"
        );
        let newborn = bullets.iter().filter(|[side, _, _, age, _]| *side == LOOSE && *age == 0);
        assert_eq!(newborn.map(|[.., hue]| *hue).collect::<Vec<_>>(), hues_due, "tick {tick}");

        let level = |value: i64, levels: i64| (value * (levels - 1) + 127) / 255;
        hues_due =
            broken.iter().map(|[.., r, g, b]| level(*r, 6) + 6 * (level(*g, 7) + 7 * level(*b, 6))).collect();
        (solid, all_struck) = (still_solid, all_struck + struck);
    }
    assert!(all_struck > 700, "{all_struck}");
}

/// Those that a path of neighbours joins to the middle of the grid.
fn joined_to_core(solid: &HashSet<usize>) -> HashSet<usize> {
    let is_root = |slot: &usize| (slot % WIDTH).abs_diff(56).max((slot / WIDTH).abs_diff(90)) <= 8;
    let mut waiting: Vec<usize> = solid.iter().copied().filter(is_root).collect();
    let mut joined = HashSet::new();
    while let Some(slot) = waiting.pop() {
        if solid.contains(&slot) && joined.insert(slot) {
            waiting.extend([slot - 1, slot + 1, slot - WIDTH, slot + WIDTH]);
        }
    }
    joined
}

#[test]
fn an_arm_that_is_sawn_through_falls_away_and_its_gun_is_silent() {
    let mut sim = campaign("game.section=outrider game.ghost=1");
    let fired = |sim: &mut Sim| sim.live("enemy")[0]["volley"].clone();
    assert_eq!(fired(sim.run(200)), 8);
    let cut: String = (50..75).map(|x| format!(" cell[{x},60].alive=0 cell[{x},60].stamp=0")).collect();
    let cut_through = solid_cells(sim.set(&cut));
    let expected = joined_to_core(&cut_through);
    assert!(cut_through.len() - expected.len() > 700);
    assert!(solid_cells(sim.run(130)) == expected);
    assert_eq!(fired(&mut sim), 4);
}

#[test]
fn shots_must_tunnel_before_they_reach_the_core() {
    let mut sim = campaign("game.section=peal game.ghost=1");
    let whole = solid_cells(sim.run(150)).len();
    sim.until(900, "fire focus", "game", |game| game["damage"] != 0);
    assert!((30..1500).contains(&(whole - solid_cells(&mut sim).len())));
}

#[test]
fn a_wall_hurts_unless_a_hole_is_bored_in_it() {
    for (buttons, is_hurt) in [("", true), ("fire", false)] {
        let mut sim = campaign("game.section=keep game.ghost=1");
        let mut is_burned = false;
        for _ in 0..110 {
            is_burned |= sim.hold(5, buttons).field("ledger.burned") == true;
        }
        assert_eq!(is_burned, is_hurt);
    }
}

#[test]
fn a_beaten_boss_bursts_and_grows_another_body() {
    let mut sim = campaign("game.section=pack_hunt game.ghost=1");
    let first = solid_cells(sim.run(150));
    assert!(solid_cells(sim.set("game.damage=99999").run(50)).is_empty());
    assert!(
        sim.live("bullet").iter().filter(|bullet| bullet["side"] == "loose").count() > first.len() * 9 / 10
    );
    sim.until(200, "", "game", |game| game["section"] == "scythes");
    let second = solid_cells(sim.run(70));
    assert!(second.len() > 3000 && second != first);
}
