//! Which of a pass's triangles or points wrote a texel.
//!
//! A pass may have a million, so the GPU is asked. The pass is drawn again in parts, each onto a marked copy of the
//! texel. The last part to change the mark holds the winner, and is divided in its turn.

use super::texels::Texels;
use crate::{
    game::Pass,
    machine::{Download, FrozenTick},
    state::SlotId,
};
use anyhow::Result;
use std::ops::Range;

const PARTS: u32 = 32;

pub struct Search {
    /// Its place in `Game::passes`.
    pub pass: usize,
    texel: [u32; 2],
    state: State,
}

enum State {
    NotBegun,
    Trying(Vec<(Range<u32>, Download)>),
    /// The number of the primitive, counting through all of the instances.
    Done(Option<u32>),
}

impl Search {
    pub fn new(texels: &Texels, pass: usize, texel: [u32; 2]) -> Search {
        let game = texels.game();
        let covers_all = game.passes[pass].vertex == game.whole_target && game.passes[pass].needed.is_none();
        Search { pass, texel, state: if covers_all { State::Done(Some(0)) } else { State::NotBegun } }
    }

    /// `None` until it is known, and then `Some(None)` if the pass left the texel alone.
    pub fn result(&self) -> Option<Option<u32>> {
        if let State::Done(primitive) = self.state { Some(primitive) } else { None }
    }

    pub fn go_on(&mut self, texels: &mut Texels) -> Result<()> {
        match &self.state {
            State::NotBegun => {
                let count = primitives_drawn(&texels.game().clone().passes[self.pass], texels);
                if !texels.has_missed() {
                    self.divide(0..count, &mut texels.tick)?;
                }
            }
            State::Trying(parts) if parts.iter().all(|(_, trial)| trial.has_arrived()) => {
                let mut winner = None;
                for (part, trial) in parts {
                    if trial.words()? != FrozenTick::MARK {
                        winner = Some(part.clone());
                    }
                }
                match winner {
                    Some(part) if part.len() > 1 => self.divide(part, &mut texels.tick)?,
                    _ => self.state = State::Done(winner.map(|part| part.start)),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn divide(&mut self, primitives: Range<u32>, tick: &mut FrozenTick) -> Result<()> {
        let size = (primitives.len() as u32).div_ceil(PARTS).max(1);
        let mut parts = Vec::new();
        for first in primitives.clone().step_by(size as usize) {
            let part = first..primitives.end.min(first + size);
            parts.push((part.clone(), tick.try_drawing(self.pass, part, self.texel)?));
        }
        self.state = if parts.is_empty() { State::Done(None) } else { State::Trying(parts) };
        Ok(())
    }
}

/// With `needed`, that may be far fewer than the manifest allows.
fn primitives_drawn(pass: &Pass, texels: &mut Texels) -> u32 {
    let (mut vertices, mut instances) = (pass.vertices, pass.instances.unwrap_or(1));
    if let Some((record, word)) = pass.needed.filter(|_| texels.tick.gpu().draws_indirectly()) {
        let moment = texels.moment_seen_by(pass, texels.game().layout.records[record].texture);
        let needed = texels.words_of(SlotId { record, slot: 0 }, moment)[word as usize];
        let counted = if pass.instances.is_some() { &mut instances } else { &mut vertices };
        *counted = needed.min(*counted);
    }
    vertices / pass.primitive.corners() * instances
}
