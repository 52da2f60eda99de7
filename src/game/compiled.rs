//! A game's whole program as naga understands it, kept for the questions that are asked after loading.

use super::{
    declarations::{Declaration, Declarations},
    outline::{span, without_comments},
    source::Source,
};
use anyhow::Result;
use naga::{
    Function, Handle, Module, Span,
    valid::{FunctionInfo, ModuleInfo},
};
use std::collections::HashSet;

pub struct Compiled {
    pub source: Source,
    pub declarations: Declarations,
    pub module: Module,
    pub info: ModuleInfo,
}

/// A function or an entry point, with what is needed to read it.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub info: &'a FunctionInfo,
}

impl Compiled {
    pub fn new(source: Source) -> Result<Compiled> {
        let (module, info) = source.compile()?;
        let declarations = Declarations::of(without_comments(&source)?);
        Ok(Compiled { source, declarations, module, info })
    }

    pub fn function(&self, handle: Handle<Function>) -> Code<'_> {
        Code { module: &self.module, function: &self.module.functions[handle], info: &self.info[handle] }
    }

    pub fn entry_points(&self) -> impl Iterator<Item = Code<'_>> {
        self.module.entry_points.iter().enumerate().map(|(index, entry)| Code {
            module: &self.module,
            function: &entry.function,
            info: self.info.get_entry_point(index),
        })
    }

    /// Where a function's name is declared.
    pub fn name_span(&self, code: Code) -> Span {
        let declared = self.declarations.all.iter().find(|declaration| declaration.name == code.name());
        declared.map_or(Span::UNDEFINED, |declaration| span(declaration.name_bytes.clone()))
    }

    /// The whole of it. naga keeps no span for an entry point.
    pub fn declaration_span(&self, code: Code) -> Span {
        self.declarations
            .named(code.name())
            .map_or(Span::UNDEFINED, |declaration| span(declaration.bytes.clone()))
    }

    /// The functions and entry points among these declarations.
    pub fn code_of(&self, declarations: &[&Declaration]) -> Vec<Code<'_>> {
        let names: HashSet<&str> = declarations.iter().map(|declaration| declaration.name.as_str()).collect();
        let functions = self.module.functions.iter().map(|(handle, _)| self.function(handle));
        functions.chain(self.entry_points()).filter(|code| names.contains(code.name())).collect()
    }
}

impl<'a> Code<'a> {
    pub fn name(&self) -> &'a str {
        self.function.name.as_deref().unwrap_or_default()
    }

    pub fn type_of(&self, expression: Handle<naga::Expression>) -> &'a naga::TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    /// What a scalar, a vector or a matrix is made of.
    pub fn kind_of(&self, expression: Handle<naga::Expression>) -> Option<naga::ScalarKind> {
        self.type_of(expression).scalar_kind()
    }
}
