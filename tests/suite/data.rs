//! Tables that are filled from files.

use crate::{
    desk::Desk,
    harness::{Folder, Sim, refuses, stdout_of},
};
use image::{ImageBuffer, Luma, Rgba, RgbaImage};
use serde_json::{Value, json};

const KIND: &str = "
/// One kind of thing. @in(kind)
struct Kind {
    /// Its life. @bits(8)
    hit_points: u32,
    /// Its speed. @axes(vx, vy) @bits(12) @fraction(4)
    speed: vec2i,
    /// Whether it flies.
    flies: bool,
    /// What it leaves. @enum(KIND_)
    drops: u32,
}
/// What the rules make of it. @in(state)
struct Sum {
    /// The kinds' lives, added up on every tick.
    total: u32,
}
@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let life = load_kind(KIND_BIG_BAT).hit_points + load_kind(COUNT_OF_KIND - 1u).hit_points;
    return pack_sum(Sum(load_sum().total + life), vec2u(position.xy));
}";
const CSV: &str = "name,hit_points,vx,vy,flies,drops\nrat,3,1.5,0,false,rat\nbig_bat,20,-2,0.25,true,coin\ncoin,1,0,0,false,rat\n";
const TOML: &str = "[rat]\nhit_points = 3\nvx = 1.5\n\n[big_bat]\nhit_points = 0x14\nspeed = [-2, 0.25]\nflies = true\ndrops = 'coin'\n\n[coin]\nhit_points = 1\n";
const MAP: &str = "# = wall\n. = floor\n= = floor, gold=7\n\n####\n#=.#\n";
const SQUARE: &str = "const GROUND_FLOOR: u32 = 1u; const GROUND_WALL: u32 = 2u;
/// A square. @in(level)
struct Square {
    /// Its kind. @bits(2) @enum(GROUND_)
    ground: u32,
    /// Its treasure. @bits(3)
    gold: u32,
}";
const NO_RULES: &str = "
/// Nothing. @in(state)
struct Game {
    /// Nothing.
    nothing: u32,
}
@fragment
fn tick() -> @location(0) vec4u { return vec4u(0u); }";

fn game_with(wgsl: &str, table: &str, file: &str, contents: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::game(wgsl);
    folder
        .edit("game.toml", "[textures]", &format!("data.{table} = '{file}'\n[textures]"))
        .write(file, contents);
    folder
}

fn kinds(file: &str, contents: &str) -> Folder {
    game_with(KIND, "kind", file, contents)
}

fn level(contents: &str) -> Folder {
    game_with(&[SQUARE, NO_RULES].concat(), "level", "level.txt", contents)
}

fn table(folder: &Folder, record: &str) -> Value {
    Sim::new(&folder.path("")).get(record)
}

#[test]
fn rows_fill_fields_by_name_and_their_names_are_constants_and_enum_values() {
    let expected = json!([
        {"slot": 0, "hit_points": 3, "vx": 1.5, "vy": 0.0, "flies": false, "drops": "rat"},
        {"slot": 1, "hit_points": 20, "vx": -2.0, "vy": 0.25, "flies": true, "drops": "coin"},
        {"slot": 2, "hit_points": 1, "vx": 0.0, "vy": 0.0, "flies": false, "drops": "rat"},
    ]);
    let from_a_spreadsheet = "\u{feff}sep=;\r\n\r\nDrops; Name ;Hit Points;VX;vy;Flies;\r\n;Rat;3;1.5;;FALSE;\r\n;;;;;;\r\n\"Coin\";Big Bat;20;-2;.25;TRUE;\r\nrat;coin;1;0;0;0;";
    let listed = TOML.replace("[rat]", "[[k]]\nname = 'rat'").replace("[big_bat]", "[[k]]\nname = 'Big-Bat'");
    for (file, contents) in [
        ("k.csv", CSV),
        ("k.CSV", from_a_spreadsheet),
        ("k.tsv", &CSV.replace(',', "\t").replace('\n', "\r")),
        ("k.toml", TOML),
        ("k.toml", &listed.replace('\n', "\r\n")),
    ] {
        assert_eq!(table(&kinds(file, contents), "kind"), expected, "{contents}");
    }
    assert_eq!(Sim::new(&kinds("k.csv", CSV).path("")).run(9).number("sum.total"), 210.0);
}

