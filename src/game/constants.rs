//! A game's integer constants: looking them up, and replacing those tagged `@define`.

use super::{
    linking::Names,
    outline::Outline,
    source::{Owner, Source},
    tags::Tags,
};
use crate::text::find_name;
use anyhow::{Context, Result, bail, ensure};
use naga::{Constant, Expression, Handle, Literal, Module};
use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
};

/// The `u32` and `i32` constants of a program, in order of value.
pub struct Constants {
    all: Vec<Integer>,
    names: Names,
}

struct Integer {
    /// As the program spells it.
    name: String,
    owner: Owner,
    value: i64,
}

impl Constants {
    /// `rows` are the names of the data's rows, of which the module has only those that it mentions.
    pub fn of(source: &Source, module: &Module, names: &Names, rows: &[(String, u32)]) -> Constants {
        let mut all = Vec::new();
        for (handle, constant) in module.constants.iter() {
            if let (Some(name), Some(value)) = (&constant.name, value_of(module, constant)) {
                let start = module.constants.get_span(handle).to_range().unwrap_or_default().start;
                all.push(Integer { name: name.clone(), owner: source.owner_at(start), value });
            }
        }
        let declared: HashSet<String> = all.iter().map(|integer| integer.name.clone()).collect();
        for (name, slot) in rows.iter().filter(|(name, _)| !declared.contains(name)) {
            all.push(Integer { name: name.clone(), owner: Owner::Host, value: i64::from(*slot) });
        }
        all.sort_by_key(|integer| integer.value);
        Constants { all, names: names.clone() }
    }

    /// A number, or the name of a constant, in a tag or a manifest that belongs to `owner`.
    pub fn integer(&self, owner: Owner, text: &str) -> Result<i64> {
        let name = self.names.resolve(owner, text);
        let named = || self.all.iter().find(|integer| integer.name == name).map(|integer| integer.value);
        text.parse().ok().or_else(named).with_context(|| {
            format!(
                "`{text}` is neither a number nor a constant with a type, as in `const {text}: u32 = 8u;`"
            )
        })
    }

    pub fn count(&self, owner: Owner, text: &str) -> Result<u32> {
        let value = self.integer(owner, text)?;
        u32::try_from(value).with_context(|| format!("`{text}` is {value}, which is not a count"))
    }

    /// The constants whose names start with `prefix`, by the rest of their names in lower case. If `owner` has any, only the
    /// host's join them, so that a game's `PHASE_`s are never mixed up with the library's.
    pub fn with_prefix(&self, owner: Owner, prefix: &str) -> Vec<(String, i64)> {
        let mut found = Vec::new();
        for integer in &self.all {
            let name = if integer.owner == owner {
                self.names.original(owner, &integer.name)
            } else {
                &integer.name
            };
            if let Some(rest) = name.strip_prefix(prefix) {
                found.push((integer, rest.to_lowercase()));
            }
        }
        if found.iter().any(|(integer, _)| integer.owner == owner) {
            found.retain(|(integer, _)| [owner, Owner::Host].contains(&integer.owner));
        }
        found.into_iter().map(|(integer, name)| (name, integer.value)).collect()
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

/// Constants' names and their new values, as they were typed.
pub type Defines = Vec<(String, String)>;

/// A constant that `--define` may replace.
#[derive(Clone)]
pub struct Offer {
    pub name: String,
    pub range: RangeInclusive<i64>,
    /// What it is in this version of the game.
    pub value: i64,
    type_name: &'static str,
    constant: Handle<Constant>,
}

/// Rewrites the source so that each defined constant has its new value. Returns those on offer.
pub fn apply_defines(source: &mut Source, defines: &[(String, String)]) -> Result<Vec<Offer>> {
    let outline = Outline::parse(source)?;
    let module = &outline.module;
    let mut offers = Vec::new();
    for (constant, _) in module.constants.iter() {
        let place = module.constants.get_span(constant);
        offers.extend(offer(module, constant).map_err(|error| source.error_at(place, error))?);
    }

    let mut edits = BTreeMap::new();
    for (name, text) in defines {
        let index = find_name("define", name, offers.iter().map(|offer| offer.name.as_str()))?;
        let offer = &mut offers[index];
        let value = text.trim().parse().ok().filter(|value| offer.range.contains(value));
        let (name, low, high) = (&offer.name, offer.range.start(), offer.range.end());
        let value =
            value.with_context(|| format!("{name} is a whole number from {low} to {high}, not `{text}`"))?;
        offer.value = value;
        let bytes = outline
            .initialiser(module.constants.get_span(offer.constant))
            .context("a constant has no value")?;
        let line_breaks = "\n".repeat(source.text()[bytes.clone()].matches('\n').count());
        edits.insert(bytes.start, (bytes, format!(" {}({value}){line_breaks}", offer.type_name)));
    }
    source.edit(edits.into_values().collect());
    Ok(offers)
}

fn offer(module: &Module, handle: Handle<Constant>) -> Result<Option<Offer>> {
    let constant = &module.constants[handle];
    let doc = module.doc_comments.as_ref().and_then(|docs| docs.constants.get(&handle));
    let tags = Tags::parse(doc, &["define", "default", "required"])?;
    if tags.get("define").is_none() {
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
    let (name, value) = (constant.name.clone().unwrap_or_default(), value_of(module, constant).unwrap_or(0));
    Ok(Some(Offer { name, range, value, type_name, constant: handle }))
}
