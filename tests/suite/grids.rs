//! Grids, tile maps and cameras, and picking things that are not counted in pixels.

use crate::{
    desk::Desk,
    harness::{Folder, Sim, numbers, refuses, stdout_of, texelstorm},
};
use serde_json::json;

const MEADOW: &str = "tests/games/meadow";

fn selection(desk: &mut Desk) -> String {
    let id = desk.inspector().selected().unwrap();
    desk.run().game().layout.records[id.record].slot_name(id.slot)
}

#[test]
fn a_grid_lies_in_its_texture_as_it_is_declared_and_is_empty_outside() {
    let mut sim = Sim::new(MEADOW);
    let layout = sim.machine.game().layout.clone();
    assert_eq!(layout.textures[0].size(), [600, 202]);
    sim.set("plot[0,7].d=5 plot[298,199].is_wall=1 plot[299,3].a=9").run(1);
    let cells = sim.stored("plot", ["is_wall", "a", "d"]);
    let filled: Vec<_> = (0..).zip(cells).filter(|(_, cell)| *cell != [0; 3]).collect();
    assert_eq!(filled, [(7 * 300 + 1, [0, 0, 5]), (199 * 300 + 299, [1, 0, 0])]);
    refuses(
        &mut texelstorm(&format!("run {MEADOW} --set plot[300,0].a=1")),
        1,
        &["from [0, 0] to [299, 199]"],
    );
}

#[test]
fn cells_keep_their_places_when_a_grid_is_resized() {
    let folder = Folder::new();
    stdout_of(
        folder
            .texelstorm("run lesson-10 --define WIDTH=32 --save small.png --set")
            .arg("cell[3, 2].matter=wall"),
    );
    stdout_of(&mut folder.texelstorm("run lesson-10 --define WIDTH=48 --load small.png --save large.png"));
    let listing = stdout_of(&mut folder.texelstorm("inspect large.png"));
    assert!(listing.contains("cell[3, 2]: matter=wall"));
    let differences = stdout_of(&mut folder.texelstorm("inspect small.png large.png"));
    assert!(differences.lines().all(|line| line.contains(": (not live) -> ")), "{differences}");
}

#[test]
fn a_map_scrolls_under_its_camera() {
    let mut sim = Sim::new(MEADOW);
    let picture = sim.set("view.x=6410 view.y=-100 plot[110,3].is_wall=1").picture([1920, 1080]);
    let is_wall = |x, y| picture.get_pixel(x, y)[2] > 100;
    assert!(is_wall(631, 293) && is_wall(693, 355) && !is_wall(628, 293) && !is_wall(631, 358));
    assert_eq!(picture.get_pixel(1919, 99).0, [0; 3]);
    assert_ne!(picture.get_pixel(1919, 1079).0, [0; 3]);
}

#[test]
fn things_are_picked_and_dragged_in_their_own_units() {
    let mut desk = Desk::open("lesson-11", "", "", [1280, 720]);
    let square = |x: f64, y: f64| [284.0 + 104.0 * (x + 0.5), 124.0 + 104.0 * (y + 0.5)];
    assert_eq!(selection(desk.click_field(square(4.0, 2.0))), "cargo[4, 2]");
    assert_eq!(selection(desk.click_field(square(1.0, 1.0))), "square[1, 1]");
    assert_eq!(selection(desk.click_field(square(10.0, 2.0))), "mover[1]");
    desk.drag(desk.on_screen(square(2.0, 2.0)), desk.on_screen(square(5.2, 3.9)));
    assert_eq!(desk.state()["mover"][0], json!({"slot": 0, "x": 5, "y": 4}));

    let mut desk = Desk::open(MEADOW, "", "view.x=6400 view.y=640 sheep.x=110.5 sheep.y=15", [1280, 720]);
    assert_eq!(selection(desk.click_field([1000.0, 700.0])), "plot[115, 20]");
    desk.drag(desk.on_screen([672.0, 320.0]), desk.on_screen([832.0, 256.0]));
    assert_eq!(numbers(&desk.state()["sheep"], ["x", "y"]), [113.0, 14.0]);
}

#[test]
fn a_drag_never_writes_pixels_into_another_unit() {
    let folder = Folder::with_copy_of("lesson-11");
    folder.edit(
        "game/lesson.wgsl",
        "@pool(2) @in(state) @unit(TILE) @origin(LEFT, TOP)",
        "@pool(2) @in(state)",
    );
    let mut desk = Desk::open(&folder.path("game"), "", "", [1280, 720]);
    desk.drag(desk.on_screen([544.0, 384.0]), desk.on_screen([900.0, 500.0]));
    assert_eq!(selection(&mut desk), "mover[0]");
    assert_eq!(numbers(&desk.state()["mover"][0], ["x", "y"]), [2.0, 2.0]);
    assert_eq!(desk.texts("not in field pixels").len(), 1);
}

#[test]
fn a_running_game_keeps_its_clicks_and_a_paused_one_is_picked() {
    let mut desk = Desk::open("lesson-10", "", "", [1280, 720]);
    assert_eq!(desk.click_field([804.0, 404.0]).inspector().selected(), None);
    desk.run().set_paused(true);
    assert_eq!(selection(desk.click_field([804.0, 404.0])), "cell[100, 50]");
}