#[test]
fn keys_with_no_heading_fill_a_single_record() {
    let folder = game_with(&[SQUARE, NO_RULES].concat(), "level", "one.toml", "gold = 5\nground = 'Wall'");
    assert_eq!(table(&folder, "square"), json!({"ground": "wall", "gold": 5}));
}

#[test]
fn a_map_is_a_grid_of_what_its_legend_says() {
    let mut sim = Sim::new(&level(MAP).path(""));
    assert_eq!(sim.stored("square", ["ground", "gold"])[3..7], [[2, 0], [2, 0], [1, 7], [1, 0]]);
    assert_eq!(sim.get("square")[5], json!({"slot": 5, "x": 1, "y": 1, "ground": "floor", "gold": 7}));
    let untidy =
        "\u{feff}\r\n  #=WALL \r\n\r\n. = Floor\r\n=\t=\tfloor; Gold = 7\r\n  ####  \r\n\r\n  #=.#\r\n\r\n";
    let with_spaces = MAP.replace(". =", "space =").replace('.', " ");
    for contents in [untidy, &with_spaces] {
        assert_eq!(table(&level(contents), "square"), sim.get("square"), "{contents}");
    }
}

#[test]
fn an_image_gives_its_exact_values_even_where_it_is_clear() {
    let wgsl = |fields: &str| format!("/// A dot. @in(dots)\nstruct Dot {{\n{fields}}}{NO_RULES}");
    let folder = game_with(
        &wgsl("/// R. @bits(8)\nred: u32,\n/// A.\nalpha: u32,\n/// All.\nrgb: u32,\n"),
        "dots",
        "d.png",
        "",
    );
    RgbaImage::from_fn(2, 1, |x, _| Rgba([201, 7, 13, x as u8 * 129])).save(folder.path("d.png")).unwrap();
    assert_eq!(
        Sim::new(&folder.path("")).stored("dot", ["red", "alpha", "rgb"]),
        [[201, 0, 0xc9070d], [201, 129, 0xc9070d]]
    );

    ImageBuffer::from_fn(2, 1, |x, _| Luma([255 + x as u16 * 40_001])).save(folder.path("d.png")).unwrap();
    refuses(&mut folder.texelstorm("check ."), 1, &["d.png", "dot[1, 0] has 40256", "8 bits of `red`"]);
    folder.write("rules.wgsl", wgsl("/// Its height.\ngrey: u32,\n"));
    assert_eq!(Sim::new(&folder.path("")).stored("dot", ["grey"]), [[255], [40_256]]);
    refuses(
        &mut folder.write("rules.wgsl", wgsl("/// H.\nheight: u32,\n")).texelstorm("check ."),
        1,
        &["d.png", "unknown channel `height`"],
    );
}

#[test]
fn every_mistake_is_named_with_its_file_and_line() {
    let csv = |from, to| kinds("k.csv", &CSV.replace(from, to));
    let toml = |from, to| kinds("k.toml", &TOML.replace(from, to));
    for (folder, words) in [
        (csv("\nbig_bat,20", "\n\n\nbig_bat,256"), &["k.csv:5: 256 does not fit in `hit_points`"][..]),
        (
            csv("true,coin", "maybe,coyn"),
            &["k.csv:3: unknown value of flies", "did you mean `coin`", "2 errors"],
        ),
        (csv("hit_points", "hit_pints"), &["k.csv:1: unknown field", "did you mean `hit_points`"]),
        (csv("rat,3,1.5", "rat,3"), &["k.csv:2: this row has 5 values, and the heading names 6"]),
        (csv("1.5", "1,5"), &["k.csv:2: this row has 7 values"]),
        (csv("\ncoin", "\nRat"), &["k.csv:4: the row on line 2 is already named `rat`"]),
        (csv("vy", "VX"), &["k.csv:1: two columns"]),
        (kinds("k.csv", "name,vx\n"), &["k.csv has no rows"]),
        (kinds("k.json", "[]"), &["k.json", ".csv"]),
        (toml("0x14", "2.5"), &["k.toml:6: `hit_points` holds whole numbers"]),
        (toml("0.25]", "0.25, 1]"), &["k.toml:7: `speed` holds a list of 2"]),
        (toml("flies = true", "flies = tru"), &["k.toml:8"]),
        (toml("[rat]\n", ""), &["k.toml:1: `hit_points` belongs to no row"]),
        (level(&MAP.replace("#=.#", "#=.")), &["level.txt:6: this row has 3 cells, and the first has 4"]),
        (level(&MAP.replace("#=.#", "#=o#")), &["level.txt:6: 'o', in column 3, is not in the legend"]),
        (level(&MAP.replace("gold=7", "gold=8")), &["level.txt:3: 8 does not fit"]),
        (level("####\n"), &["level.txt:1: a map starts with its legend"]),
    ] {
        refuses(&mut folder.texelstorm("check ."), 1, words);
    }
}

