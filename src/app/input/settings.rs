//! `settings.toml`: which keys and gamepad buttons do what.

use super::{Action, Binding};
use crate::text::find_name;
use anyhow::{Context, Result, bail};
use toml_edit::{Array, Document, DocumentMut, Item, Value};

const SECTIONS: [&str; 3] = ["keys", "gamepad", "stick"];
/// A browser keeps F5 and F11 for itself.
const IN_A_BROWSER: &str = "keys = { save = 'F8', full_screen = [] }";

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Each binding once.
    bindings: Vec<(Binding, Action)>,
    pub dead_zone: f32,
}

impl Default for Settings {
    fn default() -> Settings {
        let empty = Settings { bindings: Vec::new(), dead_zone: 0.0 };
        let changes = if cfg!(target_arch = "wasm32") { IN_A_BROWSER } else { "" };
        let defaults = empty.changed_by(Settings::DEFAULTS).and_then(|defaults| defaults.changed_by(changes));
        defaults.expect("the built-in settings are valid")
    }
}

impl Settings {
    /// The file as it first is.
    pub const DEFAULTS: &str = include_str!("settings.toml");
    pub const MAX_DEAD_ZONE: f32 = 0.9;

    /// What the text leaves out keeps its default.
    pub fn parse(text: &str) -> Result<Settings> {
        Settings::default().changed_by(text)
    }

    /// Takes the binding from any action that had it.
    pub fn bind(&mut self, binding: Binding, action: Action) {
        self.unbind(binding);
        self.bindings.push((binding, action));
    }

    /// The same, but ahead of the action's others, so that it is the one that hints name.
    pub fn bind_first(&mut self, binding: Binding, action: Action) {
        self.unbind(binding);
        self.bindings.insert(0, (binding, action));
    }

    pub fn unbind(&mut self, binding: Binding) {
        self.bindings.retain(|(other, _)| *other != binding);
    }

    pub fn bindings_of(&self, action: Action) -> impl Iterator<Item = Binding> {
        self.bindings.iter().filter(move |(_, of)| *of == action).map(|(binding, _)| *binding)
    }

    pub fn action_of(&self, binding: Binding) -> Option<Action> {
        self.bindings.iter().find(|(bound, _)| *bound == binding).map(|(_, action)| *action)
    }

    fn changed_by(mut self, text: &str) -> Result<Settings> {
        let line = |key: Option<&toml_edit::Key>| {
            let start = key.and_then(|key| key.span()).unwrap_or_default().start;
            format!("line {}", text[..start].matches('\n').count() + 1)
        };
        let document = Document::parse(text)?;
        let mut given = Vec::new();
        for (heading, table) in document.iter() {
            let at_heading = || line(document.key(heading));
            let section = SECTIONS[find_name("section", heading, SECTIONS).with_context(at_heading)?];
            let table = table
                .as_table_like()
                .context("a section starts with its name in brackets")
                .with_context(at_heading)?;
            for (name, item) in table.iter() {
                self.change(section, name, item, &mut given).with_context(|| line(table.key(name)))?;
            }
        }
        Ok(self)
    }

    /// Applies one line. `given` is what the file has bound so far.
    fn change(
        &mut self,
        section: &str,
        name: &str,
        item: &Item,
        given: &mut Vec<(Binding, Action)>,
    ) -> Result<()> {
        if section == "stick" {
            find_name("setting", name, ["dead_zone"])?;
            self.dead_zone = parse_dead_zone(item)?;
            return Ok(());
        }
        let action = Action::named(section, name)?;
        // This line replaces the action's defaults in its section, but not what the file has already given it.
        self.bindings.retain(|&(binding, of)| {
            of != action || binding.section() != section || given.contains(&(binding, of))
        });
        for name in parse_names(item)? {
            let binding = Binding::named(section, name.trim())?;
            if let Some((_, other)) = given.iter().find(|(earlier, of)| *earlier == binding && *of != action)
            {
                bail!("{binding} is already `{}`", other.setting());
            }
            given.push((binding, action));
            self.bind(binding, action);
        }
        Ok(())
    }

    /// These settings as a file, keeping the comments of the one that they replace.
    pub fn written_over(&self, text: &str) -> Result<String> {
        let mut document: DocumentMut = text.parse()?;
        let mut put = |section: &str, name: &str, mut value: Value| {
            let item = entry(entry(document.as_item_mut(), section).or_insert(toml_edit::table()), name);
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(value);
        };
        for section in &SECTIONS[..2] {
            for action in Action::all_in(section) {
                let bindings = self.bindings_of(action).filter(|binding| binding.section() == *section);
                put(
                    section,
                    &action.setting(),
                    bindings.map(|binding| binding.to_string()).collect::<Array>().into(),
                );
            }
        }
        put("stick", "dead_zone", ((f64::from(self.dead_zone) * 100.0).round() / 100.0).into());
        Ok(document.to_string())
    }
}

