//! Expressions that build values, take them apart, or fetch them.

use super::{Frame, Interpreter};
use crate::explain::values::{Scalar, Value, length_of, mark_fields};
use anyhow::{Context, Result, bail};
use naga::{Expression, Handle, Literal, ScalarKind, TypeInner};
use std::borrow::Cow;

impl<'a> Interpreter<'a> {
    /// The value that an expression was last given. Constants, arguments and variables are never given one.
    pub(super) fn operand(&mut self, frame: &mut Frame<'a>, expression: Handle<Expression>) -> Result<Value> {
        match &frame.values[expression.index()] {
            Some(value) => Ok(value.clone()),
            None => self.evaluate(frame, expression),
        }
    }

    pub(super) fn evaluate(&mut self, frame: &mut Frame<'a>, handle: Handle<Expression>) -> Result<Value> {
        let (code, one) = (frame.code, |scalar| Value::from([scalar]));
        let value = match code.function.expressions[handle] {
            Expression::Literal(literal) => one(scalar_of(literal)?),
            Expression::Constant(constant) => self.constant(code.module.constants[constant].init)?,
            Expression::Override(it) => {
                self.constant(code.module.overrides[it].init.context("an override has no value")?)?
            }
            Expression::ZeroValue(of_type) => self.zero(of_type),
            Expression::Compose { ty, ref components } => {
                let mut value = Value::new();
                for component in components {
                    value.extend(self.operand(frame, *component)?);
                }
                mark_fields(self.game, ty, &mut value);
                value
            }
            Expression::Splat { size, value } => {
                Value::from_iter(std::iter::repeat_n(self.operand(frame, value)?[0], size as usize))
            }
            Expression::Swizzle { size, vector, pattern } => {
                let vector = self.operand(frame, vector)?;
                pattern[..size as usize].iter().map(|axis| vector[*axis as usize]).collect()
            }
            Expression::AccessIndex { base, index } => self.access(frame, handle, base, Scalar::of(index))?,
            Expression::Access { base, index } => {
                let index = self.operand(frame, index)?[0];
                self.access(frame, handle, base, index)?
            }
            Expression::FunctionArgument(index) => frame.arguments[index as usize].clone(),
            Expression::GlobalVariable(global) => one(Scalar::of(self.globals[global.index()])),
            Expression::LocalVariable(local) => one(Scalar::of(frame.locals[local.index()])),
            Expression::Load { pointer } => {
                let (address, length) =
                    (self.operand(frame, pointer)?[0], length_of(code.module, code.type_of(handle)));
                let mut value: Value =
                    self.memory[address.bits as usize..][..length].iter().map(|cell| cell.0).collect();
                value
                    .iter_mut()
                    .for_each(|scalar| scalar.cause = self.trace.causes.both(scalar.cause, address.cause));
                value
            }
            Expression::Unary { op, expr } => self.unary(frame, op, expr)?,
            Expression::Binary { op, left, right } => self.binary(frame, handle, op, [left, right])?,
            Expression::Select { condition, accept, reject } => {
                self.select(frame, condition, [reject, accept])?
            }
            Expression::Relational { fun, argument } => self.relational(frame, fun, argument)?,
            Expression::As { expr, kind, convert } => self.convert(frame, expr, kind, convert.is_some())?,
            Expression::Math { fun, arg, arg1, arg2, arg3 } => {
                let arguments = [Some(arg), arg1, arg2, arg3].into_iter().flatten();
                let arguments = arguments.map(|it| self.operand(frame, it)).collect::<Result<Vec<_>>>()?;
                self.math(fun, code.type_of(arg), &arguments)?
            }
            Expression::ImageLoad { image, coordinate, .. } => {
                self.load_texel(frame, handle, image, coordinate)?
            }
            Expression::ImageSample { image, coordinate, gather: None, .. } => {
                self.sample(frame, image, coordinate)?
            }
            Expression::ImageQuery { image, query } => self.measure(frame, image, query)?,
            Expression::Derivative { expr, .. } => {
                self.warn(
                    code.function.expressions.get_span(handle),
                    "a derivative needs the texels round it, and was taken as 0",
                );
                Value::from_iter(std::iter::repeat_n(Scalar::default(), self.operand(frame, expr)?.len()))
            }
            _ => bail!("it has an expression that cannot be followed"),
        };
        self.spend(1 + value.len() / 16)?;
        Ok(value)
    }

