//! The least and the greatest that each integer or `bool` in a function can be.
//!
//! `x & 7u` is from 0 to 7 whatever `x` is, so `(x & 7u) + 1u` is never 0, and is safe to divide by.
//! Where nothing better is known, the range is all of the type. A vector has one range for all of
//! its components, and `false` and `true` are 0 and 1.

use super::compiled::Code;
use naga::{BinaryOperator, Expression, Handle, Literal, MathFunction, Module, ScalarKind, UnaryOperator};

/// Both ends are included.
#[derive(Clone, Copy, PartialEq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    /// Any 32-bit integer, with or without a sign.
    const ANY: Range = Range { low: i32::MIN as i64, high: u32::MAX as i64 };

    pub fn only(value: i64) -> Range {
        Range { low: value, high: value }
    }

    pub fn all_of(kind: Option<ScalarKind>) -> Range {
        match kind {
            Some(ScalarKind::Uint) => Range { low: 0, high: u32::MAX.into() },
            Some(ScalarKind::Sint) => Range { low: i32::MIN.into(), high: i32::MAX.into() },
            Some(ScalarKind::Bool) => Range { low: 0, high: 1 },
            _ => Range::ANY,
        }
    }

    /// The value, if there is only one.
    pub fn value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_within(self, other: Range) -> bool {
        self.low >= other.low && self.high <= other.high
    }

    fn union(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn min(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.min(other.high) }
    }

    fn max(self, other: Range) -> Range {
        Range { low: self.low.max(other.low), high: self.high.max(other.high) }
    }
}

pub struct Ranges<'a> {
    code: Code<'a>,
    of_expressions: Vec<Range>,
}

