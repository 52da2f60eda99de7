//! A file that the user picks or drops: a cartridge, a replay, a snapshot or a profile. Its contents say which.

use super::{games::fetch_package, page, platform::fresh_seed, storage::import_profile};
use crate::{
    app::Opening,
    command::RunArgs,
    formats::{Cartridge, Log, Snapshot},
    game::{Package, built_in_games},
    text,
};
use anyhow::{Context, Result, bail};

pub enum Opened {
    Run(Box<Opening>),
    /// It has been imported.
    Profile,
}

/// A snapshot of a game that is not built in is tried on the one that is running.
pub async fn open(file: &[u8], running: Option<Package>) -> Result<Opened> {
    if Cartridge::is_picture(file)
        && let Some(package) = Cartridge::decode(file)?
    {
        let log = RunArgs::default().new_log(package, None, fresh_seed())?;
        return Ok(Opened::Run(Box::new(Opening {
            log,
            script: None,
            is_replay: false,
            is_fair: true,
            is_demo: false,
        })));
    }
    let is_replay = Log::is_replay(file);
    let log = if is_replay {
        let log = Log::decode(file)?;
        if let Some(caveat) = log.caveat() {
            page::tell(caveat);
        }
        log
    } else if Cartridge::is_picture(file) {
        let snapshot = Snapshot::decode(file).context("it is no cartridge")?;
        let package = match running {
            Some(running)
                if running.name == snapshot.game || !built_in_games().contains(&&*snapshot.game) =>
            {
                running
            }
            _ => fetch_package(&snapshot.game).await?,
        };
        RunArgs::default().new_log(package, Some(snapshot), 0)?
    } else if text::decode(&file[..file.len().min(1024)]).trim_start().starts_with('{') {
        import_profile(file).context("as a profile")?;
        return Ok(Opened::Profile);
    } else {
        bail!("it is not a Texelstorm cartridge, replay, snapshot or profile");
    };
    Ok(Opened::Run(Box::new(Opening { log, script: None, is_replay, is_fair: false, is_demo: false })))
}
