//! Input scripts: each line is a number of ticks, then the buttons held for them, and where the pointer goes.

use crate::game::{Button, Input};
use anyhow::{Context, Result};

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    /// For each line, the count of ticks up to its end, and its input.
    stretches: Vec<(u64, Input)>,
}

impl Script {
    pub fn parse(script: &str, name: &str) -> Result<Script> {
        let mut parsed = Script::default();
        for (index, line) in script.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            parsed.add_line(line).with_context(|| format!("{name}:{}", index + 1))?;
        }
        Ok(parsed)
    }

    fn add_line(&mut self, line: &str) -> Result<()> {
        let code = line.split('#').next().unwrap_or_default();
        // People space these as they like, as in `x = 5` and `2: left`.
        let code = code.split('=').map(str::trim).collect::<Vec<_>>().join("=").replace(": ", ":");
        let mut words = code.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let Some(count) = words.next() else { return Ok(()) };
        let ticks: u32 = count.parse().ok().with_context(|| {
            format!(
                "a line starts with a whole number of ticks (0 to {}), not `{:.60}`",
                u32::MAX,
                count.escape_debug().to_string()
            )
        })?;
        let mut input = self.input_after_the_end();
        for word in words {
            match word.split_once('=') {
                Some(("x" | "X", number)) => input.pointer[0] = coordinate(number)?,
                Some(("y" | "Y", number)) => input.pointer[1] = coordinate(number)?,
                _ => input.buttons |= Button::named(word)?.mask(),
            }
        }
        self.stretches.push((self.ticks() + u64::from(ticks), input));
        Ok(())
    }

    /// Nothing is held, and the pointer stays where it was left.
    fn input_after_the_end(&self) -> Input {
        Input {
            pointer: self.stretches.last().map_or([0, 0], |(_, input)| input.pointer),
            ..Input::default()
        }
    }

    pub fn ticks(&self) -> u64 {
        self.stretches.last().map_or(0, |(end, _)| *end)
    }

    /// The input of the tick that follows `step`.
    pub fn input_after(&self, step: u32) -> Input {
        let line = self.stretches.partition_point(|(end, _)| *end <= step.into());
        self.stretches.get(line).map_or_else(|| self.input_after_the_end(), |(_, input)| *input)
    }
}

fn coordinate(text: &str) -> Result<i32> {
    let shown = || text.escape_debug().to_string();
    text.parse()
        .ok()
        .with_context(|| format!("the pointer goes to a whole pixel, as in `x=500`, not `{:.60}`", shown()))
}
