//! What the shooters share: high scores, initials, and the way back to the title.

use crate::harness::Sim;

const CLASSIC_TABLE: usize = 15;

fn lose_with<'a>(sim: &'a mut Sim, assignments: &str) -> &'a mut Sim {
    sim.tap("restart").set(&format!("player.life=0 {assignments}")).run(90)
}

fn table(sim: &mut Sim) -> Vec<u64> {
    sim.live("high_score")[CLASSIC_TABLE..][..6]
        .iter()
        .map(|entry| entry["score"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_score_takes_its_place_and_the_lowest_drops_off() {
    let mut sim = Sim::new("classic");
    for score in [30, 0, 50, 10, 40, 20, 5, 45] {
        lose_with(&mut sim, &format!("game.score={score}"));
    }
    assert_eq!(table(&mut sim), [50, 45, 40, 30, 20, 0]);
    assert_eq!([sim.field("outbox.finishes"), sim.field("outbox.bests")], [8, 2]);
    for flag in ["autopilot", "ghost"] {
        lose_with(&mut sim, &format!("game.score=999 game.{flag}=1")).set(&format!("game.{flag}=0"));
        assert_eq!(table(&mut sim)[0], 50);
    }
}

#[test]
fn the_arrows_sign_a_score_and_the_initials_are_remembered() {
    let mut sim = Sim::new("classic");
    lose_with(&mut sim, "game.score=10").tap("up").tap("up").tap("left").tap("down");
    lose_with(&mut sim, "game.score=20").tap("right").tap("up");
    let entries = sim.live("high_score");
    let initials = |place: usize| {
        ["first", "second", "third"].map(|letter| entries[CLASSIC_TABLE + place][letter].clone())
    };
    assert_eq!([initials(0), initials(1)], [[2, 1, 25], [2, 0, 25]]);
}

#[test]
fn each_size_of_storm_has_its_own_table() {
    for (bullets, slot) in [(4096, 20), (65536, 25), (70000, 30)] {
        let mut sim = Sim::with("storm", &format!("BULLETS={bullets}"), 0);
        assert!(sim.run(2).set("player.life=0").run(2).live("high_score")[slot]["score"].as_u64() > Some(0));
    }
}

#[test]
fn bomb_leads_to_the_title_only_from_a_pause_or_a_result() {
    let mut sim = Sim::new("classic");
    assert_eq!(sim.tap("bomb").field("outbox.opens"), 0);
    assert_eq!(sim.tap("pause").tap("bomb").field("outbox.opens"), 1);
    assert_eq!(sim.tap("pause").set("player.life=0").run(10).tap("bomb").field("outbox.opens"), 1);
    assert_eq!(sim.run(80).tap("bomb").field("outbox.opens"), 2);
    assert_eq!(sim.field("outbox.link"), "title");
}
