//! One run of a game, with or without a window: where its buttons come from, what it writes, and when it stops.

mod plan;
mod script;

pub use plan::Plan;
pub use script::Script;

use crate::{
    files::{Backups, GifWriter, Writer, all_of},
    game::Input,
    history::Timeline,
    machine::{Gpu, Reading, StateView},
    outbox::{Mailbox, News},
    signals,
    sound::Recording,
    state::State,
    terminal,
};
use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};
use plan::Watched;
use std::{
    collections::VecDeque,
    io::{BufWriter, ErrorKind, Write},
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

/// Bounds the memory held by trace lines that are not yet printed.
const MAX_PENDING_TEXELS: u32 = 1 << 21;
/// A run that is over sooner shows no progress bar.
const LONG_RUN: Duration = Duration::from_secs(1);

pub struct Session {
    pub timeline: Timeline,
    pub plan: Plan,
    pub condition_held: bool,
    /// A replay does, unless the user has stepped in.
    pub ends_with_its_log: bool,
    /// Whatever was reading the trace, such as `head`, has seen enough.
    pub is_output_closed: bool,
    /// For `--record`, unless it is to a pipe or a device.
    backups: Option<(Backups, Writer)>,
    watched: Watched,
    traces: VecDeque<Reading>,
    gif: Option<GifWriter>,
    state_view: Option<StateView>,
    recording: Option<Recording>,
    /// Only while someone listens, since reading the outbox takes a little time.
    mailbox: Option<Mailbox>,
    /// What the game has said that the window has not yet taken.
    unheard: Option<Vec<News>>,
}

impl Session {
    pub fn start(gpu: &Gpu, plan: Plan) -> Result<Session> {
        let mut timeline = Timeline::start(gpu, plan.log.clone(), plan.history_mb)?;
        timeline.hashing = plan.is_replay || plan.record.is_some();
        timeline.notes.iter().for_each(|note| terminal::say(note));
        timeline.notes.clear();
        let (watched, _) = plan.watched_in(&timeline.machine.game);
        let is_to_a_file = plan.record.as_ref().is_some_and(|path| path.is_file() || !path.exists());
        let gif = plan.gif.clone().map(|(path, size)| GifWriter::start(path, size));
        let mut session = Session {
            timeline,
            ends_with_its_log: plan.is_replay,
            recording: plan.wav.is_some().then(Recording::default),
            mailbox: plan.wav.is_some().then(Mailbox::default),
            unheard: None,
            state_view: plan.shows_state.then(|| StateView::new(gpu, gpu.colour_format())).transpose()?,
            plan,
            condition_held: false,
            is_output_closed: false,
            backups: is_to_a_file.then(|| (Backups::start(), Writer::start())),
            watched,
            traces: VecDeque::new(),
            gif,
        };
        session.observe()?;
        Ok(session)
    }

    /// What the game has said through its outbox since the last call. With `wait`, up to its latest tick.
    pub fn news(&mut self, wait: bool) -> Result<Vec<News>> {
        self.unheard.get_or_insert_default();
        if self.mailbox.is_none() {
            self.mailbox.insert(Mailbox::default()).ask(&mut self.timeline);
        }
        self.collect_news(wait)?;
        Ok(self.unheard.replace(Vec::new()).unwrap_or_default())
    }

    pub fn screenshot(&mut self, size: [u32; 2]) -> Result<image::RgbImage> {
        match &mut self.state_view {
            Some(view) => view.screenshot(&mut self.timeline.machine, size),
            None => self.timeline.machine.screenshot(size),
        }
    }

    pub fn is_over(&self) -> bool {
        self.condition_held
            || self.is_output_closed
            || signals::is_ending()
            || self.ends_with_its_log && !self.timeline.is_in_the_past()
            || self.plan.ticks.is_some_and(|ticks| self.timeline.step() >= ticks)
    }

    /// Runs one tick, unless the run is over. A script's buttons replace the live ones.
    pub fn tick(&mut self, live: Input) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        let scripted = self
            .plan
            .script
            .as_ref()
            .map(|script| Input::holding(script.buttons_after(self.timeline.step().into())));
        self.timeline.tick(scripted.unwrap_or(live))?;
        self.back_up();
        let machine = &mut self.timeline.machine;
        if !Arc::ptr_eq(&self.watched.game, &machine.game) {
            let mistakes;
            (self.watched, mistakes) = self.plan.watched_in(&machine.game);
            self.timeline
                .notes
                .extend(mistakes.iter().map(|mistake| format!("After the reload, {mistake:#}")));
        }
        self.observe()?;
        let machine = &mut self.timeline.machine;
        if !self.watched.trace.is_empty() {
            self.traces.push_back(machine.start_reading(&self.watched.trace));
            let texels: u32 = self
                .watched
                .trace
                .iter()
                .map(|slots| machine.game.layout.records[slots.record].texels())
                .sum();
            self.print_traces((MAX_PENDING_TEXELS / texels) as usize)?;
        }
        Ok(())
    }

    /// Ticks with nothing held until the run is over, or reaches step `end`.
    pub fn run(&mut self, end: u32) -> Result<()> {
        let known_end = self.plan.longest();
        let (started, mut bar) = (Instant::now(), None);
        while !self.is_over() && self.timeline.step() < end && self.timeline.divergence.is_none() {
            self.tick(Input::holding(0))?;
            // A bar would be torn by trace lines on the same terminal.
            if self.plan.trace.is_empty() && started.elapsed() > LONG_RUN {
                bar.get_or_insert_with(|| progress_bar(known_end.map(|ticks| ticks.min(end))))
                    .set_position(self.timeline.step().into());
            }
        }
        bar.inspect(ProgressBar::finish_and_clear);
        Ok(())
    }

    /// Saves the recording so far, every few seconds.
    pub fn back_up(&mut self) {
        if let (Some((backups, writer)), Some(path)) = (&mut self.backups, &self.plan.record) {
            backups.save_if_due(writer, || path.clone(), &self.timeline.log, self.timeline.step());
        }
    }

    /// Waits for the GPU, and finishes the replay, the animation, the sound and the trace.
    pub fn finish(&mut self) -> Result<()> {
        let mut results = vec![self.timeline.machine.commands.finish()];
        if self.timeline.hashing {
            results.push(self.timeline.settle());
        }
        if let Some((_, writer)) = self.backups.take() {
            writer.finish();
        }
        if let Some(path) = &self.plan.record {
            results.push(self.timeline.log.save(path, self.timeline.step()));
        }
        results.extend(self.gif.take().map(GifWriter::finish));
        results.push(self.collect_news(true));
        if let (Some(recording), Some(path)) = (self.recording.take(), &self.plan.wav) {
            results.push(recording.save(&self.timeline.machine, path));
        }
        results.push(self.print_traces(0));
        all_of(results)
    }

    /// Prints the trace's lines that have come back since the last tick, as they may in a pause.
    pub fn catch_up(&mut self) -> Result<()> {
        self.print_traces(usize::MAX)
    }

    /// Fails if a replay's hashes have not matched.
    pub fn check_hashes(&self) -> Result<()> {
        let mut message = match self.timeline.divergence {
            Some((Some(good), bad)) => format!("the replay diverged between tick {good} and tick {bad}"),
            Some((None, bad)) => format!("the replay diverged at its start, by tick {bad}"),
            None => return Ok(()),
        };
        for note in self.timeline.machine.game.float_arithmetic() {
            message += &format!("\nnote: {note}");
        }
        bail!(message)
    }

    /// Passes a result on. If the device is lost, the state is gone but the log is not, so that is saved first.
    pub fn rescuing<T>(&self, folder: &Path, result: Result<T>) -> Result<T> {
        let Err(error) = result else { return result };
        if !self.timeline.machine.commands.gpu.is_lost() {
            return Err(error);
        }
        let mut unused = (1..)
            .map(|number| folder.join(format!("texelstorm-{number}.replay")))
            .filter(|path| !path.exists());
        let path = self.plan.record.clone().or_else(|| unused.next()).unwrap_or_default();
        self.timeline.log.save(&path, self.timeline.step()).context("the graphics device was lost")?;
        bail!(
            "the graphics device was lost. The run is saved as {0}; `texelstorm play --replay {0} --inspect` takes it up again",
            path.display()
        )
    }

    fn observe(&mut self) -> Result<()> {
        let is_gif_frame = u64::from(self.timeline.step()).is_multiple_of(GifWriter::TICKS_PER_FRAME);
        if let Some(size) = self.gif.as_ref().map(|gif| gif.size).filter(|_| is_gif_frame) {
            let picture = self.screenshot(size)?;
            self.gif.as_ref().inspect(|gif| gif.add(picture));
        }
        let machine = &mut self.timeline.machine;
        if let Some(condition) = &self.watched.until {
            self.condition_held = condition.holds(&machine.read(&[condition.path.slots()])?);
        }
        self.mailbox.iter_mut().for_each(|mailbox| mailbox.ask(&mut self.timeline));
        self.collect_news(false)
    }

    fn collect_news(&mut self, wait: bool) -> Result<()> {
        let Some(mailbox) = &mut self.mailbox else { return Ok(()) };
        let news = mailbox.collect(&mut self.timeline.machine, wait)?;
        self.recording.as_mut().map_or(Ok(()), |recording| recording.add(&news))?;
        self.unheard.iter_mut().for_each(|unheard| unheard.extend_from_slice(&news));
        Ok(())
    }

    /// Prints the lines that have arrived, waiting only if more than `may_wait` have not.
    fn print_traces(&mut self, may_wait: usize) -> Result<()> {
        while self.traces.len() > may_wait || self.traces.front().is_some_and(Reading::has_arrived) {
            let Some(reading) = self.traces.pop_front() else { break };
            match print_json(&self.timeline.machine.finish_reading(reading)?) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_output_closed = true,
                printed => printed?,
            }
        }
        Ok(())
    }
}

fn progress_bar(ticks: Option<u32>) -> ProgressBar {
    let (bar, template) = match ticks {
        Some(ticks) => (ProgressBar::new(ticks.into()), "{wide_bar} tick {pos} of {len}, {eta} left"),
        None => (ProgressBar::no_length(), "tick {pos}, after {elapsed}"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Prints a state on one line of standard output.
pub fn print_json(state: &State) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    serde_json::to_writer(&mut out, state)?;
    writeln!(out)?;
    out.flush()
}
