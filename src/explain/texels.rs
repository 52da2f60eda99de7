//! The texels that the interpreter reads, fetched from the GPU a tile at a time as it turns out to need them.
//!
//! Nothing may wait for the GPU. So a texel that is not here reads as zero, and is noted. The shader is followed again
//! once the tiles have come, until it misses none. A pool of a million is never read whole.

use crate::{
    game::{BindingNames, Game, Input, Pass, TextTable, WORDS_PER_TEXEL},
    machine::{Download, FrozenTick, Moment, Viewport},
    state::SlotId,
};
use anyhow::Result;
use image::RgbaImage;
use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap, hash_map::Entry},
    sync::Arc,
};

const TILE: [u32; 2] = [64, 16];
/// A texture of no more texels than this is fetched at the start, which saves a round trip.
const SMALL_TEXTURE: u32 = 4096;
const MAX_TILES_AT_ONCE: usize = 256;

/// A texture, a side of the tick, and a tile's column and row.
type TileId = (usize, Moment, [u32; 2]);

pub struct Texels {
    pub tick: FrozenTick,
    tiles: HashMap<TileId, Vec<u32>>,
    missed: BTreeSet<TileId>,
    arriving: Vec<(TileId, Download)>,
    images: HashMap<usize, RgbaImage>,
    text_table: OnceCell<TextTable>,
}

impl Texels {
    pub fn of(tick: FrozenTick) -> Texels {
        let mut missed = BTreeSet::new();
        for (index, texture) in tick.game().layout.textures.iter().enumerate() {
            let [width, height] = texture.size();
            for tile in
                (0..width.div_ceil(TILE[0])).flat_map(|x| (0..height.div_ceil(TILE[1])).map(move |y| [x, y]))
            {
                if width * height > SMALL_TEXTURE {
                    break;
                }
                missed.extend([(index, Moment::Before, tile), (index, Moment::After, tile)]);
            }
        }
        let (tiles, images) = (HashMap::new(), HashMap::new());
        Texels { tick, tiles, missed, arriving: Vec::new(), images, text_table: OnceCell::new() }
    }

    pub fn game(&self) -> &Arc<Game> {
        self.tick.game()
    }

    pub fn input(&self) -> Input {
        self.tick.input()
    }

    pub fn moment_seen_by(&self, pass: &Pass, texture: usize) -> Moment {
        if self.game().is_written_before(texture, pass) { Moment::After } else { Moment::Before }
    }

    pub fn get(&mut self, texture: usize, moment: Moment, [x, y]: [u32; 2]) -> [u32; 4] {
        let id = (texture, moment, [x / TILE[0], y / TILE[1]]);
        let Some(words) = self.tiles.get(&id) else {
            if self.missed.len() < MAX_TILES_AT_ONCE {
                self.missed.insert(id);
            }
            return [0; 4];
        };
        words.as_chunks().0[(y % TILE[1] * self.area_of(id).size[0] + x % TILE[0]) as usize]
    }

    pub fn words_of(&mut self, slot: SlotId, moment: Moment) -> Vec<u32> {
        let layout = self.game().layout.clone();
        let record = &layout.records[slot.record];
        (0..record.texels_per_slot)
            .flat_map(|part| self.get(record.texture, moment, slot.texel(&layout, part)))
            .collect()
    }

    /// If so, nothing that has been read since the last `fetch` can be trusted.
    pub fn has_missed(&self) -> bool {
        !self.missed.is_empty()
    }

    /// Asks for all that has been missed.
    pub fn fetch(&mut self) {
        for id in std::mem::take(&mut self.missed) {
            self.arriving.push((id, self.tick.download(id.0, id.1, self.area_of(id))));
        }
    }

    /// Returns whether all that was asked for is here.
    pub fn collect(&mut self) -> Result<bool> {
        while let Some((id, download)) = self.arriving.pop_if(|(_, download)| download.has_arrived()) {
            self.tiles.insert(id, download.words()?);
        }
        Ok(self.arriving.is_empty())
    }

    pub fn fetched_texels(&self) -> usize {
        self.tiles.values().map(|words| words.len() / WORDS_PER_TEXEL as usize).sum()
    }

    fn area_of(&self, (texture, _, tile): TileId) -> Viewport {
        let whole = self.game().layout.textures[texture].size();
        let corner = [0, 1].map(|axis| tile[axis] * TILE[axis]);
        Viewport { corner, size: [0, 1].map(|axis| TILE[axis].min(whole[axis] - corner[axis])) }
    }

    // The host has these itself.

    pub fn image(&mut self, index: usize) -> Result<&RgbaImage> {
        Ok(match self.images.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(self.tick.game().assets.images[index].decode()?),
        })
    }

    pub fn text_table(&self) -> &TextTable {
        self.text_table.get_or_init(|| self.game().assets.texts.table(&BindingNames::default()))
    }

    pub fn text_texel(&self, [x, y]: [u32; 2]) -> [u32; 4] {
        let table = self.text_table();
        table.words.as_chunks().0[(y * table.size[0] + x) as usize]
    }
}
