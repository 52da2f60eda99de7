//! What the command line asks of a run: when it stops, and what it prints and writes. Each is an observer.

mod gif;
mod recording;
mod trace;
mod until;
#[cfg(feature = "sound")]
mod wav;

pub use trace::print_json;

use super::{
    atomic::{write_png, write_replay},
    signals, terminal,
};
use crate::{
    blocking,
    formats::Snapshot,
    game::{FIELD, Game, Input},
    machine::Photo,
    run::{Observer, Run, Verdict},
    state::Comparison,
    view::photograph_with_state,
};
use anyhow::{Context, Result, bail, ensure};
use gif::Gif;
use recording::Recording;
use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};
use trace::Trace;
use until::Until;

const GIF_SIZE: [u32; 2] = [640, 360];

#[derive(Clone, Default)]
pub struct Requested {
    pub ticks: Option<u32>,
    pub until: Option<Comparison>,
    /// A replay ends with its log, unless the user has stepped in.
    pub is_replay: bool,
    pub trace: Vec<String>,
    pub json: bool,
    pub hash: bool,
    pub record: Option<PathBuf>,
    pub save: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub size: Option<[u32; 2]>,
    /// Whether pictures have the state beside the field.
    pub show_state: bool,
    /// Where the run is saved if the device is lost and there is no `record`. Empty for the current folder.
    pub rescue_folder: PathBuf,
}

pub struct Outputs {
    requested: Requested,
    has_begun: bool,
    trace: Trace,
    until: Option<Until>,
    recording: Option<Recording>,
    gif: Option<Gif>,
    #[cfg(feature = "sound")]
    wav: Option<wav::Wav>,
}

impl Requested {
    fn writes_files(&self) -> bool {
        [&self.record, &self.save, &self.screenshot, &self.gif, &self.wav].iter().any(|path| path.is_some())
    }
}

impl Outputs {
    /// Fails on a name that the game lacks. `longest` is the most ticks that the run can take, if that is known.
    pub fn new(requested: Requested, game: &Game, longest: Option<u32>) -> Result<Outputs> {
        if requested.wav.is_some() {
            // With `--until`, the run may well end sooner.
            check_wav_length(longest.filter(|_| requested.until.is_none()))?;
        }
        Ok(Outputs {
            has_begun: false,
            trace: Trace::new(&requested.trace, game)?,
            until: requested.until.clone().map(|comparison| Until::new(comparison, game)).transpose()?,
            recording: None,
            gif: None,
            #[cfg(feature = "sound")]
            wav: None,
            requested,
        })
    }

    /// From here on there is a run to lose. For any run after the first, only the trace begins.
    pub fn begin(&mut self, run: &mut Run) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) {
            self.trace.switch_to(run.game());
            return Ok(());
        }
        let Requested { record, screenshot, gif, size, show_state, .. } = &self.requested;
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
            self.wav = self.requested.wav.clone().map(wav::Wav::new);
        }
        signals::catch()
    }

    pub fn trace(&mut self) -> &mut dyn Observer {
        &mut self.trace
    }

    pub fn is_bounded(&self) -> bool {
        self.requested.ticks.is_some() || self.requested.until.is_some()
    }

    pub fn back_up(&mut self, run: &Run) {
        if let Some(recording) = &mut self.recording {
            recording.back_up(run);
        }
    }

    /// For a run with no window: queues at least one tick with nothing held, and none past `last_step`.
    pub fn play_on(&mut self, run: &mut Run, last_step: u32) -> Result<()> {
        // Ticks that are played on trial and taken back would confuse anyone who follows each of them.
        let Requested { trace, gif, wav, is_replay, ticks, .. } = &self.requested;
        let sees_each_tick = !trace.is_empty() || gif.is_some() || wav.is_some() || *is_replay;
        match &mut self.until {
            Some(until) if !sees_each_tick => until.search(run, ticks.unwrap_or(u32::MAX).min(last_step)),
            _ => run.tick(Input::default()),
        }
    }

    /// The trace comes last, since it is the likeliest to fail.
    fn observers(&mut self) -> Vec<&mut dyn Observer> {
        let mut observers: Vec<&mut dyn Observer> = Vec::new();
        observers.extend(self.until.as_mut().map(|until| until as &mut dyn Observer));
        observers.extend(self.recording.as_mut().map(|recording| recording as &mut dyn Observer));
        observers.extend(self.gif.as_mut().map(|gif| gif as &mut dyn Observer));
        #[cfg(feature = "sound")]
        observers.extend(self.wav.as_mut().map(|wav| wav as &mut dyn Observer));
        observers.push(&mut self.trace);
        observers
    }

    /// The one way out of a run, however it ended. Every output is tried, whatever became of the others.
    pub fn finish(mut self, run: &mut Run, outcome: Result<()>) -> Result<()> {
        let is_cut_short = self.trace.is_closed();
        let mut results = vec![outcome, blocking::settle(run)];
        if self.recording.is_some() || self.requested.is_replay {
            run.request_hash();
            results.push(blocking::settle(run));
        }
        results.extend(self.recording.take().map(|recording| recording.finish(run)));
        results.extend(self.gif.take().map(Gif::finish));
        #[cfg(feature = "sound")]
        results.extend(self.wav.take().map(|wav| wav.finish(run)));
        results.extend(self.requested.save.as_ref().map(|path| save_snapshot(run, path)));
        results.extend(self.requested.screenshot.as_ref().map(|path| self.save_screenshot(run, path)));
        results.push(self.trace.poll(run).map(drop));
        results.push(self.print_state(run).or_else(terminal::unless_closed_pipe));
        results.push(self.rescue_if_lost(run, self.requested.record.as_deref()));
        run.take_notices().into_iter().for_each(terminal::say);
        all_of(results)?;
        run.check_hashes()?;

        let ticks = run.step();
        if is_cut_short {
            ensure!(
                !self.requested.writes_files(),
                "standard output was closed, so the run and its files end after {ticks} ticks"
            );
        } else if let Some(until) = &mut self.until
            && !signals::is_ending()
        {
            until.check(ticks)?;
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
                let mut names = (1..)
                    .map(|number| self.requested.rescue_folder.join(format!("texelstorm-{number}.replay")));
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
        let photo = photograph(run, self.requested.size.unwrap_or(FIELD), self.requested.show_state)?;
        blocking::settle(run)?;
        write_png(path, &photo.image()?)
    }

    fn print_state(&self, run: &mut Run) -> Result<()> {
        if self.requested.json || self.requested.hash {
            let state = blocking::state(run)?;
            if self.requested.json {
                print_json(&state)?;
            }
            if self.requested.hash {
                writeln!(stdout(), "{:016x}", state.hash())?;
            }
        }
        Ok(())
    }
}

impl Observer for Outputs {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        self.observers().after_tick(run)
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        let verdict = self.observers().poll(run)?;
        let has_played_out = self.requested.is_replay && !run.is_in_the_past() && !run.has_been_inspected();
        let has_had_its_ticks = self.requested.ticks.is_some_and(|ticks| run.step() >= ticks);
        Ok(if has_played_out || has_had_its_ticks || signals::is_ending() { Verdict::Stop } else { verdict })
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
