//! WGSL's built-in functions. Those on integers are exact. Those on floats may differ from a GPU's in the last bits.

use super::{Interpreter, operators::component};
use crate::explain::values::{Scalar, Value};
use anyhow::{Result, bail};
use naga::{MathFunction as Function, ScalarKind, TypeInner};

impl Interpreter<'_> {
    /// `of_type` is that of the first argument.
    pub(super) fn math(
        &mut self,
        function: Function,
        of_type: &TypeInner,
        arguments: &[Value],
    ) -> Result<Value> {
        let kind = of_type.scalar_kind().unwrap_or(ScalarKind::Float);
        if function == Function::Dot {
            return Ok(Value::from([self.dot(kind, &arguments[0], &arguments[1])]));
        }
        if let Some(bits) = on_whole_values(function, of_type, arguments) {
            let cause = self.trace.causes.all(arguments.iter().flatten().map(|scalar| scalar.cause));
            return Ok(bits.into_iter().map(|bits| Scalar { cause, ..Scalar::of(bits) }).collect());
        }
        let mut result = Value::new();
        for index in 0..arguments.iter().map(Value::len).max().unwrap_or(0) {
            let operands: Value = arguments.iter().map(|argument| component(argument, index)).collect();
            result.push(self.on_scalars(function, kind, &operands)?);
        }
        Ok(result)
    }

    fn on_scalars(&mut self, function: Function, kind: ScalarKind, operands: &[Scalar]) -> Result<Scalar> {
        // The least or the greatest depends on the winner alone.
        let least = |a: Scalar, b: Scalar| if b.number(kind) < a.number(kind) { b } else { a };
        let greatest = |a: Scalar, b: Scalar| if b.number(kind) > a.number(kind) { b } else { a };
        let winner = match (function, operands) {
            (Function::Min, &[a, b]) => Some(least(a, b)),
            (Function::Max, &[a, b]) => Some(greatest(a, b)),
            (Function::Clamp, &[value, low, high]) => Some(least(greatest(value, low), high)),
            _ => None,
        };
        if let Some(winner) = winner {
            let meaning = winner.meaning.or(operands.iter().find_map(|operand| self.unit_of(*operand)));
            return Ok(Scalar { meaning, ..winner });
        }

        let bits = match kind {
            ScalarKind::Float => on_floats(function, operands).map(f32::to_bits),
            _ => on_integers(function, kind == ScalarKind::Sint, operands),
        };
        let Some(bits) = bits else { bail!("the built-in `{function:?}` cannot be followed") };
        let cause = self.trace.causes.all(operands.iter().map(|operand| operand.cause));
        let meaning = self.unit_of(operands[0]).filter(|_| function == Function::Abs);
        Ok(Scalar { bits, cause, meaning, set_by: None })
    }
}

fn on_integers(function: Function, is_signed: bool, operands: &[Scalar]) -> Option<u32> {
    let operand = |index: usize| operands.get(index).map_or(0, |scalar| scalar.bits);
    let (a, signed) = (operand(0), operand(0).cast_signed());
    let bytes = |word: u32, is_signed: bool| {
        word.to_le_bytes()
            .map(move |byte| if is_signed { i32::from(byte.cast_signed()) } else { byte.into() })
    };
    Some(match function {
        Function::Abs if is_signed => signed.unsigned_abs(),
        Function::Abs => a,
        Function::Sign => signed.signum().cast_unsigned(),
        Function::CountOneBits => a.count_ones(),
        Function::CountLeadingZeros => a.leading_zeros(),
        Function::CountTrailingZeros => a.trailing_zeros(),
        Function::ReverseBits => a.reverse_bits(),
        Function::FirstTrailingBit if a == 0 => u32::MAX,
        Function::FirstTrailingBit => a.trailing_zeros(),
        Function::FirstLeadingBit => {
            (if is_signed && signed < 0 { !a } else { a }).checked_ilog2().unwrap_or(u32::MAX)
        }
        Function::ExtractBits => match bit_range(operand(1), operand(2)) {
            (_, 0) => 0,
            (offset, count) if is_signed => (signed << (32 - offset - count) >> (32 - count)).cast_unsigned(),
            (offset, count) => a << (32 - offset - count) >> (32 - count),
        },
        Function::InsertBits => {
            let (offset, count) = bit_range(operand(2), operand(3));
            let mask = (((1_u64 << count) - 1) << offset) as u32;
            a & !mask | operand(1).wrapping_shl(offset) & mask
        }
        Function::Dot4I8Packed | Function::Dot4U8Packed => {
            let [left, right] = [a, operand(1)].map(|word| bytes(word, function == Function::Dot4I8Packed));
            left.iter().zip(right).map(|(left, right)| left * right).sum::<i32>().cast_unsigned()
        }
        _ => return None,
    })
}

/// As much of it as is within the word.
fn bit_range(offset: u32, count: u32) -> (u32, u32) {
    (offset.min(32), count.min(32 - offset.min(32)))
}

