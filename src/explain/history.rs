//! The last tick on which something changed. The past is played again on a machine of its own, a stretch at a time.

use super::Question;
use crate::{
    game::Role,
    machine::Reading,
    run::{KEYFRAME_INTERVAL, Observer, Run},
    state::State,
};
use anyhow::Result;
use std::collections::VecDeque;

/// How far the ticks may get ahead of the GPU, and how many calls' worth are queued at a time.
const MAX_UNFINISHED_BATCHES: usize = 4;
const CALLS_AT_A_TIME: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    Change,
    /// The slot becoming live.
    Birth,
}

pub struct ChangeSearch {
    watch: Watch,
    understudy: Run,
    /// The steps that are being played. Each stretch is twice as long as the one after it.
    first: u32,
    last: u32,
}

struct Watch {
    question: Question,
    sought: Sought,
    arriving: VecDeque<(u32, Reading)>,
    /// The values on the step before.
    previous: Option<Vec<i64>>,
    found: Option<u32>,
}

impl ChangeSearch {
    /// It looks at `last` and the steps before it.
    pub fn start(run: &Run, question: Question, sought: Sought, last: u32) -> Result<ChangeSearch> {
        let watch = Watch { question, sought, arriving: VecDeque::new(), previous: None, found: None };
        let first = run.start_of_stretch(last.saturating_sub(KEYFRAME_INTERVAL));
        Ok(ChangeSearch { watch, understudy: run.understudy(first)?, first, last })
    }

    pub fn question(&self) -> &Question {
        &self.watch.question
    }

    /// The earliest step that it has come to.
    pub fn progress(&self) -> u32 {
        self.first
    }

    /// The step, once it is known. What has never changed got its value at step 0.
    pub fn go_on(&mut self, run: &Run) -> Result<Option<u32>> {
        for _ in 0..CALLS_AT_A_TIME {
            let understudy = &mut self.understudy;
            if understudy.gpu().unfinished_batches() > MAX_UNFINISHED_BATCHES {
                break;
            } else if understudy.is_seeking() && understudy.goal() == self.last {
                understudy.catch_up(&mut self.watch)?;
            } else if understudy.is_seeking() {
                understudy.catch_up(&mut ())?;
            } else if understudy.step() < self.last {
                understudy.seek_through(self.last);
            }
        }
        self.understudy.submit()?;
        self.watch.collect()?;
        if self.understudy.is_seeking()
            || self.understudy.step() < self.last
            || !self.watch.arriving.is_empty()
        {
            return Ok(None);
        }
        if self.watch.found.is_some() || self.first == 0 {
            return Ok(Some(self.watch.found.unwrap_or(0)));
        }
        let length = self.last - self.first;
        self.last = self.first;
        self.first = run.start_of_stretch(self.last.saturating_sub(2 * length));
        self.understudy = run.understudy(self.first)?;
        self.watch.previous = None;
        Ok(None)
    }
}

impl Observer for Watch {
    fn while_seeking(&mut self, run: &mut Run) {
        let layout = &run.game().layout;
        if let Ok(subject) = self.question.look_up(layout)
            && layout.texture_of(subject.slot.record).role != Role::Table
        {
            self.arriving.push_back((run.step(), run.read(&[subject.slot.slots()])));
        }
    }
}

impl Watch {
    fn collect(&mut self) -> Result<()> {
        while let Some((step, reading)) = self.arriving.pop_front_if(|(_, reading)| reading.has_arrived()) {
            let now = self.values_in(&reading.state()?)?;
            let has_changed = self.previous.as_ref().is_some_and(|previous| *previous != now);
            if has_changed && (self.sought == Sought::Change || now == [1]) {
                self.found = Some(step);
            }
            self.previous = Some(now);
        }
        Ok(())
    }

    fn values_in(&self, state: &State) -> Result<Vec<i64>> {
        let subject = self.question.look_up(&state.layout)?;
        let record = &state.layout.records[subject.slot.record];
        let fields = match (self.sought, subject.field) {
            (Sought::Birth, _) => record.alive().into_iter().collect(),
            (Sought::Change, Some(field)) => vec![&record.fields[field]],
            (Sought::Change, None) => record.fields.iter().collect::<Vec<_>>(),
        };
        Ok(fields.iter().map(|field| field.get(&state.parts[0].words)).collect())
    }
}
