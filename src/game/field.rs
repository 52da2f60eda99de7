//! One field of a record: its bits in a slot, and the integer that stands for what a user types.

use super::data::Constraints;
use crate::text::find_name;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// As JSON and `--set` spell it.
    pub name: String,
    /// As WGSL spells it, such as `at.x`.
    #[serde(skip)]
    pub member: String,
    pub doc: String,
    pub kind: Kind,
    pub bits: u32,
    /// How many of the bits come after the binary point.
    pub fraction: u32,
    /// The values that have names, from the lowest up.
    pub names: Vec<(String, i64)>,
    /// Whether a data file gives it a text, whose number it then holds.
    #[serde(skip)]
    pub is_text: bool,
    #[serde(skip)]
    pub(super) constraints: Constraints,
    /// Which of the slot's words holds the field, and how far up.
    pub word: u32,
    pub shift: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Flag,
    Unsigned,
    Signed,
}

impl Field {
    /// The stored integers that fit.
    pub fn range(&self) -> RangeInclusive<i64> {
        match self.kind {
            Kind::Signed => -(1 << (self.bits - 1))..=(1 << (self.bits - 1)) - 1,
            Kind::Flag | Kind::Unsigned => 0..=(1 << self.bits) - 1,
        }
    }

    pub fn get(&self, slot: &[u32]) -> i64 {
        let at_top = slot[self.word as usize] << (32 - self.shift - self.bits);
        match self.kind {
            Kind::Signed => (at_top.cast_signed() >> (32 - self.bits)).into(),
            Kind::Flag | Kind::Unsigned => (at_top >> (32 - self.bits)).into(),
        }
    }

    pub fn set(&self, slot: &mut [u32], stored: i64) {
        let mask = (u32::MAX >> (32 - self.bits)) << self.shift;
        let word = &mut slot[self.word as usize];
        *word = (*word & !mask) | (((stored as u32) << self.shift) & mask);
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
    pub(crate) fn scaled(&self, text: &str) -> Result<f64> {
        let number = match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => text.parse::<f64>().ok().filter(|number| number.is_finite()),
        };
        let what = || format!("value of {}", self.name);
        match number {
            None if self.kind == Kind::Flag => Ok(find_name(&what(), text, ["false", "true"])? as f64),
            None if !self.names.is_empty() => Ok(self.names
                [find_name(&what(), text, self.names.iter().map(|(name, _)| name.as_str()))?]
            .1 as f64),
            _ => Ok(number.with_context(|| format!("`{text}` is not a number"))? * self.scale()),
        }
    }

    /// How many stored units make one.
    pub fn scale(&self) -> f64 {
        (1_u64 << self.fraction) as f64
    }
}
