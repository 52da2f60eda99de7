use super::campaign;
use crate::harness::{Folder, Sim, refuses, stdout_of, texelstorm};
use serde_json::Value;

#[test]
fn what_would_silently_do_nothing_is_an_error_with_its_file_and_line() {
    for (file, from, to, complaint) in [
        ("patterns.toml", "arms = 16,", "arms = 1024,", "does not fit in `arms`"),
        ("patterns.toml", "every = 120, shape", "every = 0, shape", "`every` is 0, and must be at least 1"),
        ("kinds.csv", "bastion,large,520", "bastion,large,16383", "must be at most 16000"),
        ("sections.csv", "outrider,space,midboss,18,", "outrider,space,midboss,171,", "must be at most 170"),
        (
            "squads.toml",
            "\"space\", bar = 22,",
            "\"space\", bar = 24,",
            "must be below the `bars` of section `space`, which is 24",
        ),
        ("squads.toml", "[\"rain\"]", "[\"rian\"]", "did you mean `rain`"),
        ("ribbons.csv", "call,3,", "call,33,", "must be below the `bars` of section `call`"),
    ] {
        let (folder, path) = (Folder::with_copy_of("campaign"), format!("game/content/{file}"));
        let text = String::from_utf8(folder.read(&path)).unwrap();
        let place = format!("{file}:{}:", text.lines().position(|line| line.contains(from)).unwrap() + 1);
        refuses(&mut folder.edit(&path, from, to).texelstorm("check game"), 1, &[&place, complaint]);
    }
}

#[test]
fn a_ring_of_128_fires_and_a_boss_with_a_life_of_16384_can_be_beaten() {
    let folder = Folder::with_copy_of("campaign");
    folder.edit("game/content/patterns.toml", "\nroar = { ", "\nroar = { arms = 128 }\nunused = { ");
    folder.edit(
        "game/content/sections.csv",
        "pack_hunt,space,phase,22,4400",
        "pack_hunt,space,phase,22,16384",
    );
    let mut sim = Sim::new(&folder.path("game"));
    assert_eq!(sim.set("game.section=pack_hunt game.ghost=1").run(60).field("game.bullets"), 128);
    assert_eq!(sim.set("game.damage=16383").run(2).field("game.done_at"), 0);
    assert_ne!(sim.set("game.damage=16384").run(2).field("game.done_at"), 0);
}

#[test]
fn a_released_snapshot_loads_and_plays_on() {
    let run = "run campaign --load tests/fixtures/snapshot-1-campaign.png --json";
    let state = |more: &str| -> Value {
        serde_json::from_str(&stdout_of(&mut texelstorm(&format!("{run} {more}")))).unwrap()
    };
    let released: Value = serde_json::from_str(&stdout_of(&mut texelstorm(
        "inspect tests/fixtures/snapshot-1-campaign.png --json",
    )))
    .unwrap();
    let loaded = state("");
    for [record, field] in
        [["game", "section"], ["game", "score"], ["game", "damage"], ["player", "x"], ["player", "life"]]
    {
        assert_eq!(loaded[record][field], released[record][field]);
    }
    assert_eq!(loaded["bullet"].as_array().unwrap().len(), released["bullet"].as_array().unwrap().len());
    assert_eq!(state("--until game.section=frenzy --ticks 2400")["game"]["phase"], "play");
}

#[test]
fn the_scores_and_the_best_replay_of_the_first_version_are_left_alone() {
    let mut sim = campaign("");
    sim.run(2).put("high_score[5]", "score=900").set("game.score=5000 player.life=0").run(1);
    let scores = sim.stored("high_score", ["score"]);
    assert_eq!([scores[5], scores[6], scores[40]], [[900], [0], [5000]]);
    assert_eq!((sim.field("outbox.first_in"), sim.field("outbox.bests")), ("normal".into(), 0.into()));
}
