//! Statements, each of which leaves a step.

use super::{Flow, Frame, Interpreter};
use crate::explain::{
    causes::{Cause, Origin},
    steps::{NamedValue, StepKind},
    values::{Scalar, Value},
};
use anyhow::{Result, bail};
use naga::{
    Block, Expression, Handle, Span, Statement, SwitchCase, SwitchValue, TypeInner, proc::TypeResolution,
};

impl<'a> Interpreter<'a> {
    pub(super) fn block(&mut self, frame: &mut Frame<'a>, block: &'a Block) -> Result<Flow> {
        let control = self.control;
        let mut flow = Flow::Next;
        for (statement, span) in block.span_iter() {
            flow = self.statement(frame, statement, *span)?;
            if !matches!(flow, Flow::Next) {
                break;
            }
        }
        self.control = control;
        Ok(flow)
    }

    fn statement(&mut self, frame: &mut Frame<'a>, statement: &'a Statement, span: Span) -> Result<Flow> {
        match *statement {
            Statement::Emit(ref expressions) => {
                for expression in expressions.clone() {
                    self.emit(frame, expression)?;
                }
                Ok(Flow::Next)
            }
            Statement::Block(ref block) => self.block(frame, block),
            Statement::If { condition, ref accept, ref reject } => {
                self.branch(frame, condition, [reject, accept], span)
            }
            Statement::Switch { selector, ref cases } => self.switch(frame, selector, cases, span),
            Statement::Loop { ref body, ref continuing, break_if } => {
                self.repeat(frame, [body, continuing], break_if, span)
            }
            Statement::Break => Ok(self.jump(frame, span, Flow::Break)),
            Statement::Continue => Ok(self.jump(frame, span, Flow::Continue)),
            Statement::Kill => Ok(self.jump(frame, span, Flow::Discard)),
            Statement::Return { value: None } => Ok(Flow::Return(Value::new())),
            Statement::Return { value: Some(result) } => {
                let mut value = self.operand(frame, result)?;
                let step = self.note(frame, StepKind::Return, span, named(frame, "", result, &value));
                self.hand_on(&mut value, step, self.control);
                Ok(Flow::Return(value))
            }
            Statement::Store { pointer, value } => {
                self.store(frame, pointer, value, span).map(|()| Flow::Next)
            }
            Statement::Call { function, ref arguments, result } => {
                self.call_statement(frame, function, arguments, result, span)
            }
            _ => bail!("it has a statement that cannot be followed"),
        }
    }

    fn emit(&mut self, frame: &mut Frame<'a>, expression: Handle<Expression>) -> Result<()> {
        let value = self.evaluate(frame, expression)?;
        let span = frame.code.function.expressions.get_span(expression);
        self.define(frame, expression, value, span);
        Ok(())
    }

    /// Gives an expression its value. If a `let` names it, that is a step.
    pub(super) fn define(
        &mut self,
        frame: &mut Frame<'a>,
        expression: Handle<Expression>,
        mut value: Value,
        span: Span,
    ) {
        if let Some(name) = frame.code.function.named_expressions.get(&expression).filter(|_| frame.is_shown)
        {
            let step = self.note(frame, StepKind::Set, span, named(frame, name, expression, &value));
            self.hand_on(&mut value, step, Cause::default());
        }
        frame.values[expression.index()] = Some(value);
    }

