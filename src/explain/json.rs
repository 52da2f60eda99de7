//! An explanation as JSON.

use super::{Explanation, Read, StepKind};
use crate::game::Field;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

#[derive(Serialize)]
struct ExplanationJson<'a> {
    path: String,
    tick: u32,
    before: Value,
    after: Value,
    agrees: Option<bool>,
    passes: Vec<&'a str>,
    notes: Vec<&'a str>,
    input: Value,
    reads: Vec<ReadJson>,
    steps: Vec<StepJson<'a>>,
}

#[derive(Serialize)]
struct ReadJson {
    path: String,
    tick: u32,
    decisive: bool,
    fields: Value,
}

#[derive(Serialize)]
struct StepJson<'a> {
    file: &'a str,
    line: usize,
    kind: &'static str,
    depth: usize,
    decisive: bool,
    values: String,
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value_in = |words: &[u32]| match self.subject.field {
            Some(field) => json!(self.record().fields[field].decode(self.record().fields[field].get(words))),
            None => object_of(self.fields(), words),
        };
        let json = ExplanationJson {
            path: self.path(),
            tick: self.tick,
            before: value_in(&self.before),
            after: value_in(&self.after),
            agrees: self.agrees,
            passes: self.passes.iter().map(|pass| self.game.passes[*pass].name.as_str()).collect(),
            notes: self.warnings.iter().map(|warning| warning.message.as_str()).collect(),
            input: self.input.iter().map(|member| (member.name, member.value.as_str())).collect(),
            reads: self.reads.iter().map(|read| self.read_json(read)).collect(),
            steps: (0..self.steps.all.len()).filter_map(|step| self.step_json(step)).collect(),
        };
        json.serialize(serializer)
    }
}

impl Explanation {
    fn read_json(&self, read: &Read) -> ReadJson {
        let record = &self.game.layout.records[read.slot.record];
        let fields =
            object_of(read.shown_fields(record).into_iter().map(|field| &record.fields[field]), &read.words);
        ReadJson { path: self.name_of_read(read), tick: read.tick, decisive: read.is_decisive(), fields }
    }

    fn step_json(&self, index: usize) -> Option<StepJson<'_>> {
        let step = &self.steps.all[index];
        let place = self.game.place_of(step.span)?;
        let kind = match step.kind {
            StepKind::Call { .. } => "call",
            StepKind::Loop => "loop",
            StepKind::Round(_) => "round",
            StepKind::Set => "set",
            StepKind::Choice => "choice",
            StepKind::Return => "return",
            StepKind::Jump => "jump",
        };
        let (depth, values) = (self.steps.around(index).count(), step.values(&self.game));
        Some(StepJson { file: place.file, line: place.line, kind, depth, decisive: step.is_decisive, values })
    }
}

fn object_of<'a>(fields: impl Iterator<Item = &'a Field>, words: &[u32]) -> Value {
    Value::Object(
        fields
            .map(|field| (field.name.clone(), json!(field.decode(field.get(words)))))
            .collect::<Map<_, _>>(),
    )
}
