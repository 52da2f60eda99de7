//! A game's integer constants: looking them up, and replacing those tagged `@define`.

use super::{outline::Outline, source::Source, tags::Tags};
use crate::text::find_name;
use anyhow::{Context, Result, bail, ensure};
use naga::{Constant, Expression, Handle, Literal, Module};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// The `u32` and `i32` constants of a module, in order of value.
pub struct Constants(Vec<(String, i64)>);

impl Constants {
    pub fn of(module: &Module) -> Constants {
        let mut constants = Vec::new();
        for (_, constant) in module.constants.iter() {
            if let (Some(name), Some(value)) = (&constant.name, value_of(module, constant)) {
                constants.push((name.clone(), value));
            }
        }
        constants.sort_by_key(|(_, value)| *value);
        Constants(constants)
    }

    /// A count given as a number, or as the name of a constant.
    pub fn count(&self, text: &str) -> Result<u32> {
        let named = || self.0.iter().find(|(name, _)| name == text).map(|(_, value)| *value);
        let value = text.parse().ok().or_else(named).with_context(|| {
            format!(
                "`{text}` is neither a number nor a constant with a type, as in `const {text}: u32 = 8u;`"
            )
        })?;
        u32::try_from(value).with_context(|| format!("`{text}` is {value}, which is not a count"))
    }

    /// The constants whose names start with `prefix`, by the rest of their names in lower case.
    pub fn with_prefix(&self, prefix: &str) -> Vec<(String, i64)> {
        self.0
            .iter()
            .filter_map(|(name, value)| Some((name.strip_prefix(prefix)?.to_lowercase(), *value)))
            .collect()
    }
}

fn value_of(module: &Module, constant: &Constant) -> Option<i64> {
    match module.global_expressions[constant.init] {
        Expression::Literal(Literal::U32(value)) => Some(value.into()),
        Expression::Literal(Literal::I32(value)) => Some(value.into()),
        Expression::Constant(other) => value_of(module, &module.constants[other]),
        _ => None,
    }
}

/// A constant that `--define` may replace.
struct Offer<'a> {
    name: &'a str,
    type_name: &'static str,
    constant: Handle<Constant>,
    range: RangeInclusive<i64>,
}

/// Rewrites the source so that each defined constant has its new value. Returns the names on offer.
pub fn apply_defines(source: &mut Source, defines: &[(String, String)]) -> Result<Vec<String>> {
    let outline = Outline::parse(source)?;
    let module = &outline.module;
    let mut offers = Vec::new();
    for (constant, _) in module.constants.iter() {
        let place = module.constants.get_span(constant);
        offers.extend(offer(module, constant).map_err(|error| source.error_at(place, error))?);
    }

    let mut edits = BTreeMap::new();
    for (name, text) in defines {
        let offer = &offers[find_name("define", name, offers.iter().map(|offer| offer.name))?];
        let value = text.trim().parse().ok().filter(|value| offer.range.contains(value));
        let (name, low, high) = (offer.name, offer.range.start(), offer.range.end());
        let value =
            value.with_context(|| format!("{name} is a whole number from {low} to {high}, not `{text}`"))?;
        let bytes = outline
            .initialiser(module.constants.get_span(offer.constant))
            .context("a constant has no value")?;
        edits.insert(bytes.start, (bytes, format!("{}({value})", offer.type_name)));
    }
    // From the end, so that the places of the other edits hold.
    for (bytes, value) in edits.into_values().rev() {
        let line_breaks = "\n".repeat(source.text()[bytes.clone()].matches('\n').count());
        source.replace(bytes, &format!(" {value}{line_breaks}"));
    }
    Ok(offers.iter().map(|offer| offer.name.to_owned()).collect())
}

fn offer(module: &Module, handle: Handle<Constant>) -> Result<Option<Offer<'_>>> {
    let constant = &module.constants[handle];
    let tags =
        Tags::parse(module.doc_comments.as_ref().and_then(|docs| docs.constants.get(&handle)), &["define"])?;
    if tags.is_empty() {
        return Ok(None);
    }
    let (type_name, of_type) = match module.types[constant.ty].inner {
        naga::TypeInner::Scalar(naga::Scalar::U32) => ("u32", 0..=u32::MAX.into()),
        naga::TypeInner::Scalar(naga::Scalar::I32) => ("i32", i32::MIN.into()..=i32::MAX.into()),
        _ => bail!("only a `u32` or `i32` constant can be tagged `@define`"),
    };
    let range = match tags.list("define").iter().map(|bound| bound.parse()).collect::<Vec<_>>()[..] {
        [] => of_type.clone(),
        [Ok(low), Ok(high)] => low..=high,
        _ => bail!("write `@define`, or `@define(LOWEST, HIGHEST)`"),
    };
    ensure!(
        of_type.contains(range.start()) && of_type.contains(range.end()),
        "this range does not fit the type"
    );
    Ok(Some(Offer { name: constant.name.as_deref().unwrap_or_default(), type_name, constant: handle, range }))
}
