//! A field's stored integer, as users read and type it.

use crate::game::{Field, Kind};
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
        let first = self.names.partition_point(|(_, value)| *value < stored);
        match self.names.get(first).filter(|(_, value)| *value == stored) {
            Some((name, _)) => Value::Name(name),
            None if self.kind == Kind::Flag => Value::Flag(stored != 0),
            None if self.fraction > 0 => Value::Fraction(stored as f64 / self.scale()),
            None => Value::Whole(stored),
        }
    }
}
