//! Plots of fields over time, and breaks on a condition or a change.

use super::{Requests, colour_of};
use crate::{
    game::Layout,
    history::Timeline,
    machine::Reading,
    state::{Comparison, Condition, FieldPath, Slots, State},
};
use anyhow::Result;
use egui::{Align2, Color32, FontId, ScrollArea, Sense, TextEdit, Ui};
use std::collections::{BTreeMap, VecDeque};

/// How far back a plot reaches.
pub const PLOT_TICKS: u32 = 600;

/// Both keep their paths as text, so that they outlive a change of layout.
#[derive(Default)]
pub struct Watches {
    plots: Vec<Plot>,
    breaks: Vec<String>,
    /// The slots that the breaks are on, as they were before the tick.
    before: Option<State>,
    arriving: VecDeque<(u32, Reading)>,
    typed: String,
    mistake: Option<String>,
}

struct Plot {
    path: String,
    /// By step.
    values: BTreeMap<u32, f64>,
}

enum Break {
    When(Condition),
    OnChange(FieldPath),
}

impl Break {
    fn parse(layout: &Layout, text: &str) -> Result<Break> {
        match text.parse::<Comparison>() {
            Ok(comparison) => Ok(Break::When(Condition::new(layout, &comparison)?)),
            Err(_) => Ok(Break::OnChange(FieldPath::parse(layout, text)?)),
        }
    }

    fn slots(&self) -> Slots {
        let (Break::When(Condition { path, .. }) | Break::OnChange(path)) = self;
        path.slots()
    }

    /// A condition stops the game as it comes true, so that one can play on past it.
    fn reason(&self, text: &str, before: &State, after: &State) -> Option<String> {
        match self {
            Break::When(condition) => {
                (condition.holds(after) && !condition.holds(before)).then(|| text.to_owned())
            }
            Break::OnChange(path) => {
                let (old, new) = (path.get(before)?, path.get(after)?);
                (old != new).then(|| {
                    format!("{text} went from {} to {}", path.field.decode(old), path.field.decode(new))
                })
            }
        }
    }
}

impl Watches {
    pub fn add_break(&mut self, layout: &Layout, text: &str) {
        self.mistake = Break::parse(layout, text).err().map(|error| format!("{error:#}"));
        if self.mistake.is_none() && !self.breaks.iter().any(|old| old == text) {
            self.breaks.push(text.to_owned());
        }
    }

    /// Returns whether the plot is a new one.
    pub fn add_plot(&mut self, layout: &Layout, path: &str) -> bool {
        self.mistake = FieldPath::parse(layout, path).err().map(|error| format!("{error:#}"));
        let is_new = self.mistake.is_none() && !self.plots.iter().any(|old| old.path == path);
        self.plots.extend(is_new.then(|| Plot { path: path.to_owned(), values: BTreeMap::new() }));
        is_new
    }

    /// A break waits for each tick's result, which is what makes it exact.
    pub fn before_tick(&mut self, timeline: &mut Timeline) -> Result<()> {
        self.before = self.read_breaks(timeline)?;
        Ok(())
    }

    /// Returns why the game should stop, if it should.
    pub fn after_tick(&mut self, timeline: &mut Timeline) -> Result<Option<String>> {
        self.sample(timeline);
        let Some((before, after)) = self.before.take().zip(self.read_breaks(timeline)?) else {
            return Ok(None);
        };
        let reason = |text: &String| Break::parse(&after.layout, text).ok()?.reason(text, &before, &after);
        let same_game = std::sync::Arc::ptr_eq(&before.layout, &after.layout);
        Ok(self
            .breaks
            .iter()
            .filter(|_| same_game)
            .find_map(reason)
            .map(|reason| format!("{reason}, on tick {}", after.tick)))
    }

    fn read_breaks(&self, timeline: &mut Timeline) -> Result<Option<State>> {
        let layout = &timeline.machine.game.layout;
        let slots: Vec<Slots> =
            self.breaks.iter().filter_map(|text| Some(Break::parse(layout, text).ok()?.slots())).collect();
        (!slots.is_empty()).then(|| timeline.machine.read(&slots)).transpose()
    }

    pub fn sample(&mut self, timeline: &mut Timeline) {
        let layout = &timeline.machine.game.layout;
        let slots: Vec<Slots> = self
            .plots
            .iter()
            .filter_map(|plot| Some(FieldPath::parse(layout, &plot.path).ok()?.slots()))
            .collect();
        if !slots.is_empty() {
            self.arriving.push_back((timeline.step(), timeline.machine.start_reading(&slots)));
        }
    }

