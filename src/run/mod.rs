//! One game under way. It knows no window and no files, and it never waits.
//!
//! Every input and edit goes into its log, so any earlier tick can be reached again. Whatever wants
//! something from each tick, such as a trace or the inspector, is an [`Observer`].

mod archive;
mod attempt;
mod events;
mod keyframes;
mod observer;
mod outbox;
mod reenacting;
mod seeking;
mod showing;
mod transport;

pub use archive::KEYFRAME_INTERVAL;
pub use attempt::AttemptStart;
pub use keyframes::Keyframes;
pub use observer::{Observer, Verdict};
pub use outbox::{Music, OutboxEvents, OutboxReader, Request};
pub use reenacting::Reenactment;
pub use seeking::Bookmark;

use crate::{
    formats::{Event, Log, Script},
    game::{Game, Input},
    machine::{Gpu, Machine, Reading},
    state::Slots,
};
use anyhow::{Result, ensure};
use archive::Archive;
use events::CarryOver;
use std::{collections::VecDeque, sync::Arc};
use transport::Transport;

/// A game on a GPU, with its past. A *step* is a count of ticks since the run began. It differs from the
/// game's own tick once a snapshot has been loaded.
pub struct Run {
    machine: Machine,
    log: Log,
    step: u32,
    script: Option<Script>,
    archive: Archive,
    transport: Transport,
    /// This step's events that have yet to take effect, because one before them is still under way.
    waiting_events: VecDeque<Event>,
    carry_over: Option<CarryOver>,
    /// The version to run on with, once there has been a reload.
    newest_rules: Option<Arc<Game>>,
    /// Whether the observers have yet to see the latest tick.
    is_unobserved: bool,
    is_tampered: bool,
    jumps: u32,
    notices: Vec<String>,
}

/// What a run does besides ticking.
#[derive(Default)]
pub struct RunOptions {
    /// Takes the place of the live input.
    pub script: Option<Script>,
    /// The memory for copies of the state, which make seeking quick.
    pub history_mb: u32,
    /// Whether to hash the state every second. A new hash goes into the log, and one that is already there is checked.
    pub hashes: bool,
}

impl Run {
    /// Queues set-up, and the log's events at step 0. If the log goes further, ticking plays it back.
    pub fn start(gpu: &Gpu, log: Log, options: RunOptions) -> Result<Run> {
        let mut run = Run {
            machine: Machine::new(gpu, log.game.clone(), log.seed)?,
            log,
            step: 0,
            script: options.script,
            archive: Archive::new(options.history_mb, options.hashes),
            transport: Transport::default(),
            waiting_events: VecDeque::new(),
            carry_over: None,
            newest_rules: None,
            is_unobserved: true,
            is_tampered: false,
            jumps: 0,
            notices: Vec::new(),
        };
        run.apply_logged_events()?;
        Ok(run)
    }

    /// Queues one tick: in the past with the logged input, and otherwise with this one. The run must be [ready](Run::is_ready).
    pub fn tick(&mut self, live: Input) -> Result<()> {
        ensure!(self.is_ready(), "a tick must wait until the load or reload before it has taken effect");
        if !self.is_in_the_past() {
            ensure!(self.step < u32::MAX - 1, "a run ends after {} ticks", self.step);
            let scripted = self.script.as_ref().map(|script| script.input_after(self.step));
            self.log.push_input(scripted.unwrap_or(live));
        }
        // Only on leaving a step is it certain that no more edits will be made there.
        self.archive.copy_if_due(self.step, &self.log, &mut self.machine);
        self.machine.tick(self.log.input_after(self.step))?;
        self.step += 1;
        self.is_unobserved = true;
        self.apply_logged_events()
    }

    /// Takes in whatever has come back from the GPU by its last [poll](Gpu::poll).
    pub fn poll(&mut self) -> Result<()> {
        self.archive.collect(&mut self.log)?;
        self.apply_waiting_events()
    }

    /// Shows an observer the latest tick, if it has not seen it, and asks whether the run may go on.
    pub fn observe(&mut self, observer: &mut dyn Observer) -> Result<Verdict> {
        self.poll()?;
        if !self.is_ready() {
            return Ok(Verdict::Hold);
        }
        if std::mem::take(&mut self.is_unobserved) {
            observer.after_tick(self)?;
        }
        observer.poll(self)
    }

    /// Hands all that has been queued to the GPU. A long run of ticks does this by itself, a batch at a time.
    pub fn submit(&mut self) -> Result<()> {
        self.machine.submit()
    }

    /// Asks for a copy of some slots, as of the latest tick.
    pub fn read(&mut self, wanted: &[Slots]) -> Reading {
        self.machine.read(wanted)
    }

    /// Asks for a copy of every record of the state.
    pub fn read_state(&mut self) -> Reading {
        self.machine.read_state()
    }

    /// False for the moment that a load or a reload takes to carry the state over.
    pub fn is_ready(&self) -> bool {
        self.carry_over.is_none()
    }

    /// The version of the game that is running now.
    pub fn game(&self) -> &Arc<Game> {
        self.machine.game()
    }

    /// The device that it runs on.
    pub fn gpu(&self) -> &Gpu {
        self.machine.gpu()
    }

    /// All that it would take to play this run again.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// How many ticks it is from the start of the run.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The game's own number for the latest tick.
    pub fn tick_number(&self) -> u32 {
        self.machine.now()
    }

    /// What the game's random numbers are made from.
    pub fn seed(&self) -> u32 {
        self.machine.seed()
    }

    /// Whether the log goes further than this step.
    pub fn is_in_the_past(&self) -> bool {
        self.step < self.log.end
    }

    /// Whether a click in the picture is for the game, even with the inspector open.
    pub fn takes_clicks(&self) -> bool {
        self.game().reads.clicks() && !self.is_paused()
    }

    /// Whether the user has edited, rewound, slowed or stepped it.
    pub fn is_tampered(&self) -> bool {
        self.is_tampered
    }

    /// Leaves a message for the user.
    pub fn notify(&mut self, message: String) {
        self.notices.push(message);
    }

    /// The messages since the last call, such as what did not carry over in a load.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}
