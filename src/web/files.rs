//! A file that the user picks or drops: a replay, a snapshot or a profile. Its contents say which.

use super::{games::fetch_package, page, storage::import_profile};
use crate::{
    app::Opening,
    command::RunArgs,
    formats::{Log, Snapshot},
    game::built_in_games,
    text,
};
use anyhow::{Context, Result, bail};

pub enum Opened {
    Run(Box<Opening>),
    /// It has been imported.
    Profile,
}

/// A snapshot of a game that is not built in is tried on the one that is running.
pub async fn open(file: &[u8], running_game: &str) -> Result<Opened> {
    let is_replay = Log::is_replay(file);
    let log = if is_replay {
        let log = Log::decode(file)?;
        if let Some(caveat) = log.caveat() {
            page::tell(caveat);
        }
        log
    } else if image::guess_format(file).is_ok() {
        let snapshot = Snapshot::decode(file)?;
        let game = if built_in_games().contains(&&*snapshot.game) { &snapshot.game } else { running_game };
        let package = fetch_package(game).await?;
        RunArgs::default().new_log(package, Some(snapshot), 0)?
    } else if text::decode(&file[..file.len().min(1024)]).trim_start().starts_with('{') {
        import_profile(file).context("as a profile")?;
        return Ok(Opened::Profile);
    } else {
        bail!("it is not a Texelstorm replay, snapshot or profile");
    };
    Ok(Opened::Run(Box::new(Opening { log, script: None, is_replay, is_fair: false })))
}
