use super::campaign;
use crate::harness::{Sim, numbers};
use std::collections::HashSet;

const FLOCKING: i64 = 9;

/// In whole pixels.
fn birds(sim: &mut Sim) -> Vec<[i64; 2]> {
    let bullets = sim.stored("bullet", ["alive", "motion", "side", "x", "y"]).into_iter();
    bullets.filter(|bullet| bullet[..3] == [1, FLOCKING, 0]).map(|[.., x, y]| [x >> 12, y >> 12]).collect()
}

#[test]
fn a_hundred_thousand_birds_keep_together_part_round_fire_and_can_be_caught() {
    let mut sim = campaign("game.section=dusk game.ghost=1");
    let (calm, state) = (birds(sim.run(300)), sim.state());
    assert!(calm.len() > 100_000 && calm.iter().all(|[x, _]| *x > 800), "{}", calm.len());

    let mut in_line_of_fire = |buttons| {
        sim.write(&state.parts);
        birds(sim.hold(70, buttons)).iter().filter(|[_, y]| y.abs_diff(540) < 30).count()
    };
    let (undisturbed, parted) = (in_line_of_fire("focus"), in_line_of_fire("focus fire"));
    assert!(undisturbed > 3000 && parted < undisturbed / 2, "{undisturbed}, {parted}");
    assert!(sim.set("player.x=1400").hold(20, "special").number("player.held") > 5000.0);
}

#[test]
fn the_last_boss_dissolves_into_its_own_likeness_and_forms_again() {
    let mut sim = campaign("game.section=scatter game.ghost=1");
    let solid = |sim: &mut Sim| -> HashSet<[i64; 2]> {
        let cells = (0..).zip(sim.stored("cell", ["alive"])).filter(|(_, [alive])| *alive == 1);
        cells.map(|(slot, _)| [slot % 112 / 8, slot / 112 / 8]).collect()
    };
    let body = solid(sim.run(185));
    let flock = birds(sim.run(90));
    assert!(solid(&mut sim).is_empty() && flock.len() > 100_000);
    let [middle_x, middle_y] = numbers(&sim.get("flock"), ["x", "y"]).map(|side| side as i64);
    let is_in_body =
        |[x, y]: &&[i64; 2]| body.contains(&[(x - middle_x + 336) / 48, (y - middle_y + 540) / 48]);
    assert!(flock.iter().filter(is_in_body).count() > flock.len() * 8 / 10);

    sim.set(&format!("game.clock={}", 8 * 96 - 2)).run(130);
    assert!(solid(&mut sim) == body && birds(&mut sim).len() < 10_000);
}

#[test]
fn the_climax_has_over_two_hundred_thousand_alive() {
    let mut sim = campaign("game.section=murmuration game.ghost=1");
    assert!(birds(sim.run(150)).len() > 200_000);
    assert!(sim.number("game.bullets") > 200_000.0);
}
