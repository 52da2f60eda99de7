//! Breaks, which pause the run when a condition comes true or a field changes.

use crate::{
    game::{Layout, Record},
    machine::Reading,
    run::{Run, Verdict},
    state::{Comparison, Condition, FieldPath, SlotId, Slots, State},
};
use anyhow::{Result, ensure};
use egui::Ui;
use std::sync::Arc;

#[derive(Default)]
pub struct Breaks {
    /// As they were typed, so that they outlive a change of layout.
    texts: Vec<String>,
    /// The slots that they are on, on each side of the latest tick.
    before: Option<Reading>,
    after: Option<Reading>,
}

/// What must all be so. `[*]` stands for the same slot in each of them.
struct Break {
    terms: Vec<Term>,
    /// The pool that `[*]` ranges over.
    any_slot_of: Option<usize>,
}

struct Term {
    path: FieldPath,
    is_of_any_slot: bool,
    /// With none, the field must have just changed.
    condition: Option<Condition>,
}

impl Breaks {
    pub fn add(&mut self, layout: &Layout, text: &str) -> Result<()> {
        Break::parse(layout, text)?;
        if !self.texts.iter().any(|old| old == text) {
            self.texts.push(text.to_owned());
        }
        Ok(())
    }

    pub fn before_tick(&mut self, run: &mut Run) {
        self.before = self.read(run);
    }

    pub fn after_tick(&mut self, run: &mut Run) {
        self.after = self.read(run);
    }

    /// Holds the run until the latest tick's result is known, which is what makes a break exact.
    pub fn poll(&mut self, run: &mut Run) -> Result<Verdict> {
        let (Some(before), Some(after)) = (&self.before, &self.after) else { return Ok(Verdict::Go) };
        if !before.has_arrived() || !after.has_arrived() {
            return Ok(Verdict::Hold);
        }
        let (before, after) = (before.state()?, after.state()?);
        self.before = None;
        self.after = None;
        let reason = |text: &String| Break::parse(&after.layout, text).ok()?.reason(text, &before, &after);
        if Arc::ptr_eq(&before.layout, &after.layout)
            && let Some(reason) = self.texts.iter().find_map(reason)
        {
            run.notify(format!("Stopped: {reason}, on tick {}", after.tick));
            run.interrupt();
        }
        Ok(Verdict::Go)
    }

    fn read(&self, run: &mut Run) -> Option<Reading> {
        let breaks = self.texts.iter().filter_map(|text| Break::parse(&run.game().layout, text).ok());
        let slots: Vec<Slots> =
            breaks.flat_map(|parsed| parsed.terms).map(|term| term.slots(&run.game().layout)).collect();
        if slots.is_empty() { None } else { Some(run.read(&slots)) }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.texts.retain(|text| !ui.button(format!("break {text}  ×")).on_hover_text("Remove").clicked());
    }
}

impl Break {
    fn parse(layout: &Layout, text: &str) -> Result<Break> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let texts = words.split(|word| word.eq_ignore_ascii_case("and"));
        let terms: Vec<Term> =
            texts.map(|words| Term::parse(layout, &words.join(" "))).collect::<Result<_>>()?;
        let mut pools = terms.iter().filter(|term| term.is_of_any_slot).map(|term| term.path.record);
        let any_slot_of = pools.next();
        ensure!(pools.all(|pool| Some(pool) == any_slot_of), "[*] can stand for a slot of only one pool");
        Ok(Break { terms, any_slot_of })
    }

    fn reason(&self, text: &str, before: &State, after: &State) -> Option<String> {
        let pool = self.any_slot_of.map(|record| &after.layout.records[record]);
        let values = |term: &Term, slot| [before, after].map(|state| term.stored(state, slot));
        // Conditions stop the game as they come true, so that one can play on past them.
        let comes_true = |slot: &u32| {
            let all_are_so = |is_so: fn(&Term, [i64; 2]) -> bool| {
                self.terms.iter().all(|term| is_so(term, values(term, *slot)))
            };
            all_are_so(Term::is_so) && !all_are_so(Term::was_so)
        };
        let slot = (0..pool.map_or(1, Record::slots)).find(comes_true)?;
        let text = pool.map_or(text.to_owned(), |pool| {
            text.replace("[*]", pool.slot_name(slot).trim_start_matches(&pool.name))
        });
        match &self.terms[..] {
            [term] if term.condition.is_none() => {
                let [old, new] = values(term, slot).map(|stored| term.path.field.decode(stored));
                Some(format!("{text} went from {old} to {new}"))
            }
            _ => Some(text),
        }
    }
}

impl Term {
    fn parse(layout: &Layout, text: &str) -> Result<Term> {
        let (text, is_of_any_slot) = match text.split_once("[*]") {
            Some((pool, rest)) => {
                let record = &layout.records[layout.record_named(pool.trim())?];
                ensure!(record.pool.is_some(), "`{}` is not a pool; leave out the brackets", record.name);
                (record.slot_name(0) + rest, true)
            }
            None => (text.to_owned(), false),
        };
        let Ok(comparison) = text.parse::<Comparison>() else {
            return Ok(Term { path: FieldPath::parse(layout, &text)?, is_of_any_slot, condition: None });
        };
        let condition = Condition::new(layout, &comparison)?;
        Ok(Term { path: condition.path.clone(), is_of_any_slot, condition: Some(condition) })
    }

    fn slots(&self, layout: &Layout) -> Slots {
        if self.is_of_any_slot { Slots::whole(layout, self.path.record) } else { self.path.slots() }
    }

    /// A break that was added between the two readings finds nothing in them, and so sees no change.
    fn stored(&self, state: &State, any_slot: u32) -> i64 {
        let slot = if self.is_of_any_slot { any_slot } else { self.path.slot };
        let words = state.words_of(SlotId { record: self.path.record, slot });
        words.map_or(0, |words| self.path.field.get(words))
    }

    fn is_so(&self, [old, new]: [i64; 2]) -> bool {
        self.condition.as_ref().map_or(old != new, |condition| condition.holds_for(new))
    }

    fn was_so(&self, [old, _]: [i64; 2]) -> bool {
        self.condition.as_ref().is_some_and(|condition| condition.holds_for(old))
    }
}
