//! Chromium's WebGPU compiler, which is stricter than naga, accepts every shader.

use crate::{
    harness::{Folder, stdout_of},
    limits, portability, programs,
};
use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};
use texelstorm::{desktop::load_game, game::Backend};

/// It logs one line: each program's errors, or why there are none to give.
const SCRIPT: &str = "
async function errorsOf(device, code) {
    const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
    return messages.filter(m => m.type == 'error').map(m => `${m.message}: ${code.split('\\n')[m.lineNum - 1]}`);
}
async function compileAll() {
    const adapter = await navigator.gpu.requestAdapter();
    if (!adapter) throw 'there is no WebGPU adapter';
    const device = await adapter.requestDevice();
    device.pushErrorScope('validation');
    return Promise.all(PROGRAMS.map(code => errorsOf(device, code)));
}
compileAll().catch(String).then(result => console.log(`RESULT ${JSON.stringify(result)} END`));
";

const FLAGS: &str = "--headless --enable-logging=stderr --no-first-run --disable-quic \
    --disable-background-networking --disable-component-update --disable-sync \
    --enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader \
    --use-webgpu-adapter=swiftshader --use-angle=swiftshader";

/// The errors of each program.
fn compile_in_chromium(programs: &[&str]) -> Vec<Vec<String>> {
    let folder = Folder::new();
    folder.write(
        "compile.js",
        format!("const PROGRAMS = {};{SCRIPT}", serde_json::to_string(programs).unwrap()),
    );
    folder.write("page.html", "<meta charset=utf-8><script src=compile.js></script>");

    // `timeout` ends the wait if the page never answers.
    let mut command = Command::new("timeout");
    command.args(["300", "chromium"]).args(FLAGS.split_whitespace());
    // Chromium will not start as root with its sandbox.
    if stdout_of(Command::new("id").arg("-u")).trim() == "0" {
        command.arg("--no-sandbox");
    }
    command.arg(format!("--user-data-dir={}", folder.path("profile")));
    command.arg(format!("file://{}", folder.path("page.html")));
    let mut chromium = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();

    let mut log = String::new();
    for line in BufReader::new(chromium.stderr.take().unwrap()).lines() {
        log += &(line.unwrap() + "\n");
        if log.contains(" END") {
            break;
        }
    }
    // `timeout` passes this signal on to Chromium, which `Child::kill` would leave running.
    Command::new("kill").arg(chromium.id().to_string()).output().unwrap();
    chromium.wait().unwrap();
    let result = log.split_once("RESULT ").and_then(|(_, rest)| rest.split_once(" END"));
    let (json, _) = result.unwrap_or_else(|| panic!("Chromium gave no result: {log}"));
    serde_json::from_str(json).unwrap_or_else(|_| panic!("Chromium compiled nothing: {json}"))
}

#[test]
fn chromium_accepts_every_shader() {
    let mut good = portability::whole_programs();
    for (_, wgsl) in &mut good {
        // The host begins each program that it gives a browser with this.
        wgsl.insert_str(0, "diagnostic(off, derivative_uniformity);\n");
    }
    good.extend(portability::pass_programs(Backend::WebGpu));
    let mut awkward = limits::games_just_within();
    awkward.push(("lax WGSL", programs::lax_game()));
    for (name, folder) in awkward {
        let game = load_game(&folder.path(""), &[]).unwrap();
        good.push((name.to_owned(), game.program(&["whole_target", "tick"], Backend::WebGpu).unwrap().wgsl));
    }

    let mut texts: Vec<&str> = good.iter().map(|(_, wgsl)| wgsl.as_str()).collect();
    texts.push("fn bad(a: bool, b: bool, c: bool) -> bool { return a || b && c; }");
    let mut errors = compile_in_chromium(&texts);
    assert_eq!(errors.len(), texts.len());
    assert!(errors.pop().unwrap().concat().contains("mixing"), "the bad shader was let through");

    let mut faults = Vec::new();
    for ((name, _), errors) in good.iter().zip(errors) {
        faults.extend(errors.iter().map(|error| format!("{name}: {error}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
