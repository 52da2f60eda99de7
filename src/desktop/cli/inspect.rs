//! `texelstorm inspect`: a snapshot's records, or what differs between two. It needs no GPU and no game.

use super::args::InspectArgs;
use crate::{
    command::print_json,
    desktop::{disk::read_snapshot, terminal},
    state::{State, Value},
};
use anyhow::Result;
use serde::Serializer;
use std::io::{BufWriter, Write, stdout};

pub fn inspect(options: &InspectArgs) -> Result<()> {
    let first = read_snapshot(&options.snapshot)?;
    let mut out = BufWriter::new(stdout().lock());
    match &options.other {
        Some(path) => compare(&first.state, &read_snapshot(path)?.state, options.json, &mut out)?,
        None if options.json => print_json(&first.state, terminal::standard_output)?,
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
