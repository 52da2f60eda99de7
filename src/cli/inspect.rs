//! `texelstorm inspect`: a snapshot's records, or what differs between two. It needs no GPU and no game.

use super::args::InspectOptions;
use crate::{
    files::Snapshot,
    session::print_json,
    state::{State, Value},
    terminal,
};
use anyhow::Result;
use serde::Serializer;
use std::io::{BufWriter, Write, stdout};

pub fn inspect(options: &InspectOptions) -> Result<()> {
    let first = Snapshot::read(&options.snapshot)?;
    let mut out = BufWriter::new(stdout().lock());
    match &options.other {
        Some(path) => compare(&first.state, &Snapshot::read(path)?.state, options.json, &mut out)?,
        None if options.json => print_json(&first.state)?,
        None if options.raw => first.state.write_words(&mut out)?,
        None => {
            let defines: String =
                first.defines.iter().map(|(name, value)| format!(", {name}={value}")).collect();
            writeln!(
                out,
                "{} at tick {}, seed {}{defines}, hash {:016x}",
                first.game,
                first.state.tick,
                first.seed,
                first.state.hash()
            )?;
            first.state.write_fields(&mut out)?;
        }
    }
    Ok(out.flush()?)
}

fn compare(a: &State, b: &State, json: bool, out: &mut impl Write) -> std::io::Result<()> {
    for (names, which) in [(a.names_missing_from(b), "first"), (b.names_missing_from(a), "second")] {
        if !names.is_empty() {
            terminal::say(format!("Only in the {which}: {}", names.join(", ")));
        }
    }
    if json {
        serde_json::Serializer::new(&mut *out).collect_seq(a.differences(b))?;
        return writeln!(out);
    }
    let text = |side: Option<Value>| side.map_or("(not live)".to_owned(), |value| value.to_string());
    let mut count = 0;
    for difference in a.differences(b) {
        writeln!(out, "{}: {} -> {}", difference.path, text(difference.a), text(difference.b))?;
        count += 1;
    }
    if count == 0 {
        terminal::say("No field differs.");
    }
    Ok(())
}
