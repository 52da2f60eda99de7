//! The WGSL that a driver is given for one pass, which means the same on every backend.
//!
//! 1. The declarations that the entry points reach are cut out of the game's text. Nothing else
//!    goes in, so an edit elsewhere leaves the result as it was, to the byte.
//! 2. naga parses those, along with any polyfills that they need.
//! 3. Each operation that the backend could get wrong becomes a call to a polyfill.
//! 4. Long `else if` ladders and `switch`es are laid flat, since drivers cannot nest very deep.
//! 5. naga writes the result out. It brackets everything, so a browser accepts `a || b && c`.

mod discards;
mod guards;
mod ladders;
mod polyfills;
mod switches;
mod writing;

pub use ladders::long_ladder;
pub use switches::MAX_BRANCHES;

use super::compiled::Compiled;
use anyhow::{Context, Result, anyhow, ensure};
use naga::{Expression, Function, Module, Span, Statement};
use std::collections::HashMap;

/// What will run a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    Vulkan,
    Metal,
    Dx12,
    /// OpenGL, OpenGL ES and WebGL2.
    Gl,
    /// A browser's own WebGPU.
    WebGpu,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program {
    pub wgsl: String,
    /// What `wgsl` calls the entry points, in the order that they were asked for. naga renames a few,
    /// such as `blur2` to `blur2_`.
    pub entry_points: Vec<String>,
}

/// `discards.rs` explains `compiles_once`.
pub fn program(
    compiled: &Compiled,
    entry_points: &[&str],
    backend: Backend,
    compiles_once: bool,
) -> Result<Program> {
    for name in entry_points {
        ensure!(compiled.entry_points().any(|code| code.name() == *name), "there is no entry point `{name}`");
    }
    let reached = compiled.declarations.reached_from(entry_points);
    let mut guards = HashMap::new();
    for code in compiled.code_of(&reached) {
        guards.insert(code.name(), guards::find(code, backend));
    }

    // The polyfills come first, because naga wants a function before its callers.
    let needed = guards.values().flat_map(|in_function| in_function.values().map(|guard| &guard.polyfill));
    let text = polyfills::text_of(needed.collect()) + &compiled.declarations.text_of(&reached);
    let mut module = naga::front::wgsl::parse_str(&text)
        .map_err(|error| anyhow!("cannot make {entry_points:?} portable: {}", error.message()))?;

    let mut handles = HashMap::new();
    for (handle, function) in module.functions.iter() {
        handles.insert(function.name.clone().unwrap_or_default(), handle);
    }
    for function in functions_mut(&mut module) {
        // A function's expressions are numbered alike here and in the whole game.
        if let Some(guards) = guards.get(function.name.as_deref().unwrap_or_default()) {
            guards::apply(function, guards, &handles);
        }
    }
    ladders::flatten_all(&mut module);
    if backend == Backend::Gl {
        switches::split_all(&mut module);
    }
    if compiles_once {
        discards::add_to_all(&mut module);
    }
    writing::write(module, entry_points).with_context(|| format!("cannot make {entry_points:?} portable"))
}

fn functions_mut(module: &mut Module) -> impl Iterator<Item = &mut Function> {
    let entry_points = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    module.functions.iter_mut().map(|(_, function)| function).chain(entry_points)
}

/// Once branches are laid flat, a compiler can no longer see that one of them always returns.
fn end_with_return(function: &mut Function) {
    if let Some(result) = &function.result
        && !matches!(function.body.last(), Some(Statement::Return { .. }))
    {
        let zero = function.expressions.append(Expression::ZeroValue(result.ty), Span::UNDEFINED);
        function.body.push(Statement::Return { value: Some(zero) }, Span::UNDEFINED);
    }
}
