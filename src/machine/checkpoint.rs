//! An exact copy of a machine that stays on the GPU: both halves of the state, and the scratch.

use super::{Machine, STATE_FORMAT};
use crate::game::{Input, Role};
use anyhow::Result;

pub struct Checkpoint {
    copies: Vec<TextureCopy>,
    half: usize,
    input: Input,
}

struct TextureCopy {
    texture: usize,
    original: wgpu::TextureView,
    copy: wgpu::TextureView,
}

impl Machine {
    /// Giving an earlier checkpoint of this machine saves making new textures.
    pub fn checkpoint(&mut self, earlier: Option<Checkpoint>) -> Result<Checkpoint> {
        let copies = match earlier {
            Some(checkpoint) => checkpoint.copies,
            None => self.room_for_copies()?,
        };
        for TextureCopy { original, copy, .. } in &copies {
            self.commands.copy(original, copy);
        }
        Ok(Checkpoint { copies, half: self.half, input: self.input })
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        for TextureCopy { texture, original, copy } in &checkpoint.copies {
            self.commands.copy(copy, original);
            self.draw_counts.note_write(*texture);
        }
        self.half = checkpoint.half;
        self.input = checkpoint.input;
    }

    fn room_for_copies(&self) -> Result<Vec<TextureCopy>> {
        let mut copies = Vec::new();
        for (index, texture) in self.game.layout.textures.iter().enumerate() {
            for half in self.resources.distinct_halves(index).iter().filter(|_| texture.role != Role::Table) {
                let copy = self.gpu().texture("checkpoint", texture.size(), STATE_FORMAT)?;
                copies.push(TextureCopy { texture: index, original: half.clone(), copy });
            }
        }
        Ok(copies)
    }
}
