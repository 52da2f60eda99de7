//! The files that the command line asks of a run, on top of its report. Each is an observer.

mod gif;
mod recording;
#[cfg(feature = "sound")]
mod wav;

use super::{
    atomic::{write_png, write_replay},
    signals, terminal,
};
use crate::{
    blocking,
    command::{Report, RunArgs},
    formats::Snapshot,
    game::{FIELD, Game},
    machine::Photo,
    run::{Observer, Run, Verdict},
    view::photograph_with_state,
};
use anyhow::{Context, Result, bail, ensure};
use gif::Gif;
use recording::Recording;
use std::path::{Path, PathBuf};

const GIF_SIZE: [u32; 2] = [640, 360];

#[derive(clap::Args, Clone, Default)]
pub struct OutputFiles {
    /// Write the final picture
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Write a snapshot at the end
    #[arg(long, value_name = "FILE.png")]
    pub save: Option<PathBuf>,
    /// Write a replay at the end
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write the run's sound, as 16-bit PCM
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Write the run as an animation, 640x360 unless --size says otherwise
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Where the run is saved if the device is lost and there is no `record`. Empty for the current folder.
    #[arg(skip)]
    pub rescue_folder: PathBuf,
}

pub struct Outputs {
    report: Report,
    files: OutputFiles,
    has_begun: bool,
    recording: Option<Recording>,
    gif: Option<Gif>,
    #[cfg(feature = "sound")]
    wav: Option<wav::Wav>,
}

impl OutputFiles {
    fn is_empty(&self) -> bool {
        [&self.record, &self.save, &self.screenshot, &self.gif, &self.wav].iter().all(|path| path.is_none())
    }

    /// Fails if they cannot hold a run of so many ticks.
    pub fn check_length(&self, ticks: Option<u32>) -> Result<()> {
        if self.wav.is_some() { check_wav_length(ticks) } else { Ok(()) }
    }
}

impl Outputs {
    /// Fails on a name that the game lacks.
    pub fn new(args: &RunArgs, files: OutputFiles, is_replay: bool, game: &Game) -> Result<Outputs> {
        let mut report = Report::new(args, is_replay, game, terminal::standard_output)?;
        if files.gif.is_some() || files.wav.is_some() {
            report.never_play_ahead();
        }
        Ok(Outputs {
            report,
            files,
            has_begun: false,
            recording: None,
            gif: None,
            #[cfg(feature = "sound")]
            wav: None,
        })
    }

