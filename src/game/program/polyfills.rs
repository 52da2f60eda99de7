//! Picks the functions of `polyfills.wgsl` that a program needs, and writes their versions for vectors.

use crate::game::declarations::Declarations;
use naga::{ScalarKind, TypeInner};
use std::{collections::BTreeSet, sync::LazyLock};

static POLYFILLS: LazyLock<Declarations> = LazyLock::new(|| {
    let lines = include_str!("polyfills.wgsl").lines();
    let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    Declarations::of(code.join("\n"))
});

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Polyfill {
    /// The function to call.
    pub name: String,
    /// The function of `polyfills.wgsl` that does the work.
    worker: String,
    /// If those two differ, the text of the first, which calls the second for each component.
    wrapper: Option<String>,
}

impl Polyfill {
    pub fn new(operation: &str, arguments: &[&TypeInner], result: &TypeInner) -> Polyfill {
        let worker = format!("texelstorm_{operation}_{}", scalar_name(arguments[0]));
        let (TypeInner::Vector { size, .. }, TypeInner::Vector { .. }) = (result, arguments[0]) else {
            return Polyfill { name: worker.clone(), worker, wrapper: None };
        };
        let mut parameters = Vec::new();
        for (letter, of_type) in ('a'..).zip(arguments) {
            parameters.push(format!("{letter}: {}", type_name(of_type)));
        }
        let mut calls = Vec::new();
        for axis in &["x", "y", "z", "w"][..*size as usize] {
            let mut components = Vec::new();
            for (letter, of_type) in ('a'..).zip(arguments) {
                let is_vector = matches!(of_type, TypeInner::Vector { .. });
                components.push(if is_vector { format!("{letter}.{axis}") } else { letter.to_string() });
            }
            calls.push(format!("{worker}({})", components.join(", ")));
        }
        let (name, result) = (format!("{worker}x{}", *size as u8), type_name(result));
        let (parameters, calls) = (parameters.join(", "), calls.join(", "));
        let wrapper = format!("fn {name}({parameters}) -> {result} {{ return {result}({calls}); }}\n");
        Polyfill { name, worker, wrapper: Some(wrapper) }
    }
}

pub fn text_of(polyfills: BTreeSet<&Polyfill>) -> String {
    let workers: Vec<&str> = polyfills.iter().map(|polyfill| polyfill.worker.as_str()).collect();
    let mut text = POLYFILLS.text_of(&POLYFILLS.reached_from(&workers));
    text.extend(polyfills.iter().filter_map(|polyfill| polyfill.wrapper.as_deref()));
    text
}

fn scalar_name(of_type: &TypeInner) -> &'static str {
    match of_type.scalar_kind() {
        Some(ScalarKind::Sint) => "i32",
        Some(ScalarKind::Uint) => "u32",
        Some(ScalarKind::Bool) => "bool",
        _ => "f32",
    }
}

fn type_name(of_type: &TypeInner) -> String {
    match of_type {
        TypeInner::Vector { size, .. } => format!("vec{}<{}>", *size as u8, scalar_name(of_type)),
        _ => scalar_name(of_type).to_owned(),
    }
}
