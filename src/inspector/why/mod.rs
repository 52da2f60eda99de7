//! Asking why a texel has its value, and following its causes back through the run.

mod causes;
mod source;

use super::Request;
use crate::{
    explain::{ChangeSearch, Explanation, Inquiry, Question, Sought},
    run::Run,
};
use anyhow::Result;
use egui::{Button, Color32, RichText, Ui};
use std::sync::Arc;

#[derive(Default)]
pub struct Why {
    asked: Option<Asked>,
    /// The questions that led to it, to go back along.
    trail: Vec<Asked>,
    work: Work,
    explanation: Option<Explanation>,
    /// The step of the explanation that is being looked at.
    cursor: usize,
    failure: Option<String>,
}

#[derive(Clone, PartialEq)]
struct Asked {
    question: Question,
    /// Of the run.
    step: u32,
}

#[derive(Default)]
enum Work {
    #[default]
    None,
    Searching(Box<ChangeSearch>),
    /// For the run to come to the step.
    Waiting,
    Inquiring(Box<Inquiry>),
}

/// Where the user wants to go next.
pub enum Move {
    Ask { question: Question, ticks_ago: u32 },
    Find(Sought),
    Return,
}

impl Why {
    pub fn question(&self) -> Option<&Question> {
        Some(&self.asked.as_ref()?.question)
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.work, Work::None)
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.explanation.as_ref()
    }

    /// The explanation, if it is of the tick that the picture and the texture show.
    pub fn explanation_of_now(&self, run: &Run) -> Option<&Explanation> {
        let is_now = self.asked.as_ref()?.step == run.step();
        self.explanation().filter(|it| is_now && Arc::ptr_eq(&it.game.layout, &run.game().layout))
    }

    pub fn make_move(&mut self, wanted: Move, run: &mut Run) -> Result<()> {
        match (wanted, self.asked.clone()) {
            (Move::Ask { question, ticks_ago }, _) => {
                self.follow(Asked { question, step: run.goal().saturating_sub(ticks_ago) }, run);
            }
            (Move::Find(sought), Some(Asked { question, step })) => {
                // On the tick of a change, the one that is wanted is the change before.
                let has_just_changed = self.explanation().is_some_and(Explanation::has_changed);
                let last = step.saturating_sub(u32::from(sought == Sought::Change && has_just_changed));
                // A birth is of a whole slot, whichever of its fields led to it.
                let question = match question.path.split_once('.') {
                    Some((slot, _)) if sought == Sought::Birth => Question::about(slot),
                    _ => question,
                };
                self.work = Work::Searching(Box::new(ChangeSearch::start(run, question, sought, last)?));
            }
            (Move::Find(_), None) => {}
            (Move::Return, _) => {
                if let Some(earlier) = self.trail.pop() {
                    self.go_to(earlier, run);
                }
            }
        }
        Ok(())
    }

    fn follow(&mut self, next: Asked, run: &mut Run) {
        self.trail.extend(self.asked.take().filter(|asked| *asked != next));
        self.go_to(next, run);
    }

    fn go_to(&mut self, asked: Asked, run: &mut Run) {
        run.set_paused(true);
        if asked.step != run.goal() {
            run.seek(asked.step);
        }
        self.asked = Some(asked);
        self.work = Work::Waiting;
    }

    /// After an edit or a reload, the same step may have another answer.
    pub fn mark_stale(&mut self) {
        if self.asked.is_some() {
            self.work = Work::Waiting;
        }
    }

    /// Takes the work a little further. A question that has no answer is no fault of the program's.
    pub fn refresh(&mut self, run: &mut Run) {
        if let Err(error) = self.go_on(run) {
            self.work = Work::None;
            self.explanation = None;
            self.failure = Some(format!("{error:#}"));
        }
    }

    fn go_on(&mut self, run: &mut Run) -> Result<()> {
        let Some(asked) = &mut self.asked else { return Ok(()) };
        let is_at_rest = run.is_paused() && !run.is_seeking() && run.is_ready();
        match &mut self.work {
            Work::Searching(search) => {
                if let Some(step) = search.go_on(run)? {
                    let question = search.question().clone();
                    self.follow(Asked { question, step }, run);
                }
            }
            Work::Inquiring(inquiry) => {
                if let Some(explanation) = inquiry.go_on()? {
                    self.cursor = explanation.deciding_step.unwrap_or_else(|| explanation.steps.step_in(0));
                    self.explanation = Some(explanation);
                    self.failure = None;
                    self.work = Work::None;
                }
            }
            // The question stays while the timeline is moved.
            Work::None if asked.step == run.step() => {}
            Work::None | Work::Waiting if is_at_rest => {
                asked.step = run.step();
                self.work = Work::Inquiring(Box::new(Inquiry::start(run, asked.question.clone())?));
            }
            Work::None | Work::Waiting => {}
        }
        Ok(())
    }

    /// The steps, in the game's source.
    pub fn source_ui(&mut self, ui: &mut Ui) {
        match (&self.explanation, &self.asked) {
            (Some(explanation), _) => source::ui(ui, explanation, &mut self.cursor),
            (None, None) => {
                ui.weak("Click a texel or a thing in the picture, or press \"why\" beside a field.");
            }
            (None, Some(_)) => {}
        }
    }

    /// The answer in a sentence, what it was worked out from, and the ways to go on from it.
    pub fn causes_ui(&mut self, ui: &mut Ui, run: &Run, requests: &mut Vec<Request>) {
        let can_go_on = !self.is_busy() && self.explanation_of_now(run).is_some();
        ui.horizontal_wrapped(|ui| {
            let mut button = |is_enabled, label, hint, wanted| {
                if ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(hint).clicked() {
                    requests.push(Request::Why(wanted));
                }
            };
            let has_births = self.explanation().is_some_and(|it| it.record().alive().is_some());
            button(!self.trail.is_empty(), "Go back", "To the question before", Move::Return);
            button(can_go_on, "Last change", "To the tick that last changed it", Move::Find(Sought::Change));
            button(
                can_go_on && has_births,
                "Birth",
                "To the tick that made it live",
                Move::Find(Sought::Birth),
            );
            match &self.work {
                Work::None => ui.weak(if run.is_still() { "" } else { "Pause to ask again." }),
                Work::Searching(search) => ui.weak(format!("Looking back to tick {}…", search.progress())),
                Work::Waiting | Work::Inquiring(_) => ui.weak("Working it out…"),
            };
        });
        if let Some(failure) = &self.failure {
            ui.label(RichText::new(failure).color(Color32::LIGHT_RED));
        }
        if let Some(explanation) = &self.explanation {
            ui.add_enabled_ui(can_go_on, |ui| causes::ui(ui, explanation, &mut self.cursor, requests));
        }
    }
}
