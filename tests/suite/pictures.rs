//! What is drawn.

use crate::harness::{Folder, Sim, difference, gpu, open_picture, stdout_of, texelstorm};
use texelstorm::machine::{Photo, Viewport};

/// Each picture in the docs is also a reference, made by the command that `scripts/pictures` gives for it.
#[test]
fn the_pictures_in_the_docs_are_what_the_games_draw() {
    let script = std::fs::read_to_string("scripts/pictures").unwrap();
    let commands: Vec<_> =
        script.lines().filter_map(|line| line.strip_prefix("picture ")?.split_once(' ')).collect();
    assert!(!commands.is_empty());
    let folder = Folder::new();
    for (name, arguments) in commands {
        // One picture of the campaign is enough to show that GL draws it too.
        let is_for_both = !arguments.starts_with("campaign") || name == "campaign-canyon";
        for backend in if is_for_both { &["vulkan", "gl"][..] } else { &["vulkan"] } {
            let mut run = texelstorm(&format!("run {arguments} --screenshot {}", folder.path("new.png")));
            stdout_of(run.env("WGPU_BACKEND", backend));
            let differing = difference(
                &open_picture(folder.path("new.png")),
                &open_picture(format!("docs/pictures/{name}.png")),
            );
            assert!(
                differing < 0.002,
                "{name} on {backend}: {differing} differs; run scripts/pictures if that is meant"
            );
        }
    }
}

#[test]
fn original_draws_what_classic_drew_a_tick_before() {
    let picture = |game, ticks| Sim::new(game).set("game.autopilot=1").run(ticks).picture([1920, 1080]);
    let original = picture("original", 1237);
    assert!(difference(&original, &picture("classic", 1236)) < 0.0005);
    assert!(difference(&original, &picture("classic", 1237)) > 0.002);
}

#[test]
fn any_shape_of_picture_shows_the_whole_field_between_black_bars() {
    let mut sim = Sim::new("classic");
    let field = sim.run(300).picture([640, 360]);
    for (size, [x, y]) in [([1000, 360], [180, 0]), ([640, 900], [0, 270])] {
        let mut expected = image::RgbImage::new(size[0], size[1]);
        image::imageops::overlay(&mut expected, &field, x, y);
        assert!(difference(&sim.picture(size), &expected) < 0.0005);
    }
}

#[test]
fn movement_is_interpolated_but_births_and_jumps_are_not() {
    let mut sim = Sim::new("classic");
    let target = gpu().texture("the picture", [1920, 1080], gpu().colour_format()).unwrap();
    let bullet_x = |sim: &mut Sim, progress| {
        sim.machine.draw(&target, Viewport::whole(&target), progress).unwrap();
        let photo = Photo::of(sim.machine.commands(), &target);
        sim.finish();
        let picture = photo.image().unwrap();
        let core: Vec<u32> = (500..1900).filter(|&x| picture.get_pixel(x, 500).0 == [255; 3]).collect();
        (core[0] + core[core.len() - 1]).div_ceil(2)
    };
    sim.put("bullet[0]", "x=1000 y=500 vx=20").run(1);
    assert_eq!([0.0, 0.25, 1.0].map(|progress| bullet_x(&mut sim, progress)), [1000, 1005, 1020]);
    assert_eq!(bullet_x(sim.set("bullet[0].vx=300").run(1), 0.5), 1320);
    sim.reset().put("enemy[0]", "pattern=10 age=40 x=800 y=500 life=1").run(1);
    assert_eq!(bullet_x(&mut sim, 0.5), 800);
}
