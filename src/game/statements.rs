//! Walking naga's tree of statements.

use naga::{Block, Statement};

/// The blocks directly inside a statement.
pub fn blocks_in(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        _ => Vec::new(),
    }
}

pub fn blocks_in_mut(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
        _ => Vec::new(),
    }
}

/// Every statement inside a statement, however deep, in no particular order.
pub fn statements_in(statement: &Statement) -> Vec<&Statement> {
    let mut found = Vec::new();
    let mut waiting = blocks_in(statement);
    while let Some(block) = waiting.pop() {
        for inner in block {
            found.push(inner);
            waiting.extend(blocks_in(inner));
        }
    }
    found
}
