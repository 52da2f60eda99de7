//! Runs a game's own shader on the CPU, from naga's form of it, and notes every step and what it depended on.
//!
//! It knows WGSL, and nothing of any rule. Its result is only ever compared with the GPU's, and never feeds a tick.
//!
//! A value depends on the operands that made it, but for those that made no difference, such as a zero in a sum.
//! What is stored or returned also depends on the conditions that it was inside. So of twenty bullets that a loop
//! looks at, only the one whose `if` was taken counts.

mod calls;
mod expressions;
mod images;
mod math;
mod operators;
mod statements;

use super::{
    causes::{Cause, Causes, Origin},
    steps::Steps,
    texels::Texels,
    values::{Meaning, Scalar, Value, length_of, mark_fields},
};
use crate::{
    game::{Code, Game, Input, Pass, Resource},
    machine::Moment,
    state::SlotId,
};
use anyhow::{Result, ensure};
use naga::{AddressSpace, Handle, Span, Type, TypeInner};
use std::collections::HashMap;

/// For all of a texel's shaders together. It takes a few seconds.
pub const MAX_OPERATIONS: u64 = 20_000_000;
/// Once a texel has been missed, the rest is only a guess at what else will be needed.
const OPERATIONS_AFTER_A_MISS: u64 = 200_000;

/// All that following a texel's shaders has shown.
#[derive(Default)]
pub struct Trace {
    pub steps: Steps,
    pub causes: Causes,
    pub reads: Vec<SlotRead>,
    pub warnings: Vec<Warning>,
    /// Each record that was packed by the shader that is running.
    pub packed: Vec<Packed>,
    read_numbers: HashMap<(SlotId, Moment), usize>,
    operations: u64,
}

pub struct SlotRead {
    pub slot: SlotId,
    pub moment: Moment,
    /// The first to come after it.
    pub step: usize,
}

/// Something that the GPU passes over in silence.
#[derive(Clone, Debug)]
pub struct Warning {
    pub message: String,
    pub step: Option<usize>,
}

pub struct Packed {
    pub record: usize,
    pub fields: Value,
    pub words: [u32; 4],
}

pub struct Interpreter<'a> {
    game: &'a Game,
    pass: &'a Pass,
    texels: &'a mut Texels,
    trace: &'a mut Trace,
    /// Every variable, and for each of its scalars the field that it is declared to be.
    memory: Vec<(Scalar, Option<Meaning>)>,
    /// For each global variable: its address, or for a texture its binding.
    globals: Vec<u32>,
    /// What it depends on that the present statement runs at all.
    control: Cause,
    /// Set while a grid's loader looks at a texel only to throw it away.
    is_outside_grid: bool,
}

/// One call of a function.
struct Frame<'a> {
    code: Code<'a>,
    /// Generated code is run like any other, but leaves no steps.
    is_shown: bool,
    arguments: Vec<Value>,
    /// Each local variable's address.
    locals: Vec<u32>,
    values: Vec<Option<Value>>,
}

/// How a statement ended.
enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
    Discard,
}

impl<'a> Interpreter<'a> {
    /// Runs one shader of a pass, once. `None` if it discards.
    pub fn run(
        game: &'a Game,
        pass: &'a Pass,
        shader: Code<'a>,
        arguments: Vec<Value>,
        texels: &'a mut Texels,
        trace: &'a mut Trace,
    ) -> Result<Option<Value>> {
        trace.packed.clear();
        let (memory, globals, control) = (Vec::new(), Vec::new(), Cause::default());
        let mut interpreter =
            Interpreter { game, pass, texels, trace, memory, globals, control, is_outside_grid: false };
        interpreter.declare_globals()?;
        let declaration = game.compiled.declaration_span(shader);
        Ok(match interpreter.call(shader, declaration, arguments, declaration)? {
            Flow::Return(value) => Some(value),
            _ => None,
        })
    }

    fn declare_globals(&mut self) -> Result<()> {
        for (_, global) in self.game.compiled.module.global_variables.iter() {
            let binding = global.binding.map(|binding| binding.binding);
            let address = match (global.space, global.init) {
                (AddressSpace::Handle, _) => binding.unwrap_or_default(),
                (_, Some(init)) => {
                    let value = self.constant(init)?;
                    self.allocate(global.ty, value)
                }
                _ if binding
                    .is_some_and(|binding| self.game.resources[binding as usize] == Resource::Input) =>
                {
                    let value = self.input(global.ty, self.texels.input());
                    self.allocate(global.ty, value)
                }
                _ => self.allocate(global.ty, self.zero(global.ty)),
            };
            self.globals.push(address);
        }
        Ok(())
    }

    fn input(&mut self, of_type: Handle<Type>, input: Input) -> Value {
        let module = &self.game.compiled.module;
        let TypeInner::Struct { members, .. } = &module.types[of_type].inner else { return Value::new() };
        let mut words: Vec<u32> = bytemuck::cast_slice(bytemuck::bytes_of(&input)).to_vec();
        // The struct may end in padding.
        words.resize(words.len().next_multiple_of(4), 0);
        let mut value = Value::new();
        for (index, member) in members.iter().enumerate() {
            let cause = self.trace.causes.origin(Origin::Input(index), Cause::default());
            let own =
                &words[member.offset as usize / 4..][..length_of(module, &module.types[member.ty].inner)];
            value.extend(own.iter().map(|bits| Scalar { cause, ..Scalar::of(*bits) }));
        }
        value
    }

    /// Returns its address.
    fn allocate(&mut self, of_type: Handle<Type>, value: Value) -> u32 {
        let address = self.memory.len() as u32;
        let declared = self.zero(of_type).into_iter().map(|scalar| scalar.meaning);
        self.memory.extend(value.into_iter().zip(declared));
        address
    }

    fn zero(&self, of_type: Handle<Type>) -> Value {
        let module = &self.game.compiled.module;
        let mut value = Value::from_iter(std::iter::repeat_n(
            Scalar::default(),
            length_of(module, &module.types[of_type].inner),
        ));
        mark_fields(self.game, of_type, &mut value);
        value
    }

    /// Counts some work against the limit.
    fn spend(&mut self, operations: usize) -> Result<()> {
        if self.texels.has_missed() {
            self.trace.operations = self.trace.operations.max(MAX_OPERATIONS - OPERATIONS_AFTER_A_MISS);
        }
        self.trace.operations += operations as u64;
        ensure!(
            self.trace.operations <= MAX_OPERATIONS,
            "its shaders take more than the limit of {MAX_OPERATIONS} operations"
        );
        Ok(())
    }

    /// Once for each place, however often it happens there.
    fn warn(&mut self, span: Span, what: &str) {
        let place = self
            .game
            .place_of(span)
            .map_or(String::new(), |place| format!("{}:{}: ", place.file, place.line));
        if !self.trace.warnings.iter().any(|earlier| !place.is_empty() && earlier.message.starts_with(&place))
        {
            self.trace
                .warnings
                .push(Warning { message: place + what, step: Some(self.trace.steps.all.len()) });
        }
    }
}
