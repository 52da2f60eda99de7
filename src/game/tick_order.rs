//! Holds each pass to the tick that it asks for by name: `updated_enemy` is this tick's, and `previous_enemy` the last's.

use super::{
    Layout, Pass, Role, Stage, compiled::Compiled, linking::Names, mistakes::Mistakes, outline::span,
    source::Owner,
};
use std::collections::{HashMap, HashSet};

pub fn check(compiled: &Compiled, names: &Names, layout: &Layout, passes: &[Pass], mistakes: &mut Mistakes) {
    let mut reported = HashSet::new();
    for (index, pass) in passes.iter().enumerate() {
        let refused = refused_functions(layout, names, pass, &passes[..index]);
        for caller in compiled.declarations.reached_from(&[&pass.vertex, &pass.fragment]) {
            for bytes in &caller.mentions {
                if let Some(cause) = refused.get(&compiled.source.text()[bytes.clone()])
                    && reported.insert(bytes.start)
                {
                    mistakes.add(compiled.source.error_at(span(bytes.clone()), cause));
                }
            }
        }
    }
}

/// The loaders that would not give a pass what their names say, each with the reason.
fn refused_functions(
    layout: &Layout,
    names: &Names,
    pass: &Pass,
    earlier: &[Pass],
) -> HashMap<String, String> {
    let mut refused = HashMap::new();
    let writes_state = pass.target.is_some_and(|target| layout.textures[target].role == Role::State);
    for record in &layout.records {
        let (name, texture) = (&record.name, &layout.textures[record.texture]);
        let is_written = pass.stage != Stage::Tick
            || (pass.target != Some(record.texture)
                && earlier.iter().any(|it| it.target == Some(record.texture)));
        let mut refuse = |verb: &str, cause: String| {
            let function = names.resolve(Owner::Host, &format!("{verb}_{name}")).to_owned();
            refused
                .insert(function, format!("the pass `{}` cannot have `{verb}_{name}`: {cause}", pass.name));
        };
        if !is_written {
            let cause = format!("`{}` is not yet written on this tick", texture.name);
            refuse(
                "updated",
                format!("{cause}. Move the pass to after its writers, or ask for `previous_{name}`"),
            );
        }
        if texture.role == Role::Scratch && (is_written || !writes_state) {
            let cause = "scratch has no second half, so only a pass that writes state, and runs before";
            refuse("previous", format!("{cause} the writers of `{}`, sees its old value", texture.name));
        }
    }
    refused
}
