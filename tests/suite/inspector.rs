//! The inspector's panels, used as a person would use them.

use crate::{
    desk::Desk,
    harness::{Folder, Sim, difference, numbers, open_picture, stdout_of},
};
use egui::{Role, vec2};
use egui_kittest::kittest::Queryable;
use image::RgbImage;
use texelstorm::{blocking, desktop::write_replay, state::SlotId};

const SMALL: [u32; 2] = [1280, 720];
const RIGHT: u32 = 8;

fn paused_classic(ticks: u32) -> Desk {
    let mut desk = Desk::open("classic", "", "game.ghost=1", SMALL);
    desk.play(ticks).click("Pause");
    desk
}

fn selection(desk: &mut Desk) -> Option<String> {
    let layout = desk.run().game().layout.clone();
    desk.inspector().selected().map(|id| layout.records[id.record].slot_name(id.slot))
}

fn count_in(picture: &RgbImage, area: egui::Rect, test: impl Fn([u8; 3]) -> bool) -> usize {
    picture
        .enumerate_pixels()
        .filter(|(x, y, pixel)| area.contains(egui::pos2(*x as f32, *y as f32)) && test(pixel.0))
        .count()
}

/// `scripts/pictures` sets the variable. A picture shows times and paths, so it may differ a little.
#[track_caller]
pub fn is_in_the_docs(desk: &mut Desk, name: &str) {
    let (path, picture) = (format!("docs/pictures/{name}.png"), desk.screenshot());
    if std::env::var_os("REDRAW_PICTURES").is_some() {
        picture.save(&path).unwrap();
    }
    assert!(difference(&picture, &open_picture(&path)) < 0.02, "{path} is out of date; run scripts/pictures");
}

#[test]
fn a_click_in_the_picture_selects_and_outlines_and_a_drag_moves() {
    let mut desk = paused_classic(200);
    let at = numbers(&desk.state()["enemy"][2], ["x", "y"]);
    let around = egui::Rect::from_center_size(desk.on_screen(at), vec2(70.0, 70.0))
        .with_max_y(desk.on_screen(at).y - 11.0);
    let outline = |desk: &mut Desk| {
        count_in(&desk.screenshot(), around, |[red, green, blue]| red > 250 && green > 230 && blue < 100)
    };
    assert_eq!(outline(&mut desk), 0);
    assert_eq!(selection(desk.click_field([at[0] + 15.0, at[1]])).as_deref(), Some("enemy[2]"));
    assert!(outline(&mut desk) > 40);
    for text in
        ["Ticks since it appeared", "classic/enemy.wgsl:", "Written by tick tick at classic/passes.wgsl:"]
    {
        assert_eq!(desk.texts(text).len(), 1, "{text}");
    }

    desk.drag(desk.on_screen([310.0, 540.0]), desk.on_screen([810.0, 840.0]));
    let [x, y] = numbers(&desk.state()["player"], ["x", "y"]);
    assert!((x - 800.0).hypot(y - 840.0) < 2.0, "{x}, {y}");
    assert_eq!(desk.run().log().events[&200].len(), 2);
    assert_eq!(selection(desk.click_field([100.0, 100.0])), None);
}

#[test]
fn pointing_at_a_texel_shows_its_words_and_zooming_keeps_it_under_the_pointer() {
    let mut desk = paused_classic(200);
    // The texture is 8 by 13, and its third row starts the enemies.
    let map = desk.ui.get_by_label("The texture").rect();
    let side = (map.height() - 6.0) / 13.0;
    let texel = map.min + vec2(70.0 + 1.5 * side, 2.0 + 2.5 * side);
    desk.ui.hover_at(texel);
    let words = blocking::state(desk.run()).unwrap().part_named("enemy").unwrap().words[4..8].to_vec();
    assert_eq!(desk.settle().texts("enemy[1]").len(), 1);
    assert!(words.iter().all(|word| !desk.texts(&format!("{word:08x}")).is_empty()));

    let before = desk.screenshot();
    desk.ui.event(egui::Event::Zoom(3.0));
    assert_eq!(desk.settle().texts("enemy[1]").len(), 1);
    assert!(difference(&desk.screenshot(), &before) > 0.02);
    desk.drag(texel, texel - vec2(3.0 * side, 0.0));
    assert_eq!(selection(desk.drag(texel, texel)).as_deref(), Some("enemy[2]"));
}

