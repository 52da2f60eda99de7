//! The host keeps to its layers.

use crate::harness::stdout_of;
use std::{fs, process::Command};

/// From the bottom up.
const LAYERS: [&str; 15] = [
    "text",
    "game",
    "state",
    "formats",
    "machine",
    "run",
    "explain",
    "view",
    "inspector",
    "app",
    "waiting",
    "command",
    "blocking",
    "desktop",
    "web",
];

/// Each source file of a layer, without its comments and its own tests.
fn sources(layer: &str) -> Vec<(String, String)> {
    let found = stdout_of(Command::new("find").args(["src", "-path", &format!("src/{layer}*.rs")]));
    let code = |path: &str| {
        let text = fs::read_to_string(path).unwrap();
        let lines = text.split("#[cfg(test)]").next().unwrap().lines();
        (
            path.to_owned(),
            lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        )
    };
    let sources: Vec<_> = found.lines().map(code).collect();
    assert!(!sources.is_empty(), "{layer}");
    sources
}

/// Whether the code has this as a whole word, or as the start of a path.
fn mentions(code: &str, word: &str) -> bool {
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    code.match_indices(word).any(|(at, _)| {
        !code[..at].ends_with(is_in_a_name)
            && (word.ends_with(['(', ':']) || !code[at + word.len()..].starts_with(is_in_a_name))
    })
}

#[test]
fn each_layer_uses_only_those_below_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        for (path, code) in sources(layer) {
            for above in &LAYERS[index + 1..] {
                // Another crate may have a module of the same name.
                let own_paths =
                    code.split(';').filter(|statement| !statement.trim().starts_with("use symphonia"));
                let own_paths = own_paths.collect::<Vec<_>>().join(";");
                assert!(!mentions(&own_paths, &format!("{above}::")), "{path} uses {above}");
            }
        }
    }
}

#[test]
fn only_the_top_touches_files_threads_or_the_system_clock_or_waits() {
    let forbidden = [
        "fs",
        "File::",
        "thread",
        "env::",
        "process::",
        "SystemTime",
        "time::Instant",
        "pollster",
        "PollType::Wait",
        "wait_indefinitely",
        "recv(",
        "canonicalize(",
        "exists(",
    ];
    for layer in LAYERS.iter().take_while(|layer| **layer != "waiting") {
        for (path, code) in sources(layer) {
            for word in forbidden {
                assert!(!mentions(&code, word), "{path} uses {word}");
            }
            // A browser has a clock too, but only the app has any use for one.
            assert!(
                !mentions(&code, "Instant") || (*layer == "app" && mentions(&code, "web_time::Instant")),
                "{path}"
            );
        }
    }
}

#[test]
fn each_feature_brings_only_its_own_dependencies() {
    let optional = ["clap", "egui", "gilrs", "kira", "winit"];
    for (features, expected) in [
        ("", &[][..]),
        ("inspector", &["egui"]),
        ("cli", &["clap", "egui", "winit"]),
        ("sound", &["egui", "kira", "winit"]),
        ("gamepads", &["egui", "gilrs", "winit"]),
    ] {
        let mut tree = Command::new(env!("CARGO"));
        tree.args("tree --locked --edges normal --prefix none --no-default-features --features".split(' '))
            .arg(features);
        let tree = stdout_of(&mut tree);
        let found: Vec<&str> =
            optional.into_iter().filter(|name| tree.contains(&format!("\n{name} v"))).collect();
        assert_eq!(found, expected, "with `{features}`");
    }
}
