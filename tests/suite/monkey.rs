//! A seeded monkey presses, clicks and touches its way through every menu.

use crate::harness::Sim;
use fastrand::Rng;
use std::collections::BTreeSet;

/// One thing that a hand can do. Most of its pointing is where the menus are.
fn fidget(sim: &mut Sim, random: &mut Rng, columns: std::ops::Range<i32>) {
    const KEYS: [&str; 12] =
        ["up", "up", "up", "down", "down", "left", "right", "fire", "fire", "fire", "bomb", "pause"];
    let at = match random.u32(..8) {
        0 => [random.i32(-300..2200), random.i32(-900..2000)],
        _ => [random.i32(columns), random.i32(260..940)],
    };
    match random.u32(..20) {
        0..12 => sim.tap(random.choice(KEYS).unwrap()),
        12..14 => sim.click(at),
        14..16 => sim.point("fire touch", at).point("fire touch tap", at).point("", at),
        16 => sim.point("fire touch down", at).point("", at),
        17 => sim.point("", at).point("wheel-down", [at[0] + 9, at[1]]),
        18 => sim.tap(&format!("{} {}", random.choice(KEYS).unwrap(), random.choice(KEYS).unwrap())),
        _ => sim.hold(random.u32(1..60), "restart").run(1),
    };
}

#[test]
fn in_the_title_it_finds_every_page_and_can_always_get_back() {
    let (mut sim, mut random, mut pages) = (Sim::new("title"), Rng::with_seed(17), BTreeSet::new());
    sim.put("high_score[15]", "score=900");
    for round in 0..150 {
        for _ in 0..40 {
            fidget(&mut sim, &mut random, 100..1100);
            pages.insert(sim.field("game.page").to_string());
        }
        // Or it would take thousands of rounds to get from some section of Practice to its first row.
        sim.set("profile.practice=0").run(30);
        for _ in 0..2 {
            if round % 2 == 0 {
                sim.tap("bomb")
            } else {
                sim.click([920, 316])
            };
        }
        assert_eq!(sim.field("game.page"), "main", "round {round}");
    }
    assert_eq!(pages.len(), sim.live("page").len(), "{pages:?}");
    assert_eq!(sim.live("high_score").len(), 1);
}

/// Each attempt is given a better score than the last, which must then come to head the table however it ends.
fn romp(game: &str, table: usize, rounds: u32) -> BTreeSet<String> {
    let (mut sim, mut random, mut pages) = (Sim::new(game), Rng::with_seed(17), BTreeSet::new());
    let score_of = |sim: &mut Sim| sim.number("game.score") as i64;
    for round in 1..=rounds {
        sim.run(3).set(&format!("game.score={} player.life=5", round * 100_000));
        if random.u32(..3) == 0 {
            sim.set("player.life=0").run(random.u32(70..90));
        } else {
            sim.tap("pause").set(&format!("menu.row={}", random.u32(..5)));
        }
        let check = |sim: &mut Sim, before: i64| {
            let has_ended = score_of(sim) < before || sim.field("outbox.running") == false;
            let [best] = sim.stored("high_score", ["score"])[table * 5];
            assert!(
                !has_ended || best >= before.min(i64::from(round) * 100_000),
                "round {round}: {before} is lost"
            );
        };
        for _ in 0..16 {
            let before = score_of(&mut sim);
            fidget(&mut sim, &mut random, 560..1360);
            pages.insert(sim.field("menu.page").as_str().unwrap().to_owned());
            // A score that was earned after a restart may be too low for the table.
            if before >= 100_000 {
                check(&mut sim, before);
            }
        }

        // There is no dead end: these few keys always lead back into play.
        let is_playing = (0..12).any(|_| {
            match sim.run(25).field("menu.page").as_str().unwrap() {
                "none" => &mut sim,
                "signing" => sim.tap("fire"),
                "result" => sim.set("menu.row=0").tap("fire"),
                _ => sim.tap("bomb"),
            };
            sim.run(3).field("game.phase") == "play"
        });
        assert!(is_playing, "round {round}: {}", sim.get("menu"));
    }
    pages
}

#[test]
fn in_classic_it_loses_no_score_and_meets_no_dead_end() {
    assert!(romp("classic", 3, 40).iter().eq(["none", "options", "pause", "result", "signing"]));
}

#[test]
fn in_the_campaign_it_loses_no_score_and_meets_no_dead_end() {
    let pages = romp("campaign", 8, 28);
    assert!(
        pages.iter().eq(["none", "options", "pause", "quit", "restart", "result", "signing"]),
        "{pages:?}"
    );
}
