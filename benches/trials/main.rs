//! `cargo bench --bench trials`: plays the campaign as it stands in `shaders/`, in ways that show whether it is fair.
//!
//! Nothing here is timed, but it takes too long to be a test. Arguments pick trials by name.

mod flight;

use anyhow::Result;
use flight::{Campaign, Look};
use std::sync::Arc;
use texelstorm::{blocking, desktop::load_game};

type Trial = fn(&Campaign) -> Result<()>;

const TRIALS: [(&str, Trial); 9] = [
    ("weaving", weaving),
    ("parked", parked),
    ("bombing", bombing),
    ("late_on_easy", |campaign| late(campaign, "easy")),
    ("late_on_normal", |campaign| late(campaign, "normal")),
    ("late_on_hard", |campaign| late(campaign, "hard")),
    ("ships", ships),
    ("no_well", no_well),
    ("first_stage", first_stage),
];
const SECOND: u64 = 60;

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let campaign =
        Campaign { gpu: blocking::open_gpu()?, game: Arc::new(load_game("shaders/campaign", &[])?) };
    for (name, trial) in TRIALS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            println!("{name}");
            trial(&campaign)?;
        }
    }
    Ok(())
}

fn no_buttons(_: u32) -> Vec<&'static str> {
    Vec::new()
}

fn never(_: &Look) -> bool {
    false
}

/// Each should be out of ships before `call`, the second stage's boss.
fn weaving(campaign: &Campaign) -> Result<()> {
    for (period, more) in
        [(120, Some("focus")), (240, Some("focus")), (60, None), (160, None), (120, Some("special"))]
    {
        let buttons = |tick: u32| {
            let way = if (tick + period / 4) % period < period / 2 { "up" } else { "down" };
            ["fire", way].into_iter().chain(more).collect()
        };
        let end = campaign.end_of("game.difficulty=easy", 0, buttons, never)?;
        println!("  up and down every {period} ticks, holding {}: {}", more.unwrap_or("fire"), end.outcome());
    }
    Ok(())
}

/// No place should be safe for 25 seconds.
fn parked(campaign: &Campaign) -> Result<()> {
    for fight in campaign.fights()? {
        let mut longest = (0, 0, 0);
        for x in [50, 600, 1200, 1870] {
            for y in [40, 380, 726, 1040] {
                let sets = format!("game.section={fight} player.x={x} player.y={y}");
                let is_hit =
                    |look: &Look| look.number("player.touched_at") + look.number("player.hit_at") > 0;
                let is_done = |look: &Look| is_hit(look) || look.number("tick") > 30 * SECOND;
                longest = longest.max((campaign.end_of(&sets, 0, no_buttons, is_done)?.number("tick"), x, y));
            }
        }
        println!("  {fight}: safest at ({}, {}), for {:.1} s", longest.1, longest.2, longest.0 as f64 / 60.0);
    }
    Ok(())
}

/// None should be cleared.
fn bombing(campaign: &Campaign) -> Result<()> {
    for fight in campaign.fights()? {
        let buttons =
            |tick: u32| if tick % 180 == 179 { vec!["fire", "focus", "bomb"] } else { vec!["fire", "focus"] };
        let sets = format!("game.section={fight} game.difficulty=hard");
        let end = campaign.end_of(&sets, 0, buttons, |look| look.number("game.done_at") > 0)?;
        let (seconds, damage) = (end.number("tick") / SECOND, end.number("game.damage"));
        println!("  after {seconds} s and {damage} hits on the core: {}", end.outcome());
    }
    Ok(())
}

/// A pilot as slow as a person should clear Easy, reach `fortress` on Normal, and not clear Hard.
fn late(campaign: &Campaign, difficulty: &str) -> Result<()> {
    for seed in 1..=3 {
        let sets = format!("game.autopilot=1 game.reaction=15 game.difficulty={difficulty}");
        println!("  seed {seed}: {}", campaign.end_of(&sets, seed, no_buttons, never)?.outcome());
    }
    Ok(())
}

/// Each should win.
fn ships(campaign: &Campaign) -> Result<()> {
    for ship in ["kestrel", "lancet", "manta"] {
        let looks = campaign.fly(&format!("game.autopilot=1 game.ship={ship}"), 0, no_buttons, never)?;
        let (end, most) = (&looks[looks.len() - 1], peak(&looks, "game.bullets"));
        println!(
            "  {ship}: {}, after {} s and up to {most} bullets",
            end.outcome(),
            end.number("tick") / SECOND
        );
    }
    Ok(())
}

/// It should score under a third of what it does with the well. It has lives to spare, so that it plays as long.
fn no_well(campaign: &Campaign) -> Result<()> {
    let sets = "game.autopilot=1 game.shuns_well=1 player.life=99";
    println!("  {}", campaign.end_of(sets, 0, no_buttons, never)?.outcome());
    Ok(())
}

fn first_stage(campaign: &Campaign) -> Result<()> {
    let looks =
        campaign.fly("game.autopilot=1", 0, no_buttons, |look| look.name("game.section") == "canyon")?;
    let until = |is_past: fn(&Look) -> bool| &looks[..looks.iter().position(is_past).unwrap_or(looks.len())];
    let early = peak(until(|look| look.number("tick") > 30 * SECOND), "game.bullets");
    println!("  bullets: {early} within 30 s, and {} at most", peak(&looks, "game.bullets"));
    println!("  held at once: {}", peak(&looks, "player.held"));

    let opening = until(|look| look.name("game.section") != "space");
    let idle = opening.iter().filter(|look| look.number("plan.enemies") + look.number("plan.bullets") == 0);
    println!(
        "  no enemy and no bullet: {:.1}% of the opening waves",
        100.0 * idle.count() as f64 / opening.len() as f64
    );
    Ok(())
}

fn peak(looks: &[Look], path: &str) -> u64 {
    looks.iter().map(|look| look.number(path)).max().unwrap_or(0)
}
