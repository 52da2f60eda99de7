//! What is heard: in `--wav`, and on a device.

use crate::{
    harness::{Folder, gpu, load, refuses, stdout_of},
    xvfb::{Display, Played},
};
use std::io::Read;
use texelstorm::{Input, Log, Run, RunOptions, blocking, game::SAMPLES_PER_TICK, run::OutboxReader};

/// The loudest sample of each tick.
fn peaks(folder: &Folder, arguments: &str) -> Vec<u16> {
    stdout_of(&mut folder.texelstorm(&format!("run {arguments} --wav out.wav")));
    let wav = hound::WavReader::open(folder.path("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().sample_rate, wav.spec().bits_per_sample), (2, 44100, 16));
    let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
    samples
        .chunks(2 * SAMPLES_PER_TICK as usize)
        .map(|tick| tick.iter().map(|sample| sample.unsigned_abs()).max().unwrap())
        .collect()
}

#[test]
fn a_kill_is_heard_at_its_tick() {
    let duel = "enemy[9].alive=1 enemy[9].x=1500 enemy[9].y=900 enemy[9].life=1 shot[0].alive=1 shot[0].x=1200 shot[0].y=900";
    for (game, more) in [("classic", ""), ("campaign", " shot[0].vx=20")] {
        let sets: String = format!("{duel} profile.music_volume=0{more}")
            .split(' ')
            .map(|set| format!(" --set {set}"))
            .collect();
        let (folder, run) = (Folder::new(), format!("{game} --ticks 60{sets}"));
        let trace = stdout_of(&mut folder.texelstorm(&format!("run {run} --trace enemy")));
        let killed_at = 1 + trace.lines().position(|line| !line.contains(r#""slot":9,"#)).unwrap();
        let peaks = peaks(&folder, &run);
        assert_eq!((peaks.len(), peaks.iter().position(|peak| *peak > 0)), (60, Some(killed_at)), "{game}");
        assert!(peaks[killed_at] > 5000 && killed_at > 5);
    }
}

#[test]
fn music_stops_for_a_pause_and_takes_up_where_it_was() {
    let folder = Folder::new();
    folder.write("inputs", "40\n1 pause\n49\n1 pause\n60");
    let (plain, paused) = (peaks(&folder, "classic --ticks 100"), peaks(&folder, "classic --inputs inputs"));
    assert!(plain[2..].iter().all(|peak| *peak > 500) && paused[43..91].iter().all(|peak| *peak == 0));
    assert!(plain[42..].iter().zip(&paused[92..]).all(|(a, b)| a.abs_diff(*b) < 20));
}

#[test]
fn the_busiest_fight_at_full_volume_does_not_clip() {
    let loud = "--set profile.music_volume=10 --set profile.sound_volume=10";
    let peaks = peaks(
        &Folder::new(),
        &format!(
            "storm --define BULLETS=9000 --set game.intensity=255 --set game.autopilot=1 {loud} --ticks 900"
        ),
    );
    assert!((20_000..31_000).contains(peaks.iter().max().unwrap()), "{:?}", peaks.iter().max());
}

#[test]
fn every_effect_is_audible_unclipped_and_without_a_click_at_its_ends() {
    let game = load("campaign", "");
    for (name, sound) in game.sounds.iter().filter(|(_, sound)| sound.ticks() > 0) {
        let samples = blocking::samples_of(gpu(), &game, sound).unwrap();
        let peak = samples.as_flattened().iter().map(|sample| sample.unsigned_abs()).max().unwrap();
        assert!((1500..32_000).contains(&peak), "{name} peaks at {peak}");
        let ends = [samples[0], samples[samples.len() - 1]];
        let step = ends[0][0].unsigned_abs().max(ends[1][0].unsigned_abs());
        assert!(step < 400, "{name}: {ends:?}");
    }
}

#[test]
fn a_ticks_events_come_back_with_its_batch_and_a_rewind_makes_none() {
    let options = RunOptions { history_mb: 1, ..RunOptions::default() };
    let mut run = Run::start(gpu(), Log::new(load("lesson-08", ""), 0), options).unwrap();
    let mut outbox = OutboxReader::default();
    let mut frame = |run: &mut Run| {
        run.advance(1, &mut Input::default, &mut outbox).unwrap();
        blocking::settle(run).unwrap();
        run.observe(&mut outbox).unwrap();
        outbox.take().iter().map(|tick| tick.sounds.len()).collect::<Vec<_>>()
    };
    assert_eq!(frame(&mut run), [0, 0]);
    let sounds: Vec<Vec<usize>> = (1..100).map(|_| frame(&mut run)).collect();
    assert!(sounds.iter().all(|ticks| ticks.len() == 1));
    assert_eq!(sounds.concat().iter().sum::<usize>(), 1);

    run.seek(10);
    blocking::settle(&mut run).unwrap();
    run.set_paused(false);
    assert_eq!(frame(&mut run), [0]);
}

/// The device is one of ALSA's own, which writes into a pipe.
#[test]
fn a_window_plays_on_the_sound_device() {
    for backend in ["vulkan", "gl"] {
        let display = Display::new();
        let pipe = display.home.path("speaker");
        stdout_of(std::process::Command::new("mkfifo").arg(&pipe));
        display.home.write(
            "alsa.conf",
            format!("pcm.default {{ type file; slave.pcm {{ type null }}; file \"{pipe}\" }}"),
        );
        let (sender, heard) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let (mut speaker, mut bytes) = (std::fs::File::open(pipe).unwrap(), [0; 4096]);
            while speaker.read_exact(&mut bytes).is_ok() && bytes == [0; 4096] {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            sender.send(bytes != [0; 4096])
        });
        let played = Played::start(display, backend, "lesson-08 --trace ball");
        assert!(heard.recv_timeout(crate::xvfb::PATIENCE).unwrap(), "{}", played.messages());
    }
}

#[test]
fn mistakes_in_sounds_links_and_the_outbox_are_named() {
    for (file, from, to, words) in [
        (
            "lesson.wgsl",
            "    bounce: u32,",
            "    bounce: u32,\n    /// A slip.\n    musik: u32,",
            ["lesson.wgsl", "did you mean `music`"],
        ),
        ("lesson.wgsl", "vec2f(boing(t))", "vec2f(f32(input.tick))", ["sound `bounce`", "cannot read"]),
        ("game.toml", "ticks = 20", "ticks = 9000", ["sound `bounce`", "8192"]),
        (
            "game.toml",
            "[[tick]]",
            "[links.home]\ngame = 'titel'\n[[tick]]",
            ["link `home`", "did you mean `title`"],
        ),
    ] {
        refuses(
            &mut Folder::with_copy_of("lesson-08")
                .edit(&format!("game/{file}"), from, to)
                .texelstorm("check game"),
            1,
            &words,
        );
    }
}
