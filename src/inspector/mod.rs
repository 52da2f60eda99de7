//! The inspector: egui panels round the running game, for any game, through its declared layout.
//!
//! Each frame goes `advance` (ticks), `ui` (panels), then `paint` (the picture and the texture, drawn
//! under the panels). It knows no window, so tests and benchmarks drive it as the window does.

mod details;
mod notices;
mod overlay;
mod passes;
mod picture;
mod reload;
mod table;
mod texture_map;
mod texture_view;
mod transport;
mod watcher;
mod watches;

pub use overlay::Overlay;

use crate::{
    game::{Game, Input},
    history::{Event, Keep, Timeline},
    machine::{Machine, Thing, Viewport},
    session::Session,
};
use anyhow::Result;
use details::Details;
use egui::{CentralPanel, Color32, Frame, Panel, Rect, Ui};
use notices::Notices;
use passes::Passes;
use picture::Picture;
use reload::Reloader;
use std::sync::Arc;
use table::Table;
use texture_map::TextureMap;
use transport::Transport;
use watcher::Watcher;
use watches::Watches;

const SELECTED: Color32 = Color32::from_rgb(255, 240, 90);

pub struct Inspector {
    open: bool,
    pub transport: Transport,
    pub notices: Notices,
    pub selected: Option<Thing>,
    reloader: Reloader,
    /// The version of the game that the panels' indices refer to.
    game: Arc<Game>,
    picture: Picture,
    map: TextureMap,
    details: Details,
    tab: Tab,
    table: Table,
    watches: Watches,
    passes: Passes,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Slots,
    Watches,
    Passes,
}

/// What the user asked for in the panels on this frame.
#[derive(Default)]
struct Requests {
    select: Option<Option<Thing>>,
    edits: Vec<Event>,
    plot: Option<String>,
    add_break: Option<String>,
}

