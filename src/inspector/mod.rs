//! The inspector: egui panels round a run, for any game, through its declared layout.
//!
//! It only looks on, and sends the run commands; play does not pass through it. On each frame `ui` lays out
//! the panels, and then `paint` draws the picture and the texture, which go under them. It knows no window,
//! so tests and benchmarks drive it as the window does.

mod arrows;
mod breaks;
mod constants;
mod details;
mod image_view;
mod live;
mod passes;
mod picking;
mod picture;
mod plots;
mod table;
mod texture_map;
mod transport_bar;
mod why;

use crate::{
    explain::{Explanation, Question},
    formats::Event,
    game::{Defines, Game},
    machine::{Viewport, WarmUp},
    run::{Observer, Run, Verdict},
    state::SlotId,
};
use anyhow::Result;
use breaks::Breaks;
use constants::Constants;
use details::Details;
use egui::{CentralPanel, Color32, Frame, Panel, Rect, TextEdit, Ui};
use passes::Passes;
use picking::Picker;
use picture::Picture;
use plots::Plots;
use std::sync::Arc;
use table::Table;
use texture_map::TextureMap;
use why::{Move, Why};

const SELECTED: Color32 = Color32::from_rgb(255, 240, 90);

pub struct Inspector {
    /// The version of the game that the panels' indices refer to.
    game: Arc<Game>,
    selected: Option<SlotId>,
    picture: Picture,
    picker: Picker,
    map: TextureMap,
    details: Details,
    tab: Tab,
    table: Table,
    plots: Plots,
    breaks: Breaks,
    /// What has been typed to plot or to break on, and what was wrong with it.
    typed: String,
    mistake: Option<String>,
    passes: Passes,
    why: Why,
    constants: Constants,
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Slots,
    Watches,
    Passes,
    Why,
    Constants,
}

/// Something that the user asked for in a panel.
enum Request {
    Select(Option<SlotId>),
    Edit(Event),
    Plot(String),
    Break(String),
    Why(Move),
    Restart,
}

impl Inspector {
    /// One for each of its own shaders.
    pub const WARM_UPS: &[WarmUp] = &[picture::warm_up_outline];

    pub fn new(game: &Arc<Game>) -> Inspector {
        Inspector {
            game: game.clone(),
            selected: None,
            picture: Picture::default(),
            picker: Picker::default(),
            map: TextureMap::new(&game.layout),
            details: Details::default(),
            tab: Tab::Slots,
            table: Table::default(),
            plots: Plots::default(),
            breaks: Breaks::default(),
            typed: String::new(),
            mistake: None,
            passes: Passes::default(),
            why: Why::default(),
            constants: Constants::default(),
        }
    }

    pub fn selected(&self) -> Option<SlotId> {
        self.selected
    }

    /// Whether a question is still being worked on.
    pub fn is_explaining(&self) -> bool {
        self.tab == Tab::Why && self.why.is_busy()
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.why.explanation()
    }

    /// The defines to build `game` again with, once after a slider has been moved.
    pub fn take_defines(&mut self, game: &Game) -> Option<Defines> {
        self.constants.take_defines(game)
    }

    /// Those that a newly saved version of the game should have.
    pub fn defines_for(&self, game: &Game) -> Defines {
        self.constants.defines_for(game)
    }

    pub fn select(&mut self, slot: Option<SlotId>) {
        self.selected = slot;
        if let Some(slot) = slot {
            self.map.reveal(&self.game.layout, slot);
        }
    }

    /// Lays out the panels, and does what the user asks in them. Returns the room that is left for the picture.
    pub fn ui(&mut self, ui: &mut Ui, run: &mut Run) -> Result<Rect> {
        self.follow_reload(run.game());
        self.refresh(run)?;
        let mut requests = Vec::new();
        let room = self.panels(ui, run, &mut requests);
        let gesture = self.picture.take_gesture().filter(|_| !run.takes_clicks());
        self.picker.follow(gesture, run, &mut requests)?;
        self.handle_requests(requests, run)?;
        Ok(room)
    }

    /// Draws the picture and the texture into the room that `ui` left. Returns where the field is.
    pub fn paint(&mut self, run: &mut Run, target: &wgpu::TextureView, progress: f32) -> Result<Viewport> {
        self.follow_reload(run.game());
        let progress = if run.is_still() { 1.0 } else { progress };
        let field = self.picture.paint(run, target, self.selected, progress)?;
        self.map.paint(run, target)?;
        Ok(field)
    }

