use super::campaign;
use crate::harness::{Sim, numbers};

/// Each midboss and phase that can be shot down, and the section that follows it.
const FIGHTS: [[&str; 2]; 13] = [
    ["outrider", "deep_space"],
    ["pack_hunt", "scythes"],
    ["scythes", "frenzy"],
    ["frenzy", "canyon"],
    ["sexton", "narrows"],
    ["call", "peal"],
    ["peal", "crescendo"],
    ["crescendo", "fortress"],
    ["warden", "keep"],
    ["lattice", "gyre"],
    ["gyre", "prism"],
    ["prism", "texelstorm"],
    ["roc", "scatter"],
];

fn has_every_gun_mounted(sim: &mut Sim) -> bool {
    let squad = sim.number("body.squad") as usize;
    let guns = sim.stored("squad", ["gun_1", "gun_2", "gun_3", "gun_4"])[squad];
    let (muzzles, cells) = (sim.stored("pattern", ["muzzle_x", "muzzle_y"]), sim.stored("cell", ["alive"]));
    let is_mounted =
        |[x, y]: [i64; 2]| [x, y] == [0, 0] || cells[((y + 540) / 6 * 112 + (x + 336) / 6) as usize] == [1];
    guns.into_iter().all(|gun| is_mounted(muzzles[gun as usize]))
}

#[test]
fn each_phase_attacks_in_its_own_way_takes_hits_and_gives_way_to_the_next() {
    let mut patterns = Vec::new();
    let mut sim = campaign("");
    for [fight, next] in FIGHTS {
        sim.reset().set(&format!("game.section={fight} game.ghost=1"));
        let bullets = sim.run(320).stored_first("bullet", 16384, ["alive", "side", "hue", "size", "shape"]);
        let mut looks: Vec<_> = bullets.into_iter().filter(|[alive, ..]| *alive == 1).collect();
        assert!(looks.len() > 200, "{fight}");
        // Its art is all of a piece, so nothing has fallen off, and every gun has matter under it.
        assert!(looks.iter().all(|[_, side, ..]| *side == 0), "{fight}");
        assert!(has_every_gun_mounted(&mut sim), "{fight}");
        looks.sort();
        looks.dedup();
        assert!(!patterns.contains(&looks), "{fight}");
        patterns.push(looks);

        let [x, y] = numbers(&sim.get("ledger"), ["x", "y"]);
        assert_eq!(sim.put("shot[0]", &format!("x={x} y={y}")).run(2).field("game.damage"), 4, "{fight}");
        assert!(sim.set("game.damage=99999").run(3).number("game.bonus") >= 80_000.0, "{fight}");
        let bullets = sim.run(40).stored_first("bullet", 32768, ["alive", "side"]);
        assert!(!bullets.contains(&[1, 0]) && bullets.contains(&[1, 4]), "{fight}");
        sim.until(600, "", "game", |game| game["section"] == next);
        let goes_on = sim.field("game.has_boss") == true;
        assert_eq!(sim.live("enemy").len(), usize::from(goes_on), "{fight}");
    }
}

#[test]
fn a_phase_that_runs_out_of_time_pays_no_bonus() {
    let mut sim = campaign("game.section=scythes game.ghost=1");
    sim.run(5).set("game.clock=2108").until(10, "", "game", |game| game["done_at"] != 0);
    assert_eq!(sim.field("game.bonus"), 0);
}

#[test]
fn the_corners_that_were_safe_in_peal_are_not() {
    for y in [40, 726] {
        let mut sim = campaign(&format!("game.section=peal player.x=50 player.y={y}"));
        sim.until(25 * 60, "", "player", |player| player["touched_at"] != 0);
    }
}

#[test]
fn a_core_cannot_be_hurt_or_outlasted_while_the_ship_cannot() {
    let mut sim = campaign("game.section=scythes");
    let damage_after = |sim: &mut Sim, ticks| {
        let [x, y] = numbers(&sim.run(ticks).get("ledger"), ["x", "y"]);
        sim.put("shot[0]", &format!("x={x} y={y}")).run(3).number("game.damage")
    };
    assert_eq!([damage_after(sim.run(99).tap("bomb"), 60), damage_after(&mut sim, 120)], [0.0, 4.0]);
    assert_eq!(sim.field("game.overtime"), 179);
}
