//! Operators and conversions, with the results that WGSL specifies.

use super::{Frame, Interpreter};
use crate::explain::values::{Meaning, Scalar, Value};
use anyhow::{Result, bail};
use naga::{
    BinaryOperator as Operator, Expression, Handle, RelationalFunction, ScalarKind, TypeInner, UnaryOperator,
};

/// A scalar stands for each component of a vector that it is combined with.
pub fn component(value: &[Scalar], index: usize) -> Scalar {
    value[index.min(value.len() - 1)]
}

impl<'a> Interpreter<'a> {
    pub(super) fn unary(
        &mut self,
        frame: &mut Frame<'a>,
        operator: UnaryOperator,
        operand: Handle<Expression>,
    ) -> Result<Value> {
        let (kind, value) = (Self::kind_of(frame, operand), self.operand(frame, operand)?);
        let apply = |scalar: Scalar| {
            let bits = match operator {
                UnaryOperator::Negate if kind == ScalarKind::Float => (-scalar.float()).to_bits(),
                UnaryOperator::Negate => scalar.bits.wrapping_neg(),
                UnaryOperator::LogicalNot => scalar.bits ^ 1,
                UnaryOperator::BitwiseNot => !scalar.bits,
            };
            Scalar { bits, cause: scalar.cause, meaning: self.unit_of(scalar), set_by: None }
        };
        Ok(value.into_iter().map(apply).collect())
    }

    pub(super) fn binary(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
        operator: Operator,
        operands: [Handle<Expression>; 2],
    ) -> Result<Value> {
        let (left, right) = (self.operand(frame, operands[0])?, self.operand(frame, operands[1])?);
        let (kind, types) =
            (Self::kind_of(frame, operands[0]), operands.map(|operand| frame.code.type_of(operand)));
        if operator == Operator::Multiply
            && let Some(shared) = shared_side(types)
        {
            return Ok(self.matrix_product(&left, &right, shared));
        }
        let is_division = matches!(operator, Operator::Divide | Operator::Modulo);
        if is_division && frame.is_shown && right.iter().any(|divisor| divisor.number(kind) == 0.0) {
            let gives = match (kind, operator) {
                (ScalarKind::Float, _) => "on which drivers differ",
                (_, Operator::Divide) => "which leaves the number as it was",
                _ => "whose remainder is 0",
            };
            self.warn(
                frame.code.function.expressions.get_span(handle),
                &format!("a division by zero, {gives}"),
            );
        }
        let pairs =
            (0..left.len().max(right.len())).map(|index| (component(&left, index), component(&right, index)));
        Ok(pairs.map(|(left, right)| self.combine(operator, kind, left, right)).collect())
    }

    pub(super) fn combine(
        &mut self,
        operator: Operator,
        kind: ScalarKind,
        left: Scalar,
        right: Scalar,
    ) -> Scalar {
        let bits = result_of(operator, kind, left, right);
        let meaning = match (operator, self.unit_of(left), self.unit_of(right)) {
            (Operator::Add | Operator::Subtract, first, second) => first.or(second),
            (Operator::Multiply | Operator::Divide | Operator::Modulo, unit, None)
            | (Operator::Multiply, None, unit) => unit,
            _ => None,
        };
        match deciding_operand(operator, kind, left, right) {
            Some(operand) => {
                Scalar { bits, meaning, set_by: operand.set_by.filter(|_| operand.bits == bits), ..operand }
            }
            None => {
                Scalar { bits, meaning, cause: self.trace.causes.both(left.cause, right.cause), set_by: None }
            }
        }
    }

    /// A sum of positions is still in their fixed point, but a sum of enums has no name.
    pub(super) fn unit_of(&self, scalar: Scalar) -> Option<Meaning> {
        let field_of =
            |it: &Meaning| &self.game.layout.records[usize::from(it.record)].fields[usize::from(it.field)];
        scalar.meaning.filter(|meaning| field_of(meaning).fraction > 0)
    }

    /// Matrices are kept a column at a time. A vector on the left is one row, and on the right one column.
    fn matrix_product(&mut self, left: &[Scalar], right: &[Scalar], shared: usize) -> Value {
        let rows = left.len() / shared;
        let mut product = Value::new();
        for column in right.chunks(shared) {
            for row in 0..rows {
                let of_row: Value = left.iter().skip(row).step_by(rows).copied().collect();
                product.push(self.dot(ScalarKind::Float, &of_row, column));
            }
        }
        product
    }

    pub(super) fn dot(&mut self, kind: ScalarKind, left: &[Scalar], right: &[Scalar]) -> Scalar {
        let mut sum = Scalar::default();
        for (left, right) in left.iter().zip(right) {
            let product = self.combine(Operator::Multiply, kind, *left, *right);
            sum = self.combine(Operator::Add, kind, sum, product);
        }
        sum
    }

    /// `choices` are for false and for true.
    pub(super) fn select(
        &mut self,
        frame: &mut Frame<'a>,
        condition: Handle<Expression>,
        choices: [Handle<Expression>; 2],
    ) -> Result<Value> {
        let condition = self.operand(frame, condition)?;
        let choices = [self.operand(frame, choices[0])?, self.operand(frame, choices[1])?];
        let choose = |index| {
            let flag = component(&condition, index);
            let chosen: Scalar = choices[usize::from(flag.bits != 0)][index];
            Scalar { cause: self.trace.causes.both(chosen.cause, flag.cause), ..chosen }
        };
        Ok((0..choices[0].len()).map(choose).collect())
    }