impl Inspector {
    /// Starts closed. `source` is the game as it was read from disk, to be reloaded when it is saved.
    pub fn new(timeline: &mut Timeline, source: Option<&Game>) -> Inspector {
        timeline.keep = Keep::SmallStates;
        Inspector {
            open: false,
            transport: Transport::default(),
            reloader: Reloader::new(source.and_then(Watcher::start)),
            notices: Notices::default(),
            selected: None,
            game: timeline.machine.game.clone(),
            picture: Picture::default(),
            map: TextureMap::new(&timeline.machine.game.layout),
            details: Details::default(),
            tab: Tab::Slots,
            table: Table::default(),
            watches: Watches::default(),
            passes: Passes::default(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether `ui` has anything to show.
    pub fn is_visible(&self) -> bool {
        self.open || !self.notices.is_empty()
    }

    /// Closing it plays on from wherever the game is.
    pub fn toggle(&mut self, session: &mut Session) -> Result<()> {
        self.open = !self.open;
        session.ends_with_its_log &= !self.open;
        session.timeline.keep = if self.open { Keep::Everything } else { Keep::SmallStates };
        if !self.open {
            self.transport.finish_revisit(&mut session.timeline)?;
            session.timeline.machine.commands.stopwatch = None;
            self.transport = Transport::default();
            if !session.plan.is_replay {
                session.timeline.branch()?;
            }
        }
        Ok(())
    }

    /// Takes in any saved change, then seeks, steps, or runs the ticks that are `due`.
    pub fn advance(
        &mut self,
        session: &mut Session,
        due: u32,
        mut live: impl FnMut() -> Input,
    ) -> Result<()> {
        self.reloader.poll(&mut session.timeline, &mut self.notices)?;
        // Here rather than with the panels, which a hidden window never lays out.
        self.watches.collect(&mut session.timeline, self.transport.is_still())?;
        if self.transport.is_seeking() {
            return self.transport.seek_for_a_frame(&mut session.timeline, &mut self.watches);
        }
        let ticks = self.transport.ticks_to_run(due);
        if ticks == 0 && self.transport.is_still() {
            // Taps made in a pause would otherwise all land at its end.
            live();
        }
        for _ in 0..ticks {
            let (input, timeline) = (live(), &mut session.timeline);
            if self.transport.take_branch() || self.open && input.buttons != 0 {
                timeline.branch()?;
            }
            self.reloader.bring_up_to_date(timeline, &mut self.notices)?;
            // Slow motion and single steps make a game easier.
            timeline.is_tampered |= self.transport.is_still() || self.transport.slowness() > 1;
            let was_replaying = timeline.is_in_the_past();
            if self.open {
                self.watches.before_tick(timeline)?;
            }
            session.tick(input)?;
            if self.open {
                let broke = self.watches.after_tick(&mut session.timeline)?;
                broke.iter().for_each(|reason| self.notices.say(format!("Stopped: {reason}")));
                if broke.is_some() || was_replaying && !session.timeline.is_in_the_past() {
                    session.timeline.is_tampered = true;
                    self.transport.pause();
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn ui(&mut self, ui: &mut Ui, timeline: &mut Timeline) -> Result<()> {
        self.follow_reload(&timeline.machine.game);
        let mut room = ui.max_rect();
        if self.open {
            self.read_from(timeline)?;
            let mut requests = Requests::default();
            room = self.panels(ui, timeline, &mut requests);
            self.carry_out(requests, timeline)?;
        }
        timeline.notes.drain(..).for_each(|note| self.notices.say(note));
        self.notices.ui(ui, room);
        Ok(())
    }

    /// Draws the picture and the texture into the room that `ui` left. Returns where the field is.
    pub fn paint(
        &mut self,
        machine: &mut Machine,
        target: &wgpu::TextureView,
        progress: f32,
    ) -> Result<Viewport> {
        self.follow_reload(&machine.game);
        let progress = if self.transport.is_still() { 1.0 } else { progress };
        let field = self.picture.paint(machine, target, self.selected, progress)?;
        self.map.paint(machine, target);
        Ok(field)
    }

    /// Starts the small reads that the visible panels need. No large pool is read while the game runs.
    fn read_from(&mut self, timeline: &mut Timeline) -> Result<()> {
        let still = self.transport.is_still() && !self.transport.is_seeking();
        self.details.read(&mut timeline.machine, self.map.hovered, self.selected, still)?;
        self.map.read(&mut timeline.machine)?;
        self.passes.read(&mut timeline.machine, self.tab == Tab::Passes)?;
        if self.tab == Tab::Slots {
            self.table.read(timeline, still)?;
        }
        Ok(())
    }

    /// Returns the room of the picture.
    fn panels(&mut self, ui: &mut Ui, timeline: &Timeline, requests: &mut Requests) -> Rect {
        // The panels have no fill: the target is already black, and filling is slow on a software driver.
        let (frame, size) = (Frame::NONE.inner_margin(6), ui.available_size());
        let game = &timeline.machine.game;
        Panel::bottom("transport").frame(frame).show(ui, |ui| self.transport.ui(ui, timeline));
        Panel::right("texels").frame(frame).default_size((size.x * 0.36).max(460.0)).show(ui, |ui| {
            Panel::top("map").frame(Frame::NONE).resizable(true).default_size(size.y * 0.44).show(ui, |ui| {
                self.map.ui(ui, &game.layout, self.selected, requests);
            });
            self.details.ui(ui, game, requests);
        });
        Panel::bottom("tabs").frame(frame).resizable(true).default_size(size.y * 0.28).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (tab, name) in
                    [(Tab::Slots, "Slots"), (Tab::Watches, "Plots and breaks"), (Tab::Passes, "Passes")]
                {
                    ui.selectable_value(&mut self.tab, tab, name);
                }
            });
            match self.tab {
                Tab::Slots => self.table.ui(ui, &game.layout, self.selected, requests),
                Tab::Watches => self.watches.ui(ui, timeline, requests),
                Tab::Passes => self.passes.ui(ui, game),
            }
            ui.take_available_space();
        });
        let position = self.selected.and_then(|thing| self.details.position_of(thing));
        CentralPanel::no_frame().show(ui, |ui| self.picture.ui(ui, game, self.selected, position)).inner
    }

    fn carry_out(&mut self, mut requests: Requests, timeline: &mut Timeline) -> Result<()> {
        self.picture.follow_pointer(&mut timeline.machine, &mut requests)?;
        if let Some(selected) = requests.select {
            self.selected = selected;
            selected.inspect(|thing| self.map.reveal(&self.game.layout, *thing));
        }
        if !requests.edits.is_empty() {
            timeline.edit(&requests.edits)?;
            self.table.is_stale = true;
        }
        if let Some(path) = requests.add_break {
            self.watches.add_break(&self.game.layout, &path);
            self.tab = Tab::Watches;
        }
        if let Some(path) = requests.plot {
            self.tab = Tab::Watches;
            // The recent past is run again to fill the plot in, if that is quick.
            if self.watches.add_plot(&self.game.layout, &path)
                && timeline.is_small()
                && !self.transport.is_seeking()
            {
                self.transport.revisit(timeline, watches::PLOT_TICKS)?;
            }
        }
        Ok(())
    }

    fn follow_reload(&mut self, game: &Arc<Game>) {
        if Arc::ptr_eq(game, &self.game) {
            return;
        }
        let (old, new) = (std::mem::replace(&mut self.game, game.clone()), &game.layout);
        self.selected = self.selected.and_then(|thing| {
            let record = new.record_named(&old.layout.records[thing.record].name).ok()?;
            (thing.slot < new.records[record].slots()).then_some(Thing { record, ..thing })
        });
        self.map.follow_reload(&old.layout, new);
        self.table.follow_reload(&old.layout, new);
        self.picture.let_go();
        (self.details, self.passes) = Default::default();
    }
}

/// A bright colour that differs from its neighbours'. `texture_view.wgsl` is handed these too.
fn colour_of(index: usize) -> Color32 {
    egui::ecolor::HsvaGamma { h: (index as f32 * 0.382 + 0.55).fract(), s: 0.62, v: 1.0, a: 1.0 }.into()
}

/// The pixels of a target that a rectangle covers, if any.
fn viewport_of(rect: Rect, pixels_per_point: f32, target: &wgpu::TextureView) -> Option<Viewport> {
    let limit = Viewport::whole(target).size;
    let pixel = |point: egui::Pos2| {
        [0, 1].map(|axis| ((point[axis] * pixels_per_point).round() as u32).min(limit[axis]))
    };
    let (corner, end) = (pixel(rect.min), pixel(rect.max));
    let size = [0, 1].map(|axis| end[axis].saturating_sub(corner[axis]));
    (!size.contains(&0)).then_some(Viewport { corner, size })
}