    /// naga has worked each of these out as far as its parts.
    pub(super) fn constant(&self, handle: Handle<Expression>) -> Result<Value> {
        let module = &self.game.compiled.module;
        Ok(match module.global_expressions[handle] {
            Expression::Literal(literal) => Value::from([scalar_of(literal)?]),
            Expression::Constant(constant) => self.constant(module.constants[constant].init)?,
            Expression::ZeroValue(of_type) => self.zero(of_type),
            Expression::Splat { size, value } => {
                Value::from_iter(std::iter::repeat_n(self.constant(value)?[0], size as usize))
            }
            Expression::Compose { ty, ref components } => {
                let mut value = Value::new();
                for component in components {
                    value.extend(self.constant(*component)?);
                }
                mark_fields(self.game, ty, &mut value);
                value
            }
            _ => bail!("it has an `override` that depends on another, which cannot be followed"),
        })
    }

    /// The type of an expression, or if it is a pointer of what it points to.
    pub(super) fn pointee(&self, frame: &Frame<'a>, expression: Handle<Expression>) -> Cow<'a, TypeInner> {
        match *frame.code.type_of(expression) {
            TypeInner::Pointer { base, .. } => Cow::Borrowed(&frame.code.module.types[base].inner),
            TypeInner::ValuePointer { size: Some(size), scalar, .. } => {
                Cow::Owned(TypeInner::Vector { size, scalar })
            }
            ref plain => Cow::Borrowed(plain),
        }
    }

    /// A member, an element, a column or a component: either its value, or a pointer to it.
    fn access(
        &mut self,
        frame: &mut Frame<'a>,
        handle: Handle<Expression>,
        base: Handle<Expression>,
        index: Scalar,
    ) -> Result<Value> {
        let (module, whole) = (frame.code.module, self.pointee(frame, base));
        let length = length_of(module, &self.pointee(frame, handle));
        let start = if let TypeInner::Struct { members, .. } = &*whole {
            members[..index.bits as usize]
                .iter()
                .map(|member| length_of(module, &module.types[member.ty].inner))
                .sum()
        } else {
            let last = length_of(module, &whole) / length - 1;
            if index.bits as usize > last {
                let what = format!(
                    "the index {} is past the last, {last}, and drivers differ on what that gives",
                    index.bits
                );
                self.warn(frame.code.function.expressions.get_span(handle), &what);
            }
            last.min(index.bits as usize) * length
        };

        let mut part: Value = if frame.code.type_of(base).pointer_space().is_some() {
            let pointer = self.operand(frame, base)?[0];
            Value::from([Scalar { bits: pointer.bits + start as u32, ..pointer }])
        } else if let Some(value) = &frame.values[base.index()] {
            value[start..][..length].into()
        } else {
            self.evaluate(frame, base)?[start..][..length].into()
        };
        let choice = self.trace.causes.remote(index.cause);
        part.iter_mut().for_each(|scalar| scalar.cause = self.trace.causes.both(scalar.cause, choice));
        Ok(part)
    }

    pub(super) fn kind_of(frame: &Frame<'a>, expression: Handle<Expression>) -> ScalarKind {
        frame.code.kind_of(expression).unwrap_or(ScalarKind::Uint)
    }
}

fn scalar_of(literal: Literal) -> Result<Scalar> {
    Ok(match literal {
        Literal::U32(number) => Scalar::of(number),
        Literal::I32(number) => Scalar::of(number.cast_unsigned()),
        Literal::F32(number) => Scalar::of_float(number),
        Literal::Bool(flag) => Scalar::of(flag.into()),
        _ => bail!("it has a number that is not of 32 bits"),
    })
}
