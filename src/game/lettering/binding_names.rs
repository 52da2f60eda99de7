//! What the player would press for each button, to put in the place of `{fire}` and the like in a text.

use std::collections::BTreeMap;

/// The default keys, for where no one is playing. A test holds them to the settings.
const DEFAULTS: [(&str, &str); 26] = [
    ("move", "Arrows"),
    ("up", "Up"),
    ("down", "Down"),
    ("left", "Left"),
    ("right", "Right"),
    ("fire", "Z"),
    ("focus", "Shift"),
    ("bomb", "X"),
    ("special", "C"),
    ("pause", "Esc"),
    ("restart", "R"),
    ("2:move", "IJKL"),
    ("2:up", "I"),
    ("2:down", "K"),
    ("2:left", "J"),
    ("2:right", "L"),
    ("2:fire", "O"),
    ("2:focus", "U"),
    ("2:bomb", "N"),
    ("2:special", "M"),
    ("inspector", "F1"),
    ("state_view", "F2"),
    ("controls", "F3"),
    ("save", "F5"),
    ("load", "F9"),
    ("full_screen", "F11"),
];

/// The names are ASCII, which the glyph sheet always has.
#[derive(Clone, Debug, PartialEq)]
pub struct BindingNames(pub BTreeMap<String, String>);

impl Default for BindingNames {
    fn default() -> BindingNames {
        BindingNames(DEFAULTS.iter().map(|(button, key)| (button.to_string(), key.to_string())).collect())
    }
}

impl BindingNames {
    /// Any other braces stay as they are.
    pub fn fill_in(&self, text: &str) -> String {
        let mut pieces = text.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (button, rest) = piece.split_once('}').unwrap_or(("", ""));
            match self.0.get(&button.to_lowercase()) {
                Some(name) => filled.extend([name, rest]),
                None => filled.extend(["{", piece]),
            }
        }
        filled
    }
}
