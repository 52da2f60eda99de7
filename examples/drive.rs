//! Drives a game from Rust: `cargo run --example drive`.
//!
//! It starts `classic`, holds two buttons for five seconds, and prints what came of it.

use anyhow::Result;
use std::sync::Arc;
use texelstorm::{Event, Game, Input, Log, Run, RunOptions, blocking};

fn main() -> Result<()> {
    let gpu = blocking::open_gpu()?;
    let game = Arc::new(Game::built_in("classic", &[])?);
    let seed = 7;
    let mut run = Run::start(&gpu, Log::new(game, seed), RunOptions::default())?;
    run.edit(&[Event::Set { path: "player.y".to_owned(), value: "150".to_owned() }])?;

    // These ticks are only queued. The GPU runs them in its own time.
    let input = Input::pressing(&["fire", "left"])?;
    for _ in 0..300 {
        run.tick(input)?;
        blocking::keep_pace(&gpu)?;
    }

    let state = blocking::state(&mut run)?;
    println!("The score on tick {} is {}.", state.tick, state.get("game.score")?);
    println!("A replay of it takes {} bytes.", run.log().encode(run.step())?.len());
    Ok(())
}
