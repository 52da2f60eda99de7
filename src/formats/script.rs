//! Input scripts: each line is a number of ticks, then the buttons held for them.

use crate::game::Input;
use anyhow::{Context, Result};

#[derive(Debug, Default, PartialEq)]
pub struct Script {
    /// For each line, the count of ticks up to its end, and its buttons.
    stretches: Vec<(u64, u32)>,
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
        let mut words = code.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let Some(count) = words.next() else { return Ok(()) };
        let ticks: u32 = count.parse().ok().with_context(|| {
            format!(
                "a line starts with a whole number of ticks (0 to {}), not `{:.60}`",
                u32::MAX,
                count.escape_debug().to_string()
            )
        })?;
        let buttons = Input::pressing(&words.collect::<Vec<_>>())?.buttons;
        self.stretches.push((self.ticks() + u64::from(ticks), buttons));
        Ok(())
    }

    pub fn ticks(&self) -> u64 {
        self.stretches.last().map_or(0, |(end, _)| *end)
    }

    /// The input of the tick that follows `step`. After the last line, nothing is held.
    pub fn input_after(&self, step: u32) -> Input {
        let line = self.stretches.partition_point(|(end, _)| *end <= step.into());
        Input::holding(self.stretches.get(line).map_or(0, |(_, buttons)| *buttons))
    }
}
