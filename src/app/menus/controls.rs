//! The menu in which keys and gamepad buttons are bound.

use super::{Choice, Form, Row};
use crate::app::input::{Action, Binding, Settings, short_name};
use std::time::Duration;
use web_time::Instant;

/// Any key could be the one that is meant, so none can cancel. It gives up by itself.
const LISTENING_TIME: Duration = Duration::from_secs(6);
const DEAD_ZONE_STEP: f32 = 0.05;
/// As many letters as fit beside the longest label.
const MAX_VALUE_LETTERS: usize = 32;

#[derive(Default)]
pub struct ControlsMenu {
    /// What the next key will be bound to, and since when.
    listening: Option<(Action, Instant)>,
    /// What came of the last choice.
    outcome: Option<String>,
    is_asked_to_reset: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Binds(Action),
    DeadZone,
    Reset,
}

/// What most players look for comes first.
fn entries() -> Vec<Entry> {
    let mut entries: Vec<Entry> = Action::all_in("keys").into_iter().map(Entry::Binds).collect();
    entries.insert(Action::all_in("gamepad").len(), Entry::DeadZone);
    entries.push(Entry::Reset);
    entries
}

fn label_of(action: Action) -> String {
    action.setting().replace("second_", "2P ").replace('_', " ")
}

impl ControlsMenu {
    pub fn is_listening(&self) -> bool {
        self.listening_for().is_some()
    }

    fn listening_for(&self) -> Option<Action> {
        self.listening.filter(|(_, since)| since.elapsed() < LISTENING_TIME).map(|(action, _)| action)
    }

    pub fn stop_listening(&mut self) {
        self.listening = None;
    }

    pub fn form(&self, settings: &Settings, hint: &str) -> Form {
        let row = |entry| match entry {
            Entry::Binds(action) if self.listening_for() == Some(action) => {
                Row::new(label_of(action), "Press it now")
            }
            Entry::Binds(action) => Row::new(label_of(action), names_of(action, settings)),
            Entry::DeadZone => Row::dial("Stick's dead zone", format!("{:.0}%", settings.dead_zone * 100.0)),
            Entry::Reset => {
                Row::new("Back to the defaults", if self.is_asked_to_reset { "Sure?" } else { "" })
            }
        };
        let advice = match (self.listening_for(), &self.outcome) {
            (Some(action), _) => format!(
                "Press a key or a button for {}, or wait to cancel.\nA new one is added, and an old one is taken away.",
                label_of(action)
            ),
            (None, Some(outcome)) => outcome.clone(),
            (None, None) => hint.to_owned(),
        };
        Form {
            heading: "Controls".to_owned(),
            rows: entries().into_iter().map(row).collect(),
            advice,
            timeline: None,
        }
    }

    pub fn handle(&mut self, choice: Choice, settings: &mut Settings) {
        let (row, turn) = match choice {
            Choice::Choose { row } => (row, None),
            Choice::Turn { row, by } => (row, Some(by)),
            Choice::Back | Choice::Seek { .. } => return,
        };
        self.outcome = None;
        let was_asked_to_reset = std::mem::take(&mut self.is_asked_to_reset);
        match entries().get(row) {
            Some(Entry::Binds(action)) => self.listening = Some((*action, Instant::now())),
            Some(Entry::DeadZone) => {
                let steps = (settings.dead_zone / DEAD_ZONE_STEP).round() + turn.unwrap_or(1) as f32;
                settings.dead_zone = (steps * DEAD_ZONE_STEP).clamp(0.0, Settings::MAX_DEAD_ZONE);
            }
            Some(Entry::Reset) if was_asked_to_reset => {
                *settings = Settings::default();
                self.outcome = Some("The controls are as they first were.".to_owned());
            }
            Some(Entry::Reset) => self.is_asked_to_reset = true,
            None => {}
        }
    }

    /// Takes the key or the button that it was listening for.
    pub fn hear(&mut self, binding: Binding, settings: &mut Settings) {
        if let Some(action) = self.listening_for() {
            self.outcome = Some(rebind(binding, action, settings));
        }
        self.listening = None;
    }
}