#[test]
fn each_colouring_shows_what_it_says() {
    let mut desk = paused_classic(90);
    let map = desk.ui.get_by_label("The texture").rect();
    let colour = |desk: &mut Desk, name: &str, [column, row]: [f32; 2]| {
        desk.click_beside("Colour", Role::ComboBox)
            .ui
            .get_by_role_and_label(Role::Button, name)
            .click_accesskit();
        desk.settle().ui.key_press(egui::Key::Escape);
        let map = desk.settle().ui.get_by_label("The texture").rect().intersect(map);
        let at = map.min + vec2(70.0, 2.0) + vec2(column, row) * (map.height() - 6.0) / 13.0;
        desk.screenshot().get_pixel(at.x as u32, at.y as u32).0
    };
    let (changed, hottest, coldest, dark) = ([255, 217, 76], [255, 247, 140], [31, 41, 158], [18, 20, 28]);
    let close = |a: [u8; 3], b: [u8; 3]| (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= 2);
    assert!(close(colour(&mut desk, "what changed", [0.39, 2.5]), changed));
    assert!(!close(colour(&mut desk, "what changed", [0.1, 2.5]), changed));
    assert!(!close(colour(&mut desk, "what changed", [0.15, 1.5]), changed));
    assert!(close(colour(&mut desk, "enemy.age", [0.5, 2.5]), hottest));
    assert!(close(colour(&mut desk, "enemy.age", [1.5, 2.5]), coldest));
    assert!(close(colour(&mut desk, "raw red", [5.5, 2.5]), dark));
    assert!(!close(colour(&mut desk, "raw red", [0.5, 2.5]), dark));
}

#[test]
fn the_table_sorts_and_selects() {
    let mut desk = paused_classic(200);
    let slots = |desk: &Desk| {
        desk.texts("      2 ")
            .iter()
            .map(|row| row.split_whitespace().next().unwrap().to_owned())
            .collect::<Vec<_>>()
            .concat()
    };
    assert_eq!(slots(&desk), "01234");
    desk.ui.get_by_label_contains("      age").click();
    assert_eq!(slots(desk.settle()), "43210");
    let first_row = desk.texts("      2 ").remove(0);
    assert_eq!(selection(desk.click(&first_row)).as_deref(), Some("enemy[4]"));
}

#[test]
fn edits_of_every_kind_of_field_take_effect_and_are_part_of_the_history() {
    let mut desk = paused_classic(100);
    desk.click_field([300.0, 540.0]).type_into("x", Role::SpinButton, "444.25").type_into(
        "life",
        Role::SpinButton,
        "9999",
    );
    assert_eq!(numbers(&desk.state()["player"], ["x", "life"]), [444.25, 127.0]);
    let map = desk.ui.get_by_label("The texture").rect();
    desk.drag(map.min + vec2(76.0, 8.0), map.min + vec2(76.0, 8.0)).click_beside("ghost", Role::CheckBox);
    desk.click_beside("phase", Role::ComboBox).click("won");
    assert_eq!(
        (desk.state()["game"]["ghost"].take(), desk.state()["game"]["phase"].take()),
        (false.into(), "won".into())
    );

    let edited = desk.hash();
    assert_eq!(desk.click("Back").state()["player"]["x"], 300.0);
    assert_eq!(desk.click("Step").hash(), edited);
}

#[test]
fn stepping_and_scrubbing_reach_the_same_states_and_playing_on_branches() {
    let mut desk = Desk::open("classic", "", "", SMALL);
    let hashes: Vec<u64> = (0..4).map(|_| desk.frame(60, RIGHT).hash()).collect();
    assert_eq!(desk.click("Back").click("Back").state()["tick"], 238);
    desk.ui.get_by_role(Role::Slider).set_value_accesskit(60.0);
    assert_eq!(desk.settle().hash(), hashes[0]);
    assert_eq!(desk.play(30).state()["tick"], 60);
    // Replaying stops where the log does.
    assert_eq!(desk.click("Replay").play(500).hash(), hashes[3]);

    desk.ui.get_by_role(Role::Slider).set_value_accesskit(60.0);
    assert_ne!(desk.settle().click("Play from here").play(60).hash(), hashes[1]);
    assert_eq!(desk.run().log().end, 120);
    desk.click("Back").click("Back").click("Back").click("Replay").frame(1, RIGHT);
    assert_eq!(desk.run().log().end, 118);
    assert_eq!(desk.click("1/4").run().slowness(), 4);
}

