//! What a game's hints call each button: the first key or gamepad button that is bound to it.

use super::{Action, Binding, Settings};
use crate::game::BindingNames;
use std::collections::BTreeMap;

const UNBOUND: &str = "(no key)";

/// For each player, whether they last used a gamepad.
pub fn binding_names(settings: &Settings, is_on_gamepad: [bool; 2]) -> BindingNames {
    let mut names = BTreeMap::new();
    for action in Action::all_in("keys") {
        let (of_one_player, player) = match action.name().strip_prefix("2:") {
            Some(name) => (Action::named("keys", name).unwrap_or(action), 1),
            None => (action, 0),
        };
        let on_gamepad =
            settings.bindings_of(of_one_player).find(|binding| matches!(binding, Binding::Pad(_)));
        let key = settings.bindings_of(action).find(|binding| matches!(binding, Binding::Key(_)));
        let shown = on_gamepad.filter(|_| is_on_gamepad[player]).or(key);
        names.insert(action.name().to_owned(), shown.map_or(UNBOUND.to_owned(), |it| name_of(it, settings)));
    }
    for player in ["", "2:"] {
        let arrows =
            ["up", "left", "down", "right"].map(|direction| names[&format!("{player}{direction}")].clone());
        names.insert(format!("{player}move"), name_of_four(&arrows));
    }
    BindingNames(names)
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
        assert_eq!(binding_names(&Settings::default(), [false; 2]), BindingNames::default());
    }

    #[test]
    fn hints_follow_the_settings_and_each_players_device() {
        let settings =
            Settings::parse("[keys]\nfire = 'Q'\nbomb = []\nfocus = 'ShiftLeft'\nup = 'W'").unwrap();
        let hint = "{move} {FIRE} {bomb} {focus} {2:fire} {2:move} {inspector} {other} {";
        assert_eq!(
            binding_names(&settings, [false, true]).fill_in(hint),
            "W/Left/Down/Right Q (no key) ShiftLeft South D-pad F1 {other} {"
        );
    }
}
