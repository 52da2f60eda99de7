use super::{Drawn, FULL, Point, distance_to_path};
use crate::harness::{Sim, numbers};
use image::RgbImage;
use texelstorm::game::Input;

const MIDDLE: [u32; 4] = [780, 360, 1140, 720];
const SOLID: &str = "line.view=solid line.sides=24 game.yaw=0 game.pitch=0";

fn draw(sim: &mut Sim, nodes: &[[f64; 3]], fields: &str) -> Drawn {
    let node = |(slot, [x, y, z]): (usize, &[f64; 3])| {
        format!(" node[{slot}].x={x} node[{slot}].y={y} node[{slot}].z={z} node[{slot}].size=0")
    };
    sim.reset().set(&format!(
        "line.count={}{} {fields}",
        nodes.len(),
        nodes.iter().enumerate().map(node).collect::<String>()
    ));
    Drawn { picture: sim.run(1).picture(FULL), background: RgbImage::new(FULL[0], FULL[1]) }
}

fn check_width(sim: &mut Sim, nodes: &[[f64; 3]], width: f64, view: &str) {
    let path: Vec<Point> = nodes.iter().map(|[x, y, _]| [*x, *y]).collect();
    // Half a pixel on each side is anti-aliasing.
    draw(sim, nodes, &format!("line.width={width} {view}"))
        .matches(MIDDLE, 0.75, |point| distance_to_path(point, &path) - width / 2.0);
}

#[test]
fn the_width_is_even_at_every_angle() {
    let mut sim = Sim::new("demo-line");
    for (degrees, width) in
        (0..360).step_by(45).map(|degrees| degrees + degrees / 20).zip([5.0, 31.0, 64.0].into_iter().cycle())
    {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let nodes =
            [[960.3, 540.6, 0.0], [960.3 + 130.0 * cos, 540.6 + 130.0 * sin, f64::from(degrees) - 90.0]];
        check_width(&mut sim, &nodes, width, "");
        check_width(&mut sim, &nodes, width, SOLID);

        // The ink across the middle of the edge adds up to the width.
        let picture =
            draw(&mut sim, &nodes, &format!("line.width={width} node[0].hue=0 node[1].hue=0")).picture;
        let ink = |across: f64| {
            let [x, y] = [960.3 + 65.0 * cos - across * sin, 540.6 + 65.0 * sin + across * cos];
            f64::from(picture.get_pixel(x as u32, y as u32)[0]) / 255.0
        };
        let measured: f64 = (-600..600).map(|tenths| ink(f64::from(tenths) / 10.0) / 10.0).sum();
        assert!((measured - width).abs() < 1.0, "{measured} for {width} at {degrees}");
    }
}

#[test]
fn hairpins_repeated_nodes_and_edges_along_z_keep_the_width() {
    let mut sim = Sim::new("demo-line");
    let hairpin = [
        [830.0, 500.0, 0.0],
        [1090.0, 520.0, 0.0],
        [830.0, 506.0, 0.0],
        [1000.0, 513.0, 0.0],
        [830.0, 506.0, 0.0],
    ];
    let stutter = [
        [850.0, 420.0, 0.0],
        [850.0, 420.0, 0.0],
        [850.0, 660.0, 0.0],
        [850.0, 660.0, 300.0],
        [1080.0, 660.0, 300.0],
    ];
    for view in ["", SOLID] {
        for nodes in [&hairpin[..], &stutter, &[[960.0, 540.0, 0.0]; 2]] {
            check_width(&mut sim, nodes, 40.0, view);
        }
    }
}

#[test]
fn edges_are_smooth_and_colours_blend() {
    let mut sim = Sim::new("demo-line");
    for view in ["", SOLID] {
        let picture = draw(
            &mut sim,
            &[[800.0, 500.0, 0.0], [1100.0, 531.0, 0.0]],
            &format!("node[0].hue=0 node[1].hue=170 {view}"),
        )
        .picture;
        let top_edge = |x| (480..560).map(|y| picture.get_pixel(x, y)[0]).find(|red| *red > 0).unwrap();
        assert!((900..920).map(top_edge).collect::<std::collections::HashSet<_>>().len() >= 4, "{view}");
        let [red_end, between, blue_end] =
            [(810, 501), (950, 515), (1090, 530)].map(|(x, y)| picture.get_pixel(x, y).0);
        assert!(
            red_end[0] > between[0]
                && between[0] > blue_end[0]
                && red_end[2] < between[2]
                && between[2] < blue_end[2]
        );
    }
}

