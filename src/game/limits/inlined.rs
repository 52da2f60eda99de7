//! The limits that a driver needs, on a shader with every call replaced by the function that it calls.

use super::values::check_values;
use crate::game::{
    compiled::{Code, Compiled},
    program::{MAX_BRANCHES, long_ladder},
    statements::blocks_in,
};
use anyhow::Result;
use naga::{Expression, Statement, SwitchCase, TypeInner};

/// One for each expression and statement. A variable or a copy counts one for each word in it.
const MAX_OPERATIONS: u64 = 250_000;
/// Mesa's software driver loses track of `if`s and loops that are 80 deep.
const MAX_NESTING: u32 = 72;

#[derive(Clone, Copy, Default)]
struct Size {
    operations: u64,
    nesting: u32,
    may_return: bool,
    may_continue: bool,
    /// For a `switch`, how many of its branches may do either.
    leaving_branches: u32,
}

pub fn check_inlined(compiled: &Compiled) -> Result<()> {
    let module = &compiled.module;
    // naga puts a function after all that it calls.
    let mut sizes = Vec::new();
    let functions = module.functions.iter().map(|(handle, _)| compiled.function(handle));
    for code in functions.chain(compiled.entry_points()) {
        let mut size = size_of_all(code, code.function.body.iter(), &sizes);
        for (_, variable) in code.function.local_variables.iter() {
            size.operations += words(code, &module.types[variable.ty].inner);
        }
        check_values(compiled, code)?;
        let fault = if size.operations > MAX_OPERATIONS {
            format!("has {} operations, past the limit of {MAX_OPERATIONS}", size.operations)
        } else if size.nesting > MAX_NESTING {
            format!(
                "nests {} deep, past the limit of {MAX_NESTING}; each `if`, loop and early `return` is a level",
                size.nesting
            )
        } else {
            sizes.push(size);
            continue;
        };
        let message = format!("with every call inlined, as drivers do, `{}` {fault}", code.name());
        return Err(compiled.source.error_at(compiled.name_span(code), message));
    }
    Ok(())
}

impl Size {
    fn may_leave(&self) -> bool {
        self.may_return || self.may_continue
    }

    fn include(&mut self, part: Size, levels_down: u32) {
        self.operations += part.operations;
        self.nesting = self.nesting.max(part.nesting + levels_down);
        self.may_return |= part.may_return;
        self.may_continue |= part.may_continue;
    }
}

/// `called` has the size of each function that the statements may call.
fn size_of_all<'a>(code: Code, statements: impl Iterator<Item = &'a Statement>, called: &[Size]) -> Size {
    let mut size = Size::default();
    // A driver puts all that follows `if done { return; }` in an `else`.
    let mut early_exits = 0;
    for statement in statements {
        let part = size_of_statement(code, statement, called);
        size.include(part, early_exits);
        early_exits += part.leaving_branches.max(part.may_leave().into());
    }
    size
}

fn size_of_statement(code: Code, statement: &Statement, called: &[Size]) -> Size {
    let mut size = Size { operations: 1, ..Size::default() };
    if let Some(steps) = long_ladder(code.function, statement) {
        // A program has these side by side, each inside two `if`s.
        size.include(size_of_all(code, steps.into_iter(), called), 2);
        return size;
    }
    if let Statement::Switch { cases, .. } = statement {
        return size_of_switch(code, cases, called);
    }
    for block in blocks_in(statement) {
        let levels_down = u32::from(!matches!(statement, Statement::Block(_)));
        size.include(size_of_all(code, block.iter(), called), levels_down);
    }
    match statement {
        Statement::Emit(expressions) => {
            size.operations = expressions.clone().map(|handle| size_of_expression(code, handle)).sum();
        }
        Statement::Store { value, .. } => size.operations = words(code, code.type_of(*value)),
        Statement::Call { function, arguments, .. } => {
            size.include(Size { may_return: false, ..called[function.index()] }, 0);
            size.operations += arguments.iter().map(|value| words(code, code.type_of(*value))).sum::<u64>();
        }
        Statement::Return { .. } => size.may_return = true,
        Statement::Continue => size.may_continue = true,
        Statement::Loop { .. } => size.may_continue = false,
        _ => {}
    }
    size
}

/// A driver may put each branch inside the one before. A program's switches are short, which bounds that,
/// but a branch that leaves early is a level in any case.
fn size_of_switch(code: Code, cases: &[SwitchCase], called: &[Size]) -> Size {
    let mut size = Size { operations: cases.len() as u64, ..Size::default() };
    let mut other_branches = 0;
    for case in cases.iter().filter(|case| !case.fall_through) {
        let part = size_of_all(code, case.body.iter(), called);
        size.include(part, 0);
        if part.may_leave() {
            size.leaving_branches += 1;
        } else {
            other_branches += 1;
        }
    }
    size.nesting += size.leaving_branches + other_branches.min(MAX_BRANCHES as u32);
    size
}

fn size_of_expression(code: Code, handle: naga::Handle<Expression>) -> u64 {
    match code.function.expressions[handle] {
        Expression::Load { .. } | Expression::Compose { .. } => words(code, code.type_of(handle)),
        // To index a value, rather than a variable, a driver first copies it.
        Expression::Access { base, .. } => words(code, code.type_of(base)),
        _ => 1,
    }
}

/// A vector or a matrix is one value to a driver.
fn words(code: Code, of_type: &TypeInner) -> u64 {
    match of_type {
        TypeInner::Array { .. } | TypeInner::Struct { .. } => {
            u64::from(of_type.size(code.module.to_ctx()) / 4)
        }
        _ => 1,
    }
}
