//! `--until`: stopping on the first tick on which a condition holds.
//!
//! The plain way is to hold the run after each tick until that tick's answer has come back. That leaves
//! the GPU idle half of the time. So a run with no window plays ahead on trial, and when an answer says
//! that it has gone too far, it returns to a bookmark and plays up to that tick again.

use crate::{
    game::{Game, Input, Layout},
    machine::Reading,
    run::{Bookmark, Observer, Run, Verdict},
    state::{Comparison, Condition},
    waiting,
};
use anyhow::{Context, Result, ensure};
use std::{collections::VecDeque, sync::Arc};

/// The ticks between two bookmarks are this share of the run so far, within these bounds. Fewer mean more
/// waiting, and more mean more to play again.
const STRETCH_DIVISOR: u32 = 16;
const MIN_STRETCH: u32 = 8;
const MAX_STRETCH: u32 = 512;

pub struct Until {
    comparison: Comparison,
    /// The comparison as looked up in one layout, unless that lacks its field.
    layout: Arc<Layout>,
    condition: Option<Condition>,
    arriving: Option<Reading>,
    has_held: bool,
    bookmark: Option<Bookmark>,
}

impl Until {
    pub fn new(comparison: Comparison, game: &Game) -> Result<Until> {
        let condition = Some(look_up(&comparison, game)?);
        Ok(Until {
            comparison,
            layout: game.layout.clone(),
            condition,
            arriving: None,
            has_held: false,
            bookmark: None,
        })
    }

    /// Plays a stretch of ticks, and ends on the first on which the condition holds, if any does.
    pub async fn search(&mut self, run: &mut Run, last_step: u32) -> Result<()> {
        let Some(condition) = &self.condition else { return run.tick(Input::default()) };
        let bookmark = run.bookmark(self.bookmark.take())?;
        let stretch = (run.step() / STRETCH_DIVISOR).clamp(MIN_STRETCH, MAX_STRETCH);
        let end = run.step().saturating_add(stretch).min(last_step);

        let mut answers = VecDeque::new();
        let mut found = None;
        while found.is_none() && run.step() < end {
            run.tick(Input::default())?;
            answers.push_back((run.step(), run.read(&[condition.path.slots()])));
            if run.step() == end {
                waiting::settle(run).await?;
            } else {
                waiting::keep_pace(run.gpu()).await?;
            }
            while found.is_none()
                && let Some((step, answer)) = answers.pop_front_if(|(_, answer)| answer.has_arrived())
            {
                if condition.holds(&answer.state()?) {
                    found = Some(step);
                }
            }
        }

        if let Some(step) = found
            && step < run.step()
        {
            run.return_to(&bookmark);
            while run.step() < step {
                run.tick(Input::default())?;
                waiting::keep_pace(run.gpu()).await?;
            }
        }
        self.bookmark = Some(bookmark);
        Ok(())
    }

    pub fn forget_arriving(&mut self) {
        self.arriving = None;
    }

    /// At the end of a run: fails if the condition never held.
    pub fn check(&mut self, ticks: u32) -> Result<()> {
        self.collect()?;
        ensure!(self.has_held, "{} did not hold within {ticks} ticks", self.comparison);
        Ok(())
    }

    fn collect(&mut self) -> Result<()> {
        if let Some(condition) = &self.condition
            && let Some(answer) = self.arriving.take_if(|answer| answer.has_arrived())
        {
            self.has_held = condition.holds(&answer.state()?);
        }
        Ok(())
    }
}

fn look_up(comparison: &Comparison, game: &Game) -> Result<Condition> {
    Condition::new(&game.layout, comparison).with_context(|| format!("--until {comparison}"))
}

impl Observer for Until {
    fn after_tick(&mut self, run: &mut Run) -> Result<()> {
        if !Arc::ptr_eq(&self.layout, &run.game().layout) {
            self.layout = run.game().layout.clone();
            let looked_up = look_up(&self.comparison, run.game());
            if let Err(mistake) = &looked_up {
                run.notify(format!("After the reload, {mistake:#}"));
            }
            self.condition = looked_up.ok();
        }
        self.arriving = self.condition.as_ref().map(|condition| run.read(&[condition.path.slots()]));
        Ok(())
    }

    fn poll(&mut self, _: &mut Run) -> Result<Verdict> {
        self.collect()?;
        Ok(match (self.has_held, &self.arriving) {
            (true, _) => Verdict::Stop,
            (false, Some(_)) => Verdict::Hold,
            (false, None) => Verdict::Go,
        })
    }
}
