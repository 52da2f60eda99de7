//! One run of the campaign, and what was seen of it.

use anyhow::Result;
use serde_json::Value;
use std::sync::Arc;
use texelstorm::{Event, Game, Gpu, Input, Log, Run, RunOptions, blocking, state::Slots};

/// How often the run is looked at. A peak that is briefer may be missed.
const LOOK_TICKS: u32 = 4;

pub struct Campaign {
    pub gpu: Gpu,
    pub game: Arc<Game>,
}

/// The records `game`, `player` and `plan`, as JSON.
pub struct Look(Value);

impl Look {
    pub fn number(&self, path: &str) -> u64 {
        self.at(path).as_u64().unwrap_or_else(|| panic!("{path} is no number"))
    }

    pub fn name(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_else(|| panic!("{path} is no name"))
    }

    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(&self.0, |value, key| &value[key])
    }

    pub fn is_over(&self) -> bool {
        self.name("game.phase") != "play"
    }

    pub fn outcome(&self) -> String {
        let (phase, section) = (self.name("game.phase"), self.name("game.section"));
        let (life, score) = (self.number("player.life"), self.number("game.score"));
        format!("{phase} in {section}, with {life} ships and {score} points")
    }
}

impl Campaign {
    /// Plays until `is_done` or the game's end, and gives every look. `sets` are `PATH=VALUE`s.
    pub fn fly(
        &self,
        sets: &str,
        seed: u32,
        buttons: impl Fn(u32) -> Vec<&'static str>,
        is_done: impl Fn(&Look) -> bool,
    ) -> Result<Vec<Look>> {
        let mut log = Log::new(self.game.clone(), seed);
        let set = |(path, value): (&str, &str)| Event::Set { path: path.to_owned(), value: value.to_owned() };
        log.events.insert(0, sets.split_whitespace().filter_map(|it| it.split_once('=')).map(set).collect());
        let mut run = Run::start(&self.gpu, log, RunOptions::default())?;

        let layout = &self.game.layout;
        let whole = |name| Ok(Slots::whole(layout, layout.record_named(name)?));
        let watched = ["game", "player", "plan"].into_iter().map(whole).collect::<Result<Vec<_>>>()?;
        let mut looks: Vec<Look> = Vec::new();
        while looks.last().is_none_or(|look| !look.is_over() && !is_done(look)) {
            for _ in 0..LOOK_TICKS {
                blocking::observe(&mut run, &mut ())?;
                run.tick(Input::pressing(&buttons(run.step()))?)?;
            }
            let reading = run.read(&watched);
            blocking::settle(&mut run)?;
            looks.push(Look(serde_json::to_value(reading.state()?)?));
        }
        Ok(looks)
    }

    /// The same, giving only the last look.
    pub fn end_of(
        &self,
        sets: &str,
        seed: u32,
        buttons: impl Fn(u32) -> Vec<&'static str>,
        is_done: impl Fn(&Look) -> bool,
    ) -> Result<Look> {
        let mut looks = self.fly(sets, seed, buttons, is_done)?;
        Ok(looks.swap_remove(looks.len() - 1))
    }

    /// The names of the midbosses' and the bosses' sections.
    pub fn fights(&self) -> Result<Vec<String>> {
        let mut run = Run::start(&self.gpu, Log::new(self.game.clone(), 0), RunOptions::default())?;
        let layout = &self.game.layout;
        let reading = run.read(&[Slots::whole(layout, layout.record_named("section")?)]);
        blocking::settle(&mut run)?;
        let sections = serde_json::to_value(reading.state()?)?;
        let names = &layout.records[layout.record_named("game")?].field_named("section")?.names;
        let is_fight = |slot: i64| {
            matches!(
                sections["section"][slot as usize]["part"].as_str(),
                Some("midboss" | "phase" | "finale")
            )
        };
        Ok(names.iter().filter(|(_, slot)| is_fight(*slot)).map(|(name, _)| name.clone()).collect())
    }
}
