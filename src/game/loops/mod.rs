//! Finds a loop that is certain to go round more often than Mesa's software driver allows.
//!
//! That driver gives a texel 65,535 rounds for all of its loops together. Then it ends them, and
//! says nothing. So this walks each shader as it would run, into every call, with a range in place
//! of each value, and adds up the rounds that cannot be avoided. A loop counts in full only if all
//! of its ways out are tests of a counter. Whatever is not understood counts as nothing, so a loop
//! that is too long may be missed, but one that can end in time is not refused.
//!
//! One thing is assumed: that a sum of unsigned numbers, such as `100000u + input.seed`, does not wrap round.

mod counter;

use super::{
    compiled::{Code, Compiled},
    ranges::{Range, Ranges},
    statements::{blocks_in, statements_in},
};
use anyhow::Result;
use counter::Test;
use naga::{BinaryOperator, Block, Expression, Handle, LocalVariable, ScalarKind, Span, Statement};
use std::collections::HashMap;

const MAX_ROUNDS: u64 = 65_535;
/// The driver may unroll a loop this short, whose own rounds then do not count.
const MAX_UNROLLED_ROUNDS: u64 = 32;
/// It does not unroll loops inside loops into more copies than this.
const MAX_UNROLLED_COPIES: u64 = 1024;
/// Blocks deeper than this, through all calls, are not looked into, so that the walk keeps within its stack.
const MAX_DEPTH: usize = 200;

/// What is known of a function's variables at some point. One that is missing could be anything.
type Variables = HashMap<Handle<LocalVariable>, Range>;

pub fn check_loops(compiled: &Compiled, entry_points: &[&str]) -> Result<()> {
    for code in compiled.entry_points().filter(|code| entry_points.contains(&code.name())) {
        Walk::function(compiled, code, &[], 0)?;
    }
    Ok(())
}

/// What running some statements comes to.
#[derive(Default)]
struct Outcome {
    /// The rounds that are certain, with the tests taken as not leaving.
    rounds: u64,
    /// The most copies of one statement that unrolling makes; 0 if nothing is unrolled.
    copies: u64,
    /// Each `if condition { break; }` that is inside no other `if`.
    tests: Vec<Test>,
    /// By any other `break`.
    may_break: bool,
    may_continue: bool,
    may_return: bool,
    may_discard: bool,
}

impl Outcome {
    fn may_leave(&self) -> bool {
        self.may_break || self.may_continue || self.may_return || self.may_discard
    }

    /// Takes in all but the rounds and the tests, whose sum depends on how the two are joined.
    fn include(&mut self, other: &Outcome) {
        self.copies = self.copies.max(other.copies);
        self.may_break |= other.may_break;
        self.may_continue |= other.may_continue;
        self.may_return |= other.may_return;
        self.may_discard |= other.may_discard;
    }
}

/// One call of one function.
struct Walk<'a> {
    compiled: &'a Compiled,
    code: Code<'a>,
    ranges: Ranges<'a>,
    variables: Variables,
    depth: usize,
}

impl<'a> Walk<'a> {
    fn function(
        compiled: &'a Compiled,
        code: Code<'a>,
        arguments: &[Range],
        depth: usize,
    ) -> Result<Outcome> {
        let mut ranges = Ranges::new(code);
        for (handle, expression) in code.function.expressions.iter() {
            if let Expression::FunctionArgument(index) = *expression
                && let Some(range) = arguments.get(index as usize)
            {
                ranges.set(handle, *range);
            }
        }
        let mut variables = Variables::new();
        for (handle, variable) in code.function.local_variables.iter() {
            variables.insert(handle, variable.init.map_or(Range::only(0), |value| ranges.of(value)));
        }
        let body = Walk { compiled, code, ranges, variables, depth }.block(&code.function.body)?;
        Ok(Outcome {
            rounds: body.rounds,
            copies: body.copies,
            may_discard: body.may_discard,
            ..Outcome::default()
        })
    }

    fn block(&mut self, block: &Block) -> Result<Outcome> {
        let mut whole = Outcome::default();
        if self.depth == MAX_DEPTH {
            self.variables.clear();
            return Ok(Outcome { may_break: true, may_return: true, may_discard: true, ..whole });
        }
        self.depth += 1;
        // For a texel that gets this far, which need not be every one.
        let mut rounds_so_far: u64 = 0;
        for (statement, span) in block.span_iter() {
            let part = self.statement(statement)?;
            rounds_so_far = rounds_so_far.saturating_add(part.rounds);
            self.check(rounds_so_far, *span)?;
            if !whole.may_leave() {
                whole.rounds = rounds_so_far;
            }
            whole.include(&part);
            whole.tests.extend(part.tests);
        }
        self.depth -= 1;
        Ok(whole)
    }

    fn check(&self, rounds: u64, span: Span) -> Result<()> {
        if rounds <= MAX_ROUNDS {
            return Ok(());
        }
        let message = format!(
            "by the end of this, a texel's loops have gone round more than {MAX_ROUNDS} times in all. Mesa's \
             software driver ends them there, and gives a wrong answer; share the work among more texels or passes"
        );
        Err(self.compiled.source.error_at(span, message))
    }

