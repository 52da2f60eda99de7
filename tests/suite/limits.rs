//! A shader that is too deep or too large is refused with its place, and one just within the limits runs.

use crate::{
    determinism::{GL, VULKAN},
    harness::{Folder, refuses},
    programs::{answer, game_with},
};
use texelstorm::{desktop::load_game, game::Backend};

const SEED: u32 = 1000;

/// One way for a shader to grow.
struct Growth {
    name: &'static str,
    /// The game at some size.
    game: fn(usize) -> Folder,
    /// A size at or just within the limit, and the answer at that size.
    largest: usize,
    answer: u64,
}

const GROWTHS: &[Growth] = &[
    Growth { name: "else ifs", game: else_ifs, largest: 256, answer: 250 },
    Growth { name: "else ifs that return", game: else_ifs_that_return, largest: 68, answer: 68 },
    Growth { name: "early returns", game: early_returns, largest: 72, answer: 72 },
    Growth { name: "cases that return", game: cases_that_return, largest: 71, answer: 999 + 1 + 71 },
    Growth { name: "brackets", game: brackets, largest: 64, answer: 1064 },
    Growth { name: "a sum", game: sum, largest: 256, answer: 257_000 },
    Growth { name: "conditions", game: conditions, largest: 255, answer: 1 },
    Growth { name: "complements", game: complements, largest: 64, answer: 1000 },
    Growth { name: "blocks", game: blocks, largest: 39, answer: 1001 },
    Growth { name: "calls", game: calls, largest: 126, answer: 1126 },
    Growth { name: "calls in branches", game: calls_in_branches, largest: 72, answer: 1072 },
    Growth {
        name: "doubling calls",
        game: doubling_calls,
        largest: DOUBLINGS,
        answer: 1000 + (1 << DOUBLINGS),
    },
    Growth { name: "calls in blocks", game: calls_in_blocks, largest: 126, answer: 1126 },
    Growth { name: "all at once", game: all_at_once, largest: 256, answer: 1000 },
    Growth { name: "constants", game: constants, largest: 126, answer: 1126 },
    Growth { name: "doubling constants", game: doubling_constants, largest: 12, answer: 1 },
    Growth { name: "structs", game: structs, largest: 126, answer: 1000 },
];
const DOUBLINGS: usize = 14;

/// The text for each number from 1 to `size`, in which `#` is that number and `@` the one before.
fn each(size: usize, text: &str) -> String {
    (1..=size)
        .map(|number| text.replace('#', &number.to_string()).replace('@', &(number - 1).to_string()))
        .collect()
}

fn else_ifs(size: usize) -> Folder {
    let ladder = each(size, "else if value + # >= 1250u { value = #u; }\n");
    game_with("", &format!("if value == 0u {{}}\n{ladder} else {{ value = 9u; }}"))
}

fn else_ifs_that_return(size: usize) -> Folder {
    let ladder = each(size, "else if x + # == 1068u { return #u; }\n");
    let body = format!("if x == 0u {{ return 0u; }}\n{ladder} else {{ return 9u; }}");
    game_with(&format!("fn pick(x: u32) -> u32 {{ {body} }}"), "value = pick(value);")
}

fn early_returns(size: usize) -> Folder {
    let returns = each(size, "if x + # == 1072u { return #u; }\n");
    game_with(&format!("fn pick(x: u32) -> u32 {{ {returns} return 9u; }}"), "value = pick(value);")
}

fn cases_that_return(size: usize) -> Folder {
    let cases = each(size, "case #u { return #u + load_answer().value; }\n");
    let function = format!("fn pick(x: u32) -> u32 {{ switch x {{ {cases} default {{ return 999u; }} }} }}");
    game_with(&function, "value = pick(value) + pick(value - 999u) + pick(value - 929u);")
}

fn brackets(size: usize) -> Folder {
    game_with("", &format!("value = {}value{};", "(1u + ".repeat(size), ")".repeat(size)))
}

fn sum(size: usize) -> Folder {
    game_with("", &format!("value = value{};", " + value".repeat(size)))
}

fn conditions(size: usize) -> Folder {
    game_with("", &format!("let big = value > 9u; value = u32(big{});", " && big".repeat(size)))
}

fn complements(size: usize) -> Folder {
    game_with("", &format!("value = {}value{};", "~(".repeat(size), ")".repeat(size)))
}

fn blocks(size: usize) -> Folder {
    game_with("", &format!("{}value++;{}", each(size, "if value > #u {"), "}".repeat(size)))
}

/// `first` declares `step0`, and `next` each of the others, up to the one that the tick calls.
fn functions(size: usize, first: &str, next: &str) -> Folder {
    let declarations = format!("fn step0(x: u32) -> u32 {{ {first} }}\n")
        + &each(size, &format!("fn step#(x: u32) -> u32 {{ {next} }}\n"));
    game_with(&declarations, &format!("value = step{size}(value);"))
}

