//! The steps that a shader took. They are a tree, kept as a list in which each is followed by those inside it.

use super::values::{Value, show};
use crate::game::Game;
use naga::{Span, proc::TypeResolution};

/// Past this, the shader is still followed to its result, but its steps are not kept.
pub const MAX_STEPS: usize = 200_000;

pub struct Step {
    pub kind: StepKind,
    /// In the game's joined source.
    pub span: Span,
    /// The call, the loop or the round that it is in.
    pub parent: Option<usize>,
    /// The first step that is not inside it.
    pub end: usize,
    /// Whether the value that was asked about depends on it, or on a step inside it.
    pub is_decisive: bool,
    pub(super) values: Vec<NamedValue>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    /// Of a function or a shader, with its name and where it is declared.
    Call {
        name: String,
        declaration: Span,
    },
    Loop,
    /// Counted from 1.
    Round(u32),
    /// A `let` or an assignment.
    Set,
    /// An `if` or a `switch`.
    Choice,
    Return,
    /// A `break`, a `continue` or a `discard`.
    Jump,
}

pub(super) struct NamedValue {
    /// Empty for a condition or a result.
    pub name: String,
    pub of_type: TypeResolution,
    pub value: Value,
}

impl Step {
    /// As in `player.life = 4`, or for a call its arguments.
    pub fn values(&self, game: &Game) -> String {
        let shown = self.values.iter().map(|NamedValue { name, of_type, value }| {
            let value = show(game, of_type.inner_with(&game.compiled.module.types), value);
            if name.is_empty() { value } else { format!("{name} = {value}") }
        });
        shown.collect::<Vec<_>>().join(", ")
    }

    pub fn is_call(&self) -> bool {
        matches!(self.kind, StepKind::Call { .. })
    }
}

#[derive(Default)]
pub struct Steps {
    pub all: Vec<Step>,
    pub is_cut_short: bool,
    /// The one that new steps go inside.
    open: Option<usize>,
}

impl Steps {
    /// `None` once there are too many.
    pub(super) fn push(&mut self, kind: StepKind, span: Span, values: Vec<NamedValue>) -> Option<usize> {
        self.is_cut_short |= self.all.len() >= MAX_STEPS;
        if self.is_cut_short {
            return None;
        }
        let end = self.all.len() + 1;
        self.all.push(Step { kind, span, parent: self.open, end, is_decisive: false, values });
        Some(end - 1)
    }

    pub(super) fn open(&mut self, kind: StepKind, span: Span, values: Vec<NamedValue>) -> Option<usize> {
        let step = self.push(kind, span, values)?;
        self.open = Some(step);
        Some(step)
    }

    pub(super) fn close(&mut self, step: Option<usize>) {
        if let Some(step) = step {
            self.all[step].end = self.all.len();
            self.open = self.all[step].parent;
        }
    }

    /// For a shader that did not get to its end.
    pub(super) fn close_all(&mut self) {
        while self.open.is_some() {
            self.close(self.open);
        }
    }

    pub(super) fn mark_decisive(&mut self, step: usize) {
        let mut next = Some(step);
        while let Some(step) = next.filter(|step| !self.all[*step].is_decisive) {
            self.all[step].is_decisive = true;
            next = self.all[step].parent;
        }
    }

    /// The steps that are directly inside one, or with `None` the shaders.
    pub fn inside(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let (first, end) = parent.map_or((0, self.all.len()), |parent| (parent + 1, self.all[parent].end));
        let within = move |step: usize| if step < end { Some(step) } else { None };
        std::iter::successors(within(first), move |step| within(self.all[*step].end))
    }

    /// All that a step is inside, from the nearest out.
    pub fn around(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.all[step].parent, |step| self.all[*step].parent)
    }

    /// The call that a step is in. A shader is in itself.
    pub fn call_of(&self, step: usize) -> usize {
        self.around(step).find(|outer| self.all[*outer].is_call()).unwrap_or(step)
    }

    // Each of these gives the step to go to, or the same one if there is none.

    pub fn step_in(&self, from: usize) -> usize {
        self.first_to_stop_at(from + 1).unwrap_or(from)
    }

    /// It passes over a whole call, or a whole loop.
    pub fn step_over(&self, from: usize) -> usize {
        self.first_to_stop_at(self.all[from].end).unwrap_or(from)
    }

    /// To the line that made the call, from which the next step is the one after it.
    pub fn step_out(&self, from: usize) -> usize {
        let call = self.call_of(from);
        if self.all[call].parent.is_some() { call } else { from }
    }

    /// The reverse of `step_over`.
    pub fn step_back(&self, from: usize) -> usize {
        let earlier = self.inside(self.all[from].parent).take_while(|step| *step < from).last();
        match (earlier, self.all[from].parent) {
            (Some(step), _) if self.is_stop(step) => step,
            // The end of the round before, or of the shader before.
            (Some(step), _) => self.inside(Some(step)).last().unwrap_or(from),
            (None, Some(parent)) if self.is_stop(parent) => parent,
            (None, Some(parent)) => {
                Some(self.step_back(parent)).filter(|step| *step != parent).unwrap_or(from)
            }
            (None, None) => from,
        }
    }

    fn first_to_stop_at(&self, from: usize) -> Option<usize> {
        (from..self.all.len()).find(|step| self.is_stop(*step))
    }

    /// A round, or a shader as a whole, has no line of its own.
    fn is_stop(&self, step: usize) -> bool {
        self.all[step].parent.is_some() && !matches!(self.all[step].kind, StepKind::Round(_))
    }
}
