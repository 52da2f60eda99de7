//! One primitive of a pass, at one texel: its vertex shaders, what lies between them, and its fragment shader.

use super::{
    causes::Cause,
    interpreter::{Interpreter, Trace},
    texels::Texels,
    values::{Scalar, Value, length_of},
};
use crate::game::{Code, Game, Pass};
use anyhow::{Context, Result};
use naga::{Binding, BuiltIn, Handle, Interpolation, Type, TypeInner};

/// What one vertex shader returned, piece by piece.
type Corner<'a> = Vec<(&'a Binding, Value)>;

pub struct Shaded {
    pub words: Value,
    /// What it depends on that the primitive is here at all.
    pub coverage: Cause,
}

/// `None` if the fragment shader discards.
pub fn shade(
    game: &Game,
    pass: &Pass,
    primitive: u32,
    texel: [u32; 2],
    texels: &mut Texels,
    trace: &mut Trace,
) -> Result<Option<Shaded>> {
    let entry_point =
        |name: &str| game.compiled.entry_points().find(|code| code.name() == name).context("no such shader");
    let (vertex_shader, fragment_shader) = (entry_point(&pass.vertex)?, entry_point(&pass.fragment)?);
    let to_instance = pass.vertices / pass.primitive.corners();
    let (instance, first) = (primitive / to_instance, primitive % to_instance * pass.primitive.corners());

    let mut corners = Vec::new();
    for vertex in first..first + pass.primitive.corners() {
        let arguments = arguments_for(vertex_shader, |binding| match binding {
            Binding::BuiltIn(BuiltIn::VertexIndex) => Value::from([Scalar::of(vertex)]),
            _ => Value::from([Scalar::of(instance)]),
        });
        let returned = Interpreter::run(game, pass, vertex_shader, arguments, texels, trace)?;
        corners.push(pieces_of(vertex_shader, &returned.unwrap_or_default()));
    }

    let size = game.layout.textures[pass.target.unwrap_or_default()].size();
    let centre = texel.map(|side| side as f32 + 0.5);
    let positions: Vec<Value> = corners.iter().map(position_of).collect();
    let weights = weights_at(&positions, centre, size);
    let arguments = arguments_for(fragment_shader, |binding| match *binding {
        Binding::BuiltIn(BuiltIn::Position { .. }) => {
            [centre[0], centre[1], positions[0][2].float(), 1.0].map(Scalar::of_float).into()
        }
        Binding::BuiltIn(builtin) => Value::from([Scalar::of((builtin == BuiltIn::FrontFacing).into())]),
        Binding::Location { location, interpolation, .. } => {
            let values: Vec<&Value> =
                corners.iter().filter_map(|corner| at_location(corner, location)).collect();
            // A flat value is the first corner's.
            if interpolation == Some(Interpolation::Flat) {
                values[0].clone()
            } else {
                blend(&values, &weights, trace)
            }
        }
    });
    let placed_by = trace.causes.all(positions.iter().flatten().map(|scalar| scalar.cause));
    let coverage = trace.causes.remote(placed_by);
    Ok(Interpreter::run(game, pass, fragment_shader, arguments, texels, trace)?
        .map(|words| Shaded { words, coverage }))
}

/// The bindings of an argument or a result, which is either one value or a struct of them, and their lengths.
fn bindings_of<'a>(
    code: Code<'a>,
    of_type: Handle<Type>,
    own: &'a Option<Binding>,
) -> Vec<(&'a Binding, usize)> {
    let length = |of_type: Handle<Type>| length_of(code.module, &code.module.types[of_type].inner);
    match &code.module.types[of_type].inner {
        TypeInner::Struct { members, .. } => {
            members.iter().filter_map(|member| Some((member.binding.as_ref()?, length(member.ty)))).collect()
        }
        _ => own.iter().map(|binding| (binding, length(of_type))).collect(),
    }
}

fn arguments_for(code: Code, mut value_of: impl FnMut(&Binding) -> Value) -> Vec<Value> {
    let mut arguments = Vec::new();
    for argument in &code.function.arguments {
        let bindings = bindings_of(code, argument.ty, &argument.binding);
        arguments.push(bindings.into_iter().flat_map(|(binding, _)| value_of(binding)).collect());
    }
    arguments
}

fn pieces_of<'a>(code: Code<'a>, mut returned: &[Scalar]) -> Corner<'a> {
    let Some(result) = &code.function.result else { return Vec::new() };
    let mut pieces = Vec::new();
    for (binding, length) in bindings_of(code, result.ty, &result.binding) {
        pieces.push((binding, returned[..length].into()));
        returned = &returned[length..];
    }
    pieces
}

fn position_of(corner: &Corner) -> Value {
    let position =
        corner.iter().find(|(binding, _)| matches!(binding, Binding::BuiltIn(BuiltIn::Position { .. })));
    position.map(|(_, value)| value.clone()).unwrap_or_default()
}

fn at_location<'a>(corner: &'a Corner, wanted: u32) -> Option<&'a Value> {
    let is_it =
        |binding: &Binding| matches!(*binding, Binding::Location { location, .. } if location == wanted);
    corner.iter().find(|(binding, _)| is_it(binding)).map(|(_, value)| value)
}

/// How much each corner counts at a point of the target: the share of the triangle that lies opposite it.
fn weights_at(positions: &[Value], [x, y]: [f32; 2], [width, height]: [u32; 2]) -> Vec<f32> {
    if positions.len() == 1 {
        return vec![1.0];
    }
    let from_point = |corner: usize| {
        let [clip_x, clip_y, _, w] = [0, 1, 2, 3].map(|axis| positions[corner % 3][axis].float());
        [(1.0 + clip_x / w) / 2.0 * width as f32 - x, (1.0 - clip_y / w) / 2.0 * height as f32 - y]
    };
    let areas = [0, 1, 2].map(|corner| {
        let (a, b) = (from_point(corner + 1), from_point(corner + 2));
        (a[0] * b[1] - a[1] * b[0]) / positions[corner][3].float()
    });
    areas.iter().map(|area| area / areas.iter().sum::<f32>()).collect()
}

fn blend(values: &[&Value], weights: &[f32], trace: &mut Trace) -> Value {
    let component = |index: usize| Scalar {
        cause: trace.causes.all(values.iter().map(|value| value[index].cause)),
        ..Scalar::of_float(
            values.iter().zip(weights).map(|(value, weight)| value[index].float() * weight).sum(),
        )
    };
    (0..values[0].len()).map(component).collect()
}
