//! Has naga write a module as WGSL, in a form that naga itself and a browser will both read back.

use super::{Program, functions_mut};
use crate::game::advice::plain_words;
use anyhow::{Result, anyhow};
use naga::{
    Block, Expression, Function, Module, Statement,
    back::{pipeline_constants::process_overrides, wgsl},
    valid::{Capabilities, ValidationFlags, Validator},
};

/// naga allows `textureSample` and `fwidth` inside any `if`. A browser does so only when it is asked to.
const HEADER: &str = "diagnostic(off, derivative_uniformity);\n\n";
/// Parsers give up on brackets that are about a hundred deep.
const MAX_DEPTH: usize = 24;

pub fn write(mut module: Module, entry_points: &[&str]) -> Result<Program> {
    let validated = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
    let mut info = validated.map_err(|error| anyhow!(plain_words(error.as_inner())))?;
    if !module.overrides.is_empty() {
        // The host sets no `override`, and naga cannot write one that depends on another.
        let (settled, its_info) = process_overrides(&module, &info, None, &Default::default())?;
        (module, info) = (settled.into_owned(), its_info.into_owned());
    }
    for function in functions_mut(&mut module) {
        keep_lets(function);
        name_deep_expressions(function);
    }
    let wgsl = HEADER.to_owned() + &wgsl::write_string(&module, &info, wgsl::WriterFlags::empty())?;

    let written_names = written_entry_points(&wgsl);
    let mut names = Vec::new();
    for name in entry_points {
        let index = module.entry_points.iter().position(|entry| entry.name == *name);
        let written = index.and_then(|index| written_names.get(index));
        names.push(written.ok_or_else(|| anyhow!("`{name}` was not written"))?.to_string());
    }
    Ok(Program { wgsl, entry_points: names })
}

/// naga would write `let one = 1; one << 31u` as `1i << 31u`. That is a constant expression, in which an
/// overflow is an error. Its writer keeps a `let` only for an expression that an `Emit` statement covers.
fn keep_lets(function: &mut Function) {
    let mut lets = Vec::new();
    for &handle in function.named_expressions.keys() {
        if let Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_) =
            function.expressions[handle]
        {
            lets.push(Statement::Emit(naga::Range::new_from_bounds(handle, handle)));
        }
    }
    function.body.splice(0..0, Block::from_vec(lets));
}

/// naga writes `a + b + c` as `((a + b) + c)`. A `let` now and then keeps a long sum shallow.
fn name_deep_expressions(function: &mut Function) {
    let mut depths: Vec<usize> = Vec::new();
    for (handle, expression) in function.expressions.iter() {
        let operands = match *expression {
            Expression::Binary { left, right, .. } => vec![left, right],
            Expression::Unary { expr, .. } | Expression::As { expr, .. } => vec![expr],
            Expression::Swizzle { vector, .. } => vec![vector],
            Expression::Select { condition, accept, reject } => vec![condition, accept, reject],
            Expression::Math { arg, arg1, arg2, arg3, .. } => {
                [Some(arg), arg1, arg2, arg3].into_iter().flatten().collect()
            }
            _ => Vec::new(),
        };
        let depth = operands.iter().map(|operand| depths[operand.index()] + 1).max().unwrap_or(0);
        if depth >= MAX_DEPTH {
            function.named_expressions.entry(handle).or_insert_with(|| "part".to_owned());
        }
        depths.push(if function.named_expressions.contains_key(&handle) { 0 } else { depth });
    }
}

/// The writer does not say what it called them. Each is on the line after its `@vertex` or `@fragment`.
fn written_entry_points(wgsl: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for (before, line) in wgsl.lines().zip(wgsl.lines().skip(1)) {
        if matches!(before.trim_end(), "@vertex" | "@fragment")
            && let Some((name, _)) = line.trim_start_matches("fn ").split_once('(')
        {
            names.push(name);
        }
    }
    names
}
