//! The songs: their loudness, their spectra, their form, their layers, and mistakes in their files.

use crate::harness::{Folder, Sim, gpu, load, refuses, stdout_of};
use texelstorm::{
    blocking,
    game::Sound,
    machine::{Commands, STREAM_STRIP_TICKS, StreamBaker},
};

const JUKEBOX: &str = "tests/games/jukebox";

/// The left ear of every eleventh strip of a passage: for the song alone, and with all of its layers.
fn excerpts(baker: &StreamBaker, song: u32, passage: u32, ticks: u32) -> Vec<[i32; 2]> {
    let strips = ticks / STREAM_STRIP_TICKS;
    let mut commands = Commands::new(gpu());
    let numbers = (passage * strips..(passage + 1) * strips).step_by(11);
    let copies: Vec<_> = numbers.map(|strip| baker.queue_strip(&mut commands, song, strip)).collect();
    commands.submit().unwrap();
    blocking::wait_for(gpu()).unwrap();
    let words: Vec<u32> = copies.iter().flat_map(|copy| copy.words().unwrap()).collect();
    let left = |word: u32| i32::from(word as i16);
    words
        .chunks(4)
        .map(|all| [left(all[0]), left(all[0]) + left(all[1]) + left(all[2]) + left(all[3])])
        .collect()
}

fn decibels(levels: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = levels.len() as f64;
    10.0 * (levels.map(|level| (level / 32768.0).powi(2)).sum::<f64>() / count).log10()
}

#[test]
fn every_song_is_level_unclipped_and_bright_and_no_stages_repeats_within_90_seconds() {
    let game = load(JUKEBOX, "");
    let Sound::Streamed(stream) = &game.sounds["songs"] else { panic!("the songs are not streamed") };
    let baker = StreamBaker::new(gpu(), &game, stream).unwrap();
    let stages = Sim::new("title").stored("stage", ["song", "boss_song"]);
    let mut of_stages_and_bosses = stages[..4].concat();
    of_stages_and_bosses.sort();
    of_stages_and_bosses.dedup();
    assert_eq!(of_stages_and_bosses.len(), 8);

    let songs = Sim::new(JUKEBOX).stored("song", ["step_ticks", "steps", "passages"]);
    for (song, [step_ticks, steps, count]) in (0..).zip(songs) {
        let (ticks, count) = ((8 * steps * step_ticks) as u32, count as u32);
        let passages: Vec<_> = (0..count).map(|passage| excerpts(&baker, song, passage, ticks)).collect();
        for (number, passage) in passages.iter().enumerate() {
            assert!(!passages[..number].contains(passage), "song {song} repeats at passage {number}");
        }
        // Its first notes have other echoes behind them the second time.
        let second_half = &passages[1][passages[1].len() / 2..];
        assert!(
            excerpts(&baker, song, count, ticks).ends_with(second_half),
            "song {song} comes round elsewhere"
        );
        let is_of_a_stage = stages[..4].iter().any(|[of_stage, _]| *of_stage == i64::from(song));
        assert!(!is_of_a_stage || (count - 1) * ticks >= 90 * 60, "song {song}");

        let samples = passages.concat();
        let loudness = decibels(samples.iter().map(|[alone, _]| f64::from(*alone)));
        // What is left when the mean of its neighbours is taken from a sample is about what lies above 4 kHz.
        let less_mean = |near: &[[i32; 2]]| {
            f64::from(near[2][0]) - f64::from(near.iter().map(|it| it[0]).sum::<i32>()) / 5.0
        };
        let treble = decibels(samples.windows(5).map(less_mean)) - loudness;
        let peak = samples.iter().map(|[alone, _]| alone.abs()).max().unwrap();
        let layers = decibels(samples.iter().map(|[alone, all]| f64::from(all - alone))) - loudness;
        let figures =
            format!("song {song}: {loudness:.1} dB, treble {treble:.1}, layers {layers:.1}, peak {peak}");
        println!("{figures}");
        assert!((-20.0..-16.0).contains(&loudness) && peak < 30_000, "{figures}");
        assert!((-25.0..-10.0).contains(&treble) && (-9.0..0.0).contains(&layers), "{figures}");
    }
}

#[test]
fn each_layer_is_heard_when_the_outbox_asks_for_it() {
    let folder = Folder::new();
    let jukebox = std::fs::canonicalize(JUKEBOX).unwrap();
    let heard = |set: &str| -> Vec<i16> {
        stdout_of(
            folder.texelstorm(&format!("run --ticks 40 --set outbox.{set} --wav out.wav")).arg(&jukebox),
        );
        hound::WavReader::open(folder.path("out.wav")).unwrap().into_samples().map(Result::unwrap).collect()
    };
    let plain = heard("layer_1=0");
    for layer in ["layer_1=10", "layer_2=10", "layer_3=10"] {
        let added =
            decibels(heard(layer).into_iter().zip(&plain).map(|(with, without)| f64::from(with - without)));
        assert!(added > -36.0, "{layer}: {added}");
    }
}

#[test]
fn a_wrong_note_is_an_error_with_its_file_and_line() {
    let folder = Folder::of_sources();
    folder.edit("shaders/arcade/music/tunes.csv", ",15,a---", ",15,h---");
    refuses(
        &mut folder.texelstorm("check shaders/title"),
        1,
        &["tunes.csv:3", "'h' is not one of the letters"],
    );
}