#[test]
fn data_past_a_limit_is_refused() {
    let rows = format!("hit_points\n{}", "1\n".repeat((1 << 20) + 1));
    refuses(&mut kinds("k.csv", &rows).texelstorm("check ."), 1, &["k.csv:1048578", "limit of 1048576 rows"]);
    refuses(
        &mut level(&format!("# = wall\n{}", "#".repeat(8193))).texelstorm("check ."),
        1,
        &["level.txt:2", "8192"],
    );
}

#[test]
fn saved_data_takes_effect_with_nothing_compiled_and_replays_alike() {
    let folder = kinds("k.csv", CSV);
    let mut desk = Desk::open(&folder.path(""), "", "", [800, 450]);
    let first = desk.play(9).run().game().clone();
    folder.edit("k.csv", "big_bat,20", "big_bat,99");
    desk.wait_until(|desk| !std::sync::Arc::ptr_eq(desk.run().game(), &first));
    assert!(desk.run().game().shares_program_with(&first));
    assert_eq!(desk.play(2).state()["sum"]["total"], 410);

    // A replay builds each version afresh, and carries the state over by name.
    desk.run().request_hash();
    texelstorm::blocking::settle(desk.run()).unwrap();
    folder.write("run.replay", desk.run().log().encode(11).unwrap());
    assert!(stdout_of(&mut folder.texelstorm("verify run.replay")).starts_with("verified: 11 ticks"));

    folder.edit("k.csv", "coin,1,", "gem,7,0,0,0,rat\ncoin,2,");
    desk.wait_until(|desk| !desk.run().game().shares_program_with(&first));
    assert_eq!(desk.play(1).state()["sum"]["total"], 511);
}

#[test]
fn tags_give_defaults_and_limits_and_a_shader_can_read_any_number_of_files() {
    let kind = KIND
        .replace("@bits(8)", "@bits(8) @default(7) @min(2) @max(50)")
        .replace("@enum(KIND_)", "@enum(KIND_) @rows(2)");
    let game = |rows: &str| {
        game_with(&kind, "kind", "kinds.csv", format!("name,hit_points,drops\nbig_bat,,\n{rows}"))
    };
    assert_eq!(Sim::new(&game("coin,50,\n").path("")).field("sum.total"), 57);
    for (rows, complaint) in [
        ("coin,1,\n", "kinds.csv:3: `hit_points` is 1, and must be at least 2"),
        ("coin,51,\n", "kinds.csv:3: `hit_points` is 51, and must be at most 50"),
        ("coin,,\nrat,,\n", "kinds.csv:4: `drops` is big_bat, which is past the limit of 2 rows"),
    ] {
        refuses(&mut game(rows).texelstorm("check ."), 1, &[complaint]);
    }

    let tables: String =
        (0..20).map(|n| format!("/// Rows. @in(t{n})\nstruct T{n} {{\n/// One.\nvalue: u32 }}\n")).collect();
    let sum: String = (0..20).map(|n| format!(" + load_t{n}(1u).value")).collect();
    let folder = Folder::game(&(tables + &NO_RULES.replace("vec4u(0u)", &format!("vec4u(0u{sum})"))));
    for n in 0..20 {
        folder.edit("game.toml", "[textures]", &format!("data.t{n} = '{n}.csv'\n[textures]"));
        folder.write(&format!("{n}.csv"), format!("value\n1000\n{n}\n"));
    }
    assert_eq!(Sim::new(&folder.path("")).field("game.nothing"), 190);
}
