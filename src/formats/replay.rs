//! A replay: a run's log, with the game's own files as they were.
//!
//! The file is a header, and then `Body` as deflated CBOR.

use super::{Event, Hash, Log, MAX_SAVED_BYTES, census::ensure_values_within, ensure_version, saved_state};
use crate::game::{Game, Input, Package, Record};
use anyhow::{Context, Result, ensure};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::{collections::BTreeMap, io::Read, sync::Arc};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const MAGIC: &[u8; 16] = b"TEXELSTORM INPUT";
const VERSION: u32 = 3;
/// The magic, the version, and a checksum of the rest of the file.
const HEADER_BYTES: usize = 28;

/// A value that is one byte of CBOR may take dozens in memory, and deflate can pack a thousand into a byte. No real
/// run packs nearly so well, since its inputs, events and hashes each have a step that differs from the last.
const VALUES_PER_BYTE: usize = 16;
const VALUES_IN_ANY_FILE: usize = 1 << 20;

/// A step is a count of ticks since the start of the run.
#[derive(Serialize, Deserialize)]
struct Body {
    seed: u32,
    steps: u32,
    game: SavedGame,
    /// Each different file once, however many versions of the game have it.
    blobs: Vec<ByteBuf>,
    inputs: Vec<SavedInput>,
    events: Vec<(u32, SavedEvent)>,
    /// Step, tick and hash.
    hashes: Vec<(u32, u32, u64)>,
}

