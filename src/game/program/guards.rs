//! Finds the operations that a backend could get wrong, and turns them into calls to polyfills.
//!
//! WGSL says what every integer operation gives, but naga passes some on to languages that do not:
//!
//! | Operation | Left to the driver on |
//! | --- | --- |
//! | A shift by 32 or more | every backend |
//! | `/` and `%` by zero, or with a negative number | GL |
//! | `clamp` with its ends the wrong way round | Metal |
//! | `abs` of a `u32`, which naga takes for signed | GL |
//! | The built-ins that GLSL ES 3.00 lacks | GL |
//!
//! An operation is left alone where its operands' ranges show that it is safe.

use super::{Backend, polyfills::Polyfill};
use crate::game::{
    compiled::Code,
    ranges::{Range, Ranges},
    statements::blocks_in_mut,
};
use naga::{
    BinaryOperator, Block, Expression, Function, Handle, MathFunction, ScalarKind, Statement, TypeInner,
};
use std::collections::HashMap;

/// A call that takes an expression's place.
pub struct Guard {
    pub polyfill: Polyfill,
    arguments: Vec<Handle<Expression>>,
}

pub type Guards = HashMap<Handle<Expression>, Guard>;

pub fn find(code: Code, backend: Backend) -> Guards {
    let finder = Finder { code, ranges: Ranges::new(code), backend };
    let mut guards = Guards::new();
    for (handle, expression) in code.function.expressions.iter() {
        let (operation, arguments) = match *expression {
            Expression::Binary { op, left, right } => (finder.binary(op, left, right), vec![left, right]),
            Expression::Select { condition, accept, reject } => {
                (finder.select(condition, accept), vec![reject, accept, condition])
            }
            Expression::Math { fun, arg, arg1, arg2, arg3 } => {
                let arguments: Vec<_> = [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect();
                (finder.built_in(fun, &arguments), arguments)
            }
            _ => continue,
        };
        if let Some(operation) = operation {
            let types: Vec<_> = arguments.iter().map(|argument| code.type_of(*argument)).collect();
            let polyfill = Polyfill::new(operation, &types, code.type_of(handle));
            guards.insert(handle, Guard { polyfill, arguments });
        }
    }
    guards
}

/// Each method gives the name of the operation in `polyfills.wgsl`, if it needs that.
struct Finder<'a> {
    code: Code<'a>,
    ranges: Ranges<'a>,
    backend: Backend,
}

impl Finder<'_> {
    fn binary(
        &self,
        operator: BinaryOperator,
        left: Handle<Expression>,
        right: Handle<Expression>,
    ) -> Option<&'static str> {
        if !self.is_integer(left) {
            return None;
        }
        let (left, right) = (self.ranges.of(left), self.ranges.of(right));
        let is_safe_shift = right.is_within(Range { low: 0, high: 31 });
        let is_safe_division = self.backend != Backend::Gl || (left.low >= 0 && right.low > 0);
        match operator {
            BinaryOperator::ShiftLeft if !is_safe_shift => Some("shift_left"),
            BinaryOperator::ShiftRight if !is_safe_shift => Some("shift_right"),
            BinaryOperator::Divide if !is_safe_division => Some("divide"),
            BinaryOperator::Modulo if !is_safe_division => Some("remainder"),
            _ => None,
        }
    }

    /// For a vector of conditions naga writes GLSL's `mix`, which in ES 3.00 takes only floats.
    fn select(&self, condition: Handle<Expression>, value: Handle<Expression>) -> Option<&'static str> {
        let is_by_component = matches!(self.code.type_of(condition), TypeInner::Vector { .. });
        let is_float = self.code.kind_of(value) == Some(ScalarKind::Float);
        if self.backend == Backend::Gl && is_by_component && !is_float { Some("select") } else { None }
    }

    fn built_in(&self, function: MathFunction, arguments: &[Handle<Expression>]) -> Option<&'static str> {
        use MathFunction::*;
        let from_end = |place: usize| self.ranges.of(arguments[arguments.len() - place]);
        let is_needed = match (function, self.backend) {
            (Clamp, Backend::Metal) => self.is_integer(arguments[0]) && from_end(2).high > from_end(1).low,
            // A browser gets these right, but refuses constants that are out of order or out of range.
            (Clamp, Backend::WebGpu) => self.is_integer(arguments[0]) && from_end(2).low > from_end(1).high,
            (ExtractBits | InsertBits, Backend::WebGpu) => from_end(2).low + from_end(1).low > 32,
            (Abs, Backend::Gl) => {
                self.code.kind_of(arguments[0]) == Some(ScalarKind::Uint)
                    && from_end(1).high > i32::MAX.into()
            }
            (Clamp, _) => false,
            (_, backend) => backend == Backend::Gl,
        };
        if !is_needed {
            return None;
        }
        Some(match function {
            Abs => "abs",
            Clamp => "clamp",
            CountLeadingZeros => "count_leading_zeros",
            CountOneBits => "count_one_bits",
            CountTrailingZeros => "count_trailing_zeros",
            FirstLeadingBit => "first_leading_bit",
            FirstTrailingBit => "first_trailing_bit",
            ReverseBits => "reverse_bits",
            ExtractBits => "extract_bits",
            InsertBits => "insert_bits",
            Dot4I8Packed => "dot_signed_bytes",
            Dot4U8Packed => "dot_bytes",
            Pack4xI8 | Pack4xU8 => "pack_bytes",
            Pack4xI8Clamp | Pack4xU8Clamp => "pack_clamped_bytes",
            Unpack4xI8 => "unpack_signed_bytes",
            Unpack4xU8 => "unpack_bytes",
            Pack4x8snorm => "pack_snorm_bytes",
            Pack4x8unorm => "pack_unorm_bytes",
            Unpack4x8snorm => "unpack_snorm_bytes",
            Ldexp => "ldexp",
            _ => return None,
        })
    }

    fn is_integer(&self, expression: Handle<Expression>) -> bool {
        matches!(self.code.kind_of(expression), Some(ScalarKind::Sint | ScalarKind::Uint))
    }
}

/// `functions` has the module's functions by name, the polyfills among them.
pub fn apply(function: &mut Function, guards: &Guards, functions: &HashMap<String, Handle<Function>>) {
    let mut calls = HashMap::new();
    for (&handle, guard) in guards {
        let polyfill = functions[&guard.polyfill.name];
        function.expressions[handle] = Expression::CallResult(polyfill);
        let arguments = guard.arguments.clone();
        calls.insert(handle, Statement::Call { function: polyfill, arguments, result: Some(handle) });
    }
    if !calls.is_empty() {
        insert_calls(&mut function.body, &mut calls);
    }
}

/// In naga a call is a statement. It goes where an `Emit` statement had the expression evaluated.
fn insert_calls(block: &mut Block, calls: &mut HashMap<Handle<Expression>, Statement>) {
    for (mut statement, span) in std::mem::take(block).span_into_iter() {
        if let Statement::Emit(expressions) = statement {
            for handle in expressions {
                let alone = Statement::Emit(naga::Range::new_from_bounds(handle, handle));
                block.push(calls.remove(&handle).unwrap_or(alone), span);
            }
        } else {
            for inner in blocks_in_mut(&mut statement) {
                insert_calls(inner, calls);
            }
            block.push(statement, span);
        }
    }
}
