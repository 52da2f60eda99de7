//! A shader's values, laid flat as runs of 32-bit scalars, and shown in the user's terms.

use super::causes::Cause;
use crate::game::{Game, Kind};
use naga::{ArraySize, Handle, Module, ScalarKind, Type, TypeInner};
use smallvec::SmallVec;

/// How many of an array's elements are shown.
const SHOWN_ELEMENTS: usize = 8;

/// A vector, a struct or an array is its scalars in order. A pointer is one scalar: an address.
pub type Value = SmallVec<Scalar, 4>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Scalar {
    pub bits: u32,
    pub cause: Cause,
    /// The field whose units or names it has.
    pub meaning: Option<Meaning>,
    /// The step that worked it out, as against those that handed it on.
    pub set_by: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meaning {
    pub record: u8,
    pub field: u8,
}

impl Scalar {
    pub fn of(bits: u32) -> Scalar {
        Scalar { bits, ..Scalar::default() }
    }

    pub fn of_float(number: f32) -> Scalar {
        Scalar::of(number.to_bits())
    }

    pub fn float(self) -> f32 {
        f32::from_bits(self.bits)
    }

    /// Exact, whatever its type, and so good for comparing.
    pub fn number(self, kind: ScalarKind) -> f64 {
        match kind {
            ScalarKind::Sint => self.bits.cast_signed().into(),
            ScalarKind::Float => self.float().into(),
            _ => self.bits.into(),
        }
    }
}

/// How many scalars a value of this type has.
pub fn length_of(module: &Module, of_type: &TypeInner) -> usize {
    let of_handle = |handle: Handle<Type>| length_of(module, &module.types[handle].inner);
    match *of_type {
        TypeInner::Vector { size, .. } => size as usize,
        TypeInner::Matrix { columns, rows, .. } => columns as usize * rows as usize,
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            of_handle(base) * count.get() as usize
        }
        TypeInner::Struct { ref members, .. } => members.iter().map(|member| of_handle(member.ty)).sum(),
        _ => 1,
    }
}

/// The record that a type is, if it is one.
pub fn record_of(game: &Game, of_type: Handle<Type>) -> Option<usize> {
    let name = game.compiled.module.types[of_type].name.as_ref()?;
    game.layout.records.iter().position(|record| record.type_name == *name)
}

/// Gives each scalar that is a field of a record that field's meaning.
pub fn mark_fields(game: &Game, of_type: Handle<Type>, value: &mut [Scalar]) {
    let module = &game.compiled.module;
    let TypeInner::Struct { members, .. } = &module.types[of_type].inner else { return };
    if let Some(record) = record_of(game, of_type) {
        for (field, scalar) in value.iter_mut().enumerate() {
            scalar.meaning = Some(Meaning { record: record as u8, field: field as u8 });
        }
        return;
    }
    let mut start = 0;
    for member in members {
        let end = start + length_of(module, &module.types[member.ty].inner);
        mark_fields(game, member.ty, &mut value[start..end]);
        start = end;
    }
}

/// As in `{ alive: true, at: (300.0, 540.5), phase: play }`.
pub fn show(game: &Game, of_type: &TypeInner, value: &[Scalar]) -> String {
    let module = &game.compiled.module;
    match *of_type {
        TypeInner::Scalar(scalar) => show_scalar(game, scalar.kind, value[0]),
        TypeInner::Vector { scalar, .. } | TypeInner::Matrix { scalar, .. } => {
            let components: Vec<String> =
                value.iter().map(|it| show_scalar(game, scalar.kind, *it)).collect();
            format!("({})", components.join(", "))
        }
        TypeInner::Array { base, .. } => {
            let element = &module.types[base].inner;
            let elements = value.chunks(length_of(module, element));
            let more = if elements.len() > SHOWN_ELEMENTS { ", …" } else { "" };
            let shown: Vec<String> =
                elements.take(SHOWN_ELEMENTS).map(|it| show(game, element, it)).collect();
            format!("[{}{more}]", shown.join(", "))
        }
        TypeInner::Struct { ref members, .. } => {
            let (mut rest, mut shown) = (value, Vec::new());
            for member in members {
                let of_member = &module.types[member.ty].inner;
                let (own, after) = rest.split_at(length_of(module, of_member));
                shown.push(format!(
                    "{}: {}",
                    member.name.as_deref().unwrap_or_default(),
                    show(game, of_member, own)
                ));
                rest = after;
            }
            format!("{{ {} }}", shown.join(", "))
        }
        _ => "…".to_owned(),
    }
}

/// Fixed point always has a decimal point, and a plain integer never.
fn show_scalar(game: &Game, kind: ScalarKind, scalar: Scalar) -> String {
    let field =
        scalar.meaning.map(|it| &game.layout.records[usize::from(it.record)].fields[usize::from(it.field)]);
    match (kind, field) {
        (ScalarKind::Bool, _) => (scalar.bits != 0).to_string(),
        (ScalarKind::Float, _) => format!("{:?}", scalar.float()),
        (_, Some(field)) if field.fraction > 0 => {
            format!("{:?}", (scalar.number(kind) / field.scale() * 1e4).round() / 1e4)
        }
        (_, Some(field)) if field.kind != Kind::Flag => field.decode(scalar.number(kind) as i64).to_string(),
        _ => scalar.number(kind).to_string(),
    }
}