fn calls(size: usize) -> Folder {
    functions(size, "return x;", "return step@(x) + 1u;")
}

fn calls_in_branches(size: usize) -> Folder {
    functions(size, "return x;", "var y = 0u; if x > #u { y = step@(x + 1u); } return y;")
}

fn calls_in_blocks(size: usize) -> Folder {
    functions(size, "return x;", &format!("{} return step@(x) + 1u; {}", "{".repeat(39), "}".repeat(39)))
}

/// The longest expression, at the end of the longest ladder, in the deepest block.
fn all_at_once(size: usize) -> Folder {
    let ladder = format!("if value == 0u {{}} {}", each(size, "else if value == #u { value++; }\n"));
    let last = format!("value = value{};", " & value".repeat(size));
    game_with("", &format!("{} {ladder} else {{ {last} }} {}", "{".repeat(38), "}".repeat(38)))
}

fn doubling_calls(size: usize) -> Folder {
    functions(size, "return x + 1u + (x >> 30u);", "return step@(step@(x));")
}

fn constants(size: usize) -> Folder {
    game_with(
        &format!("const C0 = 0u;\n{}", each(size, "const C# = C@ + 1u;\n")),
        &format!("value += C{size};"),
    )
}

fn doubling_constants(size: usize) -> Folder {
    let declarations =
        format!("const C0 = array(1, 1, 1, 1);\n{}", each(size, "const C# = array(C@, C@);\n"));
    game_with(&declarations, &format!("value = u32(C{size}{}[value % 4u]);", "[1]".repeat(size.min(99))))
}

fn structs(size: usize) -> Folder {
    let declarations = format!("struct S0 {{ x: u32 }}\n{}", each(size, "struct S# { x: u32, inner: S@ }\n"));
    game_with(&declarations, &format!("var deep: S{size}; deep.x = value; value = deep.x;"))
}

fn array(size: usize) -> Folder {
    game_with(&format!("const MANY = array({});", each(size, "#u, ")), "value = MANY[value];")
}

pub fn games_just_within() -> Vec<(&'static str, Folder)> {
    GROWTHS.iter().map(|growth| (growth.name, (growth.game)(growth.largest))).collect()
}

#[test]
fn a_shader_past_a_limit_is_refused_with_its_place() {
    for growth in GROWTHS {
        for size in [growth.largest * 2, growth.largest * 100] {
            refuses(&mut (growth.game)(size).texelstorm("run ."), 1, &["rules.wgsl:", "past the limit"]);
        }
    }
}

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn a_shader_just_within_the_limits_runs() {
    for growth in GROWTHS {
        let folder = (growth.game)(growth.largest);
        for driver in [VULKAN, GL] {
            assert_eq!(answer(&folder, SEED, driver), growth.answer, "{}", growth.name);
        }
    }
}

#[test]
fn an_array_may_hold_a_level_but_not_just_any_number_of_values() {
    crate::harness::stdout_of(&mut array(16_384).texelstorm("check ."));
    refuses(&mut array(16_385).texelstorm("check ."), 1, &["rules.wgsl:", "past the limit"]);
    assert_eq!(answer(&array(300), 200, VULKAN), 201);
}

#[test]
fn a_huge_constant_is_refused_before_it_is_worked_out() {
    let folder = game_with("const HUGE = array<u32, 400000000>();", "value = HUGE[3];");
    refuses(&mut folder.texelstorm("check ."), 1, &["rules.wgsl:12", "past the limit"]);
}

#[test]
fn a_long_switch_takes_the_right_branch() {
    let cases = each(200, "case #u, #000u { y += #u + load_answer().value; }\n");
    let switch = format!("switch x {{ case 777u, default {{ y += 999u; }} {cases} }}");
    let function = format!("fn pick(x: u32) -> u32 {{ var y = 0u; {switch} return y; }}");
    let folder =
        game_with(&function, "value = pick(value) + pick(value * 1000u) + pick(777u) + pick(value * 2u);");
    for driver in [VULKAN, GL] {
        assert_eq!(answer(&folder, 190, driver), 190 + 190 + 999 + 999);
    }
}

/// A reload happens on a thread of its own.
#[test]
fn a_shader_just_within_the_limits_loads_on_an_ordinary_stack() {
    let load_all = || {
        for (name, folder) in games_just_within() {
            let game = load_game(&folder.path(""), &[]).unwrap();
            game.check_loops().unwrap();
            assert!(game.program(&["tick"], Backend::Gl).unwrap().wgsl.contains("fn tick("), "{name}");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(load_all).unwrap().join().unwrap();
}
