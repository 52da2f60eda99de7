//! Breaks, which pause the run when a condition comes true or a field changes.

use crate::{
    game::Layout,
    machine::Reading,
    run::{Run, Verdict},
    state::{Comparison, Condition, FieldPath, Slots, State},
};
use anyhow::Result;
use egui::Ui;
use std::sync::Arc;

#[derive(Default)]
pub struct Breaks {
    /// As they were typed, so that they outlive a change of layout.
    texts: Vec<String>,
    /// The slots that they are on, on each side of the latest tick.
    before: Option<Reading>,
    after: Option<Reading>,
}

enum Break {
    When(Condition),
    OnChange(FieldPath),
}

impl Breaks {
    pub fn add(&mut self, layout: &Layout, text: &str) -> Result<()> {
        Break::parse(layout, text)?;
        if !self.texts.iter().any(|old| old == text) {
            self.texts.push(text.to_owned());
        }
        Ok(())
    }

    pub fn before_tick(&mut self, run: &mut Run) {
        self.before = self.read(run);
    }

    pub fn after_tick(&mut self, run: &mut Run) {
        self.after = self.read(run);
    }

    /// Holds the run until the latest tick's result is known, which is what makes a break exact.
    pub fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        let (Some(before), Some(after)) = (&self.before, &self.after) else { return Ok(Verdict::Go) };
        if !before.has_arrived() || !after.has_arrived() {
            return Ok(Verdict::Hold);
        }
        let (before, after) = (before.state()?, after.state()?);
        self.before = None;
        self.after = None;
        let reason = |text: &String| Break::parse(&after.layout, text).ok()?.reason(text, &before, &after);
        if Arc::ptr_eq(&before.layout, &after.layout)
            && let Some(reason) = self.texts.iter().find_map(reason)
        {
            run.notify(format!("Stopped: {reason}, on tick {}", after.tick));
            run.interrupt();
        }
        Ok(Verdict::Go)
    }

    fn read(&self, run: &mut Run) -> Option<Reading> {
        let breaks = self.texts.iter().filter_map(|text| Break::parse(&run.game().layout, text).ok());
        let slots: Vec<Slots> = breaks.map(|parsed| parsed.slots()).collect();
        if slots.is_empty() { None } else { Some(run.read(&slots)) }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.texts.retain(|text| !ui.button(format!("break {text}  ×")).on_hover_text("Remove").clicked());
    }
}

impl Break {
    fn parse(layout: &Layout, text: &str) -> Result<Break> {
        match text.parse::<Comparison>() {
            Ok(comparison) => Ok(Break::When(Condition::new(layout, &comparison)?)),
            Err(_) => Ok(Break::OnChange(FieldPath::parse(layout, text)?)),
        }
    }

    fn slots(&self) -> Slots {
        match self {
            Break::When(condition) => condition.path.slots(),
            Break::OnChange(path) => path.slots(),
        }
    }

    /// A condition stops the game as it comes true, so that one can play on past it.
    fn reason(&self, text: &str, before: &State, after: &State) -> Option<String> {
        match self {
            Break::When(condition) if condition.holds(after) && !condition.holds(before) => {
                Some(text.to_owned())
            }
            Break::When(_) => None,
            Break::OnChange(path) => {
                let (old, new) = (path.field.decode(path.get(before)?), path.field.decode(path.get(after)?));
                if old == new { None } else { Some(format!("{text} went from {old} to {new}")) }
            }
        }
    }
}