/// Says what it has done. It never leaves an action with no key, or with no gamepad button if it had one.
fn rebind(binding: Binding, action: Action, settings: &mut Settings) -> String {
    let (name, label) = (short_name(binding), label_of(action));
    if !Action::all_in(binding.section()).contains(&action) {
        return format!("Only a key can be {label}.");
    }
    let on_same_device = |of: Action| -> Vec<Binding> {
        settings.bindings_of(of).filter(|other| other.section() == binding.section()).collect()
    };
    let owner = settings.action_of(binding);
    let is_owners_last = owner.is_some_and(|owner| on_same_device(owner).len() == 1);
    match (owner, on_same_device(action).first()) {
        (Some(owner), _) if owner == action && is_owners_last => {
            format!("{name} stays, since {label} has no other.\nAdd another first.")
        }
        (Some(owner), _) if owner == action => {
            settings.unbind(binding);
            format!("{name} is no longer {label}.")
        }
        (Some(owner), Some(&given)) if is_owners_last => {
            settings.bind_first(binding, action);
            settings.bind_first(given, owner);
            format!("{name} is now {label}.\nIn exchange, {} is {}.", short_name(given), label_of(owner))
        }
        (Some(owner), None) if is_owners_last => {
            format!("{name} stays, since {} has no other.", label_of(owner))
        }
        _ => {
            settings.bind_first(binding, action);
            format!("{name} is now {label}.")
        }
    }
}

/// Its keys, and then its gamepad's buttons.
fn names_of(action: Action, settings: &Settings) -> String {
    let mut devices = Vec::new();
    for section in ["keys", "gamepad"] {
        let bindings = settings.bindings_of(action).filter(|binding| binding.section() == section);
        devices.push(bindings.map(short_name).collect::<Vec<_>>());
    }
    devices.retain(|names| !names.is_empty());
    // The longer list gives way, from its end.
    let mut is_cut = false;
    loop {
        let text = devices.iter().map(|names| names.join(" ")).collect::<Vec<_>>().join(" / ");
        match devices.iter_mut().filter(|names| names.len() > 1).max_by_key(|names| names.len()) {
            Some(longer) if text.len() > MAX_VALUE_LETTERS => is_cut = longer.pop().is_some(),
            _ if is_cut => return text + " ...",
            _ => return text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::input::binding_names;

    fn key(name: &str) -> Binding {
        Binding::named("keys", name).unwrap()
    }

    fn action(name: &str) -> Action {
        Action::named("keys", name).unwrap()
    }

    #[test]
    fn a_last_key_stays_or_is_exchanged_and_a_new_one_is_the_one_that_hints_name() {
        let mut settings = Settings::default();
        rebind(key("X"), action("bomb"), &mut settings);
        assert_eq!(settings, Settings::default());
        rebind(key("C"), action("bomb"), &mut settings);
        rebind(key("Q"), action("fire"), &mut settings);
        rebind(key("Space"), action("fire"), &mut settings);
        assert_eq!(binding_names(&settings, Default::default()).fill_in("{bomb} {special} {fire}"), "C X Q");
        assert_eq!(names_of(action("fire"), &settings), "Q Z Enter / South");
    }

    #[test]
    fn no_run_of_rebindings_leaves_an_action_without_a_key_or_a_button() {
        let (mut settings, mut random) = (Settings::default(), fastrand::Rng::with_seed(1));
        let actions = Action::all_in("keys");
        let mut bindings: Vec<Binding> = actions.iter().flat_map(|it| settings.bindings_of(*it)).collect();
        bindings.push(key("Q"));
        for _ in 0..2000 {
            rebind(*random.choice(&bindings).unwrap(), *random.choice(&actions).unwrap(), &mut settings);
            for section in ["keys", "gamepad"] {
                for action in Action::all_in(section) {
                    assert!(settings.bindings_of(action).any(|binding| binding.section() == section));
                }
            }
        }
    }
}
