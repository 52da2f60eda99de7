//! The library stands alone, names never clash, and `check` finds all that it can.

use crate::harness::{Folder, Sim, load, refuses, stdout_of, texelstorm};
use std::{fs, process::Command};
use texelstorm::game::built_in_games;

const COUNTER: &str = "
/// The game. @in(state)
struct Game {
    /// Whatever `value` gives.
    value: u32,
}
@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    return pack_game(Game(value()), vec2u(position.xy));
}
";

fn including(parts: &str, wgsl: &str) -> Folder {
    let folder = Folder::game(&[wgsl, COUNTER].concat());
    folder.edit("game.toml", "shaders", &format!("include = [{parts}]\nshaders"));
    folder
}

fn library_files(ending: &str) -> Vec<String> {
    let found = stdout_of(Command::new("find").args(["shaders/lib", "shaders/arcade", "-name", ending]));
    found.lines().map(str::to_owned).collect()
}

#[test]
fn each_part_comes_with_all_that_it_needs_or_says_what_the_game_must_add() {
    for path in library_files("*.toml").iter().filter(|path| path.contains("/lib/")) {
        let folder =
            including(&format!("'{}'", &path["shaders/".len()..]), "fn value() -> u32 { return 1u; }");
        let output = folder.texelstorm("check .").output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        let is_a_need = |error: &str| {
            ["the game must declare", "needs the field", "no pass writes texture `walls`"]
                .iter()
                .any(|it| error.contains(it))
        };
        assert!(message.split("error: ").skip(1).all(is_a_need), "{path}: {message}");
    }
}

#[test]
fn lesson_9_takes_any_parts_at_once_and_plays_the_same() {
    let folder = Folder::with_copy_of("lesson-09");
    let run = "run game --ticks 200 --inputs inputs --json";
    let before = stdout_of(&mut folder.write("inputs", "200 fire left").texelstorm(run));
    let parts = "'lib/base.toml', 'lib/sound/effects.toml', 'lib/tiles.toml', 'lib/labels.toml', 'lib/curves/curves.toml'";
    folder.edit("game/game.toml", "shaders = [", &format!("include = [{parts}]\nshaders = ["));
    assert_eq!(stdout_of(&mut folder.texelstorm(run)), before);
}

#[test]
fn a_copy_of_the_library_takes_the_place_of_the_built_in_one() {
    let folder = including("'lib/base.toml'", "fn value() -> u32 { return u32(PIXEL); }");
    assert_eq!(Sim::new(&folder.path("")).number("game.value"), 4096.0);
    stdout_of(&mut folder.texelstorm("library ."));
    folder.edit("lib/fixed.wgsl", "PIXEL_BITS: u32 = 12u", "PIXEL_BITS: u32 = 8u");
    stdout_of(&mut folder.texelstorm("library ."));
    assert_eq!(Sim::new(&folder.path("")).number("game.value"), 256.0);
    stdout_of(&mut folder.edit("game.toml", "lib/base.toml", "arcade/screen.toml").texelstorm("check ."));
}

#[test]
fn a_name_means_the_games_own_in_the_game_and_the_librarys_in_the_library() {
    let wgsl = "const PIXEL = 7;
        fn abs(x: u32) -> u32 { return x + 1u; }
        fn unsigned_field() -> u32 { return 100u; }
        fn game_id() -> u32 { return 2000u; }
        struct Input { mine: u32 }
        fn whole_target() {}
        /// The game's own. @in(state)
        struct ButtonMemory {
            /// Nothing.
            mine: u32,
        }
        fn value() -> u32 {
            let from_library = u32(pixels(1, 0).x) * u32(overlaps(Box(vec2i(0), vec2i(2)), Box(vec2i(1), vec2i(0))));
            return from_library + abs(u32(PIXEL)) + unsigned_field() + game_id() + Input(30000u).mine + u32(pressed(BUTTON_FIRE));
        }";
    let mut sim = Sim::new(&including("'lib/base.toml', 'lib/input.toml'", wgsl).path(""));
    assert_eq!(sim.hold(1, "fire").number("game.value"), 36_205.0);
    assert_eq!(sim.hold(1, "fire").number("game.value"), 36_204.0);
    assert_eq!(sim.number("lib_button_memory.buttons"), 16.0);
}

#[test]
fn a_games_enum_has_none_of_the_librarys_values() {
    let folder = Folder::with_copy_of("lesson-09");
    folder.edit("game/game.toml", "shaders = [", "include = ['lib/base.toml']\nshaders = [");
    let layout = load(&folder.path("game"), "").layout.clone();
    let names = &layout.records[layout.record_named("game").unwrap()].field("phase").unwrap().names;
    assert_eq!(names.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["serve", "play", "won", "lost"]);
}

