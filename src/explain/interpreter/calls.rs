//! Calls. Those of the generated functions are run like any other, and then put in terms of records and fields.

use super::{Flow, Frame, Interpreter, Packed};
use crate::{
    explain::{
        causes::Origin,
        steps::{NamedValue, StepKind},
        values::{Value, mark_fields},
    },
    game::{Code, Generated},
};
use anyhow::Result;
use naga::{Expression, Function, Handle, Span, proc::TypeResolution};

impl<'a> Interpreter<'a> {
    /// `span` is where it is called from.
    pub(super) fn call(
        &mut self,
        code: Code<'a>,
        declaration: Span,
        arguments: Vec<Value>,
        span: Span,
    ) -> Result<Flow> {
        let function = code.function;
        let is_shown = !self.game.is_the_hosts(declaration);
        let step = if is_shown {
            let named = function.arguments.iter().zip(&arguments).map(|(argument, value)| NamedValue {
                name: argument.name.clone().unwrap_or_default(),
                of_type: TypeResolution::Handle(argument.ty),
                value: value.clone(),
            });
            self.trace.steps.open(
                StepKind::Call { name: code.name().to_owned(), declaration },
                span,
                named.collect(),
            )
        } else {
            None
        };

        let values = vec![None; function.expressions.len()];
        let mut frame = Frame { code, is_shown, arguments, locals: Vec::new(), values };
        let memory_in_use = self.memory.len();
        for (_, local) in function.local_variables.iter() {
            let value = match local.init {
                Some(init) => self.operand(&mut frame, init)?,
                None => self.zero(local.ty),
            };
            self.spend(value.len())?;
            frame.locals.push(self.allocate(local.ty, value));
        }
        let flow = self.block(&mut frame, &function.body)?;
        self.memory.truncate(memory_in_use);
        self.trace.steps.close(step);
        Ok(flow)
    }

    pub(super) fn call_statement(
        &mut self,
        frame: &mut Frame<'a>,
        function: Handle<Function>,
        arguments: &[Handle<Expression>],
        result: Option<Handle<Expression>>,
        span: Span,
    ) -> Result<Flow> {
        let arguments =
            arguments.iter().map(|argument| self.operand(frame, *argument)).collect::<Result<Vec<_>>>()?;
        let (code, declaration) =
            (self.game.compiled.function(function), frame.code.module.functions.get_span(function));
        let generated = self.game.generated.get(&function).copied();
        if let Some(Generated::Loader(record)) = generated {
            self.check_slot(record, &arguments, span);
        }
        let given = if generated.is_some() { arguments.clone() } else { Vec::new() };
        let mut value = match self.call(code, declaration, arguments, span)? {
            Flow::Discard => return Ok(Flow::Discard),
            Flow::Return(value) => value,
            _ => Value::new(),
        };
        match generated {
            Some(Generated::Loader(_)) => self.is_outside_grid = false,
            Some(Generated::Unpacker(record)) => self.trace_fields(record, &given, &mut value),
            Some(Generated::Packer(record)) => {
                let words = std::array::from_fn(|word| value[word].bits);
                self.trace.packed.push(Packed { record, fields: given[0].clone(), words });
            }
            None => {}
        }
        if let (Some(result), Some(declared)) = (result, &code.function.result) {
            mark_fields(self.game, declared.ty, &mut value);
            self.define(frame, result, value, span);
        }
        Ok(Flow::Next)
    }

    fn check_slot(&mut self, record: usize, arguments: &[Value], span: Span) {
        let record = &self.game.layout.records[record];
        match arguments.first().map(|place| &place[..]) {
            Some([x, y]) => self.is_outside_grid = record.slot_at([x.bits, y.bits]).is_none(),
            Some([slot]) if slot.bits >= record.slots() => {
                let (asked, last) = (record.slot_name(slot.bits), record.slot_name(record.slots() - 1));
                self.warn(
                    span,
                    &format!("{asked} is past the end of its pool, so {last} was read in its place"),
                );
            }
            _ => {}
        }
    }

    /// A field depends on its own bits of what was read, and not on the others in its word.
    fn trace_fields(&mut self, record: usize, texels: &[Value], value: &mut Value) {
        let fields = &self.game.layout.records[record].fields;
        for (index, (field, scalar)) in fields.iter().zip(value).enumerate() {
            let word = texels[field.word as usize / 4][field.word as usize % 4];
            if let Some((read, place, behind)) = self.trace.causes.untouched_word(word.cause)
                && (self.trace.reads[read].slot.record, place) == (record, field.word)
            {
                scalar.cause = self.trace.causes.origin(Origin::Field { read, field: index }, behind);
            }
        }
    }
}
