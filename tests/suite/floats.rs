//! Float arithmetic in the rules is named, since drivers round it differently.

use crate::{
    harness::{Folder, refuses, stdout_of, texelstorm},
    programs::game_with,
};
use std::process::Command;
use texelstorm::desktop::{read_replay, write_replay};

fn notes(check: &mut Command) -> String {
    let output = check.output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

fn game_that_halves() -> Folder {
    game_with("fn halved(x: u32) -> u32 { return u32(f32(x) * 0.5); }", "value = halved(value + 8u);")
}

#[test]
fn check_names_float_arithmetic_in_a_tick() {
    let notes = notes(&mut game_that_halves().texelstorm("check ."));
    assert!(notes.contains("rules.wgsl:12: float arithmetic in the pass `tick tick`"), "{notes}");
    assert_eq!(notes.lines().count(), 1);
}

#[test]
fn drawing_and_finding_the_texel_are_not_named() {
    let picture = "@fragment fn picture() -> @location(0) vec4f { return vec4f(sin(frame.progress)); }";
    let folder = game_with(picture, "value = u32(floor(position.x)) + u32(2.0 * 1.5);");
    folder.edit("game.toml", "[[tick]]", "[[draw]]\nfragment = 'picture'\n[[tick]]");
    assert_eq!(notes(&mut folder.texelstorm("check .")), "");
}

#[test]
fn a_vertex_shader_that_only_places_things_is_told_apart() {
    let with_x = |x: &str| {
        let vertex = format!(
            "@vertex fn dot(@builtin(vertex_index) n: u32) -> @builtin(position) vec4f {{ return vec4f({x}, 0, 0, 1); }}"
        );
        notes(
            &mut game_with(&vertex, "")
                .edit("game.toml", "into", "vertex = 'dot'\ninto")
                .texelstorm("check ."),
        )
    };
    assert!(with_x("f32(n) / 8.0").contains("rules.wgsl:12: floats place vertices"));
    assert!(with_x("f32(u32(f32(n) / 8.0))").contains("rules.wgsl:12: float arithmetic"));
}

#[test]
fn the_shooters_rules_have_no_float_arithmetic() {
    for game in ["classic", "storm", "campaign"] {
        let notes = notes(&mut texelstorm(&format!("check {game}")));
        assert!(!notes.contains("float arithmetic") && notes.lines().count() <= 1, "{game}: {notes}");
    }
}

#[test]
fn a_replay_that_diverges_names_float_arithmetic() {
    let folder = game_that_halves();
    stdout_of(&mut folder.texelstorm("run . --ticks 5 --record run.replay"));
    // Another seed stands in for a driver that rounds another way.
    let path = folder.path("run.replay");
    let mut log = read_replay(path.as_ref()).unwrap();
    log.seed += 2;
    write_replay(path.as_ref(), &log, 5).unwrap();
    refuses(&mut folder.texelstorm("verify run.replay"), 1, &["diverged", "rules.wgsl:12: float arithmetic"]);
}
