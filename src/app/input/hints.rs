//! What a game's hints call each button: the first key or gamepad button that is bound to it.

use super::{Action, Binding, Settings};
use crate::game::BindingNames;
use std::collections::BTreeMap;

const UNBOUND: &str = "(no key)";

/// What the players last used.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Devices {
    pub is_on_gamepad: [bool; 2],
    /// Whether the first player used a finger.
    pub is_touch: bool,
}

const GESTURES: [(&str, &str); 6] = [
    ("move", "Drag"),
    ("up", "Swipe up"),
    ("down", "Swipe down"),
    ("left", "Swipe left"),
    ("right", "Swipe right"),
    ("fire", "Touch"),
];
/// What the buttons of `web/index.html` say. The desktop has none.
const PAGE_BUTTONS: [(&str, &str); 5] = [
    ("focus", "[Slow]"),
    ("special", "[Special]"),
    ("bomb", "[Bomb]"),
    ("pause", "[Pause]"),
    ("restart", "[Restart]"),
];

pub fn binding_names(settings: &Settings, devices: Devices) -> BindingNames {
    let mut names = BTreeMap::new();
    for action in Action::all_in("keys") {
        let (of_one_player, player) = match action.name().strip_prefix("2:") {
            Some(name) => (Action::named("keys", name).unwrap_or(action), 1),
            None => (action, 0),
        };
        let on_gamepad =
            settings.bindings_of(of_one_player).find(|binding| matches!(binding, Binding::Pad(_)));
        let key = settings.bindings_of(action).find(|binding| matches!(binding, Binding::Key(_)));
        let shown = on_gamepad.filter(|_| devices.is_on_gamepad[player]).or(key);
        names.insert(action.name().to_owned(), shown.map_or(UNBOUND.to_owned(), |it| name_of(it, settings)));
    }
    for player in ["", "2:"] {
        let arrows =
            ["up", "left", "down", "right"].map(|direction| names[&format!("{player}{direction}")].clone());
        names.insert(format!("{player}move"), name_of_four(&arrows));
    }
    if devices.is_touch {
        let buttons = if cfg!(target_arch = "wasm32") { &PAGE_BUTTONS[..] } else { &[] };
        names.extend(
            GESTURES.iter().chain(buttons).map(|(action, name)| (action.to_string(), name.to_string())),
        );
    }
    BindingNames(names)
}

/// For a list of them all, where there is little room.
pub fn short_name(binding: Binding) -> String {
    let name = binding.to_string();
    let short = match name.as_str() {
        "Escape" => "Esc",
        "ShiftLeft" => "LShift",
        "ShiftRight" => "RShift",
        "LeftTrigger" => "L1",
        "LeftTrigger2" => "L2",
        "RightTrigger" => "R1",
        "RightTrigger2" => "R2",
        other => other,
    };
    short.to_owned()
}

fn name_of(binding: Binding, settings: &Settings) -> String {
    let name = binding.to_string();
    // `ShiftLeft` is plain `Shift` if the other one does the same.
    if let Some(modifier) = name.strip_suffix("Left")
        && let Ok(twin) = Binding::named("keys", &format!("{modifier}Right"))
        && ["Shift", "Control", "Alt", "Super"].contains(&modifier)
        && settings.action_of(twin) == settings.action_of(binding)
    {
        return modifier.to_owned();
    }
    if name == "Escape" { "Esc".to_owned() } else { name }
}

fn name_of_four(names: &[String; 4]) -> String {
    match names.each_ref().map(String::as_str) {
        ["Up", "Left", "Down", "Right"] => "Arrows".to_owned(),
        ["DPadUp", "DPadLeft", "DPadDown", "DPadRight"] => "D-pad".to_owned(),
        _ if names.iter().all(|name| name.len() == 1) => names.concat(),
        _ => names.join("/"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_no_player_the_hints_are_those_of_the_default_settings() {
        assert_eq!(binding_names(&Settings::default(), Devices::default()), BindingNames::default());
    }

    #[test]
    fn hints_follow_the_settings_and_each_players_device() {
        let settings =
            Settings::parse("[keys]\nfire = 'Q'\nbomb = []\nfocus = 'ShiftLeft'\nup = 'W'").unwrap();
        let hint = "{move} {FIRE} {bomb} {focus} {2:fire} {2:move} {inspector} {other} {";
        assert_eq!(
            binding_names(&settings, Devices { is_on_gamepad: [false, true], is_touch: false }).fill_in(hint),
            "W/Left/Down/Right Q (no key) ShiftLeft South D-pad F1 {other} {"
        );
        let by_touch = binding_names(&settings, Devices { is_touch: true, ..Devices::default() });
        assert_eq!(by_touch.fill_in("{move} {fire} {2:fire}"), "Drag Touch O");
    }
}
