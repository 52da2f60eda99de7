//! Going back in time.

use crate::harness::{Folder, gpu, load, sets, stdout_of};
use std::sync::Arc;
use texelstorm::{
    Event, Input, Log, Observer, Run, RunOptions, blocking,
    desktop::{OutputFiles, Outputs},
    game::built_in_games,
    run::KEYFRAME_INTERVAL,
};

fn inspected(game: &str, history_mb: u32) -> Run {
    let defines = if matches!(game, "storm" | "swarm") { "BULLETS=30000" } else { "" };
    let mut run = Run::start(
        gpu(),
        Log::new(load(game, defines), 3),
        RunOptions { history_mb, ..RunOptions::default() },
    )
    .unwrap();
    run.set_inspected(true);
    run
}

fn hash(run: &mut Run) -> (u32, u64) {
    let state = blocking::state(run).unwrap();
    (state.tick, state.hash())
}

fn tick(run: &mut Run, buttons: u32) {
    blocking::observe(run, &mut ()).unwrap();
    run.tick(Input::holding(buttons)).unwrap();
}

/// Returns how many ticks it had to run.
fn seek(run: &mut Run, goal: u32) -> u32 {
    struct Earliest(u32);
    impl Observer for Earliest {
        fn while_seeking(&mut self, run: &mut Run) {
            self.0 = self.0.min(run.step());
        }
    }
    let mut earliest = Earliest(goal);
    blocking::settle(run).unwrap();
    run.seek(goal);
    while run.is_seeking() {
        run.catch_up(&mut earliest).unwrap();
        blocking::wait_for(run.gpu()).unwrap();
    }
    goal - earliest.0
}

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn every_game_rewinds_through_edits_and_loads_to_the_same_states() {
    for game in built_in_games().into_iter().filter(|game| has_a_ship(game)) {
        let (mut run, mut random) = (inspected(game, 256), fastrand::Rng::with_seed(9));
        let (mut hashes, mut saved, mut buttons) = (Vec::new(), None, 0);
        for step in 0..400 {
            match step {
                0 | 120 | 333 => run
                    .edit(&sets(&format!("player.x={} bullet[7].alive=1 bullet[7].y=90", 200 + step)))
                    .unwrap(),
                150 => saved = Some(Arc::new(blocking::state(&mut run).unwrap())),
                250 => run.edit(&[Event::Load { state: saved.take().unwrap(), seed: 8 }]).unwrap(),
                _ if step % 9 == 0 => buttons = random.u32(..128),
                _ => {}
            }
            hashes.push(hash(&mut run));
            tick(&mut run, buttons);
        }
        assert_eq!([hashes[249].0, hashes[250].0], [249, 150]);
        for goal in [0, 1, 119, 120, 121, 250, 251, 249, 399]
            .into_iter()
            .chain(std::iter::repeat_with(|| random.u32(..400)).take(12))
        {
            assert!(seek(&mut run, goal) <= KEYFRAME_INTERVAL);
            assert_eq!(hash(&mut run), hashes[goal as usize], "{game} at step {goal}");
        }
        seek(&mut run, 17);
        (17..399).for_each(|_| tick(&mut run, 511));
        assert_eq!((hash(&mut run), run.has_diverged()), (hashes[399], false), "{game}");
    }
}

#[test]
fn keyframes_keep_to_their_budget_and_the_oldest_thin_first() {
    let mut run = inspected("swarm", 5);
    let mut early = None;
    for step in 0..3000 {
        early = early.or((step == 500).then(|| hash(&mut run)));
        tick(&mut run, 0);
        assert!(run.keyframes().bytes() <= 5_000_000);
    }
    seek(&mut run, 3000);
    let steps: Vec<u32> = run.keyframes().steps().collect();
    let gaps: Vec<u32> = steps.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps.len() == 10 && steps[0] < 1500 && gaps[0] > 240 && gaps.ends_with(&[60, 60]), "{steps:?}");
    seek(&mut run, 500);
    assert_eq!(Some(hash(&mut run)), early);
}

#[test]
fn a_lost_device_ends_in_a_message_and_a_replay() {
    let (gpu, folder, game) = (blocking::open_gpu().unwrap(), Folder::new(), load("classic", ""));
    let files = OutputFiles { rescue_folder: folder.path("").into(), ..OutputFiles::default() };
    let outputs = Outputs::new(&Default::default(), files, false, &game).unwrap();
    let mut run =
        Run::start(&gpu, Log::new(game, 0), RunOptions { hashes: true, ..RunOptions::default() }).unwrap();
    (0..500).for_each(|_| tick(&mut run, 17));
    gpu.device().destroy();
    let outcome = (0..5000)
        .try_for_each(|_| blocking::observe(&mut run, &mut ()).and_then(|_| run.tick(Input::default())));
    let message = outputs.finish(&mut run, outcome).unwrap_err().to_string();
    assert!(message.contains("device was lost") && message.contains("texelstorm-1.replay"), "{message}");

    assert!(stdout_of(&mut folder.texelstorm("verify texelstorm-1.replay")).starts_with("verified"));
    let hash = |options| stdout_of(&mut folder.texelstorm(&format!("run {options} --ticks 500 --hash")));
    folder.write("inputs", "500 up fire");
    assert_eq!(hash("--replay texelstorm-1.replay"), hash("classic --inputs inputs"));
}

#[test]
fn a_run_moves_from_a_lost_device_to_a_new_one_and_goes_on_the_same() {
    for history_mb in [0, 64] {
        let start = |gpu| {
            let options = RunOptions { hashes: true, history_mb, ..RunOptions::default() };
            let mut run = Run::start(gpu, Log::new(load("classic", ""), 3), options).unwrap();
            (0..200).for_each(|_| tick(&mut run, 17));
            run
        };
        let (doomed, next) = (blocking::open_gpu().unwrap(), blocking::open_gpu().unwrap());
        let (mut moved, mut unbroken) = (start(&doomed), start(&next));
        doomed.device().destroy();
        moved.move_to(&next).unwrap();
        blocking::settle(&mut moved).unwrap();
        for run in [&mut moved, &mut unbroken] {
            (0..50).for_each(|_| tick(run, 18));
        }
        assert_eq!(hash(&mut moved), hash(&mut unbroken));
        assert!(!moved.is_tampered() && !moved.has_diverged());
    }
}

fn has_a_ship(game: &str) -> bool {
    game != "title" && !game.starts_with("lesson")
}
