//! Bad input gets a message that names the cause and the place, and never a panic.

use crate::harness::{Folder, refuses, texelstorm};
use std::{fs::File, panic::catch_unwind};
use texelstorm::desktop::load_game;

const RULES: &str = "\
/// A thing. @in(state)
struct Thing {
    /// Its size. @bits(4)
    size: u32,
    /// Its mood.
    mood: i32,
}
@fragment
fn tick(@builtin(position) at: vec4f) -> @location(0) vec4u {
    return pack_thing(load_thing(), vec2u(at.xy));
}
";

#[track_caller]
fn refuses_edit(file: &str, from: &str, to: &str, words: &[&str]) {
    refuses(&mut Folder::game(RULES).edit(file, from, to).texelstorm("check ."), 1, words);
}

#[test]
fn wgsl_errors_name_their_own_file_and_line() {
    refuses_edit("rules.wgsl", "load_thing()", "load_thong()", &["rules.wgsl:10", "load_thong"]);
    refuses_edit("rules.wgsl", "load_thing()", "7.5f", &["rules.wgsl:10"]);
    refuses_edit("rules.wgsl", "size: u32,", "size u32,", &["rules.wgsl:4"]);
    refuses_edit("rules.wgsl", "xy));\n}", "xy));\n", &["rules.wgsl:9", "never closed"]);
    refuses_edit("rules.wgsl", "@fragment", "/* @fragment", &["rules.wgsl:8", "never closed"]);

    let folder = Folder::of_sources();
    folder.write(
        "shaders/classic/shot.wgsl",
        std::fs::read_to_string("shaders/classic/shot.wgsl").unwrap().replacen(
            "\n\n",
            "\nfn f() { g(); }\n",
            1,
        ),
    );
    refuses(
        &mut folder.texelstorm("check shaders/original --define ENEMIES=7"),
        1,
        &["classic/shot.wgsl:2:"],
    );
}

#[test]
fn malformed_records_are_named() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("@bits(4)", "@bitz(4)", &["rules.wgsl:4", "Thing.size", "did you mean `bits`"]),
        ("@bits(4)", "@bits(33)", &["Thing.size", "1 to 32"]),
        ("@bits(4)", "@bits(4", &["Thing.size", "never closed"]),
        ("@bits(4)", "@bits(4) @bits(5)", &["twice"]),
        ("@bits(4)", "@bits(4) @fraction(5)", &["more than"]),
        ("@bits(4)", "@enum(SIZE_)", &["SIZE_"]),
        (
            "/// Its size. @bits(4)",
            "// /// Not a doc comment.",
            &["rules.wgsl:4", "Thing.size", "doc comment"],
        ),
        ("/// Its mood.", "", &["rules.wgsl:6", "Thing.mood", "doc comment"]),
        ("mood: i32", "mood: f32", &["Thing.mood", "integers only"]),
        ("mood: i32", "mood: vec2i", &["Thing.mood", "@axes"]),
        ("@in(state)", "@in(stat)", &["rules.wgsl:2", "did you mean `state`"]),
        ("@in(state)", "", &["Thing", "@in"]),
        ("@in(state)", "@in(state) @pool(0)", &["1 to"]),
        ("/// A thing.", "const MANY = 4;\n/// @pool(MANY)", &["MANY", "constant with a type"]),
    ];
    for (from, to, words) in cases {
        refuses_edit("rules.wgsl", from, to, words);
    }
}

#[test]
fn the_rules_of_the_machine_are_enforced() {
    refuses_edit(
        "rules.wgsl",
        "@fragment",
        "@compute @workgroup_size(1) fn work() {}\n@fragment",
        &["work", "fragment"],
    );
    refuses_edit(
        "rules.wgsl",
        "@fragment",
        "@group(1) @binding(0) var<storage> s: u32;\n@fragment",
        &["rules.wgsl:8"],
    );
    refuses_edit("rules.wgsl", "at.xy", "frame.size", &["tick", "wall clock"]);
    refuses_edit("game.toml", "role = 'state'", "role = 'scratch'", &["reads the texture that it writes"]);
}

#[test]
fn manifest_errors_are_named() {
    refuses_edit("game.toml", "into", "needed = 'thing.mood'\ninto", &["needed", "scratch"]);
    refuses_edit(
        "game.toml",
        "fragment = 'tick'",
        "fragment = 'tock'",
        &["game.toml", "did you mean `tick`"],
    );
    refuses_edit("game.toml", "into", "onto", &["game.toml", "line 5", "onto"]);
    refuses_edit("game.toml", "rules.wgsl", "missing.wgsl", &["missing.wgsl"]);
    refuses_edit("game.toml", "shaders", "include = ['game.toml']\nshaders", &["includes itself"]);
    refuses_edit("game.toml", "shaders", "images.art = 'rules.wgsl'\nshaders", &["rules.wgsl", "PNG"]);
    refuses_edit("game.toml", "shaders", "text.greeting = 'h漢llo'\nshaders", &["漢", "font"]);
}

#[test]
fn a_file_that_is_no_manifest_is_said_to_be_what_it_is() {
    refuses(&mut texelstorm("play tests/fixtures/replay-2.replay"), 1, &["it is a replay", "--replay"]);
    refuses(&mut texelstorm("check tests/fixtures/snapshot-1.png"), 1, &["a PNG image", "--load"]);
    let folder = Folder::new();
    folder.write("x.zip", b"PK\x03\x04\x14\x00").write("x.exe", b"MZ\x90\x00\x03\x00");
    refuses(&mut folder.texelstorm("check x.zip"), 1, &["a zip archive"]);
    refuses(&mut folder.texelstorm("check x.exe"), 1, &["a binary file"]);
}