    /// Whether running from `step` to `goal`, rather than jumping, would fill in a plot that is shown there.
    pub fn lacks_samples(&self, step: u32, goal: u32) -> bool {
        let is_near = goal - step <= PLOT_TICKS + crate::history::KEYFRAME_INTERVAL;
        is_near
            && self.plots.iter().any(|plot| plot.values.range(step..=goal).count() < (goal - step) as usize)
    }

    pub fn collect(&mut self, timeline: &mut Timeline, wait: bool) -> Result<()> {
        while let Some((step, reading)) =
            self.arriving.pop_front_if(|(_, reading)| wait || reading.has_arrived())
        {
            let state = timeline.machine.finish_reading(reading)?;
            for plot in &mut self.plots {
                let Ok(path) = FieldPath::parse(&state.layout, &plot.path) else { continue };
                plot.values.extend(path.get(&state).map(|stored| (step, stored as f64 / path.field.scale())));
            }
        }
        let kept =
            timeline.step().saturating_sub(4 * PLOT_TICKS)..timeline.step().saturating_add(4 * PLOT_TICKS);
        self.plots.iter_mut().for_each(|plot| plot.values.retain(|step, _| kept.contains(step)));
        Ok(())
    }

    pub fn ui(&mut self, ui: &mut Ui, timeline: &Timeline, requests: &mut Requests) {
        ui.horizontal_wrapped(|ui| {
            let label = ui.label("Field or condition");
            ui.add(TextEdit::singleline(&mut self.typed).hint_text("player.life<3").desired_width(190.0))
                .labelled_by(label.id);
            if ui.button("Plot").clicked() {
                requests.plot = Some(self.typed.trim().to_owned());
            }
            if ui
                .button("Break")
                .on_hover_text("Stop when the condition comes true, or when the field changes")
                .clicked()
            {
                requests.add_break = Some(self.typed.trim().to_owned());
            }
            self.breaks
                .retain(|text| !ui.button(format!("break {text}  ×")).on_hover_text("Remove").clicked());
        });
        self.mistake.iter().for_each(|mistake| _ = ui.colored_label(Color32::LIGHT_RED, mistake));
        let height = (ui.available_height() / self.plots.len().max(1) as f32 - 6.0).max(56.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut colours = (0..).map(colour_of);
            self.plots
                .retain(|plot| plot.ui(ui, timeline.step(), height, colours.next().unwrap_or_default()));
        });
    }
}

impl Plot {
    /// Returns whether to keep it.
    fn ui(&self, ui: &mut Ui, now: u32, height: f32, colour: Color32) -> bool {
        let start = now.saturating_sub(PLOT_TICKS);
        let shown = || self.values.range(start..=now);
        let (low, high) =
            shown().fold((f64::MAX, f64::MIN), |(low, high), (_, value)| (low.min(*value), high.max(*value)));
        let row = ui.horizontal(|ui| {
            let keep = !ui.small_button("×").on_hover_text("Remove").clicked();
            let (response, painter) =
                ui.allocate_painter(egui::vec2(ui.available_width(), height), Sense::hover());
            let area = response.rect.shrink(4.0).with_min_y(response.rect.top() + 20.0);
            let point = |(step, value): (&u32, &f64)| {
                let up = if high > low { (value - low) / (high - low) } else { 0.5 };
                area.lerp_inside([(step - start) as f32 / PLOT_TICKS as f32, 1.0 - up as f32])
            };
            painter.rect_stroke(response.rect, 2, (1.0, Color32::from_gray(50)), egui::StrokeKind::Inside);
            painter.line(shown().map(point).collect(), (1.5, colour));

            let pointed = response
                .hover_pos()
                .map(|at| start + ((at.x - area.left()) / area.width() * PLOT_TICKS as f32) as u32);
            let caption = match self.values.range(start..=pointed.unwrap_or(now).min(now)).next_back() {
                Some((step, value)) => format!(
                    "{} = {value:.2}, {} ticks ago; from {low:.2} to {high:.2}",
                    self.path,
                    now - step
                ),
                None => self.path.clone(),
            };
            response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &caption));
            painter.text(
                response.rect.min + egui::vec2(6.0, 3.0),
                Align2::LEFT_TOP,
                caption,
                FontId::monospace(12.0),
                colour,
            );
            keep
        });
        row.inner
    }
}
