//! What the shooters share: high scores and initials.

use crate::harness::Sim;

const CLASSIC_TABLE: usize = 15;

fn lose_with<'a>(sim: &'a mut Sim, assignments: &str) -> &'a mut Sim {
    sim.tap("restart").set(&format!("player.life=0 {assignments}")).run(90)
}

fn table(sim: &mut Sim) -> Vec<i64> {
    sim.stored("high_score", ["score"])[CLASSIC_TABLE..][..6].concat()
}

#[test]
fn a_score_takes_its_place_and_the_lowest_drops_off() {
    let mut sim = Sim::new("classic");
    for score in [30, 0, 50, 10, 40, 20, 5, 45] {
        lose_with(&mut sim, &format!("game.score={score}"));
    }
    assert_eq!(table(&mut sim), [50, 45, 40, 30, 20, 0]);
    assert_eq!((sim.field("outbox.running"), sim.field("outbox.bests")), (false.into(), 2.into()));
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
    let initials = sim.stored("high_score", ["first", "second", "third"]);
    assert_eq!(initials[CLASSIC_TABLE..][..2], [[2, 1, 25], [2, 0, 25]]);
}

#[test]
fn each_size_of_storm_has_its_own_table() {
    for (bullets, slot) in [(4096, 50), (65536, 55), (70000, 60)] {
        let mut sim = Sim::with("storm", &format!("BULLETS={bullets}"), 0);
        assert_eq!(sim.run(2).set("player.life=0").run(2).live("high_score")[0]["slot"], slot);
    }
}

#[test]
fn first_place_on_one_difficulty_counts_whatever_the_others_have() {
    let mut sim = Sim::new("campaign");
    sim.run(2).put("high_score[35]", "score=900").set("game.score=500 player.life=0").run(1);
    assert_eq!((sim.field("outbox.first_in"), sim.field("outbox.bests")), ("normal".into(), 0.into()));
    assert_eq!(
        sim.hold(50, "restart").set("game.score=400 player.life=0").run(1).field("outbox.first_in"),
        0
    );
}
