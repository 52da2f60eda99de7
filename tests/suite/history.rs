//! Going back in time.

use crate::harness::{Folder, GPU, load, sets, stdout_of};
use std::sync::Arc;
use texelstorm::{
    game::{Input, built_in_games},
    history::{Event, KEYFRAME_INTERVAL, Keep, Log, Timeline},
    machine::Gpu,
    session::{Plan, Session},
};

fn timeline(game: &str, budget_mb: u32) -> Timeline {
    let defines = if matches!(game, "storm" | "swarm") { "BULLETS=30000" } else { "" };
    let mut timeline = Timeline::start(&GPU, Log::new(load(game, defines), 3), budget_mb).unwrap();
    timeline.keep = Keep::Everything;
    timeline
}

fn hash(timeline: &mut Timeline) -> (u32, u64) {
    let state = timeline.machine.state().unwrap();
    (state.tick, state.hash())
}

#[test]
fn every_game_rewinds_through_edits_and_loads_to_the_same_states() {
    for game in built_in_games().into_iter().filter(|game| has_a_ship(game)) {
        let (mut timeline, mut random) = (timeline(game, 256), fastrand::Rng::with_seed(9));
        let (mut hashes, mut saved, mut buttons) = (Vec::new(), None, 0);
        for step in 0..400 {
            match step {
                0 | 120 | 333 => timeline
                    .edit(&sets(&format!("player.x={} bullet[7].alive=1 bullet[7].y=90", 200 + step)))
                    .unwrap(),
                150 => saved = Some(Arc::new(timeline.machine.state().unwrap())),
                250 => timeline.edit(&[Event::Load { state: saved.take().unwrap(), seed: 8 }]).unwrap(),
                _ if step % 9 == 0 => buttons = random.u32(..128),
                _ => {}
            }
            hashes.push(hash(&mut timeline));
            timeline.tick(Input::holding(buttons)).unwrap();
        }
        assert_eq!([hashes[249].0, hashes[250].0], [249, 150]);
        for goal in [0, 1, 119, 120, 121, 250, 251, 249, 399]
            .into_iter()
            .chain(std::iter::repeat_with(|| random.u32(..400)).take(12))
        {
            assert!(timeline.seek(goal).unwrap() <= KEYFRAME_INTERVAL);
            assert_eq!(hash(&mut timeline), hashes[goal as usize], "{game} at step {goal}");
        }
        timeline.seek(17).unwrap();
        (17..399).for_each(|_| timeline.tick(Input::holding(511)).unwrap());
        assert_eq!((hash(&mut timeline), timeline.divergence), (hashes[399], None), "{game}");
    }
}

#[test]
fn keyframes_keep_to_their_budget_and_the_oldest_thin_first() {
    let mut timeline = timeline("swarm", 5);
    let mut early = None;
    for step in 0..3000 {
        early = early.or((step == 500).then(|| hash(&mut timeline)));
        timeline.tick(Input::holding(0)).unwrap();
        assert!(timeline.keyframes.bytes <= 5_000_000);
    }
    timeline.seek(3000).unwrap();
    let steps: Vec<u32> = timeline.keyframes.steps().collect();
    let gaps: Vec<u32> = steps.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps.len() == 10 && steps[0] < 1500 && gaps[0] > 240 && gaps.ends_with(&[60, 60]), "{steps:?}");
    timeline.seek(500).unwrap();
    assert_eq!(Some(hash(&mut timeline)), early);
}

#[test]
fn a_lost_device_ends_in_a_message_and_a_replay() {
    let (gpu, folder) = (Gpu::headless().unwrap(), Folder::new());
    let mut session = Session::start(&gpu, Plan::of(Log::new(load("classic", ""), 0))).unwrap();
    session.timeline.keep = Keep::SmallStates;
    (0..500).for_each(|_| session.tick(Input::holding(17)).unwrap());
    gpu.device.destroy();
    let outcome = session.run(5000).and_then(|()| session.finish());
    let message = session.rescuing(folder.path("").as_ref(), outcome).unwrap_err().to_string();
    assert!(message.contains("device was lost") && message.contains("texelstorm-1.replay"), "{message}");

    assert!(stdout_of(&mut folder.texelstorm("verify texelstorm-1.replay")).starts_with("verified"));
    let hash = |options| stdout_of(&mut folder.texelstorm(&format!("run {options} --ticks 500 --hash")));
    folder.write("inputs", "500 up fire");
    assert_eq!(hash("--replay texelstorm-1.replay"), hash("classic --inputs inputs"));
}

fn has_a_ship(game: &str) -> bool {
    game != "title" && !game.starts_with("lesson")
}