    pub(super) fn relational(
        &mut self,
        frame: &mut Frame<'a>,
        function: RelationalFunction,
        argument: Handle<Expression>,
    ) -> Result<Value> {
        let operator = match function {
            RelationalFunction::All => Operator::And,
            RelationalFunction::Any => Operator::InclusiveOr,
            _ => bail!("`{function:?}` cannot be followed"),
        };
        let flags = self.operand(frame, argument)?.into_iter();
        Ok(flags
            .reduce(|all, flag| self.combine(operator, ScalarKind::Bool, all, flag))
            .into_iter()
            .collect())
    }

    pub(super) fn convert(
        &mut self,
        frame: &mut Frame<'a>,
        operand: Handle<Expression>,
        to: ScalarKind,
        is_by_value: bool,
    ) -> Result<Value> {
        let from = Self::kind_of(frame, operand);
        let convert = |scalar: Scalar| {
            let bits = match (from, to) {
                _ if !is_by_value => scalar.bits,
                (_, ScalarKind::Bool) => (scalar.number(from) != 0.0).into(),
                (_, ScalarKind::Float) => (scalar.number(from) as f32).to_bits(),
                // A float that is too large gives the largest integer that a float can hold.
                (ScalarKind::Float, ScalarKind::Sint) => {
                    (scalar.float().min(2_147_483_520.0) as i32).cast_unsigned()
                }
                (ScalarKind::Float, _) => scalar.float().min(4_294_967_040.0) as u32,
                _ => scalar.bits,
            };
            let is_the_same = bits == scalar.bits;
            Scalar { bits, meaning: scalar.meaning.filter(|_| is_the_same), set_by: None, ..scalar }
        };
        Ok(self.operand(frame, operand)?.into_iter().map(convert).collect())
    }
}

/// The length that the two sides of a product of matrices have in common. `None` for any other product.
fn shared_side(types: [&TypeInner; 2]) -> Option<usize> {
    match types {
        [TypeInner::Matrix { columns, .. }, TypeInner::Matrix { .. } | TypeInner::Vector { .. }] => {
            Some(*columns as usize)
        }
        [TypeInner::Vector { size, .. }, TypeInner::Matrix { .. }] => Some(*size as usize),
        _ => None,
    }
}

/// The one operand that the result depends on, if the other made no difference.
fn deciding_operand(operator: Operator, kind: ScalarKind, left: Scalar, right: Scalar) -> Option<Scalar> {
    let is_zero = (left.number(kind) == 0.0, right.number(kind) == 0.0);
    match (operator, is_zero) {
        (
            Operator::Add
            | Operator::Subtract
            | Operator::InclusiveOr
            | Operator::ExclusiveOr
            | Operator::LogicalOr,
            (false, true),
        ) => Some(left),
        (
            Operator::Add | Operator::InclusiveOr | Operator::ExclusiveOr | Operator::LogicalOr,
            (true, false),
        ) => Some(right),
        (Operator::Multiply | Operator::And | Operator::LogicalAnd, (true, false)) => Some(left),
        (Operator::Multiply | Operator::And | Operator::LogicalAnd, (false, true)) => Some(right),
        _ => None,
    }
}

fn result_of(operator: Operator, kind: ScalarKind, left: Scalar, right: Scalar) -> u32 {
    let (a, b) = (left.bits, right.bits);
    let (x, y) = (left.number(kind), right.number(kind));
    let is_float = kind == ScalarKind::Float;
    match operator {
        Operator::Equal => (x == y).into(),
        Operator::NotEqual => (x != y).into(),
        Operator::Less => (x < y).into(),
        Operator::LessEqual => (x <= y).into(),
        Operator::Greater => (x > y).into(),
        Operator::GreaterEqual => (x >= y).into(),
        Operator::Add if is_float => (left.float() + right.float()).to_bits(),
        Operator::Subtract if is_float => (left.float() - right.float()).to_bits(),
        Operator::Multiply if is_float => (left.float() * right.float()).to_bits(),
        Operator::Divide if is_float => (left.float() / right.float()).to_bits(),
        Operator::Modulo if is_float => (left.float() % right.float()).to_bits(),
        Operator::Add => a.wrapping_add(b),
        Operator::Subtract => a.wrapping_sub(b),
        Operator::Multiply => a.wrapping_mul(b),
        Operator::Divide => (x as i64).checked_div(y as i64).map_or(a, |quotient| quotient as u32),
        Operator::Modulo => (x as i64).checked_rem(y as i64).map_or(0, |remainder| remainder as u32),
        Operator::And | Operator::LogicalAnd => a & b,
        Operator::InclusiveOr | Operator::LogicalOr => a | b,
        Operator::ExclusiveOr => a ^ b,
        Operator::ShiftLeft => a.wrapping_shl(b),
        Operator::ShiftRight => ((x as i64) >> (b % 32)) as u32,
    }
}