#[test]
fn what_is_missing_is_named_all_at_once() {
    let pools = including("'lib/pools/pools.toml'", "fn value() -> u32 { return 1u; }");
    let needs = [
        "declare `Player`",
        "declare `game_wants`",
        "declare `ship_this_tick`",
        "`Game` needs the field `phase: u32`",
    ];
    refuses(&mut pools.texelstorm("check ."), 1, &needs);
    let clock = including("'lib/base.toml'", "fn value() -> u32 { return now(); }");
    refuses(
        &mut clock.texelstorm("check ."),
        1,
        &["rules.wgsl:3: `Game` needs the field `clock: u32`, which `now` reads"],
    );
}

#[test]
fn check_reports_each_mistake_once_and_nothing_that_follows_from_one() {
    let wgsl = "fn first() -> u32 { return missing; }
        fn second() -> u32 { return first() + 1.5; }
        fn third() -> u32 { let x = ; }
        fn fourth() -> u32 { if 1u { return 2u; } return third(); }
        fn value() -> u32 { return second() + fourth(); }";
    let places = ["rules.wgsl:1:", "rules.wgsl:2:", "rules.wgsl:3:", "rules.wgsl:4:", "That is 4 errors"];
    refuses(&mut including("", wgsl).texelstorm("check ."), 1, &places);

    let declarations =
        "const A = nowhere;\nconst B = A;\nconst C: u32 = 1.5;\nfn value() -> u32 { return B; }";
    refuses(
        &mut including("", declarations).texelstorm("check ."),
        1,
        &["rules.wgsl:1:", "rules.wgsl:3:", "That is 2 errors"],
    );

    let folder = Folder::with_copy_of("starter");
    folder.edit("game/game.toml", "\"greeting\"", "\"greting\"").edit(
        "game/game.toml",
        "\"chime_sound\"",
        "\"chim\"",
    );
    folder.edit("game/game.wgsl", "fn coin_sprite()", "fn coin_sprite(slot: u32)");
    refuses(
        &mut folder.texelstorm("check game"),
        1,
        &["did you mean `greeting`", "layer `coin_sprite`", "sound `chime`"],
    );
}

#[test]
fn a_pass_gets_the_old_or_the_new_value_by_name_or_is_refused() {
    let wgsl = "/// A copy. @in(later)
        struct Copy {
            /// Before and after. @axes(before, after)
            values: vec2u,
        }
        @fragment
        fn copy(@builtin(position) position: vec4f) -> @location(0) vec4u {
            return pack_copy(Copy(vec2u(previous_game().value, updated_game().value)), vec2u(position.xy));
        }
        fn value() -> u32 { return previous_game().value + 1u; }";
    let folder = including("", wgsl);
    folder.edit("game.toml", "[[tick]]", "later.role = 'state'\n[[tick]]");
    folder.edit(
        "game.toml",
        "fragment = 'tick'",
        "fragment = 'tick'\n[[tick]]\ninto = 'later'\nfragment = 'copy'",
    );
    assert_eq!(Sim::new(&folder.path("")).run(4).stored("copy", ["before", "after"]), [[4, 5]]);
    folder.edit("rules.wgsl", "previous_game().value + 1u", "updated_copy().values.x");
    refuses(
        &mut folder.texelstorm("check ."),
        1,
        &["rules.wgsl:10:", "cannot have `updated_copy`", "not yet written"],
    );
}

/// What no game reaches is dropped before it is compiled, so nothing else would check it.
#[test]
fn every_function_of_the_library_is_used_by_some_game() {
    let games = built_in_games().into_iter().chain([
        "tests/games/meadow",
        "tests/games/defaults",
        "tests/games/controls",
    ]);
    let programs: String = games.map(|name| load(name, "").wgsl.clone()).collect();
    let mut unused = Vec::new();
    for path in library_files("*.wgsl").into_iter().chain(["src/game/lettering/text.wgsl".to_owned()]) {
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.starts_with("// @library\n") || path.starts_with("src"), "{path}");
        for (doc, line) in text.lines().zip(text.lines().skip(1)) {
            if line.starts_with("fn ") && !doc.contains("@required") && !programs.contains(line) {
                unused.push(format!("{path}: {line}"));
            }
        }
    }
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_library_knows_no_built_in_game() {
    let found = Command::new("grep")
        .args(["-rliwE", "campaign|classic|storm|swarm|arcade", "shaders/lib"])
        .output()
        .unwrap();
    assert_eq!((found.status.code(), String::from_utf8_lossy(&found.stdout)), (Some(1), "".into()));
}

/// Version 0.1.0 recorded it. Its game declares many names that the host has since taken, and builds an `Input` of its own.
#[test]
fn a_released_game_that_has_the_hosts_newer_names_keeps_its_hashes() {
    let replay = fs::canonicalize("tests/fixtures/replay-2-names.replay").unwrap();
    assert_eq!(stdout_of(texelstorm("verify").arg(&replay)), "verified: 130 ticks, 4 hashes\n");
    let folder = Folder::new();
    stdout_of(folder.texelstorm("new game --from").arg(&replay));
    let hash = stdout_of(
        &mut folder.write("inputs", "50 fire\n80 up").texelstorm("run game --inputs inputs --hash"),
    );
    assert_eq!(hash, stdout_of(texelstorm("run --hash --replay").arg(&replay)));
}