    /// From here on there is a run to lose. For any run after the first, only the trace begins.
    pub fn begin(&mut self, run: &mut Run) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            self.report.trace().switch_to(run.game());
            return Ok(());
        }
        let OutputFiles { record, screenshot, gif, .. } = &self.files;
        let RunArgs { size, show_state, .. } = self.report.args();
        if let Some([width, height]) = size.filter(|_| screenshot.is_some() || gif.is_some()) {
            let (gpu, longest) = (run.gpu(), width.max(height));
            ensure!(
                longest <= gpu.max_side(),
                "--size is {width}x{height}; {} allows {} a side",
                gpu.describe(),
                gpu.max_side()
            );
        }
        if let Some(path) = record {
            run.start_hashing();
            self.recording = Some(Recording::start(path));
        }
        self.gif = gif.as_ref().map(|path| Gif::start(path.clone(), size.unwrap_or(GIF_SIZE), *show_state));
        #[cfg(feature = "sound")]
        {
            self.wav = self.files.wav.clone().map(wav::Wav::new);
        }
        signals::catch()
    }

    pub fn trace(&mut self) -> &mut dyn Observer {
        self.report.trace()
    }

    pub fn is_bounded(&self) -> bool {
        self.report.is_bounded()
    }

    pub fn back_up(&mut self, run: &Run) {
        if let Some(recording) = &mut self.recording {
            recording.back_up(run);
        }
    }

    /// The report comes last, since its trace is the likeliest to fail.
    fn observers(&mut self) -> Vec<&mut dyn Observer> {
        let mut observers: Vec<&mut dyn Observer> = Vec::new();
        observers.extend(self.recording.as_mut().map(|recording| recording as &mut dyn Observer));
        observers.extend(self.gif.as_mut().map(|gif| gif as &mut dyn Observer));
        #[cfg(feature = "sound")]
        observers.extend(self.wav.as_mut().map(|wav| wav as &mut dyn Observer));
        observers.push(&mut self.report);
        observers
    }

    /// The one way out of a run, however it ended. Every output is tried, whatever became of the others.
    pub fn finish(mut self, run: &mut Run, outcome: Result<()>) -> Result<()> {
        let is_cut_short = self.report.trace().is_closed();
        let mut results = vec![outcome, blocking::settle(run)];
        if self.recording.is_some() || self.report.is_replay() {
            run.request_hash();
            results.push(blocking::settle(run));
        }
        results.extend(self.recording.take().map(|recording| recording.finish(run)));
        results.extend(self.gif.take().map(Gif::finish));
        #[cfg(feature = "sound")]
        results.extend(self.wav.take().map(|wav| wav.finish(run)));
        results.extend(self.files.save.as_ref().map(|path| save_snapshot(run, path)));
        results.extend(self.files.screenshot.as_ref().map(|path| self.save_screenshot(run, path)));
        results.push(self.report.trace().poll(run).map(drop));
        results.push(pollster::block_on(self.report.print_state(run)).or_else(terminal::unless_closed_pipe));
        results.push(self.rescue_if_lost(run, self.files.record.as_deref()));
        run.take_notices().into_iter().for_each(terminal::say);
        all_of(results)?;
        run.check_hashes()?;

        if is_cut_short {
            let ticks = run.step();
            ensure!(
                self.files.is_empty(),
                "standard output was closed, so the run and its files end after {ticks} ticks"
            );
        } else if !signals::is_ending() {
            self.report.check_until(run)?;
        }
        Ok(())
    }

    /// With the device goes the state, but not the log. So that is saved, unless it is already `recorded`.
    pub fn rescue_if_lost(&self, run: &Run, recorded: Option<&Path>) -> Result<()> {
        if !run.gpu().is_lost() {
            return Ok(());
        }
        let path = match recorded {
            Some(path) => path.to_owned(),
            None => {
                let mut names =
                    (1..).map(|number| self.files.rescue_folder.join(format!("texelstorm-{number}.replay")));
                let path = names.find(|path| !path.exists()).context("there is no free name")?;
                write_replay(&path, run.log(), run.step())?;
                path
            }
        };
        bail!(
            "the run is saved as {0}; `texelstorm play --replay {0} --inspect` takes it up again",
            path.display()
        )
    }

    fn save_screenshot(&self, run: &mut Run, path: &Path) -> Result<()> {
        let RunArgs { size, show_state, .. } = self.report.args();
        let photo = photograph(run, size.unwrap_or(FIELD), *show_state)?;
        blocking::settle(run)?;
        write_png(path, &photo.image()?)
    }
}

impl AsMut<Report> for Outputs {
    fn as_mut(&mut self) -> &mut Report {
        &mut self.report
    }
}

impl Observer for Outputs {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        self.observers().after_tick(run)
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        let verdict = self.observers().poll(run)?;
        Ok(if signals::is_ending() { Verdict::Stop } else { verdict })
    }
}

#[cfg(feature = "sound")]
fn check_wav_length(ticks: Option<u32>) -> Result<()> {
    wav::check_length(ticks.unwrap_or(0) as usize)
}

#[cfg(not(feature = "sound"))]
fn check_wav_length(_: Option<u32>) -> Result<()> {
    bail!("--wav needs a build with the `sound` feature")
}

fn photograph(run: &mut Run, size: [u32; 2], show_state: bool) -> Result<Photo> {
    if show_state { photograph_with_state(run, size) } else { run.photograph(size) }
}

fn save_snapshot(run: &mut Run, path: &Path) -> Result<()> {
    let state = blocking::state(run)?;
    let picture = blocking::screenshot(run, Snapshot::PICTURE)?;
    write_png(path, &Snapshot::of(run.game(), run.seed(), state).encode(&picture)?)
}

/// For work of which every part is tried, whatever became of the others: fails with all of their errors.
pub fn all_of(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut messages: Vec<String> = Vec::new();
    for error in results.into_iter().filter_map(Result::err) {
        let message = format!("{error:#}");
        if !messages.contains(&message) {
            messages.push(message);
        }
    }
    ensure!(messages.is_empty(), "{}", messages.join("\nerror: "));
    Ok(())
}
