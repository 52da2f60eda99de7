//! Lays a long ladder of `else if`s flat.
//!
//! naga keeps each `else if` inside the `else` before it, and writes it out so. But WGSL allows only
//! 127 levels of braces, and drivers fewer. A flag does the same work in two levels:
//!
//! ```wgsl
//! undecided = true;
//! if undecided { if a { undecided = false; first(); } }
//! if undecided { if b { undecided = false; second(); } }
//! if undecided { otherwise(); }
//! ```

use super::{end_with_return, functions_mut};
use crate::game::statements::blocks_in_mut;
use naga::{
    Block, Expression, Function, Handle, Literal, LocalVariable, Module, Scalar, Span, Statement, Type,
    TypeInner,
};

/// A ladder with fewer `else if`s than this stays as it is. Mesa can be far slower to compile a flat one.
const LONG: usize = 48;
const NOWHERE: Span = Span::UNDEFINED;

/// If this statement is a long ladder, the statements of all its tests and branches.
pub fn long_ladder<'a>(function: &Function, statement: &'a Statement) -> Option<Vec<&'a Statement>> {
    let mut parts = Vec::new();
    let mut else_ifs = 0;
    let mut step = statement;
    while let Statement::If { accept, reject, .. } = step {
        parts.extend(accept);
        match reject.split_last() {
            Some((next, test)) if is_else_if(function, reject) => {
                parts.extend(test);
                else_ifs += 1;
                step = next;
            }
            _ => {
                parts.extend(reject);
                break;
            }
        }
    }
    (else_ifs >= LONG).then_some(parts)
}

/// Whether an `else` block ends with an `if`, and before that names nothing that a later step could use.
fn is_else_if(function: &Function, block: &Block) -> bool {
    let is_named = |expression| function.named_expressions.contains_key(&expression);
    let names_something = |statement: &Statement| match statement {
        Statement::Emit(expressions) => expressions.clone().any(is_named),
        Statement::Call { result, .. } => result.is_some_and(is_named),
        _ => false,
    };
    matches!(block.last(), Some(Statement::If { .. })) && !block.iter().any(names_something)
}

pub fn flatten_all(module: &mut Module) {
    let boolean = module.types.insert(Type { name: None, inner: TypeInner::Scalar(Scalar::BOOL) }, NOWHERE);
    for function in functions_mut(module) {
        let mut body = std::mem::take(&mut function.body);
        let mut flattener = Flattener { function, boolean, has_flattened: false };
        flattener.block(&mut body);
        flattener.function.body = body;
        if flattener.has_flattened {
            end_with_return(function);
        }
    }
}

struct Flattener<'a> {
    function: &'a mut Function,
    boolean: Handle<Type>,
    has_flattened: bool,
}

impl Flattener<'_> {
    fn block(&mut self, block: &mut Block) {
        for statement in block.iter_mut() {
            if long_ladder(self.function, statement).is_some() {
                let ladder = std::mem::replace(statement, Statement::Break);
                *statement = Statement::Block(self.flatten(ladder));
                self.has_flattened = true;
            }
            for inner in blocks_in_mut(statement) {
                self.block(inner);
            }
        }
    }

    fn flatten(&mut self, ladder: Statement) -> Block {
        let flag = LocalVariable { name: Some("undecided".to_owned()), ty: self.boolean, init: None };
        let flag = self.function.local_variables.append(flag, NOWHERE);
        let pointer = self.append(Expression::LocalVariable(flag));
        let [no, yes] = [false, true].map(|value| self.append(Expression::Literal(Literal::Bool(value))));

        let mut flat = Block::from_vec(vec![Statement::Store { pointer, value: yes }]);
        let mut rest = Block::from_vec(vec![ladder]);
        while !rest.is_empty() {
            let mut step = std::mem::take(&mut rest);
            if is_else_if(self.function, &step)
                && let Some(Statement::If { accept, reject, .. }) = step.last_mut()
            {
                accept.splice(0..0, Block::from_vec(vec![Statement::Store { pointer, value: no }]));
                rest = std::mem::take(reject);
            }
            let condition = self.append(Expression::Load { pointer });
            flat.push(Statement::Emit(naga::Range::new_from_bounds(condition, condition)), NOWHERE);
            flat.push(Statement::If { condition, accept: step, reject: Block::new() }, NOWHERE);
        }
        flat
    }

    fn append(&mut self, expression: Expression) -> Handle<Expression> {
        self.function.expressions.append(expression, NOWHERE)
    }
}