#[test]
fn breaks_stop_on_the_exact_tick() {
    let mut desk = Desk::open("classic", "", "game.ghost=1", SMALL);
    desk.click("Plots and breaks")
        .type_into("Field or condition", Role::TextInput, "enemy[0].agee>5")
        .click("Break");
    assert_eq!(desk.texts("did you mean `age`").len(), 1);
    desk.type_into("Field or condition", Role::TextInput, "enemy[0].age>32").click("Break");
    desk.type_into("Field or condition", Role::TextInput, "enemy[2].alive").click("Break");
    assert_eq!(desk.play(1000).state()["tick"], 73);
    assert_eq!(desk.click("Play").play(1000).state()["tick"], 120);
    assert_eq!(desk.texts("enemy[2].alive went from false to true, on tick 120").len(), 1);
}

#[test]
fn the_passes_are_listed_in_order_with_their_times() {
    let mut desk = Desk::open("classic", "", "", SMALL);
    desk.click("Passes");
    (0..25).for_each(|_| _ = desk.frame(1, 0));
    // The stage's sprites and labels, and then the menus'.
    let drawn = desk.texts("draw ");
    let shaders: Vec<_> = drawn.iter().filter_map(|name| name.split(' ').nth(1)).collect();
    assert_eq!(shaders, ["sky", "sprites", "labels", "sprites", "labels"]);
    assert_eq!(desk.texts(" ms").len(), 7);
}

#[test]
fn a_busy_inspector_changes_no_hash() {
    let (defines, start) = ("BULLETS=20000", "game.autopilot=1 game.intensity=255");
    let mut desk = Desk::open("storm", defines, start, [700, 500]);
    desk.play(100).click_field([960.0, 300.0]).click("Passes").play(20).click("Plots and breaks");
    desk.type_into("Field or condition", Role::TextInput, "game.bullets").click("Plot");
    let ticks = desk.frame(130, 0).run().step();
    assert_eq!(desk.hash(), Sim::with("storm", defines, 0).set(start).run(ticks).hash());
}

/// Its picture is drawn by a tick pass. A frame of that takes seconds, so it is given only one.
#[test]
fn drawing_original_changes_no_hash() {
    let mut sim = Sim::new("original");
    sim.set("game.autopilot=1").run(60).picture([64, 36]);
    assert_eq!(sim.run(70).hash(), sim.reset().set("game.autopilot=1").run(130).hash());
}

#[test]
fn a_large_state_is_copied_only_while_the_inspector_is_open() {
    let mut desk = Desk::open("storm", "", "game.autopilot=1 game.intensity=150", [1920, 1080]);
    desk.run().set_inspected(false);
    assert_eq!(desk.frame(900, 0).run().keyframes().bytes(), 0);
    desk.run().set_inspected(true);
    assert!(desk.play(100).run().keyframes().bytes() > 0 && desk.texts("live on tick").is_empty());

    let at = numbers(&desk.click("Pause").state()["bullet"][9000], ["x", "y"]);
    assert!(selection(desk.click_field(at)).unwrap().starts_with("bullet["));
    assert_eq!(desk.texts("live on tick 1000").len(), 1);
    desk.click_beside("Colour", Role::ComboBox).click("bullet.age");
    desk.ui.hover_at(desk.ui.get_by_label("The texture").rect().min + vec2(200.0, 20.0));
    desk.ui.event(egui::Event::Zoom(4.0));
    desk.ui.remove_cursor();
    desk.settle();
    is_in_the_docs(&mut desk, "inspector-storm");
}

#[test]
fn a_record_with_no_shape_pass_is_picked_by_position() {
    let mut desk = Desk::open("tests/games/arena", "", "shot[4].alive=1 shot[4].x=700 shot[4].y=300", SMALL);
    assert_eq!(selection(desk.click_field([720.0, 310.0])).as_deref(), Some("shot[4]"));
}