#[test]
fn no_file_steers_the_terminal() {
    let escape = "\u{1b}]0;title\u{7}\u{9b}2J";
    for (file, from, to, command) in [
        ("game.toml", "shaders", format!("{escape} shaders"), "check ."),
        ("game.toml", "'rules.wgsl'", r#""\u001b[2J.wgsl""#.to_owned(), "check ."),
        ("rules.wgsl", "load_thing()", format!("/* {escape} */ oops"), "check ."),
        ("rules.wgsl", "@fragment", format!("// {escape}\n@fragment"), "check . --print"),
    ] {
        let output = Folder::game(RULES).edit(file, from, &to).texelstorm(command).output().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains("2J") && !shown.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn unknown_names_get_a_suggestion() {
    refuses(&mut texelstorm("run clasic"), 1, &["did you mean `classic`"]);
    refuses(&mut texelstorm("run no/such/folder"), 1, &["no/such/folder"]);
    refuses(&mut texelstorm("run classic --set player.lfie=1"), 1, &["player.lfie", "did you mean `life`"]);
    refuses(&mut texelstorm("run classic --trace enemies"), 1, &["did you mean `enemy`"]);
    refuses(&mut texelstorm("run classic --until game.phase=win"), 1, &["did you mean `won`"]);
    refuses(&mut texelstorm("run classic --define BULETS=5"), 1, &["did you mean `BULLETS`"]);
}

#[test]
fn values_that_do_not_fit_are_refused() {
    let cases = [
        ("--set player.life=128", "0 to 127"),
        ("--set player.life=-1", "0 to 127"),
        ("--set player.life=1.5", "whole"),
        ("--set player.x=1e99", "-4096 to"),
        ("--set player.x=NaN", "not a number"),
        ("--set game.ghost=2", "0 to 1"),
        ("--set enemy[20].life=1", "0 to 19"),
        ("--set enemy.life=1", "as in enemy[0]"),
        ("--set player[0].x=1", "not a pool"),
        ("--define ENEMIES=0", "1 to 64"),
        ("--screenshot no/such/shot.png", "no/such"),
    ];
    for (option, word) in cases {
        refuses(&mut texelstorm(&format!("run classic {option}")), 1, &[word]);
    }
    for usage in
        ["run", "fly classic", "run classic --set life", "run classic --ticks -1", "run classic --size 0x5"]
    {
        refuses(&mut texelstorm(usage), 2, &[]);
    }
}

#[test]
fn bad_script_lines_are_named() {
    let folder = Folder::new();
    for (script, words) in [
        ("5 up\n\n3 frie\n", ["inputs:3", "did you mean `fire`"]),
        ("up 5\n", ["inputs:1", "number of ticks"]),
    ] {
        refuses(&mut folder.write("inputs", script).texelstorm("run classic --inputs inputs"), 1, &words);
    }
}

#[test]
fn limits_are_refused_before_allocating() {
    refuses(&mut texelstorm("run classic --size 100000x10"), 2, &["8192"]);
    refuses_edit("rules.wgsl", "@in(state)", "@in(state) @pool(4000000000)", &["8388608"]);
    refuses_edit("game.toml", "role = 'state'", "role = 'state', canvas = [9000, 1]", &["8192"]);

    let folder = Folder::game(RULES);
    File::create(folder.path("huge")).unwrap().set_len(1 << 40).unwrap();
    refuses(&mut folder.texelstorm("run . --inputs huge"), 1, &["huge", "32 MiB"]);
    image::RgbImage::new(8193, 1).save(folder.path("wide.png")).unwrap();
    refuses(
        &mut folder.edit("game.toml", "shaders", "images.art = 'wide.png'\nshaders").texelstorm("check ."),
        1,
        &["wide.png", "8192"],
    );
}

#[test]
fn a_missing_display_or_adapter_names_the_fix() {
    for display in ["", ":9876"] {
        refuses(
            texelstorm("play classic").env("DISPLAY", display).env_remove("WAYLAND_DISPLAY"),
            1,
            &["no display", "texelstorm run"],
        );
    }
    refuses(
        texelstorm("run classic").env("WGPU_ADAPTER_NAME", "none such"),
        1,
        &["WGPU_ADAPTER_NAME=none such"],
    );
    let mut no_driver = texelstorm("run classic");
    no_driver.env_remove("WGPU_ADAPTER_NAME").env("WGPU_BACKEND", "vulkan").env("VK_ICD_FILENAMES", "none");
    refuses(&mut no_driver, 1, &["no graphics adapter", "mesa-vulkan-drivers"]);
}

#[test]
fn damaged_sources_never_panic() {
    let (folder, mut random) = (Folder::game(RULES), fastrand::Rng::with_seed(1));
    let splinters = [
        "",
        "{",
        "}",
        "/*",
        "*/",
        "///",
        "@",
        "(",
        ")",
        ":",
        "é",
        "\u{2028}",
        "\r",
        "fn ",
        "0",
        "@define const A: u32 = 1;",
    ];
    let mut refused = 0;
    for _ in 0..600 {
        let start = random.usize(..RULES.len());
        let end = (start + random.usize(..6)).min(RULES.len());
        let damaged = [&RULES[..start], splinters[random.usize(..splinters.len())], &RULES[end..]].concat();
        let path = folder.write("rules.wgsl", &damaged).path("");
        refused += usize::from(catch_unwind(|| load_game(&path, &[]).is_err()).expect(&damaged));
    }
    assert!(refused > 300);
}
