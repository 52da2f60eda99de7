//! The answer: follows each pass that wrote the texel, checks the result against the GPU's, and finds what decided it.

use super::{
    causes::{Cause, Origin},
    interpreter::{Trace, Warning},
    question::Subject,
    reads::{self, InputRead, Read},
    shading::{Shaded, shade},
    steps::{MAX_STEPS, Steps},
    texels::Texels,
    values::{Scalar, Value},
};
use crate::{
    game::{Field, Game, Kind, Record, Role, WORDS_PER_TEXEL},
    machine::Moment,
};
use std::sync::Arc;

pub struct Explanation {
    /// The version that ran the tick.
    pub game: Arc<Game>,
    pub subject: Subject,
    pub tick: u32,
    /// The whole slot on each side of the tick, as the GPU has it.
    pub before: Vec<u32>,
    pub after: Vec<u32>,
    /// Where it is in the picture.
    pub position: Option<[f64; 2]>,
    /// The passes that wrote the texel, in order. The last one's words are the result.
    pub passes: Vec<usize>,
    /// Whether following them gave the GPU's very bits. `None` if there was nothing to follow.
    pub agrees: Option<bool>,
    pub steps: Steps,
    /// The step that worked the value out.
    pub deciding_step: Option<usize>,
    /// Those that the value depends on come first.
    pub reads: Vec<Read>,
    pub input: Vec<InputRead>,
    pub warnings: Vec<Warning>,
    /// How much was read back from the GPU.
    pub fetched_texels: usize,
}

/// What the last pass to write the texel made of it.
struct Outcome {
    shaded: Shaded,
    /// The record's fields as they were given to its packer, if that is where the words came from.
    fields: Option<Value>,
}

impl Explanation {
    /// `primitives` has each pass that may write the texel, and the last of its primitives to do so.
    pub(super) fn work_out(
        subject: &Subject,
        primitives: &[(usize, Option<u32>)],
        texels: &mut Texels,
    ) -> Explanation {
        let game = texels.game().clone();
        let (mut trace, mut passes, mut outcome) = (Trace::default(), Vec::new(), None);
        let mut failure = None;
        for (pass, primitive) in
            primitives.iter().filter_map(|(pass, primitive)| Some((*pass, (*primitive)?)))
        {
            let texel = subject.slot.texel(&game.layout, subject.part);
            match shade(&game, &game.passes[pass], primitive, texel, texels, &mut trace) {
                Ok(Some(shaded)) => outcome = Some(Outcome::of(shaded, subject, &mut trace)),
                Ok(None) => continue,
                Err(error) => {
                    failure = Some(format!("The pass `{}` was cut short: {error:#}", game.passes[pass].name))
                }
            }
            passes.push(pass);
            if failure.is_some() {
                outcome = None;
                trace.steps.close_all();
                break;
            }
        }

        let root =
            outcome.as_ref().map_or(Cause::default(), |outcome| outcome.cause(&game, subject, &mut trace));
        let origins = trace.causes.behind(root);
        for (origin, distance) in &origins {
            if let (Origin::Step(step), 0) = (origin, distance) {
                trace.steps.mark_decisive(*step);
            }
        }
        let mut explanation = Explanation {
            subject: *subject,
            tick: texels.input().tick,
            before: texels.words_of(subject.slot, Moment::Before),
            after: texels.words_of(subject.slot, Moment::After),
            position: [Moment::After, Moment::Before]
                .into_iter()
                .find_map(|it| reads::position_of(subject.slot, it, texels)),
            passes,
            agrees: None,
            deciding_step: None,
            reads: reads::ranked(subject, &trace.reads, &origins, texels),
            input: reads::input_of(texels, &origins),
            steps: trace.steps,
            warnings: trace.warnings,
            fetched_texels: texels.fetched_texels(),
            game,
        };
        match (&outcome, failure) {
            (Some(outcome), _) => explanation.check(outcome),
            (None, None) => explanation.add_note(Some(explanation.why_nothing_ran())),
            (None, failure) => explanation.add_note(failure),
        }
        if explanation.steps.is_cut_short {
            explanation.add_note(Some(format!("The steps are cut short at the limit of {MAX_STEPS}")));
        }
        explanation
    }

    pub fn record(&self) -> &Record {
        &self.game.layout.records[self.subject.slot.record]
    }

