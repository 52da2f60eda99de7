//! A field's stored integer, as users read and type it.

use crate::{
    game::{Field, Kind},
    text::find_name,
};
use anyhow::{Context, Result, ensure};
use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value<'a> {
    Flag(bool),
    Whole(i64),
    Fraction(f64),
    Name(&'a str),
}

impl std::fmt::Display for Value<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Value::Flag(flag) => flag.fmt(formatter),
            Value::Whole(number) => number.fmt(formatter),
            Value::Fraction(number) => number.fmt(formatter),
            Value::Name(name) => formatter.write_str(name),
        }
    }
}

impl Field {
    pub fn decode(&self, stored: i64) -> Value<'_> {
        match self.names.iter().find(|(_, value)| *value == stored) {
            Some((name, _)) => Value::Name(name),
            None if self.kind == Kind::Flag => Value::Flag(stored != 0),
            None if self.fraction > 0 => Value::Fraction(stored as f64 / self.scale()),
            None => Value::Whole(stored),
        }
    }

    /// The integer to store for `text`: the nearest, if the field has a fraction.
    pub fn encode(&self, text: &str) -> Result<i64> {
        let scaled = self.scaled(text)?;
        ensure!(
            self.fraction > 0 || scaled.fract() == 0.0,
            "`{}` holds whole numbers, not {text}",
            self.name
        );
        let (stored, range) = (scaled.round() as i64, self.range());
        let (low, high) = (*range.start() as f64 / self.scale(), *range.end() as f64 / self.scale());
        ensure!(
            range.contains(&stored),
            "{text} does not fit in `{}`, which holds {low} to {high}",
            self.name
        );
        Ok(stored)
    }

    /// `text` in the stored integer's units, whether or not it would fit.
    pub(super) fn scaled(&self, text: &str) -> Result<f64> {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        let what = format!("value of {}", self.name);
        match number {
            None if self.kind == Kind::Flag => Ok(find_name(&what, text, ["false", "true"])? as f64),
            None if !self.names.is_empty() => Ok(self.names
                [find_name(&what, text, self.names.iter().map(|(name, _)| name.as_str()))?]
            .1 as f64),
            _ => Ok(number.with_context(|| format!("`{text}` is not a number"))? * self.scale()),
        }
    }

    /// How many stored units make one.
    pub fn scale(&self) -> f64 {
        (1_u64 << self.fraction) as f64
    }
}
