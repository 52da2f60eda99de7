//! Each lesson does what its page says, and so does the solution to its exercise, taken from that page.

use crate::{
    docs::blocks,
    harness::{Folder, Sim, difference, numbers, refuses, stdout_of},
};
use std::fs;

fn solved(page: &str) -> Sim {
    Sim::new(&patched(&format!("lesson-{}", &page[..2]), &format!("docs/tutorial/{page}.md"), 0).path("game"))
}

/// A copy of a game, with one of a page's diffs applied. A file's name follows `---`, and `@@` parts its changes.
fn patched(game: &str, page: &str, diff: usize) -> Folder {
    let (folder, page) = (Folder::with_copy_of(game), fs::read_to_string(page).unwrap());
    for file in format!("\n{}", blocks(&page, "diff")[diff]).split("\n--- ").skip(1) {
        let (name, changes) = file.split_once('\n').unwrap();
        for change in changes.split("@@\n") {
            let without = |sign| {
                change
                    .lines()
                    .filter(|line| !line.starts_with(sign))
                    .map(|line| format!("{}\n", &line[1..]))
                    .collect::<String>()
            };
            folder.edit(&format!("game/{name}"), &without('+'), &without('-'));
        }
    }
    folder
}

#[test]
fn the_first_eight_are_at_most_a_hundred_lines() {
    for lesson in 1..=8 {
        assert!(
            fs::read_to_string(format!("shaders/lesson-0{lesson}/lesson.wgsl")).unwrap().lines().count()
                <= 100
        );
    }
}

#[test]
fn counting() {
    assert_eq!(Sim::new("lesson-01").run(99).field("counter.count"), 100);
    assert_eq!(numbers(&solved("01-counting").run(149).get("counter"), ["count", "seconds"]), [30.0, 2.0]);
}

#[test]
fn input() {
    assert_eq!(
        numbers(&Sim::new("lesson-02").hold(100, "right down").get("ship"), ["x", "y"]),
        [1200.0, 1040.0]
    );
    assert_eq!(solved("02-input").hold(10, "right focus").hold(10, "right").field("ship.x"), 430);
}

#[test]
fn packing() {
    for (mut sim, top, shift) in [(Sim::new("lesson-03"), 7.0, 20), (solved("03-packing"), 12.0, 19)] {
        assert_eq!(sim.hold(130, "right").number("ship.speed"), top);
        for buttons in ["left", "left", "", "right", "left"] {
            let [x, speed] = sim.hold(150, buttons).stored("ship", ["x", "speed"])[0];
            assert_eq!(sim.field("by_hand.word"), (x | speed << shift) as u32);
        }
    }
}

#[test]
fn spawning() {
    let mut sim = Sim::new("lesson-04");
    sim.run(20).put("shot[0]", "x=900").put("shot[2]", "x=900").hold(1, "fire");
    let shots: Vec<_> = sim.live("shot").iter().map(|shot| numbers(shot, ["slot", "vy"])).collect();
    assert_eq!(shots, [[0.0, 0.0], [1.0, -2.0], [2.0, 0.0], [3.0, 0.0], [4.0, 2.0]]);

    let wall = solved("04-spawning").put("shot[7]", "x=900").hold(1, "bomb").live("shot");
    assert!(
        wall.iter()
            .filter(|shot| shot["x"] == 100)
            .map(|shot| numbers(shot, ["y"])[0] as u32)
            .eq((50..1000).step_by(50))
    );
}

#[test]
fn collisions() {
    let mut sim = Sim::new("lesson-05");
    sim.put("enemy[1]", "x=900 y=50 life=1")
        .put("enemy[2]", "x=900 y=50 life=1")
        .put("shot[0]", "x=900 y=50")
        .run(1);
    assert_eq!((sim.live("shot").len(), sim.live("enemy").len(), sim.number("player.score")), (0, 5, 0.0));
    assert_eq!(sim.run(5).field("player.score"), 100);

    let mut sim = solved("05-collisions");
    assert_eq!(sim.set("player.score=70 enemy[0].x=-40").run(20).field("player.score"), 20);
    assert_eq!(sim.set("enemy[0].x=-40").run(20).field("player.score"), 0);
}

#[test]
fn drawing() {
    let outline = |sim: &mut Sim| {
        let mut picture = sim.picture([640, 360]);
        picture
            .pixels_mut()
            .for_each(|pixel| pixel.0 = [u8::from(pixel.0.iter().any(|level| *level > 128)) * 255; 3]);
        picture
    };
    let mut sim = Sim::new("lesson-06");
    let asked = outline(sim.run(50));
    assert!(asked.contains(&255) && difference(&asked, &outline(sim.set("game.quads=1"))) < 0.0005);

    let mut sim = solved("06-drawing");
    let picture = sim.tap("fire").picture([1920, 1080]);
    for ball in sim.live("ball") {
        let [x, y, vx] = numbers(&ball, ["x", "y", "vx"]);
        assert_eq!(picture.get_pixel(x as u32, y as u32)[0] == 255, vx < 0.0, "{ball}");
    }
}