    /// Draws only the picture, for while the shaders of the rest are loading.
    pub fn paint_picture(
        &mut self,
        run: &mut Run,
        target: &wgpu::TextureView,
        progress: f32,
    ) -> Result<Viewport> {
        self.picture.paint(run, target, None, if run.is_still() { 1.0 } else { progress })
    }

    /// Takes in the readings that have arrived, and asks for those that the visible panels need.
    fn refresh(&mut self, run: &mut Run) -> Result<()> {
        self.details.refresh(run, self.map.hovered(), self.selected)?;
        self.map.refresh(run)?;
        self.passes.refresh(run, self.tab == Tab::Passes)?;
        if self.tab == Tab::Slots {
            self.table.refresh(run)?;
        }
        if self.tab == Tab::Why {
            self.why.refresh(run);
        }
        Ok(())
    }

    fn panels(&mut self, ui: &mut Ui, run: &mut Run, requests: &mut Vec<Request>) -> Rect {
        // The panels have no fill: the target is already black, and filling is slow on a software driver.
        let frame = Frame::NONE.inner_margin(6);
        let size = ui.available_size();
        let (game, is_asking) = (self.game.clone(), self.tab == Tab::Why);
        Panel::bottom("transport")
            .frame(frame)
            .show(ui, |ui| transport_bar::ui(ui, run, &self.plots, requests));
        // On a phone that is held upright, the panels go one above another.
        let (texels, map, tabs_share) = if size.x < size.y {
            let texels = Panel::bottom("texels below").resizable(true).default_size(size.y * 0.44);
            (texels, Panel::top("map below").default_size(size.y * 0.2), 0.18)
        } else {
            let texels = Panel::right("texels").default_size((size.x * 0.36).max(460.0));
            (texels, Panel::top("map").default_size(size.y * 0.44), 0.28)
        };
        texels.frame(frame).show(ui, |ui| {
            map.frame(Frame::NONE).resizable(true).show(ui, |ui| {
                let explanation = self.why.explanation_of_now(run).filter(|_| is_asking);
                self.map.ui(ui, &game, self.selected, explanation, requests);
            });
            if is_asking && self.why.question().is_some() && self.map.hovered().is_none() {
                self.why.causes_ui(ui, run, requests);
            } else {
                self.details.ui(ui, &game, run.gpu(), requests);
            }
            ui.take_available_space();
        });
        // Source needs more room than the other tabs.
        let (id, tabs_share) = if is_asking { ("source", tabs_share * 1.7) } else { ("tabs", tabs_share) };
        Panel::bottom(id).frame(frame).resizable(true).default_size(size.y * tabs_share).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.selectable_value(&mut self.tab, Tab::Slots, "Slots");
                ui.selectable_value(&mut self.tab, Tab::Watches, "Plots and breaks");
                ui.selectable_value(&mut self.tab, Tab::Passes, "Passes");
                ui.selectable_value(&mut self.tab, Tab::Why, "Why");
                ui.selectable_value(&mut self.tab, Tab::Constants, "Constants");
            });
            match self.tab {
                Tab::Slots => self.table.ui(ui, &game.layout, self.selected, requests),
                Tab::Watches => self.watches_ui(ui, run.step(), requests),
                Tab::Passes => self.passes.ui(ui, &game, run.gpu()),
                Tab::Why => self.why.source_ui(ui),
                Tab::Constants => self.constants.ui(ui, run.newest_game()),
            }
            ui.take_available_space();
        });
        let position = self.selected.and_then(|slot| self.details.position_of(slot));
        let explanation = self.why.explanation_of_now(run).filter(|_| is_asking);
        CentralPanel::no_frame()
            .show(ui, |ui| self.picture.ui(ui, &game, self.selected, position, explanation))
            .inner
    }

    fn watches_ui(&mut self, ui: &mut Ui, step: u32, requests: &mut Vec<Request>) {
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("Field or condition");
            let field = TextEdit::singleline(&mut self.typed).hint_text("player.life<3").desired_width(190.0);
            let field = ui.add(field).labelled_by(label.id);
            let text = self.typed.trim().to_owned();
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !text.is_empty()
            {
                let is_one_field = !text.contains(['=', '<', '>', '*']);
                requests.push(if is_one_field {
                    Request::Plot(text.clone())
                } else {
                    Request::Break(text.clone())
                });
            }
            if ui.button("Plot").clicked() {
                requests.push(Request::Plot(text.clone()));
            }
            if ui
                .button("Break")
                .on_hover_text("Stop when the condition comes true, or when the field changes")
                .clicked()
            {
                requests.push(Request::Break(text));
            }
            self.breaks.ui(ui);
        });
        if let Some(mistake) = &self.mistake {
            ui.colored_label(Color32::LIGHT_RED, mistake);
        }
        self.plots.ui(ui, step);
    }

    fn handle_requests(&mut self, requests: Vec<Request>, run: &mut Run) -> Result<()> {
        let mut edits = Vec::new();
        for request in requests {
            match request {
                Request::Select(slot) => {
                    self.select(slot);
                    if let Some(SlotId { record, slot }) = slot.filter(|_| self.tab == Tab::Why) {
                        let question = Question::about(&self.game.layout.records[record].slot_name(slot));
                        self.why.make_move(Move::Ask { question, ticks_ago: 0 }, run)?;
                    }
                }
                Request::Edit(event) => edits.push(event),
                Request::Restart => {
                    run.restart()?;
                    self.mark_stale();
                }
                Request::Why(wanted) => {
                    self.tab = Tab::Why;
                    self.why.make_move(wanted, run)?;
                    let subject = self.why.question().and_then(|it| it.look_up(&self.game.layout).ok());
                    self.select(subject.map(|subject| subject.slot));
                }
                Request::Break(text) => {
                    let added = self.breaks.add(&self.game.layout, &text);
                    self.show_watches(added);
                }
                Request::Plot(path) => {
                    let added = self.plots.add(run, &path);
                    self.show_watches(added);
                }
            }
        }
        if !edits.is_empty() {
            run.edit(&edits)?;
            self.mark_stale();
        }
        Ok(())
    }

    fn mark_stale(&mut self) {
        self.table.mark_stale();
        self.why.mark_stale();
    }

    fn show_watches(&mut self, added: Result<()>) {
        self.tab = Tab::Watches;
        self.mistake = added.err().map(|error| format!("{error:#}"));
    }

    fn follow_reload(&mut self, game: &Arc<Game>) {
        if Arc::ptr_eq(game, &self.game) {
            return;
        }
        let old = std::mem::replace(&mut self.game, game.clone());
        if let Some(SlotId { record, slot }) = self.selected.take()
            && let Ok(record) = game.layout.record_named(&old.layout.records[record].name)
            && slot < game.layout.records[record].slots()
        {
            self.selected = Some(SlotId { record, slot });
        }
        self.map.follow_reload(&old.layout, &game.layout);
        self.table.follow_reload(&old.layout, &game.layout);
        self.picker = Picker::default();
        self.details = Details::default();
        self.passes = Passes::default();
    }
}

