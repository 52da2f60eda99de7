//! What the library takes from a game: its declarations that are tagged `@default` or `@required`.

use super::{declarations_of, doc_comment, removal};
use crate::game::{
    declarations::{Declaration, Declarations},
    mistakes::Mistakes,
    outline::span,
    source::{Owner, Source},
    tokens::tokens,
};
use anyhow::{Result, anyhow};
use std::collections::{HashMap, HashSet};

/// Of the declarations that share a name, only the strongest stay.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Strength {
    Required,
    Default,
    Plain,
}

pub struct Hooks {
    names: HashSet<String>,
    /// Those that are required, and of which there is only the library's stand-in.
    missing: HashSet<String>,
    records: Vec<RequiredRecord>,
}

/// A struct of the game's, with the fields that one file of the library reads.
struct RequiredRecord {
    file: usize,
    name: String,
    fields: Vec<(String, String)>,
}

impl Hooks {
    /// Removes each hook that something else has taken the place of.
    pub fn settle(source: &mut Source) -> Result<Hooks> {
        let declarations = declarations_of(source)?;
        let mut strongest: HashMap<&str, Strength> = HashMap::new();
        for declaration in &declarations.all {
            if source.owner_at(declaration.bytes.start) != Owner::Host {
                let known = strongest.entry(&declaration.name).or_insert(Strength::Required);
                *known = strength(source, declaration).max(*known);
            }
        }

        let mut hooks = Hooks { names: HashSet::new(), missing: HashSet::new(), records: Vec::new() };
        let mut removals = Vec::new();
        for declaration in &declarations.all {
            let (name, strength) = (&declaration.name, strength(source, declaration));
            if strength == Strength::Plain {
                continue;
            }
            hooks.names.insert(name.clone());
            let code = declarations.code_of(declaration);
            if strength == Strength::Required && code.starts_with("struct") {
                let file = source.file_at(declaration.bytes.start);
                hooks.records.push(RequiredRecord { file, name: name.clone(), fields: fields_of(code) });
            }
            // Many files may require one name, and the first of their stand-ins is enough.
            if strength < strongest[&**name]
                || (strength == Strength::Required && !hooks.missing.insert(name.clone()))
            {
                removals.push(removal(source, declaration));
            }
        }
        source.edit(removals);
        Ok(hooks)
    }

    pub fn names(&self) -> HashSet<String> {
        self.names.clone()
    }

    /// Notes all that is needed and missing. It fails for a record or a field, since the library cannot be compiled without.
    pub fn check_supplied(
        &self,
        source: &Source,
        declarations: &Declarations,
        is_reached: &[bool],
        mistakes: &mut Mistakes,
    ) -> Result<()> {
        let reached: Vec<&Declaration> = declarations
            .all
            .iter()
            .zip(is_reached)
            .filter(|(_, is_reached)| **is_reached)
            .map(|(it, _)| it)
            .collect();
        let mut of_records = Mistakes::default();
        for stand_in in reached.iter().filter(|declaration| self.missing.contains(&declaration.name)) {
            let (name, code) = (&stand_in.name, declarations.code_of(stand_in));
            let doc = doc_comment(source, stand_in).replace("///", "").replace("@required", "");
            let doc = doc.split_whitespace().collect::<Vec<_>>().join(" ");
            let message = format!("the game must declare `{name}`, as the library does here. {doc}");
            let error = source.error_at(span(stand_in.name_bytes.clone()), message);
            if code.starts_with("struct") { of_records.add(error) } else { mistakes.add(error) }
        }

        let mut reported = HashSet::new();
        for required in self.records.iter().filter(|required| !self.missing.contains(&required.name)) {
            let Some(supplied) = declarations.named(&required.name) else { continue };
            let has = fields_of(declarations.code_of(supplied));
            for (field, of_type) in
                required.fields.iter().filter(|(field, _)| !has.iter().any(|(it, _)| it == field))
            {
                let reads_it = |reader: &&&Declaration| {
                    source.file_at(reader.bytes.start) == required.file
                        && reads(declarations.code_of(reader), field)
                };
                if let Some(reader) = reached.iter().find(reads_it)
                    && reported.insert((&required.name, field))
                {
                    of_records.add(anyhow!(
                        "{}: `{}` needs the field `{field}: {of_type}`, which `{}` reads at {}",
                        source.place(supplied.bytes.start),
                        required.name,
                        reader.name,
                        source.place(reader.bytes.start),
                    ));
                }
            }
        }
        of_records.into_result()
    }
}

fn strength(source: &Source, declaration: &Declaration) -> Strength {
    match source.owner_at(declaration.bytes.start) {
        Owner::Library if doc_comment(source, declaration).contains("@required") => Strength::Required,
        Owner::Library if doc_comment(source, declaration).contains("@default") => Strength::Default,
        _ => Strength::Plain,
    }
}

/// A struct's members, each with the first word of its type.
fn fields_of(code: &str) -> Vec<(String, String)> {
    let tokens = tokens(code);
    let members = tokens.windows(3).filter(|three| three[1].text == ":");
    members.map(|three| (three[0].text.to_owned(), three[2].text.to_owned())).collect()
}

fn reads(code: &str, field: &str) -> bool {
    tokens(code).windows(2).any(|pair| pair[0].text == "." && pair[1].text == field)
}