#[test]
fn pyramid() {
    let caught = |sim: &mut Sim| sim.hold(70, "left").stored("mote", ["caught"]);
    let mut sim = Sim::with("lesson-07", "MOTES=40001", 0);
    let count = caught(&mut sim).iter().filter(|mote| **mote == [1]).count();
    assert!(count > 2000 && sim.field("net.caught") == count);

    let mut sim = solved("07-pyramid");
    let first = caught(&mut sim).iter().position(|mote| *mote == [1]).unwrap();
    assert!(first > 0 && sim.field("net.first") == first);
}

#[test]
fn outbox() {
    let mut sim = solved("08-outbox");
    let [bounces, thuds] = numbers(&sim.run(600).get("outbox"), ["bounce", "thud"]);
    assert!(thuds >= 1.0 && bounces > thuds + 3.0, "{bounces} {thuds}");
    let wav = |folder: Folder| {
        stdout_of(&mut folder.texelstorm("run game --ticks 60 --wav out.wav"));
        folder.read("out.wav")
    };
    assert!(
        wav(patched("lesson-08", "docs/tutorial/08-outbox.md", 0)) != wav(Folder::with_copy_of("lesson-08"))
    );
}

#[test]
fn bricks() {
    let mut sim = Sim::new("lesson-09");
    sim.until(20_000, "fire", "game", |game| game["phase"] == "lost");
    sim.hold(2, "fire");
    // The bat follows the ball, a little to one side or the other.
    for turn in 0..4000 {
        let x = sim.run(10).number("ball.x") + sim.number("ball.vx") * 5.0 + f64::from(turn * 37 % 121 - 60);
        if sim.set(&format!("bat.x={x}")).field("game.phase") != "play" {
            break;
        }
    }
    assert_eq!(sim.get("game"), serde_json::json!({"phase": "won", "lives": 3, "score": 2520}));
    assert_eq!(sim.tap("restart").field("best.score"), 2520);

    let mut sim = solved("09-bricks");
    let mut hit =
        || sim.set("game.phase=play ball.x=80 ball.y=195 ball.vx=0 ball.vy=10").run(2).live("brick").len();
    assert_eq!([hit(), hit()], [72, 71]);
}

#[test]
fn the_stage_that_the_manual_writes_plays() {
    let mut sim = Sim::new(&patched("campaign", "docs/stages.md", 0).path("game"));
    assert_eq!(sim.run(96 + 40).live("enemy").iter().filter(|enemy| enemy["kind"] == 5).count(), 6);
    assert_eq!(sim.run(40).live("bullet").len(), 6 * 9);
}

#[test]
fn a_beginners_mistakes_come_with_advice() {
    for (from, to, advice) in [
        ("vec2i(20, 2 * i32(gun) + 1 - i32(GUNS))", "vec2i(20, gun)", "convert it"),
        ("Ship(vec2i(200, 540), 0u)", "Ship(vec2i(200, 540))", "every field"),
        ("if is_firing() {", "if ship.fired_at {", "one `bool`"),
        ("shot.at += shot.velocity", "shot.at.x += slot", "same type"),
        ("let gun =", "let target =", "another name"),
        (
            "@fragment\nfn picture(pixel: Pixel)",
            "@fragment\nfn picture(pixel: Pixel, @location(1) n: u32)",
            "@location(N) @interpolate",
        ),
        (
            "@fragment\nfn picture(pixel: Pixel)",
            "@fragment\nfn picture(pixel: Pixel, @location(1) b: bool)",
            "send a `bool`",
        ),
    ] {
        let folder = Folder::with_copy_of("lesson-04");
        refuses(&mut folder.edit("game/lesson.wgsl", from, to).texelstorm("check game"), 1, &[advice]);
    }
}

#[test]
fn the_section_that_the_manual_adds_is_played_in_its_place() {
    let mut sim = Sim::new(&patched("campaign", "docs/stages.md", 1).path("game"));
    sim.set("game.ghost=1 game.section=outrider game.damage=9999")
        .until(200, "", "game", |game| game["section"] == "minefield");
    assert_eq!(sim.run(200).live("enemy").len(), 3);
    sim.until(900, "", "game", |game| game["section"] == "deep_space");
}
