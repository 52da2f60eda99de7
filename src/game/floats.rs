//! Finds float arithmetic in the passes that write state, scratch or tables. Drivers round it differently.

use super::{
    Pass,
    compiled::{Code, Compiled},
};
use naga::{BinaryOperator, Binding, Expression, Handle, Interpolation, MathFunction, ScalarKind, TypeInner};
use std::collections::BTreeSet;

/// A line for each file that has any in a pass, and one for all the vertex shaders that only place things.
pub fn float_arithmetic(compiled: &Compiled, passes: &[Pass]) -> Vec<String> {
    let reached = |entry: &str| compiled.code_of(&compiled.declarations.reached_from(&[entry]));
    let mut notes = Vec::new();
    let mut placing = Vec::new();
    for pass in passes.iter().filter(|pass| pass.target.is_some()) {
        let mut rules = reached(&pass.fragment);
        // A vertex shader has to give its position in floats. Rounding then matters only at a texel's edge,
        // unless the shader also turns a float into an integer or a decision.
        let vertex = reached(&pass.vertex);
        if vertex.iter().any(|code| depends_on_a_float(*code)) {
            rules.extend(vertex);
        } else {
            placing.extend(vertex);
        }
        for in_one_file in places_in(compiled, &rules).chunk_by(|a, b| file_of(a) == file_of(b)) {
            let (places, name) = (in_one_file.join(", "), &pass.name);
            notes.push(format!(
                "{places}: float arithmetic in the pass `{name}`, which drivers may round differently"
            ));
        }
    }
    let places = places_in(compiled, &placing).join(", ");
    if !places.is_empty() {
        notes.push(format!(
            "{places}: floats place vertices, which is safe while points keep off texels' edges, and edges off their centres"
        ));
    }
    notes
}

/// The file and line of each piece of float arithmetic in these functions, in order.
fn places_in(compiled: &Compiled, functions: &[Code]) -> Vec<String> {
    let mut offsets = BTreeSet::new();
    for code in functions {
        for (handle, _) in code.function.expressions.iter() {
            if is_rounded(*code, handle)
                && let Some(bytes) = code.function.expressions.get_span(handle).to_range()
            {
                offsets.insert(bytes.start);
            }
        }
    }
    let mut places: Vec<String> = offsets.into_iter().map(|offset| compiled.source.place(offset)).collect();
    places.dedup();
    places
}

fn file_of(place: &str) -> &str {
    place.rsplit_once(':').map_or(place, |(file, _line)| file)
}

/// Copying, comparing and truncating a float are exact, so `vec2u(position.xy)` does not count.
fn is_rounded(code: Code, handle: Handle<Expression>) -> bool {
    use {BinaryOperator::*, MathFunction::*};
    match code.function.expressions[handle] {
        Expression::Binary { op: Add | Subtract | Multiply | Divide | Modulo, .. } => is_float(code, handle),
        Expression::Math { fun: Abs | Min | Max | Floor | Ceil | Trunc | Sign, .. } => false,
        Expression::Math { arg, .. } => is_float(code, handle) || is_float(code, arg),
        Expression::As { expr, convert: Some(_), .. } => {
            is_float(code, handle) && matches!(code.kind_of(expr), Some(ScalarKind::Sint | ScalarKind::Uint))
        }
        Expression::Derivative { .. } | Expression::ImageSample { .. } => true,
        Expression::FunctionArgument(index) => {
            let argument = &code.function.arguments[index as usize];
            match &code.module.types[argument.ty].inner {
                TypeInner::Struct { members, .. } if is_entry_point(code) => {
                    members.iter().any(|member| is_interpolated(member.binding.as_ref()))
                }
                _ => is_interpolated(argument.binding.as_ref()),
            }
        }
        _ => false,
    }
}

fn depends_on_a_float(code: Code) -> bool {
    code.function.expressions.iter().any(|(handle, expression)| match *expression {
        Expression::As { expr: operand, .. }
        | Expression::Binary { left: operand, .. }
        | Expression::Math { arg: operand, .. } => is_float(code, operand) && !is_float(code, handle),
        _ => false,
    })
}

fn is_float(code: Code, expression: Handle<Expression>) -> bool {
    code.kind_of(expression) == Some(ScalarKind::Float)
}

fn is_entry_point(code: Code) -> bool {
    code.module.entry_points.iter().any(|entry| entry.name == code.name())
}

/// Whether the driver blends this value from the corners of a triangle.
fn is_interpolated(binding: Option<&Binding>) -> bool {
    matches!(
        binding,
        Some(Binding::Location {
            interpolation: Some(Interpolation::Perspective | Interpolation::Linear),
            ..
        })
    )
}