impl<'a> Ranges<'a> {
    /// With nothing known of the function's arguments and variables.
    pub fn new(code: Code<'a>) -> Ranges<'a> {
        let mut ranges = Ranges { code, of_expressions: vec![Range::ANY; code.function.expressions.len()] };
        // naga puts an expression after its operands.
        for (handle, _) in code.function.expressions.iter() {
            ranges.update(handle);
        }
        ranges
    }

    pub fn of(&self, expression: Handle<Expression>) -> Range {
        self.of_expressions[expression.index()]
    }

    /// A range that leaves the type has wrapped round, and could then be anything.
    pub fn set(&mut self, expression: Handle<Expression>, range: Range) {
        let all = Range::all_of(self.code.kind_of(expression));
        self.of_expressions[expression.index()] = if range.is_within(all) { range } else { all };
    }

    /// Works an expression's range out again, from its operands'.
    pub fn update(&mut self, expression: Handle<Expression>) {
        self.set(expression, self.evaluate(expression).unwrap_or(Range::ANY));
    }

    fn evaluate(&self, handle: Handle<Expression>) -> Option<Range> {
        if self.code.kind_of(handle) == Some(ScalarKind::Float) {
            return None;
        }
        let is_float = |operand| self.code.kind_of(operand) == Some(ScalarKind::Float);
        match self.code.function.expressions[handle] {
            ref constant @ (Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_)) => {
                of_constant(self.code.module, constant)
            }
            Expression::Compose { ref components, .. } => {
                components.iter().map(|component| self.of(*component)).reduce(Range::union)
            }
            Expression::Splat { value: whole, .. }
            | Expression::Swizzle { vector: whole, .. }
            | Expression::Access { base: whole, .. }
            | Expression::AccessIndex { base: whole, .. } => Some(self.of(whole)),
            Expression::Select { accept, reject, .. } => Some(self.of(accept).union(self.of(reject))),
            Expression::As { expr, .. } if !is_float(expr) => Some(self.of(expr)),
            Expression::Unary { op, expr } => Some(unary(op, self.of(expr))),
            Expression::Binary { op, left, right } if !is_float(left) => {
                binary(op, self.of(left), self.of(right))
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let value = self.of(arg);
                match fun {
                    MathFunction::Min => Some(value.min(self.of(arg1?))),
                    MathFunction::Max => Some(value.max(self.of(arg1?))),
                    MathFunction::Clamp => Some(value.max(self.of(arg1?)).min(self.of(arg2?))),
                    MathFunction::Abs => {
                        Some(Range { low: value.low.max(0), high: value.high.max(-value.low) })
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn of_constant(module: &Module, expression: &Expression) -> Option<Range> {
    let of_part = |part: Handle<Expression>| of_constant(module, &module.global_expressions[part]);
    match *expression {
        Expression::Literal(Literal::U32(value)) => Some(Range::only(value.into())),
        Expression::Literal(Literal::I32(value)) => Some(Range::only(value.into())),
        Expression::Literal(Literal::Bool(value)) => Some(Range::only(value.into())),
        Expression::ZeroValue(_) => Some(Range::only(0)),
        Expression::Constant(constant) => of_part(module.constants[constant].init),
        Expression::Splat { value, .. } => of_part(value),
        // A table may be long, and is seldom a divisor.
        Expression::Compose { ty, ref components } if module.types[ty].inner.scalar().is_some() => {
            components.iter().map(|part| of_part(*part).unwrap_or(Range::ANY)).reduce(Range::union)
        }
        _ => None,
    }
}

fn unary(operator: UnaryOperator, value: Range) -> Range {
    match operator {
        UnaryOperator::Negate => Range { low: -value.high, high: -value.low },
        UnaryOperator::BitwiseNot => Range { low: !value.high, high: !value.low },
        UnaryOperator::LogicalNot => Range { low: 1 - value.high, high: 1 - value.low },
    }
}

fn binary(operator: BinaryOperator, a: Range, b: Range) -> Option<Range> {
    use BinaryOperator::*;
    let is_shift_count = b.is_within(Range { low: 0, high: 31 });
    let are_apart = a.high < b.low || b.high < a.low;
    let are_same = a == b && a.value().is_some();
    Some(match operator {
        Add => at_corners(a, b, i64::saturating_add),
        Subtract => at_corners(a, b, i64::saturating_sub),
        Multiply => at_corners(a, b, i64::saturating_mul),
        Divide if b.low > 0 => at_corners(a, b, |a, b| a / b),
        Modulo if a.low >= 0 && b.low > 0 => Range { low: 0, high: a.high.min(b.high - 1) },
        Modulo if b.low > 0 => Range { low: 1 - b.high, high: b.high - 1 },
        ShiftLeft if is_shift_count => at_corners(a, b, |a, b| a << b),
        ShiftRight if is_shift_count => at_corners(a, b, |a, b| a >> b),
        And if a.low >= 0 && b.low >= 0 => Range { low: 0, high: a.high.min(b.high) },
        And if a.low >= 0 => Range { low: 0, high: a.high },
        And if b.low >= 0 => Range { low: 0, high: b.high },
        InclusiveOr if a.low >= 0 && b.low >= 0 => {
            let bits = 64 - (a.high | b.high).leading_zeros();
            Range { low: a.low.max(b.low), high: (1 << bits) - 1 }
        }
        Less => truth(a.high < b.low, a.low >= b.high),
        LessEqual => truth(a.high <= b.low, a.low > b.high),
        Greater => truth(a.low > b.high, a.high <= b.low),
        GreaterEqual => truth(a.low >= b.high, a.high < b.low),
        Equal => truth(are_same, are_apart),
        NotEqual => truth(are_apart, are_same),
        _ => return None,
    })
}

/// For an operation whose extremes are at its operands' extremes.
fn at_corners(a: Range, b: Range, operation: fn(i64, i64) -> i64) -> Range {
    let along_b = |a| Range::only(operation(a, b.low)).union(Range::only(operation(a, b.high)));
    along_b(a.low).union(along_b(a.high))
}

fn truth(is_always_true: bool, is_always_false: bool) -> Range {
    Range { low: i64::from(is_always_true), high: i64::from(!is_always_false) }
}
