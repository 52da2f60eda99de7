use super::{Drawn, FULL, Point, agrees_with_picture, distance_to_path};
use crate::harness::{Sim, numbers};
use image::RgbImage;

fn still_wall() -> Sim {
    let mut sim = Sim::new("demo-wall");
    sim.set("game.drift=0");
    sim
}

fn points(sim: &mut Sim, pool: &str, count: usize) -> Vec<Point> {
    sim.live(pool)[..count].iter().map(|point| numbers(point, ["x", "y"])).collect()
}

/// The top is bluer than the sides, even on a seam.
fn is_top(picture: &RgbImage, x: u32, y: u32) -> bool {
    picture.get_pixel(x, y)[2] > 140 && picture.get_pixel(x, y)[0] < 112
}

#[test]
fn the_wall_passes_through_its_knots_and_is_smooth() {
    let mut sim = still_wall();
    let knots = points(&mut sim, "knot", 7);
    for (closed, divisions) in [(0, 6), (0, 7), (0, 50), (0, 100), (1, 7), (1, 23), (1, 100)] {
        let joints = points(
            sim.set(&format!("wall.closed={closed} wall.divisions={divisions}")),
            "joint",
            divisions + 1,
        );
        assert!(knots.iter().all(|knot| joints.contains(knot)), "{divisions} divisions");
        assert_eq!([joints[0], joints[divisions]], [knots[0], knots[6 * (1 - closed)]]);
        let picture = sim.picture(FULL);
        assert!(knots.iter().all(|[x, y]| is_top(&picture, *x as u32, *y as u32)));
        for (x, y) in (700..1780)
            .step_by(3)
            .flat_map(|x| (100..1040).step_by(3).map(move |y| (x, y)))
            .filter(|_| divisions == 23)
        {
            let outside = distance_to_path([f64::from(x) + 0.5, f64::from(y) + 0.5], &joints) - 18.0;
            assert!(outside > -1.0 || is_top(&picture, x, y), "a hole at ({x}, {y})");
        }
        let heading = |pair: &[Point]| (pair[1][1] - pair[0][1]).atan2(pair[1][0] - pair[0][0]);
        assert!(
            divisions < 100
                || joints.windows(3).all(|three| (heading(&three[1..]) - heading(three)).cos() > 0.85)
        );
    }
    assert_eq!(points(sim.set("wall.closed=0 wall.divisions=2"), "joint", 3), [knots[0], knots[3], knots[6]]);
}

#[test]
fn the_texture_runs_evenly_however_the_knots_are_spaced() {
    let mut sim = still_wall();
    let knots: String = [400, 520, 800, 1500]
        .iter()
        .enumerate()
        .map(|(slot, x)| format!(" knot[{slot}].x={x} knot[{slot}].y=800"))
        .collect();
    let picture = sim.set(&format!("wall.count=4 wall.divisions=30{knots}")).picture(FULL);
    let is_seam = |x| picture.get_pixel(x, 800)[0] < 80;
    let seams: Vec<u32> = (420..1490).filter(|x| is_seam(*x) && !is_seam(x - 1)).collect();
    assert!(
        seams.len() == 13 && seams.iter().zip(1..).all(|(x, panel)| x.abs_diff(398 + 80 * panel) <= 1),
        "{seams:?}"
    );
}

#[test]
fn its_height_shows_in_perspective() {
    let mut sim = still_wall();
    let sky = sim.set("wall.count=0").picture(FULL);
    for (y, height) in [(900.0, 200.0), (900.0, 600.0), (250.0, 400.0)] {
        let picture = sim
            .set(&format!(
                "wall.count=2 wall.height={height} knot[0].x=500 knot[0].y={y} knot[1].x=1400 knot[1].y={y}"
            ))
            .picture(FULL);
        let drawn =
            (130..1080).filter(|y| picture.get_pixel(930, *y) != sky.get_pixel(930, *y)).count() as f64;
        // The side that faces the middle of the field reaches in towards it.
        let side = (f64::abs(y - 540.0) - 18.0) * height / (1100.0 + height);
        assert!((drawn - 36.0 - side).abs() <= 2.0, "{drawn} for a side of {side}");
    }
}

#[test]
fn it_blocks_where_its_top_is_drawn() {
    let (mut sim, mut random) = (still_wall(), fastrand::Rng::with_seed(4));
    let background = sim.set("wall.count=0").picture(FULL);
    let joints = points(sim.set("wall.count=7 wall.divisions=20 wall.closed=1"), "joint", 21);
    let drawn = Drawn { picture: sim.picture(FULL), background };
    let mut blocked = 0;
    for _ in 0..25 {
        let spots: Vec<[u32; 2]> = (0..48)
            .map(|_| random.choice(&joints).unwrap().map(|axis| axis as u32 + random.u32(..90) - 45))
            .collect();
        sim.fill(
            "bullet",
            ["alive", "x", "y"],
            spots.iter().map(|[x, y]| Some([1, i64::from(*x) << 12, i64::from(*y) << 12])),
        );
        for (spot, [alive]) in spots.iter().zip(sim.run(1).stored("bullet", ["alive"])) {
            assert!(
                agrees_with_picture(alive == 0, *spot, 10.0, |x, y| drawn.at(x, y)
                    && is_top(&drawn.picture, x, y)),
                "{spot:?}"
            );
            blocked += 1 - alive;
        }
    }
    assert!((300..1000).contains(&blocked), "{blocked}");
}

#[test]
fn nothing_gets_into_a_thin_closed_wall_at_any_speed() {
    let (mut sim, mut random) = (Sim::new("demo-wall"), fastrand::Rng::with_seed(5));
    sim.set("wall.closed=1 wall.thickness=1 player.x=700");
    for speed in [9.0, 32.0, 120.0, 600.0] {
        let bullet = |index: i32| {
            let (sin, cos) = f64::from(index).sin_cos();
            Some([1, 1300 << 12, 560 << 12, (speed * cos * 4096.0) as i64, (speed * sin * 4096.0) as i64])
        };
        sim.set("game.drift=0").fill("bullet", ["alive", "x", "y", "vx", "vy"], (0..48).map(bullet));
        for _ in 0..60 {
            let (joints, bullets) = (points(&mut sim, "joint", 73), sim.run(1).live("bullet"));
            let from_turret = |[x, y, vx, vy]: [f64; 4]| ((x - 1840.0) * vy - (y - 540.0) * vx).abs() < 1.0;
            assert!(
                bullets.iter().map(|bullet| numbers(bullet, ["x", "y", "vx", "vy"])).all(|bullet| is_inside(
                    [bullet[0], bullet[1]],
                    &joints
                )
                    != from_turret(bullet))
            );
        }
    }

    sim.set("game.drift=3");
    for _ in 0..150 {
        sim.hold(4, ["right fire", "right up fire", "right down fire"][random.usize(..3)]);
        let joints = points(&mut sim, "joint", 73);
        let mut things = sim.live("shot").into_iter().chain([sim.get("player")]);
        assert!(things.all(|thing| !is_inside(numbers(&thing, ["x", "y"]), &joints)));
    }
}

/// Whether a ray to the right crosses the outline an odd number of times.
fn is_inside([x, y]: Point, outline: &[Point]) -> bool {
    let crosses = |pair: &&[Point]| {
        let ([ax, ay], [bx, by]) = (pair[0], pair[1]);
        (ay > y) != (by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
    };
    outline.windows(2).filter(crosses).count() % 2 == 1
}
