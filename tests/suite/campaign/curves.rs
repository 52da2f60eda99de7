use super::{campaign, count_of};
use crate::harness::{Sim, numbers};

#[test]
fn missiles_home_on_the_ship_and_leave_trails() {
    for ship in [100.0, 1000.0] {
        let mut sim = campaign(&format!("game.section=pack_hunt game.ghost=1 player.y={ship}"));
        sim.run(2 * 96 + 170);
        let missiles: Vec<_> = sim
            .live("enemy")
            .into_iter()
            .filter(|enemy| enemy["kind"] == 2 && enemy["age"].as_u64() > Some(150))
            .collect();
        assert_eq!(missiles.len(), 2);
        for missile in missiles {
            let [x, y, vx, vy] = numbers(&missile, ["x", "y", "vx", "vy"]);
            assert!(
                ((300.0 - x) * vy - (ship - y) * vx).abs() / (300.0 - x).hypot(ship - y) < 0.3,
                "{missile}"
            );
        }
        assert!((2 * 28..=28 * count_of(&mut sim, "missile")).contains(&sim.live("point").len()));
    }
}

/// The first lancer of this section aims two lasers that bend inwards.
fn first_lasers() -> Sim {
    let mut sim = campaign("game.section=deep_space");
    sim.until(300, "", "laser", |lasers| lasers[1].is_object());
    sim
}

#[test]
fn a_laser_curves_and_warns_for_a_second_before_it_hurts() {
    let mut sim = first_lasers();
    let lit = |sim: &mut Sim, x| {
        let picture = sim.picture([1920, 1080]);
        (150..520).find(|&y| matches!(picture.get_pixel(x, y).0, [100..=255, 0..90, 70..=255])).unwrap()
    };
    let [near, middle, far] = [1500, 1000, 500].map(|x| lit(&mut sim, x));
    assert!(middle.abs_diff((near + far) / 2) > 30, "{near} {middle} {far}");

    let y = lit(sim.run(30), 1000);
    sim.set(&format!("player.x=1000 player.y={}", y + 1));
    let waited = sim.until(100, "", "player", |player| player["touched_at"] != 0);
    assert!((34..55).contains(&waited), "{waited}");
}

#[test]
fn a_laser_goes_out_with_its_enemy() {
    let mut sim = first_lasers();
    assert!(sim.set("enemy[0].alive=0").run(1).live("laser").is_empty());
}

#[test]
fn the_canyon_stops_the_ship_its_shots_and_bullets_and_hurts_except_on_easy() {
    for (difficulty, hurts) in [("normal", true), ("easy", false)] {
        let mut sim = campaign(&format!("game.section=narrows game.difficulty={difficulty} game.ghost=1"));
        sim.run(5 * 96)
            .set("game.ghost=0 player.x=400")
            .put("bullet[900]", "x=400 y=540 vy=25 size=1")
            .put("shot[9]", "x=400 y=540 vy=-25");
        sim.set("player.x=350").run(14);
        assert!(sim.live("shot").is_empty() && sim.live("bullet").iter().all(|bullet| bullet["slot"] != 900));

        sim.set("player.y=0 player.touched_at=0 player.hit_at=0 player.bombed_at=0").hold(1, "up");
        assert!((230.0..300.0).contains(&sim.number("player.y")), "{}", sim.get("player"));
        assert_eq!(sim.field("player.touched_at") != 0, hurts);
    }
}

#[test]
fn turrets_ride_on_the_banks() {
    let mut sim = campaign("game.section=canyon game.ghost=1");
    let joints: Vec<_> =
        sim.run(6 * 96).live("joint").iter().map(|joint| numbers(joint, ["x", "y"])).collect();
    let turrets: Vec<_> = sim.live("enemy").into_iter().filter(|enemy| enemy["kind"] == 4).collect();
    assert_eq!(turrets.len(), 6);
    for turret in turrets {
        let [x, y] = numbers(&turret, ["x", "y"]);
        assert!(
            joints.iter().any(|joint| (joint[0] - x).abs() < 60.0 && (joint[1] - y).abs() < 65.0),
            "{turret}"
        );
    }
}

#[test]
fn riding_a_ribbon_fills_the_well_and_charges_a_bomb() {
    for (y, rides) in [(445, true), (635, false)] {
        let mut sim = campaign(&format!(
            "game.section=canyon game.ghost=1 player.x=400 player.y={y} player.charge=500 player.well=0"
        ));
        sim.run(5 * 96 - 10);
        assert_eq!(sim.field("player.bombs"), 3 + u32::from(rides));
        assert_eq!(sim.number("player.well") > 2000.0, rides);
    }
}

#[test]
fn ribbons_arrive_on_the_beat_whenever_the_midboss_falls() {
    for delay in [100, 137] {
        let mut sim = campaign("game.section=sexton game.ghost=1 player.x=400 player.y=635");
        sim.run(delay).set("game.damage=99999").until(900, "", "ledger", |ledger| ledger["riding"] == true);
        assert_eq!(sim.field("game.section"), "narrows");
        assert_eq!(sim.number("outbox.music_tick") % 96.0, 0.0);
    }
}

#[test]
fn the_cage_turns_in_three_dimensions_and_its_nodes_grow_back() {
    let mut sim = campaign("game.section=lattice game.ghost=1");
    let struts = sim.run(500).live("strut");
    assert_eq!((struts.len(), count_of(&mut sim, "node")), (30, 12));
    for strut in &struts {
        let [x, y, z, end_x, end_y, end_z] =
            numbers(strut, ["x", "y", "depth", "end_x", "end_y", "end_depth"]);
        assert!(((x - end_x).hypot(y - end_y).hypot(z - end_z) - 347.0).abs() < 6.0, "{strut}");
    }
    assert_ne!(struts[0]["depth"], sim.run(60).live("strut")[0]["depth"]);

    let node = sim.live("enemy").swap_remove(3);
    sim.set("enemy[3].life=16207").put("shot[0]", &format!("x={} y={}", node["x"], node["y"])).run(3);
    assert_eq!((sim.live("strut").len(), count_of(&mut sim, "bud")), (25, 1));
    assert_eq!(sim.field("game.damage"), 180);
    let warnings = sim.run(320).live("strut").iter().filter(|strut| strut["solid"] == false).count();
    assert_eq!((warnings, count_of(sim.run(80), "node")), (5, 12));

    let [x, y, end_x, end_y] = numbers(&sim.live("strut")[0], ["x", "y", "end_x", "end_y"]);
    sim.set(&format!("player.x={} player.y={}", (x + end_x) / 2.0, (y + end_y) / 2.0));
    assert_eq!(sim.run(2).field("ledger.burned"), true);
}