    /// The field that was asked about, or else all of those in the texel.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        asked_fields(self.record(), &self.subject).map(|(_, field)| field)
    }

    pub fn has_changed(&self) -> bool {
        self.fields().any(|field| field.get(&self.before) != field.get(&self.after))
    }

    pub fn path(&self) -> String {
        let slot = self.record().slot_name(self.subject.slot.slot);
        match self.subject.field {
            Some(field) => format!("{slot}.{}", self.record().fields[field].name),
            None => slot,
        }
    }

    pub(super) fn add_note(&mut self, message: Option<String>) {
        self.warnings.extend(message.map(|message| Warning { message, step: None }));
    }

    fn check(&mut self, outcome: &Outcome) {
        let followed: Vec<u32> = outcome.shaded.words.iter().map(|word| word.bits).collect();
        let real = &self.after[(self.subject.part * WORDS_PER_TEXEL) as usize..][..followed.len()];
        self.agrees = Some(followed == real);
        if followed != real {
            let message = format!(
                "These steps give {followed:08x?}, but the GPU wrote {real:08x?}. Floats, or something outside a texture or an array, can do that"
            );
            self.warnings.insert(0, Warning { message, step: None });
        }

        let game = self.game.clone();
        let record = &game.layout.records[self.subject.slot.record];
        for (index, field) in asked_fields(record, &self.subject) {
            let scalar = outcome.scalar_of(index, field);
            let step = scalar.set_by.map(|step| step as usize);
            if field.get(&self.before) != field.get(&self.after) || self.subject.field.is_some() {
                self.deciding_step = self.deciding_step.max(step);
            }
        }
        let in_texel = Subject { field: None, ..self.subject };
        for (index, field) in asked_fields(record, &in_texel).filter(|_| outcome.fields.is_some()) {
            let Scalar { bits, set_by, .. } = outcome.scalar_of(index, field);
            let given = if field.kind == Kind::Signed { i64::from(bits.cast_signed()) } else { bits.into() };
            if !field.range().contains(&given) {
                let (given, kept) = (field.decode(given), field.decode(field.get(&self.after)));
                let message = format!(
                    "`{}` was given {given}, which does not fit in its {} bits, and wrapped round to {kept}",
                    field.name, field.bits
                );
                self.warnings.push(Warning { message, step: set_by.map(|step| step as usize) });
            }
        }
    }

    fn why_nothing_ran(&self) -> String {
        let texture = self.record().texture;
        if let Some(table) =
            self.game.assets.tables.iter().find(|table| table.record == self.subject.slot.record)
        {
            return format!("It comes from the file {}", table.file);
        }
        match self.game.layout.textures[texture].role {
            Role::State if self.tick > 0 => "No pass covered this texel, so it has what it had two ticks ago",
            Role::Scratch if self.tick > 0 => {
                "No pass covered this texel, so it has what an earlier tick left"
            }
            _ => "No pass covered this texel, so it is still all zeroes",
        }
        .to_owned()
    }
}

fn asked_fields<'a>(
    record: &'a Record,
    subject: &Subject,
) -> impl Iterator<Item = (usize, &'a Field)> + use<'a> {
    let Subject { part, field: asked, .. } = *subject;
    let is_asked = move |(index, field): &(usize, &Field)| {
        asked.map_or(field.word / WORDS_PER_TEXEL == part, |it| it == *index)
    };
    record.fields.iter().enumerate().filter(is_asked)
}

impl Outcome {
    fn of(shaded: Shaded, subject: &Subject, trace: &mut Trace) -> Outcome {
        let words: [u32; 4] = std::array::from_fn(|word| shaded.words[word].bits);
        let packed = trace
            .packed
            .drain(..)
            .rfind(|packed| packed.record == subject.slot.record && packed.words == words);
        Outcome { shaded, fields: packed.map(|packed| packed.fields) }
    }

    fn scalar_of(&self, index: usize, field: &Field) -> Scalar {
        match &self.fields {
            Some(fields) => fields[index],
            None => self.shaded.words[(field.word % WORDS_PER_TEXEL) as usize],
        }
    }

    fn cause(&self, game: &Game, subject: &Subject, trace: &mut Trace) -> Cause {
        let fields = asked_fields(&game.layout.records[subject.slot.record], subject);
        trace.causes.all(
            fields.map(|(index, field)| self.scalar_of(index, field).cause).chain([self.shaded.coverage]),
        )
    }
}