#[test]
fn the_solid_view_has_depth_sides_and_markers() {
    let mut sim = Sim::new("demo-line");
    for (z, nearer_channel) in [(200.0, 0), (-200.0, 2)] {
        let cross = [[800.0, 540.0, 0.0], [1100.0, 540.0, 0.0], [960.0, 400.0, z], [960.0, 700.0, z]];
        let hues = "node[0].hue=0 node[1].hue=0 node[2].hue=170 node[3].hue=170";
        let crossing = draw(&mut sim, &cross, &format!("{SOLID} {hues}")).picture.get_pixel(960, 540).0;
        assert!(crossing[nearer_channel] > crossing[2 - nearer_channel], "{crossing:?}");
    }
    for sides in [4, 6, 8] {
        let tube = draw(
            &mut sim,
            &[[700.0, 540.0, 0.0], [1200.0, 540.0, 0.0]],
            &format!("{SOLID} line.width=200 line.sides={sides} node[1].hue=0"),
        )
        .picture;
        let mut faces: Vec<_> = (442..638).map(|y| tube.get_pixel(960, y).0).collect();
        faces.dedup();
        assert!((sides / 2..sides).contains(&faces.len()), "{} shades for {sides} sides", faces.len());
    }
    let dot = [[960.0, 540.0, 0.0]];
    let circle = |[x, y]: Point| (x - 960.0).hypot(y - 540.0) - 50.0;
    draw(&mut sim, &dot, "node[0].size=100").matches(MIDDLE, 0.75, circle);
    draw(&mut sim, &dot, &format!("{SOLID} node[0].size=100")).matches(MIDDLE, 1.0, circle);
    let cube = draw(&mut sim, &dot, &format!("{SOLID} node[0].size=100 line.marker=cube"));
    cube.matches(MIDDLE, 0.75, |[x, y]| (x - 960.0).abs().max((y - 540.0).abs()) - 50.0);
    assert_eq!(numbers(&sim.hold(10, "right up").get("game"), ["yaw", "pitch"]), [2000.0, -2000.0]);
}

#[test]
fn the_shader_appends_inserts_and_deletes_like_a_list() {
    let (mut sim, mut random) = (Sim::with("demo-line", "NODES=11", 0), fastrand::Rng::with_seed(1));
    let mut sizes = std::collections::HashSet::new();
    for round in 0..150 {
        let mut expected: Vec<_> =
            sim.live("node").iter().map(|node| Some(numbers(node, ["x", "y", "z", "hue"]))).collect();
        let cursor = random.usize(..expected.len().max(1));
        let button = random
            .choice(if round / 30 % 2 == 0 { ["fire", "focus", "focus"] } else { ["bomb", "bomb", "bomb"] })
            .unwrap();
        match button {
            "fire" if expected.len() < 11 => expected.push(None),
            "focus" if (1..11).contains(&expected.len()) => expected.insert(cursor + 1, None),
            "bomb" if !expected.is_empty() => _ = expected.remove(cursor),
            _ => {}
        }
        let nodes = sim.set(&format!("game.cursor={cursor}")).hold(2, button).run(1).live("node");
        assert_eq!(
            (nodes.len(), sim.get("line")["count"].as_u64()),
            (expected.len(), Some(expected.len() as u64))
        );
        assert!(
            nodes
                .iter()
                .zip(expected)
                .all(|(node, old)| old.is_none_or(|old| old == numbers(node, ["x", "y", "z", "hue"])))
        );
        sizes.insert(nodes.len());
    }
    assert_eq!(sizes.len(), 12);
}

#[test]
fn a_point_is_on_the_line_where_it_is_drawn() {
    let (mut sim, mut random) = (Sim::new("demo-line"), fastrand::Rng::with_seed(2));
    let drawn = draw(
        &mut sim,
        &[[200.0, 100.0, 0.0], [950.0, 560.0, 0.0], [1000.0, 500.0, 0.0], [960.0, 1000.0, 0.0]],
        "line.width=30",
    );
    let mut hits = 0;
    for _ in 0..600 {
        let [x, y] = [random.u32(900..1040), random.u32(460..600)];
        sim.machine.tick(Input { pointer: [x as i32, y as i32], ..Input::holding(0) }).unwrap();
        let touched = sim.get("game")["pointing"] == true;
        assert!(
            [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2), (x, y)]
                .iter()
                .any(|(x, y)| drawn.at(*x, *y) == touched),
            "({x}, {y})"
        );
        hits += usize::from(touched);
    }
    assert!((100..500).contains(&hits));
}
