//! The commands and options, used properly.

use crate::harness::{Folder, numbers, open_picture, refuses, stdout_of, texelstorm};
use serde_json::{Value, json};
use std::process::Stdio;

fn json_of(arguments: &str) -> Value {
    serde_json::from_str(&stdout_of(&mut texelstorm(arguments))).unwrap()
}

#[test]
fn list_and_check_need_no_gpu() {
    let without_gpu =
        |arguments: &str| stdout_of(texelstorm(arguments).env("WGPU_ADAPTER_NAME", "none such"));
    let list = without_gpu("list");
    assert!(list.starts_with("campaign ") && list.contains("\noriginal "));
    for game in list.lines().map(|line| line.split(' ').next().unwrap()) {
        assert!(without_gpu(&format!("check {game}")).contains("valid"));
    }
    assert!(without_gpu("check classic --print").contains("fn load_enemy(slot: u32) -> Enemy"));
}

#[test]
fn json_is_decoded_and_set_takes_the_same_spellings() {
    let state = json_of(
        "run classic --json --set Game.Phase=WON --set game.ghost=true --set shot[3].alive=1 --set shot[3].x=-12.5",
    );
    assert_eq!(
        [&state["tick"], &state["game"]["phase"], &state["game"]["ghost"]],
        [&json!(0), &json!("won"), &json!(true)]
    );
    assert_eq!(
        [&state["shot"], &state["enemy"]],
        [&json!([{ "slot": 3, "x": -12.5, "y": 0.0 }]), &json!([])]
    );
}

#[test]
fn until_stops_on_the_first_tick_or_fails() {
    for (condition, tick) in
        [("enemy[1].alive=1", 80), ("enemy[0].age>199", 240), ("game.entry>=3", 120), ("player.x<301", 0)]
    {
        assert_eq!(
            json_of(&format!("run classic --until {condition} --ticks 240 --json"))["tick"],
            tick,
            "{condition}"
        );
    }
    refuses(
        &mut texelstorm("run classic --until game.phase=won --ticks 50"),
        1,
        &["game.phase=won", "50 ticks"],
    );
}