    /// `blocks` are for false and for true.
    fn branch(
        &mut self,
        frame: &mut Frame<'a>,
        condition: Handle<Expression>,
        blocks: [&'a Block; 2],
        span: Span,
    ) -> Result<Flow> {
        let mut value = self.operand(frame, condition)?;
        if !blocks.iter().any(|block| is_half_of_a_condition(frame, block)) {
            let step = self.note(frame, StepKind::Choice, span, named(frame, "", condition, &value));
            self.hand_on(&mut value, step, Cause::default());
        }
        let outer = self.control;
        self.control = self.trace.causes.both(outer, value[0].cause);
        let flow = self.block(frame, blocks[usize::from(value[0].bits != 0)])?;
        self.control = outer;
        if blocks.iter().any(|block| leaves(block)) {
            // What follows is reached only because this did not leave.
            let guard = self.trace.causes.remote(value[0].cause);
            self.control = self.trace.causes.both(outer, guard);
        }
        Ok(flow)
    }

    fn switch(
        &mut self,
        frame: &mut Frame<'a>,
        selector: Handle<Expression>,
        cases: &'a [SwitchCase],
        span: Span,
    ) -> Result<Flow> {
        let mut value = self.operand(frame, selector)?;
        let step = self.note(frame, StepKind::Choice, span, named(frame, "", selector, &value));
        self.hand_on(&mut value, step, Cause::default());
        let bits = value[0].bits;
        let matching = cases.iter().position(|case| match case.value {
            SwitchValue::I32(number) => number.cast_unsigned() == bits,
            SwitchValue::U32(number) => number == bits,
            SwitchValue::Default => false,
        });
        let first = matching.or(cases.iter().position(|case| case.value == SwitchValue::Default));
        // Cases that share a body are empty ones that fall through to it.
        let Some(case) = cases[first.unwrap_or(cases.len())..].iter().find(|case| !case.fall_through) else {
            return Ok(Flow::Next);
        };
        let outer = self.control;
        self.control = self.trace.causes.both(outer, value[0].cause);
        let flow = self.block(frame, &case.body)?;
        self.control = outer;
        Ok(if matches!(flow, Flow::Break) { Flow::Next } else { flow })
    }

    fn repeat(
        &mut self,
        frame: &mut Frame<'a>,
        [body, continuing]: [&'a Block; 2],
        break_if: Option<Handle<Expression>>,
        span: Span,
    ) -> Result<Flow> {
        let whole =
            if frame.is_shown { self.trace.steps.open(StepKind::Loop, span, Vec::new()) } else { None };
        let mut ending = None;
        let mut rounds = 0;
        while ending.is_none() {
            self.spend(1)?;
            rounds += 1;
            let round = whole.and_then(|_| self.trace.steps.open(StepKind::Round(rounds), span, Vec::new()));
            ending = match self.block(frame, body)? {
                Flow::Next | Flow::Continue => match (self.block(frame, continuing)?, break_if) {
                    (Flow::Discard, _) => Some(Flow::Discard),
                    (_, Some(condition)) if self.operand(frame, condition)?[0].bits != 0 => Some(Flow::Next),
                    _ => None,
                },
                Flow::Break => Some(Flow::Next),
                leaving => Some(leaving),
            };
            self.trace.steps.close(round);
        }
        self.trace.steps.close(whole);
        Ok(ending.unwrap_or(Flow::Next))
    }

    fn jump(&mut self, frame: &Frame<'a>, span: Span, flow: Flow) -> Flow {
        // The `break` that ends a `for` or a `while` is naga's own.
        let text = self.game.wgsl.get(span.to_range().unwrap_or_default()).unwrap_or_default();
        if ["break", "continue", "discard"].iter().any(|word| text.starts_with(word)) {
            self.note(frame, StepKind::Jump, span, None);
        }
        flow
    }

    fn store(
        &mut self,
        frame: &mut Frame<'a>,
        pointer: Handle<Expression>,
        stored: Handle<Expression>,
        span: Span,
    ) -> Result<()> {
        let (address, mut value) = (self.operand(frame, pointer)?[0], self.operand(frame, stored)?);
        let cells = address.bits as usize..address.bits as usize + value.len();
        for (scalar, (_, declared)) in value.iter_mut().zip(&self.memory[cells.clone()]) {
            scalar.meaning = declared.or(scalar.meaning);
        }
        let step = match self.name_of(frame, pointer).filter(|_| frame.is_shown) {
            Some(name) => self.note(frame, StepKind::Set, span, named(frame, &name, stored, &value)),
            None => None,
        };
        let control = self.trace.causes.both(self.control, address.cause);
        for (cell, mut scalar) in cells.zip(value) {
            // Adding nothing to a sum does not make it depend on why that happened.
            let old = self.memory[cell].0;
            if (old.bits, old.cause) != (scalar.bits, scalar.cause) || old.set_by.is_none() {
                self.hand_on(std::slice::from_mut(&mut scalar), step, control);
                self.memory[cell].0 = scalar;
            }
        }
        Ok(())
    }

    /// As in `enemy.at.x`. `None` for a variable that naga has made for itself.
    fn name_of(&self, frame: &Frame<'a>, pointer: Handle<Expression>) -> Option<String> {
        let (module, function) = (frame.code.module, frame.code.function);
        Some(match function.expressions[pointer] {
            Expression::LocalVariable(local) => function.local_variables[local].name.clone()?,
            Expression::GlobalVariable(global) => module.global_variables[global].name.clone()?,
            Expression::FunctionArgument(index) => {
                format!("*{}", function.arguments[index as usize].name.as_ref()?)
            }
            Expression::Access { base, index } => {
                let index = frame.values[index.index()].as_ref().map_or(0, |value| value[0].bits);
                format!("{}[{index}]", self.name_of(frame, base)?)
            }
            Expression::AccessIndex { base, index } => {
                let whole = self.name_of(frame, base)?;
                match *self.pointee(frame, base) {
                    TypeInner::Struct { ref members, .. } => {
                        format!("{whole}.{}", members[index as usize].name.as_ref()?)
                    }
                    TypeInner::Vector { .. } => format!("{whole}.{}", ['x', 'y', 'z', 'w'][index as usize]),
                    _ => format!("{whole}[{index}]"),
                }
            }
            _ => return None,
        })
    }

    fn note(
        &mut self,
        frame: &Frame<'a>,
        kind: StepKind,
        span: Span,
        value: Option<NamedValue>,
    ) -> Option<usize> {
        if frame.is_shown { self.trace.steps.push(kind, span, value.into_iter().collect()) } else { None }
    }

    /// Makes a value depend on the step that it has passed through, and on why that ran.
    fn hand_on(&mut self, value: &mut [Scalar], step: Option<usize>, control: Cause) {
        for scalar in value {
            scalar.cause = self.trace.causes.both(scalar.cause, control);
            if let Some(step) = step {
                scalar.cause = self.trace.causes.origin(Origin::Step(step), scalar.cause);
                scalar.set_by.get_or_insert(step as u32);
            }
        }
    }
}

pub(super) fn named(
    frame: &Frame,
    name: &str,
    expression: Handle<Expression>,
    value: &Value,
) -> Option<NamedValue> {
    let of_type: &TypeResolution = &frame.code.info[expression].ty;
    if frame.is_shown {
        Some(NamedValue { name: name.to_owned(), of_type: of_type.clone(), value: value.clone() })
    } else {
        None
    }
}

/// naga writes `a && b` as an `if` that stores `b` in a variable with no name.
fn is_half_of_a_condition(frame: &Frame, block: &Block) -> bool {
    let function = frame.code.function;
    let Some(Statement::Store { pointer, .. }) = block.last() else { return false };
    matches!(function.expressions[*pointer], Expression::LocalVariable(local) if function.local_variables[local].name.is_none())
}

fn leaves(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Block(inner) => leaves(inner),
        Statement::Return { .. } | Statement::Break | Statement::Continue | Statement::Kill => true,
        _ => false,
    })
}
