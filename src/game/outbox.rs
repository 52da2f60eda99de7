//! Finds a game's `Outbox` record, whose fields the host knows by their names.

use super::{Layout, Manifest, Role};
use crate::text::find_name;
use anyhow::{Context, Result, ensure};

/// Something that happens is a counter, so that the host can read late and still miss nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum OutboxField {
    /// Counts the times to play the sound that it is named after.
    Sound(String),
    Music,
    MusicTick,
    MusicVolume,
    SoundVolume,
    Link,
    Opens,
    Quits,
    Running,
    Bests,
    FirstIn,
    Attempts,
    Song,
    /// From 0.
    Layer(usize),
    Speed,
    Request,
    RequestValue,
    Requests,
}

const FIELDS: [(&str, OutboxField); 9] = [
    ("music", OutboxField::Music),
    ("music_tick", OutboxField::MusicTick),
    ("music_volume", OutboxField::MusicVolume),
    ("sound_volume", OutboxField::SoundVolume),
    ("link", OutboxField::Link),
    ("opens", OutboxField::Opens),
    ("quits", OutboxField::Quits),
    ("running", OutboxField::Running),
    ("bests", OutboxField::Bests),
];

/// A game may have a sound with one of these names, and then means that.
const YIELDING_FIELDS: [(&str, OutboxField); 10] = [
    ("first_in", OutboxField::FirstIn),
    ("attempts", OutboxField::Attempts),
    ("song", OutboxField::Song),
    ("layer_1", OutboxField::Layer(0)),
    ("layer_2", OutboxField::Layer(1)),
    ("layer_3", OutboxField::Layer(2)),
    ("speed", OutboxField::Speed),
    ("request", OutboxField::Request),
    ("request_value", OutboxField::RequestValue),
    ("requests", OutboxField::Requests),
];

pub fn find(layout: &Layout, manifest: &Manifest) -> Result<Option<(usize, Vec<OutboxField>)>> {
    let Some(index) = layout.records.iter().position(|record| record.name == "outbox") else {
        return Ok(None);
    };
    let record = &layout.records[index];
    let whole_sounds = manifest.sounds.iter().filter(|(_, sound)| !sound.streamed);
    let sounds = whole_sounds.map(|(name, _)| (name.as_str(), OutboxField::Sound(name.to_lowercase())));
    // The first match wins.
    let known: Vec<_> = FIELDS.into_iter().chain(sounds).chain(YIELDING_FIELDS).collect();
    let meaning = |name: &str| {
        let found = find_name("outbox field", name, known.iter().map(|(name, _)| *name));
        Ok(known[found.with_context(|| format!("`{name}` is not in the manifest's [sounds]"))?].1.clone())
    };
    let meanings = || {
        let is_state = layout.texture_of(index).role == Role::State;
        ensure!(is_state && record.pool.is_none(), "the outbox is a single record of the state");
        record.fields.iter().map(|field| meaning(&field.name)).collect::<Result<_>>()
    };
    Ok(Some((index, meanings().with_context(|| record.declared_at.clone())?)))
}
