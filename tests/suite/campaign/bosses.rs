use super::campaign;
use crate::harness::{numbers, stdout_of, texelstorm};
use serde_json::Value;

/// Each midboss and phase that can be shot down, and the section that follows it.
const FIGHTS: [[&str; 2]; 12] = [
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
];

#[test]
fn each_phase_attacks_in_its_own_way_takes_hits_and_gives_way_to_the_next() {
    let mut patterns = Vec::new();
    for [fight, next] in FIGHTS {
        let mut sim = campaign(&format!("game.section={fight} game.ghost=1"));
        let bullets = sim.run(320).live("bullet");
        assert!(bullets.len() > 20, "{fight}");
        let mut looks: Vec<_> =
            bullets.iter().map(|bullet| numbers(bullet, ["hue", "size"]).map(|n| n as u32)).collect();
        looks.sort();
        looks.dedup();
        assert!(!patterns.contains(&looks), "{fight}");
        patterns.push(looks);

        let [x, y] = numbers(&sim.get("ledger"), ["x", "y"]);
        assert_eq!(sim.put("shot[0]", &format!("x={x} y={y}")).run(2).field("game.damage"), 1, "{fight}");
        sim.set("game.damage=9999").run(3);
        assert!(sim.live("bullet").is_empty() && sim.number("game.bonus") >= 25000.0, "{fight}");
        sim.until(600, "", "game", |game| game["section"] == next);
        let goes_on = sim.field("game.has_boss") == true;
        assert_eq!(sim.live("enemy").len(), usize::from(goes_on), "{fight}");
    }
}

#[test]
fn a_phase_that_runs_out_of_time_pays_no_bonus() {
    let mut sim = campaign("game.section=scythes game.ghost=1");
    sim.run(5).set("game.clock=2300").until(10, "", "game", |game| game["done_at"] != 0);
    assert_eq!(sim.field("game.bonus"), 0);
}

/// The autopilot only steers and fires here: with no bombs and one ship, any touch would lose.
#[test]
fn the_last_storm_has_tens_of_thousands_of_bullets_and_can_be_dodged() {
    let run = "run campaign --set game.section=texelstorm --set game.autopilot=1 --set player.bombs=0 --set player.life=1";
    let trace =
        stdout_of(&mut texelstorm(&format!("{run} --until game.done_at>0 --ticks 2200 --trace plan,player")));
    let states: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(states.iter().filter(|state| state["plan"]["bullets"].as_u64() > Some(30_000)).count() > 1000);
    assert!(states.iter().all(|state| state["player"]["touched_at"] == 0));
}
