//! What a driver is given for a pass: the code that it reaches, meaning what it meant.

use crate::{
    determinism::{GL, VULKAN},
    harness::{Folder, refuses, stdout_of},
};
use serde_json::Value;
use texelstorm::{desktop::load_game, game::Backend};

/// A game whose tick runs `statements` on the `u32` variable `value`, and keeps that. `statements` start on
/// line 4 of `rules.wgsl`, and if they take one line, `declarations` start on line 12.
pub fn game_with(declarations: &str, statements: &str) -> Folder {
    Folder::game(&format!(
        "@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {{
    var value = input.seed;
    {statements}
    return pack_answer(Answer(value), vec2u(position.xy));
}}
/// The answer. @in(state)
struct Answer {{
    /// What the rule came to.
    value: u32,
}}
{declarations}"
    ))
}

/// The `value` that such a game comes to.
#[track_caller]
pub fn answer(folder: &Folder, seed: u32, driver: &[(&str, &str)]) -> u64 {
    let json =
        stdout_of(folder.texelstorm(&format!("run . --seed {seed} --json")).envs(driver.iter().copied()));
    serde_json::from_str::<Value>(&json).unwrap()["answer"]["value"].as_u64().unwrap()
}

fn program(folder: &Folder, backend: Backend) -> String {
    load_game(&folder.path(""), &[]).unwrap().program(&["whole_target", "tick"], backend).unwrap().wgsl
}

/// What naga accepts and a browser does not, and what is easily lost in cutting a program up and rewriting it.
pub fn lax_game() -> Folder {
    let declarations = "
        const CHOSEN = 2u;
        struct Pair { size: u32, other: u32 }
        fn size() -> u32 { return 100u; }
        fn index() -> u32 { return 1000u; }
        fn max(größe: u32) -> u32 { return größe + 1u; }";
    let statements = "
        let seed = value;
        value = u32(seed == 2u || seed == 3u && seed == 4u);
        let size = size();
        for (var index = 0u; index < 2u; index++) { value += Pair(size, index).size; }
        value += index();
        switch seed { case CHOSEN: { value += max(9999u); } default: {} }
        let one = 1;
        value += u32((one << 31u) < 0) + countOneBits(seed) + clamp(seed, 9u, 5u) + extractBits(seed, 30u, 5u);
        if position.x > 0.0 { value += u32(fwidth(position.x) < 0.0); }";
    game_with(declarations, statements)
}

#[test]
fn lax_wgsl_keeps_its_meaning() {
    for driver in [VULKAN, GL] {
        assert_eq!(answer(&lax_game(), 2, driver), 1 + 200 + 1000 + 10_000 + 1 + 1 + 5);
    }
}

#[test]
fn overrides_have_their_defaults() {
    let folder = game_with("override SMALL: u32 = 3u; override LARGE: u32 = SMALL * 10u;", "value += LARGE;");
    assert_eq!(answer(&folder, 2, &[]), 32);
}

#[test]
fn a_program_changes_only_with_the_code_that_it_reaches() {
    let used = "struct Used { x: u32 }\nfn twice(x: u32) -> u32 { return Used(x * 2u).x / x; }\n";
    let unused =
        "struct Other { y: vec2i }\nconst SPARE: u32 = 1u;\nfn value(x: i32) -> i32 { return 1 % x; }\n";
    let of = |declarations: &str| program(&game_with(declarations, "value = twice(value);"), Backend::Gl);
    assert_eq!(of(used), of(&format!("// A comment.\n{unused}{used}")));
    assert_ne!(of(used), of(&used.replace("2u", "3u")));
}

#[test]
fn only_what_may_go_wrong_is_guarded() {
    let is_guarded = |statement, backend| program(&game_with("", statement), backend).contains("texelstorm_");
    for safe in [
        "value /= 3u;",
        "value >>= value % 32u;",
        "value %= max(value, 1u);",
        "value = u32(i32(value & 7u) / 2);",
    ] {
        assert!(!is_guarded(safe, Backend::Gl), "{safe}");
    }
    assert!(is_guarded("value >>= value % 33u;", Backend::Vulkan));
    assert!(is_guarded("value /= value;", Backend::Gl));
    assert!(!is_guarded("value /= value;", Backend::Vulkan), "naga guards this itself");
    assert!(is_guarded("value = clamp(1u, value, 5u);", Backend::Metal));
    assert!(!is_guarded("value = clamp(value, 1u, 5u);", Backend::Metal));
}

#[test]
fn an_entry_point_that_naga_renames_still_runs() {
    let folder = game_with("", "value += 1u;");
    folder.edit("rules.wgsl", "fn tick", "fn tick2").edit("game.toml", "'tick'", "'tick2'");
    assert_eq!(answer(&folder, 4, &[]), 5);
}

#[test]
fn an_excerpt_carries_no_terminal_escapes() {
    let folder = game_with("", "value = missing; // \u{1b}[2J \u{9b}31m \u{7} \u{202e} größe");
    refuses(&mut folder.texelstorm("check ."), 1, &["rules.wgsl:4", "// �[2J �31m � � größe"]);
}