#[test]
fn japanese_and_chinese_come_from_the_systems_fonts() {
    // Boxes would all look alike.
    let [one, other] = ["\u{6575}\u{306e}\u{5f3e}", "\u{654c}\u{4eba}\u{4eec}"].map(|words| {
        let folder = Folder::with_tally();
        folder.edit("game/tally.wgsl", "The game as a whole.", words);
        let mut desk = Desk::open(&folder.path("game"), "", "", SMALL);
        desk.inspector().select(Some(SlotId { record: 0, slot: 0 }));
        assert_eq!(desk.settle().texts(words).len(), 1);
        desk.screenshot()
    });
    assert!(one != other);
}

#[test]
fn dragging_a_control_point_reshapes_each_curve_at_once() {
    for (game, pool, slot, ticks) in [
        ("demo-trail", "point", 60, 100),
        ("demo-line", "node", 2, 0),
        ("demo-wall", "knot", 3, 0),
        ("demo-ribbon", "relay", 1, 100),
    ] {
        let mut desk = Desk::open(game, "", "", SMALL);
        let state = desk.play(ticks).click("Pause").state();
        let [x, y] = numbers(
            state[pool].as_array().unwrap().iter().find(|point| point["slot"] == slot).unwrap(),
            ["x", "y"],
        );
        let (from, to) = (desk.on_screen([x, y]), desk.on_screen([x - 60.0, y - 210.0]));
        let is_lit = |desk: &mut Desk| {
            desk.screenshot().get_pixel(to.x as u32, to.y as u32).0.iter().any(|channel| *channel > 120)
        };
        assert!(!is_lit(&mut desk), "{game}");
        // Clicking on nothing takes the selection's ring away.
        assert!(is_lit(desk.drag(from, to).click_field([1900.0, 1060.0])), "{game}");
        assert_eq!(desk.run().step(), ticks);
    }
}

#[test]
fn a_saved_mistake_is_shown_while_the_last_good_version_runs() {
    let folder = Folder::with_copy_of("classic");
    let mut desk = Desk::open(&folder.path("game"), "", "", SMALL);
    folder.edit("game/player.wgsl", "9 * PIXEL", "9 * PIXLE");
    desk.wait_until(|desk| !desk.texts("game/player.wgsl:").is_empty());
    assert_eq!(desk.frame(10, RIGHT).state()["player"]["x"], 390.0);

    // Saved as editors do it, by renaming.
    let mended =
        String::from_utf8(folder.read("game/player.wgsl")).unwrap().replace("9 * PIXLE", "2 * PIXEL");
    std::fs::rename(folder.write("game/swap", mended).path("game/swap"), folder.path("game/player.wgsl"))
        .unwrap();
    desk.wait_until(|desk| desk.texts("game/player.wgsl:").is_empty());
    assert_eq!(desk.frame(10, RIGHT).state()["player"]["x"], 410.0);

    folder.write("game/assets/sky.png", "half of a file");
    desk.wait_until(|desk| !desk.texts("sky.png").is_empty());
    RgbImage::from_pixel(4, 4, [0, 90, 0].into()).save(folder.path("game/assets/sky.png")).unwrap();
    let at = desk.on_screen([700.0, 700.0]);
    desk.wait_until(|desk| desk.screenshot().get_pixel(at.x as u32, at.y as u32).0 == [0, 90, 0]);

    // Running on from before the reloads takes the newest rules, and the replay has it all.
    desk.ui.get_by_role(Role::Slider).set_value_accesskit(5.0);
    assert_eq!(desk.settle().state()["player"]["x"], 345.0);
    assert_eq!(desk.click("Replay").play(99).state()["player"]["x"], 375.0);
    write_replay(folder.path("run").as_ref(), desk.run().log(), 20).unwrap();
    std::fs::remove_dir_all(folder.path("game")).unwrap();
    assert_eq!(
        stdout_of(&mut folder.texelstorm("run --replay run --hash")),
        format!("{:016x}\n", desk.hash())
    );
}

