use super::{campaign, touch};
use crate::harness::{difference, numbers, stdout_of, texelstorm};
use serde_json::Value;

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn the_autopilot_wins() {
    let run = "run campaign --set game.autopilot=1 --until game.phase=won --ticks 60000 --json";
    let state: Value = serde_json::from_str(&stdout_of(&mut texelstorm(run))).unwrap();
    assert_eq!((&state["game"]["ghost"], &state["game"]["continues"]), (&false.into(), &0.into()));
    assert!((11.0..14.0).contains(&(numbers(&state, ["tick"])[0] / 3600.0)));
    assert_eq!(state["high_score"], serde_json::json!([]));
}

#[test]
fn a_ship_that_never_moves_loses_even_if_it_fires() {
    let mut sim = campaign("");
    for buttons in ["", "fire"] {
        sim.reset();
        assert!((0..100).any(|_| sim.hold(100, buttons).field("game.phase") == "lost"), "{buttons}");
    }
}

#[test]
fn easy_is_gentler_and_hard_is_fiercer() {
    let [easy, normal, hard] = ["easy", "normal", "hard"].map(|difficulty| {
        let mut sim = campaign(&format!("game.section=frenzy game.ghost=1 game.difficulty={difficulty}"));
        let bullets = sim.run(130).live("bullet");
        let [vx, vy] = numbers(bullets.iter().find(|bullet| bullet["size"] == 40).unwrap(), ["vx", "vy"]);
        [bullets.len() as f64, vx.hypot(vy)]
    });
    assert!((0..2).all(|figure| easy[figure] * 1.1 < normal[figure] && normal[figure] * 1.1 < hard[figure]));

    let mut sim = campaign("game.difficulty=easy");
    touch(sim.run(2)).run(30);
    assert_eq!(numbers(&sim.get("player"), ["life", "bombs"]), [5.0, 2.0]);
}

#[test]
fn a_continue_starts_the_section_again_with_no_score_three_times() {
    let mut sim = campaign("game.section=scythes");
    for credits in [3, 2, 1, 0] {
        sim.run(100).set("game.score=5000 player.life=0").run(2).tap("fire");
        assert_eq!(sim.field("game.phase"), "lost");
        let last_score = sim.number("game.score");
        assert!(last_score >= 5000.0);
        sim.run(80).tap("fire").run(2);
        assert_eq!([sim.number("game.score"), sim.number("player.life")], [0.0, 3.0]);
        // With none left, the first choice is to play again.
        assert_eq!(sim.number("game.continues"), f64::from(if credits > 0 { 4 - credits } else { 0 }));
        assert!(sim.live("enemy").iter().all(|boss| numbers(boss, ["age"])[0] < 5.0));
    }
}

