//! The program in a page: its address, the browser's storage, dropped files, and a canvas.
//!
//! `web/` has the page itself, and the little JavaScript that deals with the document. `page.rs` lists what that does
//! for this side, and `Remote` is what this side does for it.

mod address;
mod batch;
mod device;
mod files;
mod fitting;
mod games;
mod measure;
mod output;
mod page;
mod platform;
mod remote;
mod storage;
mod tab;

use address::{Address, Task};
use anyhow::Result;
use remote::Remote;
use wasm_bindgen::prelude::wasm_bindgen;

/// Does what the query of the page's address asks. If that is to play, it returns as soon as play is under way.
#[wasm_bindgen]
pub async fn start(query: String) -> Option<Remote> {
    std::panic::set_hook(Box::new(|panic| output::end(Err(anyhow::anyhow!("{panic}")))));
    match execute(&query).await {
        Ok(Some(remote)) => return Some(remote),
        outcome => output::end(outcome.map(drop)),
    }
    None
}

async fn execute(query: &str) -> Result<Option<Remote>> {
    let address = Address::parse(query)?;
    match address.task() {
        Task::Play(Some(game)) => return Ok(Some(tab::play(game, &address).await?)),
        Task::Play(None) => return Ok(Some(tab::play(&games::default_game().await?, &address).await?)),
        Task::Run(game) => batch::run(game, &address).await?,
        Task::Bench(game) => batch::bench(game, &address).await?,
        Task::Measure => measure::measure(address.backend).await?,
    }
    Ok(None)
}