/// The walk through docs/inspector.md.
#[test]
fn the_runaway_boss_is_found_and_mended() {
    let folder = Folder::with_copy_of("classic");
    folder.edit("game/enemy.wgsl", "appeared. @bits(22)", "appeared. @bits(8)");
    let mut desk = Desk::open(&folder.path("game"), "", "game.entry=14 game.ghost=1", SMALL);
    let boss = numbers(&desk.play(560).click("Pause").state()["enemy"][0], ["x", "y"]);
    assert_eq!(boss, [856.0, 600.0]);
    desk.click_field(boss).click("Plots and breaks");
    for path in ["enemy[0].x", "enemy[0].age"] {
        desk.type_into("Field or condition", Role::TextInput, path).click("Plot");
    }
    assert_eq!(desk.texts("enemy[0].age = 104.00, 0 ticks ago; from 0.00 to 255.00").len(), 1);
    is_in_the_docs(&mut desk, "inspector-plot");

    desk.type_into("Field or condition", Role::TextInput, "enemy[0].age=0").click("Break");
    desk.ui.get_by_role(Role::Slider).set_value_accesskit(300.0);
    assert_eq!(desk.settle().click("Replay").play(999).state()["tick"], 456);
    assert_eq!(desk.click("Back").state()["enemy"][0]["age"], 255);
    is_in_the_docs(&mut desk, "inspector-break");

    folder.edit("game/enemy.wgsl", "appeared. @bits(8)", "appeared. @bits(22)");
    desk.wait_until(|desk| !desk.texts("Reloaded").is_empty());
    let state = desk.click("Replay").play(999).state();
    assert_eq!([&state["tick"], &state["enemy"][0]["age"], &state["enemy"][0]["x"]], [560.0, 360.0, 1480.0]);
    is_in_the_docs(&mut desk, "inspector-mended");
}

#[test]
fn single_records_show_until_something_is_selected_and_images_are_listed() {
    let mut desk = paused_classic(5);

    desk.ui.get_by_role_and_label(Role::SpinButton, "life").set_value_accesskit(9.0);
    assert_eq!(desk.settle().state()["player"]["life"], 9);
    assert!(desk.select("enemy[0]").texts("fired_at").is_empty());

    let images = desk.run().game().assets.images.clone();
    let (width, height) = images[0].decode().unwrap().dimensions();
    desk.click_beside("Texture", Role::ComboBox).click(&images[0].name);
    assert_eq!(desk.texts(&format!("{width}×{height} pixels")).len(), 1);
}

#[test]
fn a_break_can_join_conditions_on_any_one_slot() {
    let mut desk = paused_classic(1);
    desk.click("Plots and breaks").type_into(
        "Field or condition",
        Role::TextInput,
        "enemy[*].x<1 and bullet[*].x<1",
    );
    assert_eq!(desk.texts("only one pool").len(), 1);
    desk.type_into(
        "Field or condition",
        Role::TextInput,
        "enemy[*].age>20 AND enemy[*].alive=1 and player.life>0",
    );
    for slot in 0..2 {
        let state = desk.click("Play").play(1000).state();
        assert_eq!(state["enemy"][slot]["age"], 21);
        assert_eq!(desk.texts(&format!("Stopped: enemy[{slot}].age>20")).len(), 1);
    }
}

#[test]
fn enter_plots_an_enum_by_name() {
    let mut desk = paused_classic(30);
    desk.click("Plots and breaks").type_into("Field or condition", Role::TextInput, "game.phase");
    assert_eq!(desk.texts("game.phase = play, 0 ticks ago").len(), 1);
}

#[test]
fn a_restart_takes_up_edited_starting_values_and_is_in_the_replay() {
    let folder = Folder::with_copy_of("classic");
    let mut desk = Desk::open(&folder.path("game"), "", "", [1280, 720]);
    desk.play(50);
    folder.edit("game/player.wgsl", "* PIXEL, 5u", "* PIXEL, 8u");
    desk.wait_until(|desk| !desk.texts("Reloaded").is_empty());
    assert_eq!(desk.state()["player"]["life"], 5);
    let state = desk.click("Restart").play(10).state();
    assert_eq!([&state["tick"], &state["player"]["life"]], [10, 8]);
    let end = desk.run().step();
    folder.write("replay", desk.run().log().encode(end).unwrap());
    let replayed = crate::harness::stdout_of(&mut folder.texelstorm("run --replay replay --hash"));
    assert_eq!(replayed.trim(), format!("{:016x}", desk.hash()));
}

#[test]
fn a_slider_changes_a_constant_and_keeps_the_state() {
    let mut desk = paused_classic(100);
    let before = desk.click("Constants").state();
    desk.ui.get_by_role_and_label(Role::Slider, "BULLETS").set_value_accesskit(99.0);
    let layout = desk.settle().settle().run().game().layout.clone();
    assert_eq!(layout.records[layout.record_named("bullet").unwrap()].pool, Some(99));
    assert_eq!(desk.state(), before);
}
