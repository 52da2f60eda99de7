//! Why a texel has its value: the steps that its shaders took on one tick, and what they read.
//!
//! The tick's textures are copied on the GPU, so the run is never disturbed. `coverage.rs` finds which primitives wrote the
//! texel, `interpreter/` follows their shaders, and `explanation.rs` says what came of it. None of it waits.

mod causes;
mod coverage;
mod explanation;
mod history;
mod interpreter;
mod json;
mod question;
mod reads;
mod report;
mod shading;
mod steps;
mod texels;
mod values;

pub use explanation::Explanation;
pub use history::{ChangeSearch, Sought};
pub use interpreter::MAX_OPERATIONS;
pub use question::Question;
pub use reads::Read;
pub use steps::{MAX_STEPS, Step, StepKind, Steps};

use crate::run::{Reenactment, Run};
use anyhow::Result;
use coverage::Search;
use question::Subject;
use texels::Texels;

/// An explanation that is on its way.
pub struct Inquiry {
    question: Question,
    /// What the user did to the state once the tick was over.
    afterwards: Option<String>,
    stage: Stage,
}

enum Stage {
    Reenacting(Box<Reenactment>),
    Following(Box<Following>),
}

struct Following {
    subject: Subject,
    texels: Texels,
    searches: Vec<Search>,
}

impl Inquiry {
    /// About the tick that the run is at, which must not be seeking. The run may go on meanwhile.
    pub fn start(run: &mut Run, question: Question) -> Result<Inquiry> {
        let afterwards = question.changes_by_the_user(run)?;
        Ok(Inquiry { question, afterwards, stage: Stage::Reenacting(Box::new(run.reenact()?)) })
    }

    /// Takes in what has come from the GPU by its last poll, and asks for what is still needed.
    pub fn go_on(&mut self) -> Result<Option<Explanation>> {
        if let Stage::Reenacting(reenactment) = &mut self.stage
            && let Some(tick) = reenactment.go_on()?
        {
            self.stage = Stage::Following(Box::new(Following::start(&self.question, Texels::of(tick))?));
        }
        let Stage::Following(following) = &mut self.stage else { return Ok(None) };
        let mut explanation = following.go_on()?;
        if let Some(explanation) = &mut explanation {
            explanation.add_note(self.afterwards.take());
        }
        Ok(explanation)
    }
}

impl Following {
    fn start(question: &Question, texels: Texels) -> Result<Following> {
        let game = texels.game();
        let subject = question.look_up(&game.layout)?;
        let texture = game.layout.records[subject.slot.record].texture;
        let writes_it = |pass: &usize| {
            game.passes[*pass].target == Some(texture) && texels.tick.gpu().runs(&game.passes[*pass])
        };
        let texel = subject.slot.texel(&game.layout, subject.part);
        let searches =
            (0..game.passes.len()).filter(writes_it).map(|pass| Search::new(&texels, pass, texel)).collect();
        Ok(Following { subject, texels, searches })
    }

    fn go_on(&mut self) -> Result<Option<Explanation>> {
        if !self.texels.collect()? {
            return Ok(None);
        }
        for search in &mut self.searches {
            search.go_on(&mut self.texels)?;
        }
        let primitives: Option<Vec<_>> =
            self.searches.iter().map(|search| Some((search.pass, search.result()?))).collect();
        if let Some(primitives) = primitives.filter(|_| !self.texels.has_missed()) {
            let explanation = Explanation::work_out(&self.subject, &primitives, &mut self.texels);
            if !self.texels.has_missed() {
                return Ok(Some(explanation));
            }
        }
        self.texels.fetch();
        self.texels.tick.submit()?;
        Ok(None)
    }
}