fn parse_dead_zone(item: &Item) -> Result<f32> {
    let number = match item.as_integer() {
        Some(whole) => Some(whole as f32),
        None => item.as_float().map(|number| number as f32),
    };
    match number {
        Some(number) if (0.0..=Settings::MAX_DEAD_ZONE).contains(&number) => Ok(number),
        _ => bail!("the dead zone is a number from 0 to {}", Settings::MAX_DEAD_ZONE),
    }
}

/// A list of names, or one name alone.
fn parse_names(item: &Item) -> Result<Vec<&str>> {
    let names = match item.as_array() {
        Some(list) => list.iter().map(Value::as_str).collect(),
        None => item.as_str().map(|name| vec![name]),
    };
    names.context("write names in quotes, as in [\"Z\", \"Space\"]")
}

/// A table's entry, in whatever letter case the player wrote it.
fn entry<'a>(table: &'a mut Item, name: &str) -> &'a mut Item {
    let mut keys = table.as_table_like().into_iter().flat_map(|table| table.iter()).map(|(key, _)| key);
    let key = keys.find(|key| key.eq_ignore_ascii_case(name)).unwrap_or(name).to_owned();
    drop(keys);
    &mut table[&key]
}

#[cfg(test)]
mod tests {
    use super::*;
    use winit::keyboard::KeyCode;

    fn action(name: &str) -> Action {
        Action::named("keys", name).unwrap()
    }

    #[test]
    fn a_new_default_takes_no_key_that_an_older_file_has_bound() {
        let settings = Settings::parse("[keys]\nbomb = 'C'\nup = ['I']\n[gamepad]\nfire = 'North'").unwrap();
        assert_eq!(settings.action_of(Binding::Key(KeyCode::KeyC)), Some(action("bomb")));
        assert_eq!(settings.action_of(Binding::Key(KeyCode::KeyI)), Some(action("up")));
        assert_eq!(settings.bindings_of(action("special")).count(), 0);
        assert!(settings.bindings_of(action("second_up")).eq([Binding::Key(KeyCode::Numpad8)]));
    }

    #[test]
    fn a_file_as_people_type_it_means_the_same() {
        let clean = Settings::parse("[keys]\nfire = [\"X\", \"Up\"]\n[stick]\ndead_zone = 0.0").unwrap();
        assert_eq!(
            clean.bindings_of(action("fire")).filter(|binding| binding.section() == "keys").count(),
            2
        );
        assert!(clean.bindings_of(action("bomb")).eq([Binding::Pad(super::super::binding::PadButton::East)]));
        let typed = "\r\n[Keys]\r\n\tFIRE = [' x', 'ArrowUp',] # mine\r\n\r\n[STICK]\r\nDead_Zone = 0\r\n";
        assert_eq!(Settings::parse(typed).unwrap(), clean);
    }

    #[test]
    fn a_mistake_names_its_line() {
        for (text, cause) in [
            ("[keys]\n\nfire = ['Spcae']", "line 3: unknown key `Spcae`; did you mean `Space`?"),
            ("[keys]\nfyre = 'Z'", "line 2: unknown button `fyre`"),
            ("\n[kyes]", "line 2: unknown section"),
            ("[keys]\nfire = [1]", "line 2: write names in quotes"),
            ("[gamepad]\nsave = 'Start'", "line 2: unknown button `save`"),
            ("[keys]\nfire = 'Q'\nbomb = 'q'", "line 3: Q is already `fire`"),
            ("[stick]\ndead_zone = 1.5", "line 2: the dead zone"),
            ("[keys]\nfire = [Z]", "line 2"),
        ] {
            let message = format!("{:#}", Settings::parse(text).unwrap_err());
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn saving_keeps_the_comments_and_the_meaning() {
        let mut settings = Settings::default();
        assert_eq!(settings.written_over(Settings::DEFAULTS).unwrap(), Settings::DEFAULTS);
        settings.bind(Binding::Key(KeyCode::KeyZ), action("bomb"));
        let saved = settings.written_over("# above\n[KEYS]\nBomb = 'C' # beside\n").unwrap();
        assert!(saved.starts_with("# above\n[KEYS]\nBomb = [\"X\", \"Z\"] # beside\n"), "{saved}");
        let read = Settings::parse(&saved).unwrap();
        assert!(
            read.bindings.len() == settings.bindings.len()
                && read.bindings.iter().all(|binding| settings.bindings.contains(binding))
        );
    }
}
