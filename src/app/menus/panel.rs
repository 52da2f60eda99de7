//! Runs `shaders/panel`, which draws a menu and says what the player does in it.

use super::{Choice, Form, Row};
use crate::{
    formats::{Event, Log},
    game::{BindingNames, Game, Input},
    machine::{Gpu, Viewport},
    run::{Observer, OutboxReader, Run, RunOptions},
};
use anyhow::Result;
use std::sync::Arc;

pub const PANEL_GAME: &str = "panel";

pub struct Panel {
    run: Run,
    outbox: OutboxReader,
    /// What it has been told to show, and the fields that were set for that.
    form: Form,
    fields: Vec<(&'static str, u32)>,
}

impl Panel {
    pub fn start(gpu: &Gpu, game: Arc<Game>) -> Result<Panel> {
        let run = Run::start(gpu, Log::new(game, 0), RunOptions::default())?;
        Ok(Panel { run, outbox: OutboxReader::default(), form: Form::default(), fields: Vec::new() })
    }

    pub fn game(&self) -> &Arc<Game> {
        self.run.game()
    }

    /// A form with another heading is another menu, whose cursor starts at the top.
    pub fn show(&mut self, form: Form) -> Result<()> {
        let dials = form.rows.iter().take(32).enumerate().map(|(index, row)| u32::from(row.is_dial) << index);
        let fields = vec![
            ("form.rows", form.rows.len() as u32),
            ("form.dials", dials.sum()),
            ("form.is_transport", form.timeline.is_some().into()),
            ("form.may_hide", form.timeline.is_some_and(|timeline| timeline.may_hide).into()),
            ("form.played", form.timeline.map_or(0, |timeline| timeline.played)),
        ];
        let mut changed: Vec<_> =
            fields.iter().copied().filter(|field| !self.fields.contains(field)).collect();
        if form.heading != self.form.heading {
            changed.extend([("game.row", 0), ("game.top", 0), ("game.idle_ticks", 0)]);
        }
        if !changed.is_empty() {
            let set =
                |(path, value): (&str, u32)| Event::Set { path: path.to_owned(), value: value.to_string() };
            self.run.edit(&changed.into_iter().map(set).collect::<Vec<_>>())?;
        }

        let lines = |part: fn(&Row) -> &str| form.rows.iter().map(|row| format!("{}\n", part(row))).collect();
        let words = [
            ("heading", form.heading.clone()),
            ("labels", lines(|row| &row.label)),
            ("values", lines(|row| &row.value)),
            ("advice", form.advice.clone()),
        ];
        self.run.show_bindings(&BindingNames(words.map(|(name, text)| (name.to_owned(), text)).into()))?;
        self.form = form;
        self.fields = fields;
        Ok(())
    }

    pub fn advance(&mut self, due: u32, live: &mut dyn FnMut() -> Input) -> Result<()> {
        self.run.advance(due, live, &mut self.outbox)?;
        self.run.submit()
    }

    /// Those that have come back from the GPU since the last call.
    pub fn take_choices(&mut self) -> Result<Vec<Choice>> {
        self.outbox.poll(&mut self.run)?;
        let mut choices = Vec::new();
        for request in self.outbox.take().into_iter().filter_map(|tick| tick.request) {
            let row = request.value as usize;
            choices.push(match request.name.as_str() {
                "choose" => Choice::Choose { row },
                "less" => Choice::Turn { row, by: -1 },
                "more" => Choice::Turn { row, by: 1 },
                "seek" => Choice::Seek { thousandths: request.value },
                _ => Choice::Back,
            });
        }
        Ok(choices)
    }

    /// Over whatever has been submitted for this target so far.
    pub fn draw(&mut self, target: &wgpu::TextureView, field: Viewport) -> Result<()> {
        self.run.draw_over(target, field)?;
        self.run.submit()
    }
}