/// Plots and breaks see every tick, even while a hidden window lays out no panels.
impl Observer for Inspector {
    fn before_tick(&mut self, run: &mut Run) {
        self.breaks.before_tick(run);
    }

    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        self.plots.sample(run);
        self.breaks.after_tick(run);
        Ok(())
    }

    fn while_seeking(&mut self, run: &mut Run) {
        self.plots.sample(run);
    }

    fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        self.plots.collect(run.step())?;
        self.breaks.poll(run)
    }
}

/// A bright colour that differs from its neighbours'.
fn colour_of(index: usize) -> Color32 {
    egui::ecolor::HsvaGamma { h: (index as f32 * 0.382 + 0.55).fract(), s: 0.62, v: 1.0, a: 1.0 }.into()
}

/// The pixels of a target that a rectangle covers, if any.
fn viewport_of(rect: Rect, pixels_per_point: f32, target: &wgpu::TextureView) -> Option<Viewport> {
    let pixel = |point: egui::Pos2| [point.x, point.y].map(|side| (side * pixels_per_point).round() as u32);
    let (corner, end) = (pixel(rect.min), pixel(rect.max));
    let size = [0, 1].map(|axis| end[axis].saturating_sub(corner[axis]));
    Viewport { corner, size }.within(Viewport::whole(target))
}
