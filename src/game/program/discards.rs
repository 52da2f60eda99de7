//! Halves the time that Mesa's software driver takes to compile a fragment shader.
//!
//! If a shader replaces its pixels and cannot discard, that driver compiles it twice: for tiles that it
//! covers in part, and again for tiles that it covers whole. A `discard` that never happens leaves only the
//! first, which is a little slower on a large target and just as quick on a small one.
//!
//! This is for Vulkan only. On GL a `discard` keeps loops from being unrolled, and so brings them nearer to
//! the driver's limit on rounds.

use naga::{
    Binding, Block, BuiltIn, Expression, Function, FunctionArgument, Handle, Literal, Module, Scalar,
    ShaderStage, Span, Statement, Type, TypeInner, UniqueArena, VectorSize,
};

/// Starts each fragment shader with `if position.x < 0.0 { discard; }`.
pub fn add_to_all(module: &mut Module) {
    for entry in module.entry_points.iter_mut().filter(|entry| entry.stage == ShaderStage::Fragment) {
        let function = &mut entry.function;
        let (argument, member) = position_among_arguments(function, &mut module.types);
        let mut append = |expression| function.expressions.append(expression, Span::UNDEFINED);
        let zero = append(Expression::Literal(Literal::F32(0.0)));
        let mut position: Handle<Expression> = append(Expression::FunctionArgument(argument));
        let mut first_computed = None;
        if let Some(index) = member {
            position = append(Expression::AccessIndex { base: position, index });
            first_computed = Some(position);
        }
        let x = append(Expression::AccessIndex { base: position, index: 0 });
        let condition = append(Expression::Binary { op: naga::BinaryOperator::Less, left: x, right: zero });

        let compute = Statement::Emit(naga::Range::new_from_bounds(first_computed.unwrap_or(x), condition));
        let discard =
            Statement::If { condition, accept: Block::from_vec(vec![Statement::Kill]), reject: Block::new() };
        function.body.splice(0..0, Block::from_vec(vec![compute, discard]));
    }
}

/// Which argument has `@builtin(position)`, and which member of it if it is a struct. If none has, one is added.
fn position_among_arguments(function: &mut Function, types: &mut UniqueArena<Type>) -> (u32, Option<u32>) {
    let is_position =
        |binding: &Option<Binding>| matches!(binding, Some(Binding::BuiltIn(BuiltIn::Position { .. })));
    for (index, argument) in (0..).zip(&function.arguments) {
        if is_position(&argument.binding) {
            return (index, None);
        }
        if let TypeInner::Struct { members, .. } = &types[argument.ty].inner
            && let Some(member) = members.iter().position(|member| is_position(&member.binding))
        {
            return (index, Some(member as u32));
        }
    }
    let vec4f = Type { name: None, inner: TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 } };
    function.arguments.push(FunctionArgument {
        name: Some("position".to_owned()),
        ty: types.insert(vec4f, Span::UNDEFINED),
        binding: Some(Binding::BuiltIn(BuiltIn::Position { invariant: false })),
    });
    (function.arguments.len() as u32 - 1, None)
}
