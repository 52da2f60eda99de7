//! An explanation in words.

use super::{Explanation, Read, StepKind};
use crate::game::Field;
use std::io::{Result, Write};

/// How many of the slots that were only looked at are named.
const NAMED_READS: usize = 12;

impl Explanation {
    /// As in `player.life went from 5 to 4 on tick 412`.
    pub fn summary(&self) -> String {
        let (path, tick) = (self.path(), self.tick);
        let values = |field: &Field| {
            [&self.before, &self.after].map(|words| field.decode(field.get(words)).to_string())
        };
        if let (Some(field), Some(_)) = (self.fields().next(), self.subject.field) {
            return match values(field) {
                [before, after] if before == after => format!("{path} stayed {after} on tick {tick}"),
                [before, after] => format!("{path} went from {before} to {after} on tick {tick}"),
            };
        }
        let mut changes = Vec::new();
        for field in self.fields() {
            let [before, after] = values(field);
            if before != after {
                changes.push(format!("{} from {before} to {after}", field.name));
            }
        }
        if changes.is_empty() {
            format!("{path} stayed as it was on tick {tick}")
        } else {
            format!("{path} changed on tick {tick}: {}", changes.join(", "))
        }
    }

    /// Which passes wrote it, and whether following them came out right.
    pub fn verdict(&self) -> String {
        let names: Vec<String> =
            self.passes.iter().map(|pass| format!("`{}`", self.game.passes[*pass].name)).collect();
        match self.agrees {
            Some(true) => {
                format!("Written by {}. These steps give the GPU's very bits.", names.join(", and then "))
            }
            Some(false) => {
                format!("Written by {}. These steps do NOT give the GPU's bits.", names.join(", and then "))
            }
            None => String::new(),
        }
    }

    /// As in `x=300.5`.
    pub fn field_of_read(&self, read: &Read, field: usize) -> String {
        let field = &self.game.layout.records[read.slot.record].fields[field];
        format!("{}={}", field.name, field.decode(field.get(&read.words)))
    }

    pub fn name_of_read(&self, read: &Read) -> String {
        self.game.layout.records[read.slot.record].slot_name(read.slot.slot)
    }

    /// Without `has_all_steps`, only those that the value depends on.
    pub fn write_report(&self, out: &mut dyn Write, has_all_steps: bool) -> Result<()> {
        writeln!(out, "{}.", self.summary())?;
        if self.agrees.is_some() {
            writeln!(out, "{}", self.verdict())?;
        }
        for warning in &self.warnings {
            writeln!(out, "Note: {}.", warning.message)?;
        }
        if self.passes.is_empty() {
            return Ok(());
        }
        self.write_reads(out)?;
        writeln!(out, "\n{}", if has_all_steps { "Every step:" } else { "The steps that decided it:" })?;
        for (index, step) in self.steps.all.iter().enumerate() {
            let has_a_line = step.kind != StepKind::Loop || has_all_steps;
            if has_a_line && (has_all_steps || step.is_decisive || step.parent.is_none()) {
                self.write_step(out, index)?;
            }
        }
        Ok(())
    }

    fn write_reads(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "\nIt depends on:")?;
        let (decisive, others): (Vec<_>, Vec<_>) = self.reads.iter().partition(|read| read.is_decisive());
        for read in decisive {
            let fields: Vec<String> =
                read.decisive_fields.iter().map(|field| self.field_of_read(read, *field)).collect();
            let how = if read.is_remote { " (indirectly)" } else { "" };
            writeln!(out, "  {} of tick {}{how}: {}", self.name_of_read(read), read.tick, fields.join(" "))?;
        }
        for member in self.input.iter().filter(|member| member.is_decisive) {
            writeln!(out, "  input.{}: {}", member.name, member.value)?;
        }
        if !others.is_empty() {
            let names: Vec<String> =
                others.iter().take(NAMED_READS).map(|read| self.name_of_read(read)).collect();
            let more = others.len() - names.len();
            let more = if more > 0 { format!(", and {more} more") } else { String::new() };
            writeln!(out, "It also looked at {}{more}.", names.join(", "))?;
        }
        Ok(())
    }

    fn write_step(&self, out: &mut dyn Write, index: usize) -> Result<()> {
        let step = &self.steps.all[index];
        let Some(place) = self.game.place_of(step.span) else { return Ok(()) };
        let depth =
            self.steps.around(index).filter(|outer| self.steps.all[*outer].kind != StepKind::Loop).count();
        let values = step.values(&self.game);
        let text = match &step.kind {
            StepKind::Call { name, .. } => format!("{name}({values})"),
            StepKind::Round(round) => format!("round {round} of {}", place.text().trim()),
            _ if values.is_empty() => place.text().trim().to_owned(),
            _ => format!("{}    // {values}", place.text().trim()),
        };
        let place = format!("{}:{}", place.file, place.line);
        writeln!(out, "{}", crate::text::printable(&format!("  {place:<28}{}{text}", "  ".repeat(depth))))
    }
}
