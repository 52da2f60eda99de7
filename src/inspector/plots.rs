//! Plots of fields over time.

use super::colour_of;
use crate::{
    machine::Reading,
    run::{KEYFRAME_INTERVAL, Run},
    state::{FieldPath, Slots},
};
use anyhow::Result;
use egui::{Align2, Color32, FontId, ScrollArea, Sense, Ui};
use std::collections::{BTreeMap, VecDeque};

/// How far back a plot reaches.
const PLOT_TICKS: u32 = 600;
/// Samples are kept this far from the present on each side, for when the timeline is dragged.
const KEPT_TICKS: u32 = 4 * PLOT_TICKS;

#[derive(Default)]
pub struct Plots {
    plots: Vec<Plot>,
    /// Each with its step.
    arriving: VecDeque<(u32, Reading)>,
}

struct Plot {
    /// As it was typed, so that it outlives a change of layout.
    path: String,
    /// By step.
    values: BTreeMap<u32, f64>,
    /// An enum's names, by their values.
    names: BTreeMap<i64, String>,
}

impl Plots {
    /// The recent past is run again to fill a new plot in, if that is quick.
    pub fn add(&mut self, run: &mut Run, path: &str) -> Result<()> {
        FieldPath::parse(&run.game().layout, path)?;
        if !self.plots.iter().any(|old| old.path == path) {
            self.plots.push(Plot { path: path.to_owned(), values: BTreeMap::new(), names: BTreeMap::new() });
            if run.game().layout.has_small_state() {
                run.revisit(PLOT_TICKS)?;
            }
        }
        Ok(())
    }

    pub fn sample(&mut self, run: &mut Run) {
        let paths =
            self.plots.iter().filter_map(|plot| FieldPath::parse(&run.game().layout, &plot.path).ok());
        let slots: Vec<Slots> = paths.map(|path| path.slots()).collect();
        if !slots.is_empty() {
            self.arriving.push_back((run.step(), run.read(&slots)));
        }
    }

    /// Whether running forwards from `step` to `goal`, rather than leaping, would fill in a plot that is shown there.
    pub fn lack_samples(&self, step: u32, goal: u32) -> bool {
        let is_near = (step..=step.saturating_add(PLOT_TICKS + KEYFRAME_INTERVAL)).contains(&goal);
        is_near
            && self.plots.iter().any(|plot| plot.values.range(step..=goal).count() < (goal - step) as usize)
    }

    pub fn collect(&mut self, now: u32) -> Result<()> {
        while let Some((step, reading)) = self.arriving.pop_front_if(|(_, reading)| reading.has_arrived()) {
            let state = reading.state()?;
            for plot in &mut self.plots {
                if let Ok(path) = FieldPath::parse(&state.layout, &plot.path)
                    && let Some(stored) = path.get(&state)
                {
                    plot.values.insert(step, stored as f64 / path.field.scale());
                    if !path.field.names.is_empty() {
                        plot.names.insert(stored, path.field.decode(stored).to_string());
                    }
                }
            }
        }
        for plot in &mut self.plots {
            plot.values.retain(|step, _| step.abs_diff(now) < KEPT_TICKS);
        }
        Ok(())
    }

    pub fn ui(&mut self, ui: &mut Ui, now: u32) {
        let height = (ui.available_height() / self.plots.len().max(1) as f32 - 6.0).max(56.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let mut colours = (0..).map(colour_of);
            self.plots.retain(|plot| plot.ui(ui, now, height, colours.next().unwrap_or_default()));
        });
    }
}

impl Plot {
    fn written(&self, value: f64) -> String {
        self.names.get(&(value as i64)).cloned().unwrap_or_else(|| format!("{value:.2}"))
    }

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

            // Each stretch of an enum has its name, where there is room for it.
            let (mut before, mut free_from) = (None, f32::MIN);
            for sample @ (_, value) in shown().filter(|_| !self.names.is_empty()) {
                if before.replace(value) != Some(value) && point(sample).x > free_from {
                    let anchor = if *value == low { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
                    let (at, font) = (point(sample) + egui::vec2(3.0, 0.0), FontId::monospace(11.0));
                    free_from = painter.text(at, anchor, self.written(*value), font, Color32::WHITE).right();
                }
            }

            let pointed = response
                .hover_pos()
                .map(|at| start + ((at.x - area.left()) / area.width() * PLOT_TICKS as f32) as u32);
            let caption = match self.values.range(start..=pointed.unwrap_or(now).min(now)).next_back() {
                Some((step, value)) => format!(
                    "{} = {}, {} ticks ago; from {} to {}",
                    self.path,
                    self.written(*value),
                    now - step,
                    self.written(low),
                    self.written(high)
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
