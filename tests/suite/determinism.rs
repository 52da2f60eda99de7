//! The same inputs give the same bits: on each driver, in any batches, and in both architectures.

use crate::harness::{Folder, Sim, stdout_of, texelstorm};
use texelstorm::formats::Script;

/// Each game, with options that keep it quick.
const GAMES: &[&str] = &[
    "classic",
    "classic --set game.autopilot=1",
    "storm --define BULLETS=40000 --set game.intensity=230 --set player.life=99",
    "swarm --define BULLETS=5000",
    "demo-trail --define TRAILS=9",
    "demo-line",
    "demo-wall",
    "demo-ribbon",
    "title",
    "campaign --set game.section=canyon --set player.life=99",
    "lesson-07 --define MOTES=3000",
    "lesson-09",
    "lesson-10 --define WIDTH=48",
];

/// The environments that choose a driver.
pub const VULKAN: &[(&str, &str)] = &[("WGPU_BACKEND", "vulkan")];
pub const GL: &[(&str, &str)] = &[("WGPU_BACKEND", "gl")];
pub const SWIFTSHADER: &[(&str, &str)] = &[
    ("VK_ICD_FILENAMES", "/usr/lib/chromium/vk_swiftshader_icd.json"),
    ("WGPU_ADAPTER_NAME", "swiftshader"),
];

fn random_script(seed: u64, ticks: u32) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let chances =
        [("up", 30), ("down", 30), ("left", 30), ("right", 30), ("fire", 80), ("focus", 20), ("bomb", 3)];
    let mut script = String::new();
    for _ in 0..ticks / 15 {
        let held = chances
            .iter()
            .filter(|(_, percent)| random.u32(..100) < *percent)
            .map(|(name, _)| *name)
            .collect::<Vec<_>>();
        script += &format!("{} {}\n", random.u32(1..30), held.join(" "));
        script += if random.u32(..40) == 0 { "1 pause\n7 up\n1 pause\n" } else { "" };
    }
    script
}

fn hashes(game: &str, environment: &[(&str, &str)], seeds: &[u64]) -> Vec<String> {
    let hash = |seed| {
        let folder = Folder::new();
        let mut command = folder
            .write("inputs", random_script(seed, 1000))
            .texelstorm(&format!("run {game} --inputs inputs --seed {seed} --hash"));
        stdout_of(command.envs(environment.iter().copied()))
    };
    seeds.iter().copied().map(hash).collect()
}

#[test]
fn vulkan_gl_and_swiftshader_agree() {
    for (seed, game) in (1..).zip(GAMES) {
        let vulkan = hashes(game, VULKAN, &[seed]);
        assert_eq!(vulkan, hashes(game, GL, &[seed]), "{game}");
        assert_eq!(vulkan, hashes(game, SWIFTSHADER, &[seed]), "{game}");
    }
}

#[test]
fn vulkan_and_gl_agree_on_matter_and_the_flock() {
    let run = "run campaign --set game.section=roc --set game.autopilot=1 --ticks 400 --hash";
    let [vulkan, gl] = [VULKAN, GL].map(|driver| stdout_of(texelstorm(run).envs(driver.iter().copied())));
    assert_eq!(vulkan, gl);
}

/// Mesa can be made to give the context that NVIDIA's driver does, and then gives the same wrong hashes.
#[test]
fn a_gl_context_in_which_wgpu_mixes_up_textures_is_refused() {
    let old_context =
        [("WGPU_BACKEND", "gl"), ("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];
    let run = || texelstorm("run classic --ticks 200 --hash");
    crate::harness::refuses(run().envs(old_context), 1, &["OpenGL 3.3", "WGPU_BACKEND=vulkan"]);
    let without_compute = ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader");
    assert_eq!(stdout_of(run().envs(old_context).envs([without_compute])), stdout_of(&mut run()));
}

#[test]
fn original_agrees_with_classic() {
    let classic = hashes("classic", &[], &[1, 2]);
    assert_eq!(hashes("original", &[], &[1, 2]), classic);
    assert_ne!(classic[0], classic[1]);
    let drawn =
        stdout_of(&mut texelstorm("bench original --skip 1000 --warm-up 0 --ticks 1001 --size 64x36 --hash"));
    assert!(drawn.starts_with(&stdout_of(&mut texelstorm("run classic --ticks 1001 --hash"))));
}

#[test]
fn single_ticks_and_batches_agree() {
    let script = Script::parse(&random_script(7, 1500), "script").unwrap();
    let hash_with_batches_of = |(game, defines), batch: u64| {
        let mut sim = Sim::with(game, defines, 7);
        for elapsed in 0..script.ticks() {
            sim.machine.tick(script.input_after(elapsed as u32)).unwrap();
            if elapsed % batch == 0 {
                sim.finish();
            }
        }
        sim.hash()
    };
    for game in [("classic", ""), ("storm", "BULLETS=5000")] {
        assert_eq!(
            [7, u64::MAX].map(|batch| hash_with_batches_of(game, batch)),
            [hash_with_batches_of(game, 1); 2]
        );
    }
}
