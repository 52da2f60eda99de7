//! Text of any length and in any letters, and hints that name what is really bound.

use crate::harness::{Folder, Sim, difference, refuses};
use image::RgbImage;
use texelstorm::game::BindingNames;

const GREETING: &str = "\"Hello! {move} to move.\"";
/// From fonts-droid-fallback, which scripts/test installs.
const CHINESE_FONT: &str = "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf";

fn greeting_with(toml: &str) -> Folder {
    let folder = Folder::with_copy_of("starter");
    folder.edit("game/game.toml", GREETING, toml).edit(
        "game/game.wgsl",
        "vec2f(60.0, 70.0), 72.0",
        "vec2f(0.0, 100.0), 40.0",
    );
    folder
}

/// The top of the picture, without the score.
fn top_of(sim: &mut Sim) -> RgbImage {
    let picture = sim.picture([1920, 1080]);
    RgbImage::from_fn(1800, 200, |x, y| *picture.get_pixel(x, y))
}

fn drawn(toml: &str) -> RgbImage {
    top_of(&mut Sim::new(&greeting_with(toml).path("game")))
}

/// The last column of letters that has any ink, counting from 1, and the first and last rows of pixels that have.
fn extent(picture: &RgbImage) -> (u32, [u32; 2]) {
    let inked = || picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 128);
    let rows = || inked().map(|(_, y, _)| y);
    (inked().map(|(x, ..)| x / 20 + 1).max().unwrap(), [rows().min().unwrap(), rows().max().unwrap()])
}

#[test]
fn text_has_both_cases_accents_lines_and_any_length() {
    let [small, capital, accented] = ["'e'", "'E'", "'É'"].map(drawn);
    assert!(extent(&accented).1[0] < extent(&capital).1[0] && extent(&capital).1[0] < extent(&small).1[0]);
    // The same letter, typed as a letter and then an accent.
    assert!(extent(&drawn("\"E\\u0301\"")).1[0] < extent(&capital).1[0]);
    assert_eq!(extent(&drawn("\"E\\u0301x\"")).0, 2);

    assert_eq!(extent(&drawn(&format!("'{}'", "Long ".repeat(17)))).0, 84);
    let (columns, [top, bottom]) = extent(&drawn("'''\r\nΩμέγα\r\nПривет, мир\r\nEnd\r\n'''"));
    assert!(columns == 11 && top < 60 && bottom > 140, "{columns} {top} {bottom}");
}

#[test]
fn a_letter_that_our_font_lacks_comes_from_the_games_own_or_is_named() {
    let folder = greeting_with("'a 你好'");
    refuses(&mut folder.texelstorm("check game"), 1, &["text `hello`", "no '你' (U+4F60)", "font = "]);
    folder.edit("game/game.toml", "shaders", "font = 'art.png'\nshaders");
    refuses(&mut folder.texelstorm("check game"), 1, &["art.png as a font"]);
    folder.edit("game/game.toml", "'art.png'", &format!("'{CHINESE_FONT}'"));
    assert_eq!(extent(&top_of(&mut Sim::new(&folder.path("game")))).0, 6);
}

#[test]
fn a_hint_names_what_is_bound_and_changes_no_hash() {
    let folder = greeting_with("'Press {fire}!'");
    let mut sim = Sim::new(&folder.path("game"));
    assert_eq!(difference(&top_of(&mut sim), &drawn("'Press Z!'")), 0.0);
    let mut names = BindingNames::default();
    names.0.insert("fire".to_owned(), "Numpad0".to_owned());
    sim.machine.show_bindings(&names).unwrap();
    assert_eq!(difference(&top_of(&mut sim), &drawn("'Press Numpad0!'")), 0.0);

    // A rule that measures a hint sees the default keys.
    folder.edit("game/game.wgsl", "hero.score + u32(is_coin_taken())", "text_size(TEXT_HELLO).x");
    let mut sim = Sim::new(&folder.path("game"));
    sim.machine.show_bindings(&names).unwrap();
    assert_eq!(sim.run(1).number("hero.score"), 8.0);
}