#[test]
fn trace_prints_each_tick_and_the_hash_comes_last() {
    let output = stdout_of(&mut texelstorm("run classic --ticks 300 --trace game,enemy --hash"));
    let lines: Vec<&str> = output.lines().collect();
    for (tick, line) in (1..).zip(&lines[..300]) {
        let state: Value = serde_json::from_str(line).unwrap();
        assert_eq!([&state["tick"], &state["game"]["clock"]], [tick, tick + 1]);
        assert!(state["enemy"].is_array() && state["player"].is_null());
    }
    assert_eq!(lines[300..], [stdout_of(&mut texelstorm("run classic --ticks 300 --hash")).trim()]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut run =
        texelstorm("run classic --ticks 100000 --trace game").stdout(Stdio::piped()).spawn().unwrap();
    drop(run.stdout.take());
    assert!(run.wait().unwrap().success());
}

#[test]
fn define_resizes_a_pool() {
    assert_eq!(
        json_of("run classic --define enemies=3 --set game.ghost=1 --ticks 400 --json")["enemy"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn scripts_mean_the_same_however_they_are_saved() {
    let utf16: Vec<u8> =
        "\u{feff}10 up fire\r\n5\r\n3 right\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let messy = "\u{feff}# a comment\r\n\r\n 10\tUP,  Fire # go\r\n0 down\r\n5,\r\n3 right";
    for script in [b"10 up fire\n5\n3 right\n", messy.as_bytes(), b"10 up fire\r5\r3 right\r", &utf16] {
        let folder = Folder::new();
        let output = stdout_of(
            &mut folder.write("inputs", script).texelstorm("run classic --inputs inputs --ticks 30 --json"),
        );
        let state: Value = serde_json::from_str(&output).unwrap();
        assert_eq!(numbers(&state["player"], ["x", "y"]), [327.0, 450.0]);
        assert_eq!(state["shot"].as_array().unwrap().len(), 2);
    }
}

#[test]
fn a_game_saved_on_windows_is_the_same_game() {
    let folder = Folder::of_sources();
    for name in
        ["game.toml", "stage.toml", "enemy.wgsl", "game.wgsl"].map(|name| format!("shaders/classic/{name}"))
    {
        folder.write(
            &name,
            format!("\u{feff}{}", std::fs::read_to_string(&name).unwrap().replace('\n', "\r\n")),
        );
    }
    folder.edit("shaders/classic/game.toml", "role = \"state\"", "role = \"State\"");
    let hash = |game| {
        stdout_of(&mut folder.texelstorm(&format!("run {game} --define ENEMIES=5 --ticks 200 --hash")))
    };
    assert_eq!(hash("shaders/classic"), hash("classic"));
}

#[test]
fn screenshots_have_the_size_asked_for() {
    let folder = Folder::new();
    for (option, size) in [("", (1920, 1080)), ("--size 333x777", (333, 777)), ("--size 1x1", (1, 1))] {
        stdout_of(&mut folder.texelstorm(&format!("run classic --screenshot shot.png {option}")));
        assert_eq!(open_picture(folder.path("shot.png")).dimensions(), size);
    }
}

#[test]
fn bench_lists_the_passes_and_ends_with_the_frame_time() {
    let output = stdout_of(&mut texelstorm("bench classic --frames 3 --size 320x180"));
    assert!(
        ["3 frames", "tick tick", "draw sprites", "host"].iter().all(|part| output.contains(part)),
        "{output}"
    );
    let figure = output.lines().last().unwrap().strip_suffix(" ms/frame").unwrap();
    assert!(figure.parse::<f64>().unwrap() > 0.0);
}

#[test]
fn a_needed_count_is_held_to_its_constant() {
    let folder = Folder::game(
        "const POINTS: u32 = 3u;
        /// @pool(16) @in(state)
        struct Mark {
            /// Whether a point landed here.
            alive: bool }
        /// @in(plan)
        struct Plan {
            /// Far too many.
            points: u32 }
        @fragment fn plan(@builtin(position) at: vec4f) -> @location(0) vec4u { return pack_plan(Plan(4000000000u), vec2u(at.xy)); }
        @vertex fn place(@builtin(vertex_index) point: u32) -> @builtin(position) vec4f {
            return vec4f((f32(point) + 0.5) / 2.0 - 1.0, 0.75, 0.0, 1.0);
        }
        @fragment fn tick() -> @location(0) vec4u { return vec4u(1u); }",
    );
    folder.edit("game.toml", "[[tick]]", "plan.role = 'scratch'\n[[tick]]\ninto = 'plan'\nfragment = 'plan'\n[[tick]]").edit(
        "game.toml",
        "fragment = 'tick'",
        "fragment = 'tick'\nvertex = 'place'\nprimitive = 'points'\nvertices = 'POINTS'\nneeded = 'plan.points'",
    );
    for backend in ["vulkan", "gl"] {
        let state = stdout_of(folder.texelstorm("run . --ticks 2 --json").env("WGPU_BACKEND", backend));
        assert_eq!(state.trim(), r#"{"tick":2,"mark":[{"slot":0},{"slot":1},{"slot":2}]}"#, "{backend}");
    }
}

/// Its one texel is covered only on every third tick, so going back needs both halves just as they were.
#[test]
fn until_ends_in_just_the_state_of_a_plain_run_however_far_it_played_ahead() {
    let folder = Folder::game(
        "/// @in(state)
        struct Sum {
            /// Of the ticks that wrote this half.
            total: u32 }
        @vertex fn sometimes(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
            return vec4f(select(-1.0, 3.0, vertex == 1u), select(-1.0, 3.0, vertex == 2u), 0.0, 1.0) * f32(input.tick % 3u == 0u);
        }
        @fragment fn tick(@builtin(position) at: vec4f) -> @location(0) vec4u {
            return pack_sum(Sum(load_sum().total + input.tick + input.buttons), vec2u(at.xy));
        }",
    );
    folder
        .edit("game.toml", "fragment =", "vertex = 'sometimes'\nfragment =")
        .write("inputs", "70 up\n500 fire");
    let run =
        |options: String| stdout_of(&mut folder.texelstorm(&format!("run . --inputs inputs {options}")));
    let trace = run("--ticks 1500 --trace sum".to_owned());
    for goal in [1, 40, 900, 5000, 77_777, 150_000] {
        let reaches =
            |line: &&str| serde_json::from_str::<Value>(line).unwrap()["sum"]["total"].as_u64() >= Some(goal);
        let expected = trace.lines().find(reaches).unwrap();
        assert_eq!(run(format!("--until sum.total>={goal} --json --record replay")).trim(), expected);
        assert_eq!(stdout_of(&mut folder.texelstorm("run --replay replay --json")).trim(), expected);
    }
}

#[test]
fn the_example_drives_a_game_as_the_command_line_does() {
    let example = std::path::Path::new(env!("CARGO_BIN_EXE_texelstorm")).with_file_name("examples/drive");
    let said = stdout_of(&mut std::process::Command::new(example));
    let folder = Folder::new();
    let mut run = folder
        .write("inputs", "300 fire left")
        .texelstorm("run classic --seed 7 --set player.y=150 --inputs inputs --json");
    let score =
        serde_json::from_str::<Value>(&stdout_of(&mut run)).unwrap()["game"]["score"].as_u64().unwrap();
    assert!(score > 0 && said.starts_with(&format!("The score on tick 300 is {score}.")), "{said}");
}
