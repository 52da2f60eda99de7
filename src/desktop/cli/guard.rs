//! Refuses, before a run, any output that could not be written or that would destroy something else.

use super::args::{GameArgs, PackArgs};
use crate::desktop::{atomic::destination, disk::files_of};
use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// A file that the command names, and what it is to the user.
struct Named<'a> {
    role: &'static str,
    path: &'a Path,
}

pub fn check_outputs(options: &GameArgs) -> Result<()> {
    let outputs = given([
        ("--record", &options.files.record),
        ("--save", &options.files.save),
        ("--screenshot", &options.files.screenshot),
        ("--gif", &options.files.gif),
        ("--wav", &options.files.wav),
    ]);
    if outputs.is_empty() {
        return Ok(());
    }
    let mut taken =
        given([("--load", &options.load), ("--inputs", &options.inputs), ("--replay", &options.replay)]);
    let game_files = options.game.as_deref().map(files_of).unwrap_or_default();
    taken.extend(game_files.iter().map(|path| Named { role: "the game", path }));

    for output in outputs {
        let Named { role, path } = output;
        check_writable(path).with_context(|| format!("{role} cannot write {}", path.display()))?;
        for other in &taken {
            let carries_on = (other.role, role) == ("--load", "--save");
            if !carries_on && is_same_file(path, other.path) {
                bail!("{role} would overwrite {}, which {} uses", other.path.display(), other.role);
            }
        }
        let prints = options.run.json || options.run.hash || !options.run.trace.is_empty();
        ensure!(
            !(prints && is_standard_output(path)),
            "{role} would overwrite {}, which standard output goes to",
            path.display()
        );
        taken.push(output);
    }
    Ok(())
}

pub fn check_cartridge(options: &PackArgs) -> Result<()> {
    let path = &options.file;
    check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
    for used in files_of(&options.game).iter().chain(&options.inputs) {
        ensure!(
            !is_same_file(path, used),
            "the cartridge would overwrite {}, which it is made from",
            used.display()
        );
    }
    Ok(())
}

fn given<'a, const N: usize>(options: [(&'static str, &'a Option<PathBuf>); N]) -> Vec<Named<'a>> {
    options.into_iter().filter_map(|(role, path)| Some(Named { role, path: path.as_deref()? })).collect()
}

fn check_writable(path: &Path) -> Result<()> {
    // `Path` itself would not tell `missing/` from `missing`.
    let last_part = path.to_string_lossy().rsplit(std::path::is_separator).next().map(str::to_owned);
    ensure!(!matches!(last_part.as_deref(), Some("" | ".")) && !path.is_dir(), "that names a folder");
    match fs::metadata(path) {
        // Opening a pipe or a device could already be felt at its other end.
        Ok(existing) if !existing.is_file() => return Ok(()),
        Ok(existing) => {
            // Writing goes by renaming, which would not ask.
            ensure!(!existing.permissions().readonly(), "it is read-only");
            fs::OpenOptions::new().append(true).open(path)?;
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    let trial = AtomicWriteFile::open(destination(path)?).context("its folder takes no new file")?;
    Ok(trial.discard()?)
}

/// Any number of outputs may go to a device such as `/dev/null`.
fn is_same_file(a: &Path, b: &Path) -> bool {
    if a.exists() || b.exists() {
        return a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false);
    }
    let (Ok(a), Ok(b)) = (destination(a), destination(b)) else { return false };
    if cfg!(any(windows, target_os = "macos")) {
        return a.to_string_lossy().to_lowercase() == b.to_string_lossy().to_lowercase();
    }
    a == b
}

fn is_standard_output(path: &Path) -> bool {
    use same_file::Handle;
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file))
}
