//! Renaming declarations whose names clash, and what each owner's names have come to mean.

use super::{declarations_of, is_record};
use crate::game::{
    declarations::Declarations,
    generate,
    source::{Owner, Source},
};
use anyhow::Result;
use heck::ToSnakeCase;
use std::collections::{HashMap, HashSet};

#[derive(Clone, Default)]
pub struct Names {
    /// For each owner's names that now have another spelling, that spelling.
    renamed: HashMap<(Owner, String), String>,
    /// Where the library uses one of these, it means the game's.
    hooks: HashSet<String>,
}

impl Names {
    pub fn with_hooks(hooks: HashSet<String>) -> Names {
        Names { renamed: HashMap::new(), hooks }
    }

    /// How the program spells what this owner calls `name`.
    pub fn resolve<'a>(&'a self, owner: Owner, name: &'a str) -> &'a str {
        self.renamed.get(&(owner, name.to_owned())).map_or(name, String::as_str)
    }

    /// The reverse, for a declaration of this owner's.
    pub fn original<'a>(&'a self, owner: Owner, spelling: &'a str) -> &'a str {
        let renamed = self.renamed.iter().find(|((of, _), new)| *of == owner && *new == spelling);
        renamed.map_or(spelling, |((_, name), _)| name)
    }

    /// It can be run again once more has been added to the source.
    pub fn rename_clashes(&mut self, source: &mut Source) -> Result<()> {
        let declarations = declarations_of(source)?;
        let renames = self.clashes(source, &declarations);
        let mut edits = Vec::new();
        for declaration in declarations.all.iter().filter(|_| !renames.is_empty()) {
            let owner = source.owner_at(declaration.bytes.start);
            for bytes in declaration.mentions.iter().chain([&declaration.name_bytes]) {
                if let Some(spelling) = renames.get(&(owner, source.text()[bytes.clone()].to_owned())) {
                    edits.push((bytes.clone(), spelling.clone()));
                }
            }
        }
        source.edit(edits);
        self.renamed.extend(renames);
        Ok(())
    }

    fn clashes(&self, source: &Source, declarations: &Declarations) -> HashMap<(Owner, String), String> {
        let owner_of = |declaration: &super::Declaration| source.owner_at(declaration.bytes.start);
        let declared: HashSet<(Owner, &str)> =
            declarations.all.iter().map(|declaration| (owner_of(declaration), &*declaration.name)).collect();
        let mentioned_by_others: HashSet<&str> = (declarations.all.iter())
            .filter(|declaration| owner_of(declaration) != Owner::Game)
            .flat_map(|declaration| declaration.mentions.iter().map(|bytes| &source.text()[bytes.clone()]))
            .collect();
        let unused_spelling = |prefix: &str, name: &str| {
            let mut spelling = format!("{prefix}_{name}");
            while declarations.named(&spelling).is_some() {
                spelling.insert_str(0, "other_");
            }
            spelling
        };

        let mut renames = HashMap::new();
        for declaration in declarations.all.iter().filter(|declaration| !declaration.name.is_empty()) {
            let name = &declaration.name;
            let is_declared_by = |owner| declared.contains(&(owner, &**name));
            match owner_of(declaration) {
                Owner::Host if is_declared_by(Owner::Game) || is_declared_by(Owner::Library) => {
                    let spelling = unused_spelling("host", name);
                    if !is_declared_by(Owner::Library) && !self.hooks.contains(name) {
                        renames.insert((Owner::Library, name.clone()), spelling.clone());
                    }
                    renames.insert((Owner::Host, name.clone()), spelling);
                }
                Owner::Library if is_declared_by(Owner::Game) => {
                    let spelling = unused_spelling("lib", name);
                    if is_record(source, declaration) {
                        let [old, new] =
                            [name, &spelling].map(|name| generate::names_for(&name.to_snake_case()));
                        renames.extend(old.into_iter().map(|old| (Owner::Library, old)).zip(new));
                    }
                    renames.insert((Owner::Library, name.clone()), spelling);
                }
                // A game may have its own `distance`, and the others still need WGSL's.
                Owner::Game if is_built_in(name) && mentioned_by_others.contains(&**name) => {
                    renames.insert((Owner::Game, name.clone()), unused_spelling("own", name));
                }
                _ => {}
            }
        }
        renames
    }
}

fn is_built_in(name: &str) -> bool {
    naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(&name)
}