#[test]
fn a_continue_is_never_spent_for_nothing_and_the_wait_for_it_is_not_counted() {
    let mut sim = campaign("");
    let outcomes = [80, 81, 300].map(|wait| {
        sim.reset().set("player.life=0").run(wait).tap("fire").run(2);
        let game = sim.get("game");
        let played = numbers(&game, ["clock"])[0] - numbers(&game, ["waited"])[0];
        format!("{} {} {} {played}", game["phase"], game["continues"], sim.field("player.life"))
    });
    assert_eq!(outcomes, [r#""lost" 0 0 85"#, r#""play" 1 3 4"#, r#""play" 1 3 4"#]);
}

#[test]
fn a_restart_goes_back_to_where_practice_began() {
    let mut sim = campaign("game.section=peal game.difficulty=hard game.ghost=1");
    let first = [sim.run(200).get("player"), sim.get("bullet"), sim.get("ledger")];
    sim.set("game.damage=99999").until(300, "", "game", |game| game["section"] == "crescendo");
    sim.tap("restart").run(200);
    assert_eq!([sim.get("player"), sim.get("bullet"), sim.get("ledger")], first);
    assert_eq!(first[0]["power"], 12);
    assert_eq!(sim.set("game.ghost=0 game.score=99 player.life=0").run(3).field("signing.alive"), false);
}

#[test]
fn a_pause_stops_everything() {
    let mut sim = campaign("");
    for section in ["narrows", "prism", "frenzy"] {
        let expected = sim.reset().set(&format!("game.section={section} game.autopilot=1")).run(520).state();
        sim.reset().set(&format!("game.section={section} game.autopilot=1"));
        let paused = sim.run(400).hold(30, "pause").run(30).hold(1, "pause").run(119).state();
        assert_eq!(
            expected.differences(&paused).map(|difference| difference.path).collect::<Vec<_>>(),
            [""; 0]
        );
    }
}

#[test]
fn a_stage_ends_with_a_result_that_fire_dismisses() {
    let mut sim = campaign("game.section=frenzy game.ghost=1");
    let fighting = sim.run(100).picture([640, 360]);
    sim.set("game.damage=99999 ledger.kills=10 ledger.grazes=4").run(100).tap("fire").run(140);
    assert_eq!(sim.number("game.bonus"), 97_000.0 + 2000.0 + 200.0 + 100_000.0);
    assert!(difference(&fighting, &sim.picture([640, 360])) > 0.05);
    assert_eq!(sim.tap("fire").field("game.section"), "canyon");
    assert_eq!(sim.field("ledger.kills"), 0);
}

#[test]
fn the_ending_wins_and_unlocks() {
    let mut sim = campaign("");
    sim.run(2)
        .set("game.section=ending game.clock=1140")
        .until(20, "", "game", |game| game["phase"] == "won");
    assert_eq!(sim.field("profile.cleared"), 1 << 8);
    assert_eq!(numbers(&sim.live("high_score")[0], ["slot", "score"]), [40.0, 360_000.0]);
}

#[test]
fn a_late_autopilot_acts_on_each_choice_that_many_ticks_later() {
    let mut sim = campaign("game.autopilot=1 game.reaction=15");
    assert_eq!(sim.until(40, "", "player", |player| player["x"] != 300.0), 16);
}

#[test]
fn scratch_is_a_pure_function_of_the_state() {
    let hash = |is_rebuilt: bool| {
        let mut sim = campaign("game.section=pack_hunt game.autopilot=1 game.reaction=5");
        for _ in 0..30 {
            let state = sim.run(23).state();
            if is_rebuilt {
                sim.write(&state.parts);
            }
        }
        assert!(sim.number("ledger.best_catch") > 0.0);
        sim.hash()
    };
    assert_eq!(hash(true), hash(false));
}

#[test]
fn what_hurts_what_is_heavy_and_what_is_yours_differ_in_greyscale() {
    let mut sim = campaign("game.ghost=1");
    let mut heart_and_ring = |fields: &str, ring_x| {
        let picture = image::imageops::grayscale(
            &sim.put("bullet[999]", &format!("x=700 y=640 {fields}")).picture([1920, 1080]),
        );
        [700, ring_x].map(|x| picture.get_pixel(x, 640).0[0])
    };
    let [small, heavy, gold] = [("size=24 hue=1", 708), ("size=40 heavy=1", 713), ("side=held", 708)]
        .map(|(fields, x)| heart_and_ring(fields, x));
    assert!(small[0] == 255 && small[1] < 140, "{small:?}");
    assert!(heavy[0] < 30 && heavy[1] > 190, "{heavy:?}");
    assert!((130..200).contains(&gold[0]) && gold[1] < 40, "{gold:?}");
}

#[test]
fn scenery_is_dim_and_nothing_flashes_the_whole_field() {
    let mean = |picture: &image::RgbImage| {
        picture.iter().map(|level| f64::from(*level)).sum::<f64>() / picture.len() as f64
    };
    let mut sim = campaign("");
    for section in ["frenzy", "narrows", "gyre"] {
        sim.reset().set(&format!("game.section={section} game.ghost=1"));
        assert!(mean(&sim.run(20).picture([320, 180])) < 32.0, "{section}");
        sim.run(300);

        // Through a bomb and the boss's end, count the ticks on which a tenth of the range is crossed.
        sim.tap("bomb").set("game.damage=99999");
        let levels: Vec<f64> = (0..120).map(|_| mean(&sim.hold(1, "fire").picture([160, 90]))).collect();
        assert!(levels.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 25.0).count() <= 1, "{section}");
    }
}

#[test]
fn the_shake_and_the_background_can_be_turned_off() {
    let mut sim = campaign("game.section=fortress game.ghost=1");
    let still = sim.run(70).picture([640, 360]);
    assert!(still != sim.set("ledger.crashed_at=70").picture([640, 360]));
    assert!(still == sim.set("profile.shake=0").picture([640, 360]));
    let dark = sim.set("profile.brightness=0").picture([640, 360]);
    assert!(
        dark.pixels().filter(|pixel| pixel.0.iter().all(|level| *level < 4)).count() > 640 * 360 * 9 / 10
    );
}

#[test]
fn a_stage_of_play_makes_every_sound_that_it_should() {
    let mut sim = campaign("game.section=deep_space game.autopilot=1");
    // A counter may come round to zero again.
    let outboxes: Vec<Value> = (0..54).map(|_| sim.run(50).get("outbox")).collect();
    let outbox = &outboxes[53];
    for sound in [
        "shot",
        "hit",
        "kill",
        "crash",
        "volley",
        "graze",
        "pickup",
        "reward",
        "alarm",
        "well_fills",
        "well_opens",
        "well_catches",
        "well_throws",
        "chip",
        "layer_1",
        "layer_2",
    ] {
        assert!(outboxes.iter().any(|outbox| outbox[sound] != 0), "{sound}");
    }
    assert_eq!([&outbox["song"], &outbox["hurt"]], [&Value::from("maw"), &0.into()]);
}
