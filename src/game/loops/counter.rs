//! How many rounds a loop must make before a test of its counter can end it.

use super::{Variables, changed_variables};
use crate::game::{
    compiled::Code,
    ranges::Ranges,
    statements::{blocks_in, statements_in},
};
use naga::{BinaryOperator, Expression, Handle, LocalVariable, Statement};

/// A way out of a loop. naga turns the condition of a `for` or a `while` into one of these too.
pub struct Test {
    condition: Handle<Expression>,
    leaves_if: bool,
}

impl Test {
    /// From an `if` that does nothing but `break`, or from a loop's own `break if`.
    pub fn of(statement: &Statement) -> Option<Test> {
        match statement {
            Statement::If { condition, accept, reject } => match (&accept[..], &reject[..]) {
                ([Statement::Break], []) => Some(Test { condition: *condition, leaves_if: true }),
                ([], [Statement::Break]) => Some(Test { condition: *condition, leaves_if: false }),
                _ => None,
            },
            Statement::Loop { break_if: Some(condition), .. } => {
                Some(Test { condition: *condition, leaves_if: true })
            }
            _ => None,
        }
    }

    /// The fewest times that the loop gets past this test, if it compares a counter with a bound.
    pub fn rounds(
        &self,
        code: Code,
        the_loop: &Statement,
        at_start: &Variables,
        ranges: &Ranges,
    ) -> Option<u64> {
        use BinaryOperator::*;
        let Expression::Binary { op, left, right } = code.function.expressions[self.condition] else {
            return None;
        };
        let counter_in = |operand| Counter::find(code, the_loop, operand, ranges);
        let (counter, bound, comparison) = match counter_in(left) {
            Some(counter) => (counter, ranges.of(right), op),
            None => (counter_in(right)?, ranges.of(left), mirrored(op)),
        };
        let start = at_start.get(&counter.variable)?;
        let goes_on_while = if self.leaves_if { opposite(comparison)? } else { comparison };
        let distance = match (goes_on_while, counter.step.signum()) {
            (Less | NotEqual, 1) => bound.low - start.high,
            (LessEqual, 1) => bound.low - start.high + 1,
            (Greater | NotEqual, -1) => start.low - bound.high,
            (GreaterEqual, -1) => start.low - bound.high + 1,
            _ => return None,
        };
        let steps = u64::try_from(distance).ok()?.div_ceil(counter.step.unsigned_abs());
        // Anywhere but in a `for`, the first step may come before the first test.
        let is_stepped_last = counter.is_stepped_in_continuing && Test::of(the_loop).is_none();
        Some(if is_stepped_last { steps } else { steps.saturating_sub(1) })
    }
}

/// A variable that a loop changes in one place only, by adding the same amount, at most once a round.
struct Counter {
    variable: Handle<LocalVariable>,
    step: i64,
    is_stepped_in_continuing: bool,
}

impl Counter {
    fn find(
        code: Code,
        the_loop: &Statement,
        operand: Handle<Expression>,
        ranges: &Ranges,
    ) -> Option<Counter> {
        let variable = loaded_variable(code, operand)?;
        let changes = |statement: &Statement| changed_variables(code, statement).contains(&variable);
        let mut stores = Vec::new();
        for statement in statements_in(the_loop) {
            if matches!(statement, Statement::Loop { .. })
                && statements_in(statement).into_iter().any(changes)
            {
                return None;
            }
            if changes(statement) {
                stores.push(statement);
            }
        }
        let [Statement::Store { value, .. }] = stores[..] else { return None };
        let Expression::Binary { op, left, right } = code.function.expressions[*value] else { return None };
        if loaded_variable(code, left)? != variable {
            return None;
        }
        let step = match op {
            BinaryOperator::Add => ranges.of(right).value()?,
            BinaryOperator::Subtract => -ranges.of(right).value()?,
            _ => return None,
        };
        let continuing = blocks_in(the_loop).pop()?;
        Some(Counter { variable, step, is_stepped_in_continuing: continuing.iter().any(changes) })
    }
}

fn loaded_variable(code: Code, expression: Handle<Expression>) -> Option<Handle<LocalVariable>> {
    let Expression::Load { pointer } = code.function.expressions[expression] else { return None };
    match code.function.expressions[pointer] {
        Expression::LocalVariable(variable) => Some(variable),
        _ => None,
    }
}

/// The same comparison, with its sides swapped.
fn mirrored(comparison: BinaryOperator) -> BinaryOperator {
    use BinaryOperator::*;
    match comparison {
        Less => Greater,
        LessEqual => GreaterEqual,
        Greater => Less,
        GreaterEqual => LessEqual,
        other => other,
    }
}

fn opposite(comparison: BinaryOperator) -> Option<BinaryOperator> {
    use BinaryOperator::*;
    match comparison {
        Less => Some(GreaterEqual),
        LessEqual => Some(Greater),
        Greater => Some(LessEqual),
        GreaterEqual => Some(Less),
        Equal => Some(NotEqual),
        _ => None,
    }
}
