//! Every shader translates for the platforms that cannot be run here.

use crate::{
    harness::{Folder, stdout_of},
    integers,
};
use naga::{
    back::{glsl, hlsl, msl},
    valid::{Capabilities, ValidationFlags, Validator},
};
use std::{fs, mem::offset_of, process::Command};
use texelstorm::{
    desktop::load_game,
    game::{Backend, Frame, HOST_WGSL, Input, Sound, built_in_games},
};

/// Each built-in game's joined WGSL, and the host's own shaders, with a name for each.
pub fn whole_programs() -> Vec<(String, String)> {
    let mut programs: Vec<_> = built_in_games()
        .into_iter()
        .map(|name| (name.to_owned(), load_game(name, &[]).unwrap().wgsl))
        .collect();
    programs.extend(host_programs());
    programs
}

fn host_programs() -> Vec<(String, String)> {
    let mut programs = Vec::new();
    for (path, prelude) in [
        ("examples/minimal.wgsl", ""),
        ("src/game/program/polyfills.wgsl", ""),
        ("src/app/srgb.wgsl", HOST_WGSL),
        ("src/inspector/outline.wgsl", HOST_WGSL),
        ("src/view/texels.wgsl", HOST_WGSL),
        ("src/view/label.wgsl", HOST_WGSL),
        ("src/machine/edit.wgsl", HOST_WGSL),
        ("src/machine/draw_counts.wgsl", HOST_WGSL),
    ] {
        programs.push((path.to_owned(), prelude.to_owned() + &fs::read_to_string(path).unwrap()));
    }
    programs
}

/// What a driver is given for each pass and sound of the built-in games, and of two that use every polyfill.
pub fn pass_programs(backend: Backend) -> Vec<(String, String)> {
    let folders = integers::games_of_every_operation();
    let paths = folders.each_ref().map(|folder| folder.path(""));
    let mut programs = Vec::new();
    for name in built_in_games().into_iter().chain(paths.iter().map(String::as_str)) {
        let game = load_game(name, &[]).unwrap();
        let passes = game.passes.iter().map(|pass| [pass.vertex.as_str(), &pass.fragment]);
        let sounds = game.sounds.values().filter_map(|sound| match sound {
            Sound::Streamed(stream) => Some([stream.vertex.as_str(), &stream.fragment]),
            other => Some(["whole_target", other.fragment()?]),
        });
        for entry_points in passes.chain(sounds) {
            let wgsl = game.program(&entry_points, backend).unwrap().wgsl;
            // The games share many.
            if programs.iter().all(|(_, other)| *other != wgsl) {
                programs.push((format!("{name}: {}", entry_points[1]), wgsl));
            }
        }
    }
    programs
}

#[test]
fn every_pass_translates_to_hlsl_msl_and_glsl_es_300() {
    let folder = Folder::new();
    // GL needs the most polyfills, so its programs have all that the others' have.
    for (name, wgsl) in pass_programs(Backend::Gl).into_iter().chain(host_programs()) {
        let module = naga::front::wgsl::parse_str(&wgsl).unwrap();
        let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
        for entry in &module.entry_points {
            let (stage, place) = (entry.stage, format!("{name}: {}", entry.name));
            let entry_point = Some((stage, entry.name.clone()));

            let (mut text, options) = (String::new(), hlsl::Options::default());
            let pipeline = hlsl::PipelineOptions { entry_point: entry_point.clone() };
            let written =
                hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).expect(&place);
            assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{place}");

            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
            let (_, written) = msl::write_string(&module, &info, &options, &pipeline).expect(&place);
            assert!(matches!(written.entry_point_names[..], [Ok(_)]), "{place}");

            let options = glsl::Options {
                version: glsl::Version::Embedded { version: 300, is_webgl: true },
                ..Default::default()
            };
            let pipeline = glsl::PipelineOptions {
                shader_stage: stage,
                entry_point: entry.name.clone(),
                multiview: None,
            };
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())
                .expect(&place)
                .write()
                .expect(&place);
            let file = if stage == naga::ShaderStage::Vertex { "pass.vert" } else { "pass.frag" };
            let validator =
                Command::new("glslangValidator").arg(folder.write(file, text).path(file)).output().unwrap();
            assert!(validator.status.success(), "{place}: {}", String::from_utf8_lossy(&validator.stdout));
        }
    }
}

#[test]
fn every_wgsl_file_is_part_of_a_validated_program() {
    let programs = whole_programs();
    let games: Vec<_> = built_in_games().into_iter().map(|name| load_game(name, &[]).unwrap()).collect();
    let files = stdout_of(Command::new("find").args(["shaders", "src", "examples", "-name", "*.wgsl"]));
    for file in files.lines() {
        let text = fs::read_to_string(file).unwrap();
        // Joining a game's files may rewrite them.
        let mut files_of_games = games.iter().flat_map(|game| game.package.files.values());
        let is_in_a_game = files_of_games.any(|bytes| **bytes == *text.as_bytes());
        let heading = text.lines().next().unwrap();
        let is_the_hosts =
            !file.starts_with("shaders") && programs.iter().any(|(_, wgsl)| wgsl.contains(heading));
        assert!(is_in_a_game || is_the_hosts, "{file} is unused");
    }
}

/// WebGL2 refuses any other, and no desktop driver does.
#[test]
fn every_uniform_is_a_multiple_of_sixteen_bytes() {
    let for_two = load_game("lesson-11", &[]).unwrap();
    let compiled = for_two.program(&["whole_target", "remember_buttons"], Backend::WebGpu).unwrap().wgsl;
    for (name, wgsl) in whole_programs().into_iter().chain([("a pass for two".to_owned(), compiled)]) {
        let module = naga::front::wgsl::parse_str(&wgsl).unwrap();
        for (_, global) in module.global_variables.iter() {
            let size = module.types[global.ty].inner.size(module.to_ctx());
            assert!(
                global.space != naga::AddressSpace::Uniform || size.is_multiple_of(16),
                "{name}: {global:?}"
            );
        }
    }
}

#[test]
fn the_uniforms_are_laid_out_as_naga_lays_them_out() {
    let module = naga::front::wgsl::parse_str(HOST_WGSL).unwrap();
    let offsets = |name: &str| -> Vec<(&str, usize)> {
        let (_, declared) =
            module.types.iter().find(|(_, declared)| declared.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, .. } = &declared.inner else {
            panic!("{name} is not a struct")
        };
        members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect()
    };
    macro_rules! in_rust {
        ($type:ty: $($field:ident),*) => { [$((stringify!($field), offset_of!($type, $field))),*] };
    }
    assert_eq!(offsets("Input"), in_rust!(Input: tick, buttons, pointer, seed, focused, stick));
    assert_eq!(offsets("Frame"), in_rust!(Frame: size, progress));
    assert!(size_of::<Input>() <= 256);
}