    fn statement(&mut self, statement: &Statement) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        match statement {
            Statement::Emit(expressions) => expressions.clone().for_each(|handle| self.evaluate(handle)),
            Statement::Store { pointer, value } => {
                self.forget_what_is_changed_by(statement);
                if let Expression::LocalVariable(variable) = self.code.function.expressions[*pointer] {
                    self.variables.insert(variable, self.ranges.of(*value));
                }
            }
            Statement::Call { function, arguments, .. } => {
                let arguments: Vec<Range> = arguments.iter().map(|value| self.ranges.of(*value)).collect();
                outcome =
                    Walk::function(self.compiled, self.compiled.function(*function), &arguments, self.depth)?;
                self.forget_what_is_changed_by(statement);
            }
            Statement::Block(block) => outcome = self.block(block)?,
            Statement::If { condition, accept, reject } => match self.ranges.of(*condition).value() {
                Some(0) => outcome = self.block(reject)?,
                Some(_) => outcome = self.block(accept)?,
                None => match Test::of(statement) {
                    Some(test) => outcome.tests.push(test),
                    None => outcome = self.one_of(statement, &[accept, reject])?,
                },
            },
            Statement::Switch { cases, .. } => {
                let bodies: Vec<_> =
                    cases.iter().filter(|case| !case.fall_through).map(|case| &case.body).collect();
                // In a `switch`, a `break` leaves only that.
                outcome = Outcome { may_break: false, ..self.one_of(statement, &bodies)? };
            }
            Statement::Loop { .. } => outcome = self.repeat(statement)?,
            Statement::Break => outcome.may_break = true,
            Statement::Continue => outcome.may_continue = true,
            Statement::Return { .. } => outcome.may_return = true,
            Statement::Kill => outcome.may_discard = true,
            _ => {}
        }
        Ok(outcome)
    }

    /// Any one of a statement's branches may run, so only the rounds of the shortest are certain.
    fn one_of(&mut self, statement: &Statement, branches: &[&Block]) -> Result<Outcome> {
        let before = self.variables.clone();
        let mut whole = Outcome { rounds: u64::MAX, ..Outcome::default() };
        for branch in branches {
            let part = self.block(branch)?;
            whole.include(&part);
            whole.may_break |= !part.tests.is_empty();
            whole.rounds = whole.rounds.min(if part.tests.is_empty() { part.rounds } else { 0 });
            self.variables = before.clone();
        }
        self.forget_what_is_changed_by(statement);
        Ok(whole)
    }

    fn repeat(&mut self, the_loop: &Statement) -> Result<Outcome> {
        let at_start = self.variables.clone();
        self.forget_what_is_changed_by(the_loop);
        let mut round = Outcome::default();
        for block in blocks_in(the_loop) {
            let part = self.block(block)?;
            round.rounds += part.rounds;
            round.include(&part);
            round.tests.extend(part.tests);
            self.forget_what_is_changed_by(the_loop);
        }
        round.tests.extend(Test::of(the_loop));

        let mut count = if round.may_break || round.may_return || round.may_discard { 0 } else { u64::MAX };
        for test in &round.tests {
            count = count.min(test.rounds(self.code, the_loop, &at_start, &self.ranges).unwrap_or(0));
        }
        let copies = count.saturating_mul(round.copies.max(1));
        let is_unrolled = count <= MAX_UNROLLED_ROUNDS && copies <= MAX_UNROLLED_COPIES;
        Ok(Outcome {
            rounds: count.saturating_mul(round.rounds + u64::from(!is_unrolled)),
            copies: if is_unrolled { copies } else { round.copies },
            may_return: round.may_return,
            may_discard: round.may_discard,
            ..Outcome::default()
        })
    }

    fn evaluate(&mut self, handle: Handle<Expression>) {
        self.ranges.update(handle);
        let expressions = &self.code.function.expressions;
        match expressions[handle] {
            Expression::Load { pointer } => {
                if let Expression::LocalVariable(variable) = expressions[pointer]
                    && let Some(range) = self.variables.get(&variable)
                {
                    self.ranges.set(handle, *range);
                }
            }
            Expression::Binary { op: BinaryOperator::Add, left, right }
                if self.is_plainly_unsigned(left) && self.is_plainly_unsigned(right) =>
            {
                let (left, right) = (self.ranges.of(left), self.ranges.of(right));
                let (low, high) = (left.low + right.low, (left.high + right.high).min(u32::MAX.into()));
                if low <= high {
                    self.ranges.set(handle, Range { low, high });
                }
            }
            _ => {}
        }
    }

    /// `u32(offset)` and `a - b` may stand for negative numbers, which are added in order to wrap round.
    fn is_plainly_unsigned(&self, handle: Handle<Expression>) -> bool {
        self.code.kind_of(handle) == Some(ScalarKind::Uint)
            && !matches!(
                self.code.function.expressions[handle],
                Expression::As { .. }
                    | Expression::Unary { .. }
                    | Expression::Binary { op: BinaryOperator::Subtract, .. }
            )
    }

    fn forget_what_is_changed_by(&mut self, statement: &Statement) {
        for inner in statements_in(statement).into_iter().chain([statement]) {
            for variable in changed_variables(self.code, inner) {
                self.variables.remove(&variable);
            }
        }
    }
}

/// Those that this statement itself stores to, or lets a function store to.
fn changed_variables(code: Code, statement: &Statement) -> Vec<Handle<LocalVariable>> {
    match statement {
        Statement::Store { pointer, .. } => Vec::from_iter(variable_behind(code, *pointer)),
        Statement::Call { arguments, .. } => {
            arguments.iter().filter_map(|argument| variable_behind(code, *argument)).collect()
        }
        _ => Vec::new(),
    }
}

fn variable_behind(code: Code, mut pointer: Handle<Expression>) -> Option<Handle<LocalVariable>> {
    loop {
        match code.function.expressions[pointer] {
            Expression::Access { base, .. } | Expression::AccessIndex { base, .. } => pointer = base,
            Expression::LocalVariable(variable) => return Some(variable),
            _ => return None,
        }
    }
}