/// The step from which it holds, then buttons, pointer, focus and the two sticks. Format 1 has no stick, and 2 has one.
#[derive(Serialize, Deserialize)]
struct SavedInput(u32, u32, [i32; 2], u32, #[serde(default)] [i32; 2], #[serde(default)] [i32; 2]);

#[derive(Serialize, Deserialize)]
struct SavedGame {
    name: String,
    defines: Vec<(String, String)>,
    /// Each file's place in `blobs`.
    files: BTreeMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedEvent {
    Set { path: String, value: String },
    Load { tick: u32, seed: u32, records: Vec<Record>, words: ByteBuf },
    Rules(SavedGame),
    SetUp,
}

impl Log {
    /// The bytes of a replay file, up to and including step `end`.
    pub fn encode(&self, end: u32) -> Result<Vec<u8>> {
        self.encode_with(end, Compression::fast())
    }

    /// The same, but somewhat larger and made in far less time, for where that would hold up a frame.
    pub fn encode_unpacked(&self, end: u32) -> Result<Vec<u8>> {
        self.encode_with(end, Compression::none())
    }

    fn encode_with(&self, end: u32, compression: Compression) -> Result<Vec<u8>> {
        let mut blobs = Vec::new();
        let game = SavedGame::of(&self.game, &mut blobs);
        let mut events = Vec::new();
        for (step, at_step) in self.events.range(..=end) {
            events.extend(at_step.iter().map(|event| (*step, SavedEvent::of(event, &mut blobs))));
        }
        let inputs = self.inputs.iter().filter(|(step, _)| *step < end).map(|(step, input)| {
            SavedInput(*step, input.buttons, input.pointer, input.focused, input.stick, input.second_stick)
        });
        let hashes = self.hashes.range(..=end).map(|(step, hash)| (*step, hash.tick, hash.value)).collect();
        let body =
            Body { seed: self.seed, steps: end, game, blobs, inputs: inputs.collect(), events, hashes };

        let mut deflater = DeflateEncoder::new(Vec::new(), compression);
        ciborium::into_writer(&body, std::io::BufWriter::new(&mut deflater))?;
        deflater.try_finish()?;
        ensure!(
            deflater.total_in() < MAX_SAVED_BYTES,
            "the replay would be past the limit of {} MiB",
            MAX_SAVED_BYTES >> 20
        );
        let packed = deflater.finish()?;
        Ok([&MAGIC[..], &VERSION.to_le_bytes(), &checksum(VERSION, &packed), &packed].concat())
    }

    /// Whether a file claims to be a replay.
    pub fn is_replay(file: &[u8]) -> bool {
        file.starts_with(MAGIC)
    }

    /// Reads a replay file of any released format, and builds each version of the game that is in it.
    pub fn decode(file: &[u8]) -> Result<Log> {
        ensure!(Log::is_replay(file), "it is not a Texelstorm replay");
        let (header, packed) = file.split_at_checked(HEADER_BYTES).context("it is cut short")?;
        let version = u32::from_le_bytes(header[MAGIC.len()..].as_chunks().0[0]);
        ensure_version("replay", version, VERSION)?;
        ensure!(
            version > 0 && header.ends_with(&checksum(version, packed)),
            "it has been altered or cut short: the checksum differs"
        );
        let unpacked = || std::io::BufReader::new(DeflateDecoder::new(packed).take(MAX_SAVED_BYTES));
        ensure_values_within(
            unpacked(),
            packed.len().saturating_mul(VALUES_PER_BYTE).max(VALUES_IN_ANY_FILE),
        )?;
        let body: Body = ciborium::from_reader(unpacked())
            .with_context(|| format!("it is malformed, or unpacks to over {} MiB", MAX_SAVED_BYTES >> 20))?;
        ensure!(body.inputs.is_sorted_by(|a, b| a.0 < b.0), "its inputs are out of order");

        let blobs: Vec<Arc<[u8]>> = body.blobs.into_iter().map(|blob| blob.into_vec().into()).collect();
        let mut log = Log::new(body.game.build(&blobs)?, body.seed);
        log.end = body.steps;
        let input = |SavedInput(step, buttons, pointer, focused, stick, second_stick)| {
            (step, Input { pointer, focused, stick, second_stick, ..Input::holding(buttons) })
        };
        log.inputs = body.inputs.into_iter().map(input).collect();
        log.hashes =
            body.hashes.into_iter().map(|(step, tick, value)| (step, Hash { tick, value })).collect();
        for (step, event) in body.events {
            log.events.entry(step).or_default().push(event.build(&blobs)?);
        }
        // Whatever lies past the end is never reached, so a hash there would prove nothing.
        log.truncate(body.steps);
        Ok(log)
    }
}

/// The seed makes it cover the version too.
fn checksum(version: u32, packed: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(packed, u64::from(version) - 1).to_le_bytes()
}

impl SavedGame {
    fn of(game: &Game, blobs: &mut Vec<ByteBuf>) -> SavedGame {
        let mut place = |bytes: &[u8]| {
            blobs.iter().position(|blob| **blob == *bytes).unwrap_or_else(|| {
                blobs.push(ByteBuf::from(bytes));
                blobs.len() - 1
            })
        };
        let files = game.package.files.iter().map(|(name, bytes)| (name.clone(), place(bytes))).collect();
        SavedGame { name: game.package.name.clone(), defines: game.defines.clone(), files }
    }

    fn build(self, blobs: &[Arc<[u8]>]) -> Result<Arc<Game>> {
        let defined = self.defines.iter().flat_map(|(name, value)| [name, value]);
        ensure!(
            self.files.keys().chain([&self.name]).chain(defined).all(|name| saved_state::is_name(name)),
            "its names are malformed"
        );
        let file = |(name, blob): (String, usize)| Some((name, blobs.get(blob)?.clone()));
        let files =
            self.files.into_iter().map(file).collect::<Option<_>>().context("one of its files is missing")?;
        Ok(Arc::new(Game::build(Package { name: self.name, files, ..Package::default() }, &self.defines)?))
    }
}

impl SavedEvent {
    fn of(event: &Event, blobs: &mut Vec<ByteBuf>) -> SavedEvent {
        match event {
            Event::Set { path, value } => SavedEvent::Set { path: path.clone(), value: value.clone() },
            Event::Load { state, seed } => {
                let (records, words) = (saved_state::records_of(state), saved_state::bytes_of(state).into());
                SavedEvent::Load { tick: state.tick, seed: *seed, records, words }
            }
            Event::Rules(game) => SavedEvent::Rules(SavedGame::of(game, blobs)),
            Event::SetUp => SavedEvent::SetUp,
        }
    }

    fn build(self, blobs: &[Arc<[u8]>]) -> Result<Event> {
        Ok(match self {
            SavedEvent::Set { path, value } => Event::Set { path, value },
            SavedEvent::Load { tick, seed, records, words } => {
                Event::Load { state: Arc::new(saved_state::state_from(tick, records, &words)?), seed }
            }
            SavedEvent::Rules(game) => Event::Rules(game.build(blobs)?),
            SavedEvent::SetUp => Event::SetUp,
        })
    }
}
