//! Explanations: that they are true, what they point out, and `texelstorm explain`.

use crate::harness::{Folder, gpu, load, refuses, sets, stdout_of, texelstorm};
use serde_json::{Value, json};
use texelstorm::{
    Input, Log, Run, RunOptions, blocking,
    explain::{MAX_STEPS, Question},
    game::built_in_games,
    state::Slots,
};

fn start(game: &str, defines: &str, assignments: &str) -> Run {
    let mut log = Log::new(load(game, defines), 5);
    log.events.insert(0, sets(assignments));
    Run::start(gpu(), log, RunOptions::default()).unwrap()
}

fn play(run: &mut Run, ticks: u32, random: &mut fastrand::Rng) {
    let choices = [&["fire"][..], &["fire", "up"], &["fire", "down"], &["left"], &["right", "fire"]];
    let mut input = Input::holding(0);
    for tick in 0..ticks {
        if tick % 10 == 0 {
            input = Input::pressing(random.choice(choices).unwrap()).unwrap();
        }
        blocking::observe(run, &mut ()).unwrap();
        run.tick(input).unwrap();
    }
    blocking::settle(run).unwrap();
}

/// Most of a pool is empty, so a live slot is taken if there is one.
fn random_question(run: &mut Run, record: usize, random: &mut fastrand::Rng) -> Question {
    let layout = run.game().layout.clone();
    let reading = run.read(&[Slots::whole(&layout, record)]);
    blocking::settle(run).unwrap();
    let (state, record) = (reading.state().unwrap(), &layout.records[record]);
    let live: Vec<u32> = state.parts[0].live_slots(record).map(|(slot, _)| slot).collect();
    let slot = random.choice(live).filter(|_| random.u32(..5) > 0).unwrap_or(random.u32(..record.slots()));
    Question { path: record.slot_name(slot), part: random.u32(..record.texels_per_slot) }
}

#[test]
#[ignore = "slow: run it with `scripts/test --ignored`"]
fn random_texels_of_every_game_come_out_as_the_gpu_wrote_them() {
    let mut random = fastrand::Rng::with_seed(15);
    for game in built_in_games() {
        let (defines, assignments) = match game {
            "storm" => ("BULLETS=4000", "game.intensity=200 player.life=99"),
            "swarm" => ("BULLETS=4000", ""),
            "campaign" => ("", "game.section=canyon player.life=99"),
            _ => ("", ""),
        };
        let (mut run, mut followed) = (start(game, defines, assignments), 0);
        for longest in [0, 400] {
            let ticks = random.u32(longest / 2..=longest);
            play(&mut run, ticks, &mut random);
            for record in 0..run.game().layout.records.len() {
                let question = random_question(&mut run, record, &mut random);
                let explanation = blocking::explain(&mut run, question).unwrap();
                let notes: Vec<_> = explanation.warnings.iter().map(|warning| &warning.message).collect();
                let is_true = explanation.agrees.unwrap_or(explanation.passes.is_empty());
                assert!(is_true, "{game}: {}: {notes:?}", explanation.summary());
                followed += u32::from(explanation.agrees.is_some());
            }
        }
        assert!(followed >= 2, "{game}");
    }
}

#[test]
fn asking_leaves_a_run_as_it_would_have_been() {
    let hash = |is_curious: bool| {
        let (mut run, mut random) = (start("classic", "", ""), fastrand::Rng::with_seed(2));
        for _ in 0..4 {
            play(&mut run, 50, &mut random);
            if is_curious {
                blocking::explain(&mut run, Question::about("player.y")).unwrap();
            }
        }
        (blocking::state(&mut run).unwrap().hash(), run.is_tampered())
    };
    assert_eq!(hash(true), hash(false));
}

#[test]
fn a_bullet_is_explained_without_reading_its_pool() {
    let mut run = start("swarm", "BULLETS=200000", "");
    play(&mut run, 2, &mut fastrand::Rng::with_seed(1));
    let explanation = blocking::explain(&mut run, Question::about("bullet[123456].x")).unwrap();
    assert_eq!(explanation.agrees, Some(true));
    assert!(explanation.fetched_texels < 20_000, "{}", explanation.fetched_texels);
}

#[test]
fn the_command_names_the_one_bullet_that_hit() {
    let command = "explain classic --ticks 5000 --until player.life<5 --path player.life";
    let answer: Value = serde_json::from_str(&stdout_of(texelstorm(command).arg("--json"))).unwrap();
    let tick = answer["tick"].as_u64().unwrap();
    assert_eq!(
        [&answer["path"], &answer["before"], &answer["after"]],
        [&json!("player.life"), &json!(5), &json!(4)]
    );
    let reads = answer["reads"].as_array().unwrap();
    assert!(reads[0]["path"].as_str().unwrap().starts_with("bullet["), "{reads:?}");
    assert_eq!(reads[0]["tick"], tick - 1);
    assert!(reads.len() > 16);

    let source = std::fs::read_to_string("shaders/classic/player.wgsl").unwrap();
    let line = source.lines().position(|line| line.contains("player.life -= 1u")).unwrap() + 1;
    let is_the_line =
        |step: &Value| step["file"].as_str().unwrap().ends_with("player.wgsl") && step["line"] == line;
    assert!(answer["steps"].as_array().unwrap().iter().any(is_the_line));

    let report = stdout_of(&mut texelstorm(command));
    assert!(report.starts_with(&format!("player.life went from 5 to 4 on tick {tick}.")), "{report}");
    assert!(stdout_of(texelstorm(command).arg("--all")).len() > 2 * report.len());
    refuses(&mut texelstorm("explain classic --path player.lfe"), 1, &["--path", "did you mean `life`"]);
}

/// The report on a game whose tick works out `counter.value` by these statements.
fn report_of(statements: &str) -> String {
    let wgsl = format!(
        "/// The count. @in(state)\nstruct Counter {{\n/// So far. @bits(4)\nvalue: u32 }}
        /// A peg. @in(state) @pool(3)\nstruct Peg {{\n/// How tall.\nheight: u32 }}
        @fragment fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {{
            var value = load_counter().value;
            {statements}
            return pack_counter(Counter(value), vec2u(position.xy));
        }}"
    );
    stdout_of(&mut Folder::game(&wgsl).texelstorm("explain . --ticks 1 --path counter.value"))
}

#[test]
fn what_a_shader_passes_over_in_silence_is_pointed_out() {
    for (statements, note) in [
        ("value += 9u;", "`value` was given 18, which does not fit in its 4 bits, and wrapped round to 2"),
        ("value = 5u / (input.tick - 1u);", "rules.wgsl:11: a division by zero"),
        ("value = load_peg(input.tick + 6u).height;", "peg[7] is past the end of its pool"),
        (
            "if input.tick == 1u { discard; }",
            "No pass covered this texel, so it has what it had two ticks ago",
        ),
    ] {
        let report = report_of(statements);
        assert!(report.contains(note) && !report.contains("NOT"), "{report}");
    }
    assert!(!report_of("value += 1u;").contains("Note"));
}

#[test]
fn a_long_trace_is_cut_short_and_still_checked() {
    let step = "value = (value + round) % 7u;".repeat(8);
    let report = report_of(&format!("for (var round = 0u; round < 30000u; round++) {{ {step} }}"));
    let start: String = report.lines().take(4).collect();
    assert!(start.contains(&format!("cut short at the limit of {MAX_STEPS}")), "{start}");
    assert!(start.contains("the GPU's very bits"), "{start}");
}
