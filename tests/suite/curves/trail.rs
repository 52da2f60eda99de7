use super::{Drawn, FULL, Point, agrees_with_picture, nearest};
use crate::harness::{Sim, numbers};

const AROUND: [u32; 4] = [660, 240, 1260, 840];
const WIDTH: f64 = 40.0;

/// Lays a trail by hand, newest point first, with no flier to add to it.
fn lay(sim: &mut Sim, path: &[Point]) -> Drawn {
    let background = sim
        .reset()
        .set(&format!("game.clock=500 flier[0].alive=0 trail[0].width={WIDTH} point[1].alive=0"))
        .picture(FULL);
    let point = |index: usize| {
        path.get((500 + 120 - index) % 120).map(|[x, y]| [1, 1, (x * 4096.0) as i64, (y * 4096.0) as i64])
    };
    sim.fill("point", ["alive", "joined", "x", "y"], (0..120).map(point));
    Drawn { picture: sim.picture(FULL), background }
}

fn outside(point: Point, path: &[Point]) -> f64 {
    let gap = |(age, pair): (usize, &[Point])| {
        let (distance, t) = nearest(point, pair[0], pair[1]);
        distance - WIDTH / 2.0 * (1.0 - (age as f64 + t) / 119.0)
    };
    path.windows(2).enumerate().map(gap).fold(f64::MAX, f64::min)
}

#[test]
fn a_trail_tapers_with_no_holes_in_eight_headings() {
    let mut sim = Sim::new("demo-trail");
    for eighth in 0..8 {
        let (sin, cos) = (f64::from(eighth) * std::f64::consts::FRAC_PI_4).sin_cos();
        let path: Vec<Point> = (0..120)
            .map(|age| f64::from(age - 60) * 4.5)
            .map(|along| [960.0 + along * cos, 540.0 + along * sin])
            .collect();
        let tapered = |point| {
            let (distance, t) = nearest(point, path[0], path[119]);
            distance - WIDTH / 2.0 * (1.0 - t)
        };
        lay(&mut sim, &path).matches(AROUND, 0.75, tapered);
    }
}

#[test]
fn a_reversal_and_a_standstill_neither_pinch_nor_twist() {
    let x = |age: i32| 1000 - 6 * (age.min(25) - (age - 45).clamp(0, 40) + (age - 85).max(0));
    let path: Vec<Point> =
        (0..120).map(|age| [x(age).into(), 540.0 + f64::from((age - 85).max(0))]).collect();
    lay(&mut Sim::new("demo-trail"), &path)
        .matches([800, 500, 1140, 600], 0.75, |point| outside(point, &path));
}

#[test]
fn the_demo_flies_a_figure_of_eight_and_keeps_a_point_a_tick() {
    let mut sim = Sim::new("demo-trail");
    let points = sim.run(400).live("point");
    assert_eq!(points.len(), 120);
    for age in 0..120 {
        let angle = ((400 - age) as f64).to_radians();
        let [x, y] = numbers(&points[(401 - age) % 120], ["x", "y"]);
        assert!((x - 960.0 - 700.0 * angle.sin()).hypot(y - 540.0 - 340.0 * (2.0 * angle).sin()) < 0.5);
    }
    assert_eq!(
        Sim::with("demo-trail", "TRAILS=1024", 0).run(130).stored("point", ["alive", "joined"]),
        vec![[1, 1]; 1024 * 120]
    );
}

#[test]
fn a_trail_outlives_its_owner_and_is_not_joined_by_the_next() {
    let mut sim = Sim::new("demo-trail");
    let background = sim.picture([960, 540]);
    let lit = |sim: &mut Sim| {
        let drawn = Drawn { picture: sim.picture([960, 540]), background: background.clone() };
        ((0..960 * 540).filter(|pixel| drawn.at(pixel % 960, pixel / 960)).count(), drawn)
    };
    let whole = lit(sim.run(90)).0;
    let fading = lit(sim.hold(1, "fire").run(60)).0;
    assert!(0 < fading && fading < whole / 2);
    assert_eq!(lit(sim.run(60)).0, 0);
    assert!(lit(sim.reset().set("trail[0].lifetime=20").run(90)).0 < whole / 3);
    let (_, green) = lit(sim.reset().set("trail[0].red=0 trail[0].green=255 trail[0].blue=0").run(90));
    assert!(matches!(green.picture.get_pixel(830, 270).0, [0..40, 240..=255, 0..90]));

    // It ends at the far right, and on the next tick starts again in the middle.
    let (_, reborn) = lit(sim.reset().run(90).set("flier[0].alive=0").hold(1, "fire").run(5));
    assert!(reborn.at(829, 275) && reborn.at(490, 280) && !reborn.at(660, 270));
}

#[test]
fn a_harmful_trail_hurts_where_it_is_drawn() {
    let (mut sim, mut random) = (Sim::new("demo-trail"), fastrand::Rng::with_seed(3));
    let path: Vec<Point> = (0..120)
        .map(|age| [700.0 + f64::from(age) * 4.0, 540.0 + 25.0 * (f64::from(age) / 9.0).sin()])
        .collect();
    let drawn = lay(&mut sim, &path);
    let laid = sim.state();
    let mut touches = |fields: &str, buttons| {
        sim.write(&laid.parts);
        sim.set(fields).hold(1, buttons).get("trail")[0]["touching"] == true
    };
    let mut hits = 0;
    for _ in 0..300 {
        // The last few points are too thin to show.
        let at = [random.u32(660..1140), random.u32(490..590)];
        let touched = touches(&format!("player.x={} player.y={}", at[0], at[1]), "");
        assert!(agrees_with_picture(touched, at, 8.0, |x, y| drawn.at(x, y)), "{at:?}");
        hits += usize::from(touched);
    }
    assert!((60..240).contains(&hits));
    assert!(!touches("player.x=700 player.y=540 trail[0].harmful=0", ""));
}
