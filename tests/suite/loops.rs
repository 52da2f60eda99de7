//! A loop that Mesa's software driver would cut short is refused, and no other.

use crate::{
    determinism::{GL, SWIFTSHADER, VULKAN},
    harness::{refuses, stdout_of},
    programs::{answer, game_with},
};

const COUNT: &str = "fn count(to: u32) -> u32 { var sum = 0u; for (var i = 0u; i < to; i++) { sum += 1u + (sum >> 30u); } return sum; }";
const TOO_LONG: &str = "for (var i = 0u; i < 100000u + input.seed; i++) { value += 1u + (value >> 30u); }";

#[test]
fn check_refuses_a_loop_that_is_certain_to_be_too_long() {
    for statements in [
        TOO_LONG,
        "for (var i = 0; i <= 65535; i++) { value++; }",
        "for (var i = 200000; i > 0; i -= 2) { if i == 7 { continue; } value++; }",
        "var i = 0u; while 70000u > i { i++; }",
        "var i = 0u; loop { if i == 70000u { break; } i += 1u; }",
        "var i = 0u; loop { continuing { i++; break if i >= 70000u; } }",
        "for (var x = 0; x < 300; x++) { for (var y = 0; y < 300; y++) { value++; } }",
        "for (var x = 0; x < 300; x++) { value += count(300u); }",
        "value = count(40000u) + count(40000u);",
        "if value == 1u { for (var i = 0; i < 70000; i++) { switch i { default: { break; } } } }",
    ] {
        refuses(&mut game_with(COUNT, statements).texelstorm("check ."), 1, &["rules.wgsl:4", "65535"]);
    }
    refuses(&mut game_with(COUNT, "value = count(70000u);").texelstorm("check ."), 1, &["rules.wgsl:12"]);
}

#[test]
fn check_accepts_a_loop_that_can_end_in_time() {
    let leap = "fn leap(i: ptr<function, i32>) { *i += 1000; }";
    for statements in [
        "for (var i = 0u; i < input.seed; i++) { value++; }",
        "for (var i = 0u; i < min(100000u, input.seed); i++) { value++; }",
        "for (var i = 0u; i < 100000u + u32(input.stick.x); i++) { value++; }",
        "for (var i = input.seed; i < 100000u; i++) { value++; }",
        "for (var i = 0; i < 100000; i += 2) { value++; }",
        "for (var i = 0; i < 100000; i++) { if value > 9u { break; } value++; }",
        "for (var i = 0; i < 100000; i++) { if i == 9 { break; } }",
        "for (var i = 0; i < 100000; i++) { if value > 9u { return vec4u(); } value++; }",
        "for (var i = 0; i < 100000 && value < 9u; i++) { value++; }",
        "for (var i = 0; i < 100000; i++) { i *= 2; }",
        "for (var i = 0; i < 100000; i++) { leap(&i); }",
        "var end = 100000; for (var i = 0; i < end; i++) { end /= 2; }",
        "var i = 0; if value == 0u { i = 99999; } while i < 100000 { i++; }",
        "for (var x = 0; x < 300; x++) { if x > 9 { continue; } value += count(300u); }",
        "for (var x = 0; x < 300; x++) { if x == 9 { value += count(300u); } }",
        "if value == 0u { value = count(40000u); } else { value = count(40000u); }",
        "for (var x = 0; x < 10000; x++) { value += count(10u); }",
        "let rounds = 9u; if rounds > 10u { value = count(70000u); }",
    ] {
        stdout_of(&mut game_with(&format!("{COUNT}\n{leap}"), statements).texelstorm("check ."));
    }
}

#[test]
fn the_software_driver_runs_the_longest_loop_and_refuses_a_longer() {
    for driver in [VULKAN, GL] {
        let on_mesa = [driver, &[("WGPU_ADAPTER_NAME", "llvmpipe")]].concat();
        assert_eq!(answer(&game_with(COUNT, "value = count(65535u);"), 0, &on_mesa), 65_535);
        let unrolled = "for (var x = 0; x < 3000; x++) { value += count(32u); }";
        assert_eq!(answer(&game_with(COUNT, unrolled), 0, &on_mesa), 96_000);
        refuses(game_with("", TOO_LONG).texelstorm("run .").envs(on_mesa), 1, &["rules.wgsl:4", "65535"]);
    }
}

#[test]
fn swiftshader_runs_a_long_loop() {
    assert_eq!(answer(&game_with("", TOO_LONG), 0, SWIFTSHADER), 100_000);
}
