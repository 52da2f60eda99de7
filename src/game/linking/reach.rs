//! Which of the library's declarations a game has any use for.

use super::{Names, Root, doc_comment, is_record};
use crate::game::{
    declarations::Declarations,
    generate,
    source::{Owner, Source},
    tokens::tokens,
};
use heck::ToSnakeCase;
use std::collections::HashMap;

/// A flag for each declaration. All of the game's and the host's count as reached, and so does every record.
pub fn reached(source: &Source, declarations: &Declarations, names: &Names, roots: &[Root]) -> Vec<bool> {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    let mut waiting = Vec::new();
    for (index, declaration) in declarations.all.iter().enumerate() {
        let is_from_library = source.owner_at(declaration.bytes.start) == Owner::Library;
        if !is_from_library || declaration.name.is_empty() || is_record(source, declaration) {
            waiting.push(index);
            continue;
        }
        by_name.entry(declaration.name.clone()).or_default().push(index);
        // `load_game()` is a use of `Game`, though the host has yet to write it.
        if declarations.code_of(declaration).starts_with("struct") {
            for function in generate::names_for(&declaration.name.to_snake_case()) {
                by_name.entry(function).or_default().push(index);
            }
        }
    }
    let named = |name: &str| by_name.get(name).cloned().unwrap_or_default();
    for (owner, name) in roots {
        // A manifest may have it in any letter case.
        waiting.extend(named(names.resolve(*owner, name)));
        waiting.extend(named(&name.to_lowercase()));
    }

    let mut is_reached = vec![false; declarations.all.len()];
    while let Some(index) = waiting.pop() {
        if std::mem::replace(&mut is_reached[index], true) {
            continue;
        }
        let declaration = &declarations.all[index];
        for bytes in &declaration.mentions {
            waiting.extend(named(&source.text()[bytes.clone()]));
        }
        // A tag may name a constant, as in `@pool(BULLETS)`.
        let owner = source.owner_at(declaration.bytes.start);
        let tags = doc_comment(source, declaration).split_once('@').map_or("", |(_, tags)| tags);
        for word in tokens(tags).into_iter().filter(|word| word.text.starts_with(char::is_uppercase)) {
            waiting.extend(named(names.resolve(owner, word.text)));
        }
    }
    is_reached
}
