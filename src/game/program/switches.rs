//! Splits a long `switch` into several short ones, side by side.
//!
//! On GL, Mesa turns each case into an `if` inside the one before, and its software driver loses
//! track of `if`s that are 80 deep. Only one of the short switches has a case that matches:
//!
//! ```wgsl
//! switch n { case 1 { one(); } case 2 { two(); } default {} }
//! switch n { case 3 { three(); } case 4 { four(); } default {} }
//! switch n { case 1, 2, 3, 4 {} default { otherwise(); } }
//! ```

use super::{end_with_return, functions_mut};
use crate::game::statements::blocks_in_mut;
use naga::{Block, Expression, Handle, Module, Statement, SwitchCase, SwitchValue};

/// The most branches that one `switch` is left with.
pub const MAX_BRANCHES: usize = 16;

pub fn split_all(module: &mut Module) {
    for function in functions_mut(module) {
        if split_in(&mut function.body) {
            end_with_return(function);
        }
    }
}

/// Returns whether any was split.
fn split_in(block: &mut Block) -> bool {
    let mut has_split = false;
    for statement in block.iter_mut() {
        for inner in blocks_in_mut(statement) {
            has_split |= split_in(inner);
        }
        if let Statement::Switch { selector, cases } = statement
            && cases.iter().filter(|case| !case.fall_through).count() > MAX_BRANCHES
        {
            *statement = Statement::Block(split(*selector, cases));
            has_split = true;
        }
    }
    has_split
}

fn split(selector: Handle<Expression>, cases: &[SwitchCase]) -> Block {
    let empty = |value, fall_through| SwitchCase { value, body: Block::new(), fall_through };
    // naga has `case 1, 2 { ... }` as an empty case that falls through to the next.
    let (default, others): (Vec<_>, Vec<_>) = cases
        .split_inclusive(|case| !case.fall_through)
        .partition(|branch| branch.iter().any(|case| case.value == SwitchValue::Default));

    let mut switches = Vec::new();
    for branches in others.chunks(MAX_BRANCHES - 1) {
        let mut cases = branches.concat();
        cases.push(empty(SwitchValue::Default, false));
        switches.push(Statement::Switch { selector, cases });
    }
    let handled = others.concat();
    let mut cases = Vec::new();
    for (index, case) in handled.iter().enumerate() {
        cases.push(empty(case.value, index + 1 < handled.len()));
    }
    cases.extend(default.concat());
    switches.push(Statement::Switch { selector, cases });
    Block::from_vec(switches)
}