fn on_floats(function: Function, operands: &[Scalar]) -> Option<f32> {
    let [a, b, c] = [0, 1, 2].map(|index| operands.get(index).map_or(0.0, |scalar: &Scalar| scalar.float()));
    Some(match function {
        Function::Abs => a.abs(),
        Function::Sign if a == 0.0 => 0.0,
        Function::Sign => a.signum(),
        Function::Saturate => a.clamp(0.0, 1.0),
        Function::Floor => a.floor(),
        Function::Ceil => a.ceil(),
        Function::Round => a.round_ties_even(),
        Function::Trunc => a.trunc(),
        Function::Fract => a - a.floor(),
        Function::Sqrt => a.sqrt(),
        Function::InverseSqrt => a.sqrt().recip(),
        Function::Pow => a.powf(b),
        Function::Exp => a.exp(),
        Function::Exp2 => a.exp2(),
        Function::Log => a.ln(),
        Function::Log2 => a.log2(),
        Function::Ldexp => a * 2_f32.powi(operands[1].bits.cast_signed()),
        Function::Sin => a.sin(),
        Function::Cos => a.cos(),
        Function::Tan => a.tan(),
        Function::Asin => a.asin(),
        Function::Acos => a.acos(),
        Function::Atan => a.atan(),
        Function::Atan2 => a.atan2(b),
        Function::Sinh => a.sinh(),
        Function::Cosh => a.cosh(),
        Function::Tanh => a.tanh(),
        Function::Asinh => a.asinh(),
        Function::Acosh => a.acosh(),
        Function::Atanh => a.atanh(),
        Function::Radians => a.to_radians(),
        Function::Degrees => a.to_degrees(),
        Function::Fma => a * b + c,
        Function::Mix => a * (1.0 - c) + b * c,
        Function::Step => f32::from(a <= b),
        Function::SmoothStep => {
            let t = ((c - a) / (b - a)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        _ => return None,
    })
}

/// The functions that do not work one component at a time. `None` for any other.
fn on_whole_values(function: Function, of_type: &TypeInner, arguments: &[Value]) -> Option<Vec<u32>> {
    let floats =
        |index: usize| -> Vec<f32> { arguments[index].iter().map(|scalar| scalar.float()).collect() };
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let numbers = match function {
        Function::Length => vec![dot(&floats(0), &floats(0)).sqrt()],
        Function::Distance => {
            vec![floats(0).iter().zip(floats(1)).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt()]
        }
        Function::Normalize => floats(0).iter().map(|a| a / dot(&floats(0), &floats(0)).sqrt()).collect(),
        Function::Reflect => {
            floats(0).iter().zip(floats(1)).map(|(a, b)| a - 2.0 * dot(&floats(0), &floats(1)) * b).collect()
        }
        Function::Cross => {
            let (a, b) = (floats(0), floats(1));
            [(1, 2), (2, 0), (0, 1)].iter().map(|&(i, j)| a[i] * b[j] - a[j] * b[i]).collect()
        }
        Function::Modf => {
            floats(0).iter().map(|a| a.fract()).chain(floats(0).iter().map(|a| a.trunc())).collect()
        }
        Function::Transpose => {
            let TypeInner::Matrix { rows, .. } = *of_type else { return None };
            (0..rows as usize)
                .flat_map(|row| floats(0).into_iter().skip(row).step_by(rows as usize))
                .collect()
        }
        _ => return packing(function, &arguments[0]),
    };
    Some(numbers.into_iter().map(f32::to_bits).collect())
}

/// Between a word and a vector of small numbers.
fn packing(function: Function, argument: &[Scalar]) -> Option<Vec<u32>> {
    let pack = |part: &dyn Fn(Scalar) -> i64| {
        let bits = 32 / argument.len() as u32;
        let placed = (0..)
            .zip(argument)
            .map(|(index, it)| (part(*it) as u32 & (u32::MAX >> (32 - bits))) << (index * bits));
        vec![placed.sum()]
    };
    let normalised =
        |low: f32, scale: f32| pack(&|it| (0.5 + scale * it.float().clamp(low, 1.0)).floor() as i64);
    let unpack = |bits: u32, is_signed: bool| -> Vec<i64> {
        let at_top = (1..=32 / bits).map(|count| argument[0].bits << (32 - count * bits));
        at_top
            .map(|word| (if is_signed { i64::from(word.cast_signed()) } else { word.into() }) >> (32 - bits))
            .collect()
    };
    let scaled = |parts: Vec<i64>, scale: f32| {
        parts.iter().map(|it| (*it as f32 / scale).max(-1.0).to_bits()).collect()
    };
    Some(match function {
        Function::Pack4xI8 | Function::Pack4xU8 => pack(&|it| it.bits.into()),
        Function::Pack4xI8Clamp => pack(&|it| it.bits.cast_signed().clamp(-128, 127).into()),
        Function::Pack4xU8Clamp => pack(&|it| it.bits.min(255).into()),
        Function::Pack4x8unorm => normalised(0.0, 255.0),
        Function::Pack4x8snorm => normalised(-1.0, 127.0),
        Function::Pack2x16unorm => normalised(0.0, 65535.0),
        Function::Pack2x16snorm => normalised(-1.0, 32767.0),
        Function::Unpack4xI8 | Function::Unpack4xU8 => {
            unpack(8, function == Function::Unpack4xI8).iter().map(|part| *part as u32).collect()
        }
        Function::Unpack4x8unorm => scaled(unpack(8, false), 255.0),
        Function::Unpack4x8snorm => scaled(unpack(8, true), 127.0),
        Function::Unpack2x16unorm => scaled(unpack(16, false), 65535.0),
        Function::Unpack2x16snorm => scaled(unpack(16, true), 32767.0),
        _ => return None,
    })
}
