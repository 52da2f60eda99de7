//! Snapshots, replays, animations and copied games.

use crate::harness::{Folder, difference, open_picture, refuses, stdout_of, texelstorm};
use image::{AnimationDecoder, DynamicImage, RgbImage, codecs::png, imageops};
use serde_json::{Value, json};
use std::{
    io::{Read, Write},
    process::{Command, Stdio},
};
use texelstorm::{
    Log,
    desktop::{read_replay, write_replay},
    formats::Snapshot,
    game::built_in_games,
};
use xxhash_rust::xxh3::xxh3_64;

const SNAPSHOT: &str = "tests/fixtures/snapshot-1.png";
const REPLAY: &str = "tests/fixtures/replay-1.replay";

fn output(folder: &Folder, arguments: &str) -> String {
    stdout_of(&mut folder.texelstorm(arguments))
}

fn messages(folder: &Folder, arguments: &str) -> String {
    let output = folder.texelstorm(arguments).output().unwrap();
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn png_of(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Vec::new();
    image
        .into()
        .write_with_encoder(png::PngEncoder::new_with_quality(
            &mut bytes,
            png::CompressionType::Fast,
            png::FilterType::Sub,
        ))
        .unwrap();
    bytes
}

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn every_game_goes_on_from_a_snapshot_as_if_unbroken() {
    for game in built_in_games() {
        let folder = Folder::new();
        let start = match game {
            "storm" => "--define BULLETS=50000 --set game.intensity=250 --set game.autopilot=1",
            "campaign" => "--set game.section=narrows --set game.autopilot=1",
            "lesson-07" => "--define MOTES=999",
            "swarm" => "--define BULLETS=999",
            "classic" | "original" => "--set game.entry=14 --set game.autopilot=1",
            "demo-ribbon" => "--set game.autopilot=1",
            _ => "",
        };
        let start = format!("run {game} {start} --seed 77");
        let saved = output(&folder, &format!("{start} --ticks 400 --save a.png --json"));
        assert_eq!(
            output(&folder, &format!("run {game} --load a.png --ticks 300 --hash")),
            output(&folder, &format!("{start} --ticks 700 --hash")),
            "{game}"
        );
        assert!(
            stdout_of(folder.texelstorm("inspect a.png --json").env("WGPU_ADAPTER_NAME", "none such"))
                == saved,
            "{game}"
        );
    }
}

#[test]
fn a_snapshot_shows_the_moment_and_survives_other_encoders() {
    let folder = Folder::new();
    output(&folder, "run classic --ticks 900 --save a.png --screenshot shot.png --size 960x540");
    let pixels = open_picture(folder.path("a.png"));
    assert_eq!(
        difference(
            &imageops::crop_imm(&pixels, 0, 1, 960, 540).to_image(),
            &open_picture(folder.path("shot.png"))
        ),
        0.0
    );
    let image = DynamicImage::from(pixels);
    for recoded in [png_of(image.to_rgba8()), png_of(image.to_rgb16())] {
        assert_eq!(output(folder.write("b.png", recoded), "inspect b.png"), output(&folder, "inspect a.png"));
    }
}

#[test]
fn inspect_lists_dumps_and_compares() {
    let folder = Folder::new();
    output(&folder, "run classic --ticks 50 --save a.png");
    output(
        &folder,
        "run classic --load a.png --set player.x=12.5 --set game.phase=won --set shot[2].alive=1 --save b.png",
    );
    assert!(
        output(&folder, "inspect a.png")
            .contains("\nenemy[0]: alive=true kind=0 pattern=0 x=1920 y=150 age=10")
    );
    assert_eq!(
        output(&folder, "inspect a.png --raw").lines().filter(|line| line.starts_with("enemy[")).count(),
        20
    );
    let differences = output(&folder, "inspect a.png b.png");
    assert!(
        differences.starts_with(
            "game.phase: play -> won\nplayer.x: 300 -> 12.5\nshot[2].alive: (not live) -> true\n"
        ),
        "{differences}"
    );
    let differences: Value = serde_json::from_str(&output(&folder, "inspect a.png b.png --json")).unwrap();
    assert_eq!(differences[1], json!({ "path": "player.x", "a": 300.0, "b": 12.5 }));
    assert_eq!(output(&folder, "inspect a.png a.png"), "");
}

#[test]
fn a_snapshot_loads_by_name_into_a_changed_layout() {
    let game = |declarations: &str| {
        let tick = "@fragment fn tick(@builtin(position) at: vec4f) -> @location(0) vec4u { return textureLoad(state_texture, vec2u(at.xy), 0); }";
        Folder::game(&format!("{}\n{tick}", declarations.replace('|', "\n")))
    };
    let old = game(
        "const MOOD_CALM: u32 = 1; const MOOD_CROSS: u32 = 2; /// @pool(9) @in(state)|struct Thing { /// .|alive: bool, /// @bits(20) @fraction(4)|x: i32,
        /// @enum(MOOD_)|mood: u32, /// .|big: u32, /// .|gone: u32 } /// @in(state)|struct Old { /// .|value: u32 }",
    );
    let new = game(
        "const MOOD_CALM: u32 = 0; const MOOD_CROSS: u32 = 7; /// @pool(4) @in(state)|struct Thing { /// .|fresh: u32, /// @bits(3) @enum(MOOD_)|mood: u32,
        /// @bits(4)|big: u32, /// @fraction(10)|x: i32, /// .|alive: bool }",
    );
    let sets = [
        "thing[2].alive=1",
        "thing[2].x=-7.25",
        "thing[2].mood=cross",
        "thing[2].big=99",
        "thing[8].alive=1",
    ]
    .map(|set| format!(" --set {set}"));
    output(&old, &format!("run . --ticks 5 --save a.png{}", sets.concat()));

    let load = format!("run . --load {} --json", old.path("a.png"));
    let expected =
        json!({ "tick": 5, "thing": [{ "slot": 2, "fresh": 0, "mood": "cross", "big": 15, "x": -7.25 }] });
    assert_eq!(serde_json::from_str::<Value>(&output(&new, &load)).unwrap(), expected);
    let said = messages(&new, &load);
    assert!(
        ["dropped: thing.gone, old", "values: thing.fresh", "thing.big", "new size of 4"]
            .iter()
            .all(|part| said.contains(part)),
        "{said}"
    );
    refuses(&mut old.texelstorm("run classic --load a.png"), 1, &["no record in common"]);
}

#[test]
fn a_replay_plays_and_verifies_after_its_rules_have_changed() {
    let folder = Folder::with_copy_of("classic");
    folder.write("inputs", "100 up fire\n200 down right fire");
    output(&folder, "run classic --ticks 70 --save a.png");
    let recorded = output(
        &folder,
        "run game --load a.png --set player.life=9 --define SHOTS=3 --seed 4 --inputs inputs --record run --hash",
    );
    assert_eq!(messages(&folder, "verify run").matches("not the built-in").count(), 0);

    folder.edit("game/player.wgsl", "9 * PIXEL", "3 * PIXEL");
    assert_eq!(output(&folder, "run --replay run --hash"), recorded);
    assert_eq!(output(&folder, "run game --replay run --hash"), recorded);
    assert!(messages(&folder, "run game --replay run").contains("differs from game"));
    assert_eq!(output(&folder, "verify run"), "verified: 300 ticks, 6 hashes\n");
    output(&folder, "run game --inputs inputs --record changed");
    assert!(messages(&folder, "verify changed").contains("not the built-in"));
    assert!(!String::from_utf8_lossy(&unpacked(&folder.read("run"))).contains(&folder.path("")));
}

#[test]
fn verify_names_the_ticks_between_which_a_replay_diverged() {
    let folder = Folder::new();
    output(folder.write("inputs", "130 up\n200 down"), "run classic --inputs inputs --record run");
    let mut log = read_replay(folder.path("run").as_ref()).unwrap();
    log.inputs[1].0 += 1;
    write_replay(folder.path("run").as_ref(), &log, log.end).unwrap();
    refuses(&mut folder.texelstorm("verify run"), 1, &["between tick 120 and tick 180"]);
    refuses(&mut folder.texelstorm("run --replay run"), 1, &["between tick 120 and tick 180"]);
}

/// Every later version must open these. They are never made again.
#[test]
fn the_fixtures_of_format_1_open() {
    let expected = json!({
        "tick": 12,
        "counter": { "count": 1013, "mood": "cross", "first": 1, "second": 2, "third": 3, "fourth": 4294967295_u32 },
        "spark": [{ "slot": 1, "x": -2.5, "y": 7.0 }],
    });
    assert_eq!(
        serde_json::from_str::<Value>(&stdout_of(&mut texelstorm(&format!("inspect {SNAPSHOT} --json"))))
            .unwrap(),
        expected
    );
    assert_eq!(stdout_of(&mut texelstorm(&format!("verify {REPLAY}"))), "verified: 130 ticks, 4 hashes\n");
    let end: Value =
        serde_json::from_str(&stdout_of(&mut texelstorm(&format!("run --replay {REPLAY} --json")))).unwrap();
    assert_eq!([&end["tick"], &end["counter"]["count"], &end["counter"]["third"]], [142, 1173, 30]);
}

#[test]
fn a_replay_of_format_2_keeps_the_stick() {
    let replay = "tests/fixtures/replay-2.replay";
    assert_eq!(stdout_of(&mut texelstorm(&format!("verify {replay}"))), "verified: 70 ticks, 3 hashes\n");
    let end = stdout_of(&mut texelstorm(&format!("run --replay {replay} --json")));
    assert_eq!(end.trim(), r#"{"tick":70,"sum":{"x":2415,"y":-17920}}"#);

    let (folder, log) = (Folder::new(), read_replay(replay.as_ref()).unwrap());
    write_replay(folder.path("again").as_ref(), &log, log.end).unwrap();
    assert_eq!(read_replay(folder.path("again").as_ref()).unwrap().inputs, log.inputs);
}

#[test]
fn damaged_files_are_refused_by_cause_and_change_nothing() {
    let (folder, good) = (Folder::new(), open_picture(SNAPSHOT));
    let (snapshot, replay) = (std::fs::read(SNAPSHOT).unwrap(), std::fs::read(REPLAY).unwrap());
    let with_byte = |bytes: &[u8], at: usize| [&bytes[..at], &[bytes[at] + 1], &bytes[at + 1..]].concat();
    let with_pixel_byte =
        |at| png_of(RgbImage::from_raw(good.width(), good.height(), with_byte(&good, at)).unwrap());
    let cases = [
        ("--load", snapshot[..snapshot.len() / 2].to_vec(), "cut short"),
        ("--load", with_pixel_byte(500_000), "altered"),
        ("--load", with_pixel_byte(16), "format 2"),
        (
            "--load",
            png_of(imageops::resize(&good, good.width() * 2, good.height() * 2, imageops::Nearest)),
            "rescaled",
        ),
        ("--load", png_of(imageops::crop_imm(&good, 0, 0, good.width(), 300).to_image()), "cropped"),
        ("--load", png_of(RgbImage::new(1, 9000)), "limit"),
        ("--load", replay.clone(), "not a PNG"),
        ("--replay", replay[..replay.len() - 9].to_vec(), "cut short"),
        ("--replay", with_byte(&replay, 16), "altered"),
        ("--replay", with_byte(&with_byte(&with_byte(&replay, 16), 16), 16), "format 4"),
        ("--replay", snapshot, "not a Texelstorm replay"),
    ];
    for (option, bytes, cause) in cases {
        refuses(
            &mut folder
                .write("bad", bytes)
                .write("kept", "as it was")
                .texelstorm(&format!("run classic {option} bad --save kept")),
            1,
            &["bad", cause],
        );
        assert_eq!(folder.read("kept"), b"as it was");
    }
    std::fs::File::create(folder.path("huge")).unwrap().set_len(1 << 36).unwrap();
    refuses(&mut folder.texelstorm("inspect huge"), 1, &["512 MiB"]);
    refuses(&mut folder.texelstorm("verify huge"), 1, &["512 MiB"]);
}

fn damage(random: &mut fastrand::Rng, bytes: &mut [u8]) {
    let at = random.usize(..bytes.len());
    bytes[at] =
        if bytes[at].is_ascii_digit() { random.u8(b'0'..=b'9') } else { bytes[at] ^ 1 << random.u8(..8) };
}

#[test]
fn no_damage_to_a_snapshot_panics_or_goes_unnoticed() {
    let (file, good, mut random) =
        (std::fs::read(SNAPSHOT).unwrap(), open_picture(SNAPSHOT), fastrand::Rng::with_seed(1));
    let hash = Snapshot::decode(&file).unwrap().state.hash();
    let mut forgeries_refused = 0;
    for round in 0..120 {
        let mut damaged = file.clone();
        damage(&mut random, &mut damaged);
        damaged.truncate(if round % 2 == 0 { file.len() } else { random.usize(..file.len()) });
        assert!(Snapshot::decode(&damaged).map_or(true, |snapshot| snapshot.state.hash() == hash));

        // With the checksum put right, the header and the description get their turn.
        let mut forged = good.clone();
        let raw: &mut [u8] = &mut forged;
        damage(
            &mut random,
            &mut raw[if round % 3 == 0 { 28..52 } else { 541 * 960 * 3..541 * 960 * 3 + 1000 }],
        );
        let checksum = xxh3_64(&raw[28..]);
        raw[20..28].copy_from_slice(&checksum.to_le_bytes());
        match Snapshot::decode(&png_of(forged)) {
            Ok(snapshot) => snapshot.state.write_fields(&mut std::io::sink()).unwrap(),
            Err(_) => forgeries_refused += 1,
        }
    }
    assert!((40..120).contains(&forgeries_refused), "{forgeries_refused}");
}

fn unpacked(replay: &[u8]) -> Vec<u8> {
    let mut body = Vec::new();
    flate2::read::DeflateDecoder::new(&replay[28..]).read_to_end(&mut body).unwrap();
    body
}

fn repacked(replay: &[u8], body: &[u8]) -> Vec<u8> {
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    deflater.write_all(body).unwrap();
    let packed = deflater.finish().unwrap();
    [&replay[..20], &xxh3_64(&packed).to_le_bytes(), &packed].concat()
}

#[test]
fn no_damage_to_a_replay_panics_or_goes_unnoticed() {
    let (file, mut random) = (std::fs::read(REPLAY).unwrap(), fastrand::Rng::with_seed(2));
    let mut forgeries_refused = 0;
    for _ in 0..600 {
        let (mut damaged, mut body) = (file.clone(), unpacked(&file));
        damage(&mut random, &mut damaged);
        assert!(damaged == file || Log::decode(&damaged).is_err());
        assert!(Log::decode(&file[..random.usize(..file.len())]).is_err());
        damage(&mut random, &mut body);
        forgeries_refused += usize::from(Log::decode(&repacked(&file, &body)).is_err());
    }
    assert!((200..600).contains(&forgeries_refused), "{forgeries_refused}");
}

/// The fixture, with one of its lists replaced.
fn replay_with(key: &str, list: Vec<ciborium::Value>) -> Vec<u8> {
    let file = std::fs::read(REPLAY).unwrap();
    let mut body: ciborium::Value = ciborium::from_reader(&unpacked(&file)[..]).unwrap();
    body.as_map_mut().unwrap().iter_mut().find(|(name, _)| name.as_text() == Some(key)).unwrap().1 =
        list.into();
    let mut bytes = Vec::new();
    ciborium::into_writer(&body, &mut bytes).unwrap();
    repacked(&file, &bytes)
}

#[test]
fn a_hash_past_the_end_of_a_replay_verifies_nothing() {
    let hash = vec![131.into(), 131.into(), ciborium::Value::from(1)];
    let folder = Folder::new();
    refuses(
        &mut folder.write("run", replay_with("hashes", vec![hash.into()])).texelstorm("verify run"),
        1,
        &["no hash"],
    );
}

#[test]
fn a_small_replay_of_countless_empty_values_is_refused() {
    let (file, folder) = (std::fs::read(REPLAY).unwrap(), Folder::new());
    // A map whose `blobs` is a list that says how long it is, or one that does not.
    for list in [&b"\x9a\x11\xe1\xa3\x00"[..], b"\x9f"] {
        let body = [b"\xa1\x65blobs", list, &vec![0x40; 20_000_000]].concat();
        refuses(
            &mut folder.write("run", repacked(&file, &body)).texelstorm("verify run"),
            1,
            &["values that a file of its size"],
        );
    }
}

#[test]
fn names_in_a_replay_never_reach_the_file_system() {
    let (file, folder) = (std::fs::read(REPLAY).unwrap(), Folder::new());
    let mut body = unpacked(&file);
    // The manifest now asks for a file that is on disk, but not in the replay.
    let at = body.windows(12).position(|bytes| bytes == b"\"rules.wgsl\"").unwrap();
    body[at..at + 12].copy_from_slice(b"\"./out.wgsl\"");
    folder.write("out.wgsl", "// Not to be read.").write("run", repacked(&file, &body));
    refuses(&mut folder.texelstorm("verify run"), 1, &["has no file \"./out.wgsl\""]);
}

#[test]
fn a_write_goes_through_a_link_and_leaves_no_litter() {
    let folder = Folder::new();
    folder.write("real.png", "old").link("link.png", "real.png");
    output(&folder, "run classic --save link.png --screenshot /dev/null");
    assert!(output(&folder, "inspect real.png").starts_with("classic at tick 0"));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
    refuses(
        &mut folder.texelstorm("run classic --record /dev/full --save kept.png"),
        1,
        &["cannot write /dev/full"],
    );
    assert!(output(&folder, "inspect kept.png").starts_with("classic"));
}

#[test]
fn a_gif_is_the_run_at_twenty_frames_a_second() {
    let folder = Folder::new();
    output(
        folder.write("inputs", "30 right"),
        "run classic --inputs inputs --gif a.gif --screenshot end.png --size 320x180",
    );
    let frames = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.read("a.gif")))
        .unwrap()
        .into_frames()
        .collect_frames()
        .unwrap();
    assert_eq!(frames.iter().map(|frame| frame.delay().numer_denom_ms()).collect::<Vec<_>>(), [(50, 1); 11]);
    let differs = |index: usize| {
        difference(
            &DynamicImage::from(frames[index].buffer().clone()).into_rgb8(),
            &open_picture(folder.path("end.png")),
        )
    };
    assert!(differs(10) < 0.01 && differs(0) > 2.0 * differs(10));
}

#[test]
fn a_long_run_shows_its_progress_on_a_terminal() {
    // `script` lends it a terminal, and hangs up on it when killed.
    let run = format!("exec {} run classic --ticks 400000", env!("CARGO_BIN_EXE_texelstorm"));
    let mut command = Command::new("script");
    command
        .args(["-qfc", &run, "/dev/null"])
        .env("TERM", "xterm")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut terminal = command.spawn().unwrap();
    let mut shown = Vec::new();
    terminal.stdout.take().unwrap().take(2000).read_to_end(&mut shown).unwrap();
    terminal.kill().unwrap();
    terminal.wait().unwrap();
    assert!(String::from_utf8_lossy(&shown).contains("of 400000"));
}

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn new_copies_out_each_game_as_it_is_and_overwrites_nothing() {
    for game in built_in_games() {
        let folder = Folder::with_copy_of(game);
        let hash = |game| output(&folder, &format!("run {game} --ticks 100 --hash"));
        assert_eq!(hash("game"), hash(game));
        refuses(&mut folder.texelstorm("new game"), 1, &["already exists"]);
    }
}
