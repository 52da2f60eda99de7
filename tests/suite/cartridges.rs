//! Cartridges, and unpacking them and replays.

use crate::{
    harness::{Folder, open_picture, refuses, stdout_of, texelstorm},
    xvfb::{Display, Played, eventually},
};
use image::{RgbImage, imageops};
use std::{fs, path::Path};
use texelstorm::{formats::Cartridge, game::Package};

const FIXTURE: &str = "tests/fixtures/cartridge-1.png";
const SCRIPT: &str = "1 right 2:down\n1\n1 right\n9 x=5 y=6 special";

fn save(folder: &Folder, name: &str, package: &Package) {
    Cartridge::encode(package, &RgbImage::new(960, 540)).unwrap().save(folder.path(name)).unwrap();
}

#[test]
fn a_cartridge_shows_its_game_plays_the_same_and_unpacks_whole() {
    let folder = Folder::with_copy_of("lesson-11");
    stdout_of(&mut folder.write("inputs", SCRIPT).texelstorm("pack game crates.png"));
    stdout_of(&mut folder.texelstorm("new unpacked --from crates.png"));
    stdout_of(&mut folder.texelstorm("run crates.png --inputs inputs --record run.replay"));
    stdout_of(&mut folder.texelstorm("new replayed --from run.replay"));
    let outcome = |game: &str| {
        let outputs = "--hash --size 960x540 --screenshot shot.png --wav sound.wav";
        let hash = stdout_of(&mut folder.texelstorm(&format!("run {game} --inputs inputs {outputs}")));
        (hash, folder.read("shot.png"), folder.read("sound.wav"))
    };
    for copy in ["crates.png", "unpacked", "replayed"] {
        assert!(outcome(copy) == outcome("game"), "{copy}");
    }
    assert_eq!(folder.read("unpacked/level.txt"), folder.read("game/level.txt"));

    stdout_of(&mut folder.texelstorm("run game --ticks 60 --size 960x540 --screenshot shot.png"));
    let (cartridge, shot) = (open_picture(folder.path("crates.png")), open_picture(folder.path("shot.png")));
    assert!(shot.enumerate_pixels().all(|(x, y, pixel)| cartridge.get_pixel(x, y + 24) == pixel));
    refuses(&mut folder.texelstorm("pack game game/things.png"), 1, &["would overwrite", "things.png"]);
}

#[test]
fn a_cartridge_of_format_1_and_a_replay_of_format_3_open() {
    let folder = Folder::new();
    let inputs = folder.write("inputs", SCRIPT).path("inputs");
    assert_eq!(
        stdout_of(&mut texelstorm(&format!("run {FIXTURE} --inputs {inputs} --hash"))),
        "f309fbbea06e7184\n"
    );
    assert_eq!(
        stdout_of(&mut texelstorm("verify tests/fixtures/replay-3.replay")),
        "verified: 3 ticks, 2 hashes\n"
    );
    let state = stdout_of(&mut texelstorm("run --replay tests/fixtures/replay-3.replay --json"));
    assert!(
        state.contains(r#""left":1,"right":0,"special":1,"second":1,"wheel":3,"x":5,"y":6,"pushed":-300"#),
        "{state}"
    );
}

#[test]
fn one_that_has_been_rescaled_converted_or_altered_is_refused_with_that_cause() {
    let (folder, whole) = (Folder::new(), open_picture(FIXTURE));
    let (width, height) = whole.dimensions();
    let mut altered = whole.clone();
    altered.get_pixel_mut(9, height - 2)[0] ^= 1;
    let mut newer = whole.clone();
    (*newer)[16] = 2;
    for (picture, cause) in [
        (imageops::resize(&whole, 400, height * 400 / width, imageops::Lanczos3), "rescaled"),
        (imageops::resize(&whole, 2 * width, 2 * height, imageops::Nearest), "rescaled"),
        (RgbImage::from_fn(width, height - 1, |x, y| *whole.get_pixel(x, y)), "cropped"),
        (altered, "checksum"),
        (newer, "format 2"),
        (RgbImage::new(1, 1), "not a cartridge"),
    ] {
        picture.save(folder.path("sent.png")).unwrap();
        refuses(&mut folder.texelstorm("check sent.png"), 1, &["sent.png", cause]);
    }
    refuses(
        &mut folder.write("sent.png", b"\xff\xd8\xff\xe0\0\x10JFIF").texelstorm("run sent.png"),
        1,
        &["JPEG", "chat programs"],
    );

    // A tool that keeps the pixels keeps the game.
    image::DynamicImage::from(whole).into_rgba8().save(folder.path("sent.png")).unwrap();
    stdout_of(&mut folder.texelstorm("check sent.png"));
}

#[test]
fn unpacking_writes_nothing_outside_its_folder_whatever_the_names() {
    let folder = Folder::new();
    let outside = folder.path("outside");
    for name in [
        "../outside",
        &outside,
        "a/../../outside",
        "a\\..\\..\\outside",
        "C:outside",
        ".git/config",
        "",
        "GAME.toml",
        "art.png/a",
    ] {
        let mut package = Package::built_in("starter").unwrap();
        package.files.insert(name.to_owned(), b"mine".as_slice().into());
        save(&folder, "bad.png", &package);
        refuses(&mut folder.texelstorm("new game --from bad.png"), 1, &["cannot unpack"]);
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1, "{name}");
    }
    for line in ["include = ['../other.toml']", "font = '../secret'"] {
        let mut package = Package::built_in("starter").unwrap();
        package.files.insert("game.toml".to_owned(), line.as_bytes().into());
        save(&folder, "bad.png", &package);
        refuses(&mut folder.texelstorm("new game --from bad.png"), 1, &["cannot unpack", "its manifest"]);
    }
}

#[test]
fn a_cartridge_keeps_its_own_scores_whatever_it_calls_itself() {
    let display = Display::new();
    let tally = texelstorm::desktop::read_package("tests/games/tally").unwrap();
    save(&display.home, "sly.png", &Package { name: "../..".to_owned(), ..tally });
    let (cartridge, data) = (display.home.path("sly.png"), display.home.path("texelstorm"));
    let kept =
        || Some(fs::read_dir(format!("{data}/cartridges")).ok()?.next()?.ok()?.path().join("profile.json"));

    let mut played = Played::start(display, "vulkan", &format!("{cartridge} --trace game,best"));
    played.act("key z").until(|state| state["game"]["score"] == 1);
    played.act("key x");
    eventually(|| kept().is_some_and(|profile| profile.exists()));
    let mut played = Played::start(played.end(), "vulkan", &format!("{cartridge} --trace best"));
    played.until(|state| state["best"]["score"] == 1);
    assert!(!Path::new(&data).join("profile.json").exists());
}
