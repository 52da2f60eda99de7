//! Joins the host's WGSL, the constants that it writes for a game, and the game's shaders.

use super::{
    BUTTONS, FIELD, FULL_STICK, HOST_WGSL, Manifest, Package, SAMPLES_PER_TICK, SECOND_PLAYER,
    content::Content,
    lettering::TEXT_WGSL,
    limits, outline,
    source::{Owner, Source},
    subscripts,
};
use anyhow::Result;
use std::collections::HashSet;

/// The bits of the buttons that every game has a constant for. One that keeps them all may have left room for no more.
const BASIC_BUTTONS: u32 = 9;

const STICK: &str = "    stick: vec2i,\n";
/// WebGL2 takes a uniform only if its size is a multiple of 16 bytes, and naga's WGSL writer would drop a `@size`.
const SECOND_STICK: &str = "    /// The second player's.\n    second_stick: vec2i,\n    padding: vec2i,\n";

pub fn join(package: &Package, manifest: &Manifest, content: &Content) -> Result<Source> {
    let mut shaders = Vec::new();
    for path in &manifest.shaders {
        let (bytes, name) = package.file(path)?;
        shaders.push((path.to_string_lossy(), name, crate::text::decode(&bytes)));
    }
    let words =
        shaders.iter().flat_map(|(_, _, wgsl)| wgsl.split(|it: char| !it.is_alphanumeric() && it != '_'));
    let mentioned: HashSet<&str> = words.filter(|word| word.starts_with(char::is_uppercase)).collect();

    let mut source = Source::default();
    let sticks = if manifest.has_two_players() { [STICK, SECOND_STICK].concat() } else { STICK.to_owned() };
    source.push("<host>", Owner::Host, &HOST_WGSL.replace("\r\n", "\n").replace(STICK, &sticks));
    if manifest.sounds.values().any(|sound| sound.streamed) {
        source.push("<song>", Owner::Host, &include_str!("song.wgsl").replace("\r\n", "\n"));
    }
    source.push("<constants>", Owner::Host, &constants(manifest, content, &mentioned));
    source.push_written("<text>", "<text>", Owner::Library, TEXT_WGSL);
    for (key, name, wgsl) in &shaders {
        source.push_written(key, name, Owner::of_file(wgsl), wgsl);
    }
    limits::check_text(&source)?;
    outline::check_braces(&source)?;
    subscripts::expand(&mut source)?;
    Ok(source)
}

/// The part that does not depend on the records, and that their declarations may use.
fn constants(manifest: &Manifest, content: &Content, mentioned: &HashSet<&str>) -> String {
    let mut lines = vec![
        format!("const FIELD_PIXELS = vec2u({}u, {}u);", FIELD[0], FIELD[1]),
        format!("const FULL_STICK: i32 = {FULL_STICK};"),
    ];
    lines.extend(content.constants.iter().cloned());

    let mut counts = vec![("SAMPLES_PER_TICK".to_owned(), SAMPLES_PER_TICK)];
    for button in BUTTONS.iter().filter(|button| !button.is_for_second_player()) {
        if button.bit < BASIC_BUTTONS || mentioned.contains(&*button.constant()) {
            counts.push((button.constant(), button.mask()));
        }
    }
    if manifest.has_two_players() || mentioned.contains("SECOND_PLAYER") {
        counts.push(("SECOND_PLAYER".to_owned(), SECOND_PLAYER));
    }
    counts.extend(numbered("SOUND", manifest.sounds.keys()));
    counts.extend(numbered("LINK", manifest.links.keys()));
    counts.extend(content.row_constants.iter().filter(|(name, _)| mentioned.contains(&**name)).cloned());
    lines.extend(counts.iter().map(|(name, value)| format!("const {name}: u32 = {value}u;")));
    lines.join("\n")
}

/// From 1, so that 0 can mean none.
fn numbered<'a>(prefix: &str, names: impl Iterator<Item = &'a String>) -> Vec<(String, u32)> {
    names.map(|name| format!("{prefix}_{}", name.to_uppercase())).zip(1..).collect()
}
