//! Writing that either finishes, or leaves what was there before.

use crate::formats::Log;
use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use std::{
    fs,
    io::{BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub trait Output: Write + Seek {}
impl<T: Write + Seek> Output for T {}

pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Output) -> Result<()>) -> Result<()> {
    let attempt = || {
        // Renaming over a link would break the link, and over a device would replace the device.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            let mut out = BufWriter::new(fs::File::create(path)?);
            write(&mut out)?;
            return Ok(out.flush()?);
        }
        let mut out = BufWriter::new(AtomicWriteFile::open(destination(path)?)?);
        write(&mut out)?;
        anyhow::Ok(out.into_inner().map_err(std::io::IntoInnerError::into_error)?.commit()?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The one true path of the file that a write to `path` would make, which need not exist yet.
pub fn destination(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { break };
        path = path.with_file_name("").join(target);
    }
    let name = path.file_name().context("that names a folder")?;
    Ok(path.with_file_name("").canonicalize().context("its folder does not exist")?.join(name))
}

/// Moves a file that cannot be understood out of the way, to a name that nothing has. Returns that name.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("unreadable-{number}")));
    let aside = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
    fs::rename(path, &aside).with_context(|| format!("cannot set {} aside", path.display()))?;
    Ok(aside)
}

/// Makes any folders that the path needs.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    let folder = path.with_file_name("");
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    write_atomically(path, |out| Ok(out.write_all(bytes)?))
}

pub fn write_png(path: &Path, picture: &image::RgbImage) -> Result<()> {
    write_atomically(path, |out| Ok(picture.write_with_encoder(image::codecs::png::PngEncoder::new(out))?))
}

/// Writes a log up to and including step `end`.
pub fn write_replay(path: &Path, log: &Log, end: u32) -> Result<()> {
    write_atomically(path, |out| Ok(out.write_all(&log.encode(end)?)?))
}
