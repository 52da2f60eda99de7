//! The limit on the size of one variable or value.

use crate::game::{
    compiled::{Code, Compiled},
    source::Source,
};
use anyhow::{Error, Result};
use naga::{Expression, Module, Span};

/// Room for a level or a font that is written out as an array.
const MAX_BYTES: u32 = 1 << 16;
/// A driver never sees a constant whose every index is a constant too, so that may be larger.
const MAX_CONSTANT_BYTES: u32 = 1 << 20;

/// `declared` has no function bodies yet. To index `array<u32, 400000000>()` there, naga would write it out.
pub fn check_constants(source: &Source, declared: &Module) -> Result<()> {
    for (handle, constant) in declared.constants.iter() {
        let bytes = declared.types[constant.ty].inner.size(declared.to_ctx());
        if bytes > MAX_CONSTANT_BYTES {
            return Err(too_large(source, declared.constants.get_span(handle), bytes));
        }
    }
    Ok(())
}

/// Looks at values and variables rather than at types, since a type need not be written anywhere.
pub fn check_values(compiled: &Compiled, code: Code) -> Result<()> {
    let (module, function) = (code.module, code.function);
    let mut found = Vec::new();
    for (handle, variable) in function.local_variables.iter() {
        found.push((&module.types[variable.ty].inner, function.local_variables.get_span(handle)));
    }
    for (handle, expression) in function.expressions.iter() {
        found.push(match *expression {
            Expression::GlobalVariable(global) => {
                let variables = &module.global_variables;
                (&module.types[variables[global].ty].inner, variables.get_span(global))
            }
            _ => (code.type_of(handle), function.expressions.get_span(handle)),
        });
    }
    for (of_type, place) in found {
        let bytes = of_type.size(module.to_ctx());
        if bytes > MAX_BYTES {
            let place = if place.is_defined() { place } else { compiled.name_span(code) };
            return Err(too_large(&compiled.source, place, bytes));
        }
    }
    Ok(())
}

fn too_large(source: &Source, place: Span, bytes: u32) -> Error {
    source.error_at(place, format!("this takes {bytes} bytes, past the limit of {MAX_BYTES}; use a table"))
}
