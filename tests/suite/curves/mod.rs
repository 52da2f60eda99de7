//! The four curves: rendered pixels against the maths, and collisions against the pixels.

mod line;
mod ribbon;
mod trail;
mod wall;

use crate::harness::{Folder, gpu, load, numbers};
use image::RgbImage;
use texelstorm::{Event, Log, Run, RunOptions, blocking, game::Input};

type Point = [f64; 2];
const FULL: [u32; 2] = [1920, 1080];

/// How far `point` is from a segment, and how far along it the nearest point is.
fn nearest(point: Point, a: Point, b: Point) -> (f64, f64) {
    let (along, offset) = ([b[0] - a[0], b[1] - a[1]], [point[0] - a[0], point[1] - a[1]]);
    let t = ((offset[0] * along[0] + offset[1] * along[1]) / (along[0].powi(2) + along[1].powi(2)).max(1e-9))
        .clamp(0.0, 1.0);
    ((offset[0] - along[0] * t).hypot(offset[1] - along[1] * t), t)
}

fn distance_to_path(point: Point, path: &[Point]) -> f64 {
    path.windows(2).map(|pair| nearest(point, pair[0], pair[1]).0).fold(f64::MAX, f64::min)
}

/// Which pixels differ from a background.
struct Drawn {
    picture: RgbImage,
    background: RgbImage,
}

impl Drawn {
    fn at(&self, x: u32, y: u32) -> bool {
        (0..3).any(|channel| {
            self.picture.get_pixel(x, y)[channel].abs_diff(self.background.get_pixel(x, y)[channel]) > 3
        })
    }

    /// Every pixel of a rectangle is drawn if `outside` puts its centre over `slack` inside the shape, and is not if as far outside.
    #[track_caller]
    fn matches(&self, [left, top, right, bottom]: [u32; 4], slack: f64, outside: impl Fn(Point) -> f64) {
        let mut inside = 0;
        for (x, y) in (left..right).flat_map(|x| (top..bottom).map(move |y| (x, y))) {
            let by = outside([f64::from(x) + 0.5, f64::from(y) + 0.5]);
            assert!(
                by.abs() <= slack || self.at(x, y) == (by < 0.0),
                "({x}, {y}) is {by:.2} outside, and drawn: {}",
                self.at(x, y)
            );
            inside += usize::from(by < 0.0);
        }
        assert!(inside > 20, "the shape is not in the rectangle");
    }
}

/// Whether a collision's answer is the picture's, for a circle within two pixels of this size.
fn agrees_with_picture(
    touched: bool,
    [x, y]: [u32; 2],
    radius: f64,
    is_drawn: impl Fn(u32, u32) -> bool,
) -> bool {
    let reach = radius as u32 + 3;
    let pixels =
        (x - reach..x + reach).flat_map(|near_x| (y - reach..y + reach).map(move |near_y| (near_x, near_y)));
    let distance = |(near_x, near_y): (u32, u32)| {
        (f64::from(near_x) + 0.5 - f64::from(x)).hypot(f64::from(near_y) + 0.5 - f64::from(y))
    };
    let gap = pixels.filter(|(x, y)| is_drawn(*x, *y)).map(distance).fold(f64::MAX, f64::min);
    if touched { gap <= radius + 2.0 } else { gap >= radius - 2.0 }
}

#[test]
fn a_control_point_that_is_changed_in_the_source_moves_on_the_next_tick() {
    let cases = [
        (
            "demo-line",
            "node",
            "demo.wgsl",
            "FIELD.y / 2 + around.x",
            "FIELD.y / 2 + 70 * PIXEL + around.x",
            70.0,
        ),
        ("demo-wall", "knot", "demo.wgsl", "pixels(1300, 560)", "pixels(1300, 600)", 40.0),
        ("demo-ribbon", "relay", "chart.wgsl", "relay_of(150, 1,", "relay_of(150, 2,", 190.0),
    ];
    for (game, pool, file, from, to, moved) in cases {
        let folder = Folder::with_copy_of(game);
        let mut run =
            Run::start(gpu(), Log::new(load(&folder.path("game"), ""), 0), RunOptions::default()).unwrap();
        let after = |run: &mut Run, ticks: u32| {
            blocking::settle(run).unwrap();
            (0..ticks).for_each(|_| run.tick(Input::holding(0)).unwrap());
            numbers(&serde_json::to_value(blocking::state(run).unwrap()).unwrap()[pool][0], ["x", "y"])
        };
        let before = after(&mut run, 30);
        folder.edit(&format!("game/{file}"), from, to);
        run.edit(&[Event::Rules(load(&folder.path("game"), ""))]).unwrap();
        let now = after(&mut run, 1);
        assert_eq!(now[1] - before[1], moved, "{game}");
        assert!(game != "demo-ribbon" || now[0] == before[0] - 8.0, "the chart keeps its time");
    }
}
