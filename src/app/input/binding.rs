//! A key or a gamepad button, and its name in the settings.

use crate::text::find_name;
use anyhow::Result;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IntoDeserializer, value::Error},
};
use winit::keyboard::KeyCode;

/// Keys are physical, so that a keyboard layout or an input method moves none of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    Key(KeyCode),
    Pad(PadButton),
}

/// As gilrs names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub enum PadButton {
    South,
    East,
    North,
    West,
    C,
    Z,
    LeftTrigger,
    LeftTrigger2,
    RightTrigger,
    RightTrigger2,
    Select,
    Start,
    Mode,
    LeftThumb,
    RightThumb,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
    Unknown,
}

impl Binding {
    /// Of the settings.
    pub fn section(self) -> &'static str {
        match self {
            Binding::Key(_) => "keys",
            Binding::Pad(_) => "gamepad",
        }
    }

    pub fn named(section: &str, name: &str) -> Result<Binding> {
        if section == "keys" {
            variant("key", name).map(Binding::Key)
        } else {
            variant("gamepad button", name).map(Binding::Pad)
        }
    }
}

impl std::fmt::Display for Binding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Binding::Key(key) => formatter.write_str(short(&format!("{key:?}"))),
            Binding::Pad(button) => write!(formatter, "{button:?}"),
        }
    }
}

/// The variant of an enum that has this name.
fn variant<T: DeserializeOwned>(what: &str, name: &str) -> Result<T> {
    let names = serde_aux::serde_introspection::serde_introspect::<T>();
    let index = find_name(what, short(name), names.iter().map(|name| short(name)))?;
    Ok(T::deserialize(IntoDeserializer::<Error>::into_deserializer(names[index]))?)
}

fn short(name: &str) -> &str {
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
}
