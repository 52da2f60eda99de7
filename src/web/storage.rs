//! What is kept for the player, in the browser. `web/storage.js` does the keeping, and says so if it cannot.
//!
//! Every tab may write. Each looks for the others' changes once a frame, so what it writes includes them.

use super::page;
use crate::{
    app::{Settings, Storage, Task},
    formats::{Log, Profile, Snapshot},
    game::{Game, Provenance},
};
use anyhow::{Context, Result, ensure};
use image::{RgbImage, codecs::png::PngEncoder};
use std::sync::Arc;
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen_futures::spawn_local;
use web_sys::js_sys::{JsString, Uint8Array};

const PROFILE: &str = "profile.json";
const SETTINGS: &str = "settings.toml";

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = readText)]
    fn read_text(name: &str) -> Option<String>;

    #[wasm_bindgen(js_name = writeText)]
    fn write_text(name: &str, text: &str);

    #[wasm_bindgen(js_name = setAside)]
    fn set_aside(name: &str);

    #[wasm_bindgen(js_name = keepReplay)]
    fn keep_replay(name: &str, bytes: Vec<u8>);

    #[wasm_bindgen(js_name = replayNames)]
    async fn replay_names() -> Vec<JsString>;

    #[wasm_bindgen(js_name = readReplay)]
    async fn replay_bytes(name: &str) -> Option<Uint8Array>;
}

#[derive(Default)]
pub struct BrowserStorage {
    /// What the names of the open profile and its replays start with. For the built-in games, nothing.
    prefix: String,
    /// Each as this tab last read or wrote it.
    seen_profile: Option<String>,
    seen_settings: Option<String>,
    is_read_only: bool,
    /// The file of the latest quick save.
    snapshot: Option<Arc<[u8]>>,
}

/// The one that it replaces is set aside.
pub fn import_profile(file: &[u8]) -> Result<()> {
    let profile = Profile::decode(file)?;
    ensure!(!profile.is_from_a_newer_version(), "it is from a newer Texelstorm");
    set_aside(PROFILE);
    write_text(PROFILE, &String::from_utf8(profile.encode()?)?);
    Ok(())
}

/// Reads a text again. Returns it if it is not the one that was `seen`.
fn changed_text<'a>(name: &str, seen: &'a mut Option<String>) -> Option<&'a str> {
    let now = read_text(name);
    if now == *seen {
        return None;
    }
    *seen = now;
    seen.as_deref()
}

fn tell_if_failed(outcome: Result<()>) {
    if let Err(error) = outcome {
        page::tell(&format!("{error:#}"));
    }
}

impl BrowserStorage {
    fn profile_name(&self) -> String {
        format!("{}{PROFILE}", self.prefix)
    }

    pub fn read_replay(&self, name: &str) -> Task<Log> {
        let (name, (task, finish)) = (format!("{}{name}", self.prefix), Task::pending());
        spawn_local(async move {
            let bytes = replay_bytes(&name).await.context("the browser no longer has it");
            finish(bytes.and_then(|bytes| Log::decode(&bytes.to_vec())));
        });
        task
    }

    fn start_again(&mut self, profile: &Profile, cause: &anyhow::Error) {
        set_aside(&self.profile_name());
        page::tell(&format!(
            "The profile cannot be read ({cause:#}). It is set aside, among the files in the menu."
        ));
        self.save_profile(profile);
    }
}

impl Storage for BrowserStorage {
    fn load_settings(&mut self) -> Result<Settings> {
        self.seen_settings = read_text(SETTINGS);
        Settings::parse(self.seen_settings.as_deref().unwrap_or_default()).context(SETTINGS)
    }

    fn save_settings(&mut self, settings: &Settings) {
        if self.load_settings().is_err() {
            set_aside(SETTINGS);
        }
        tell_if_failed(settings.written_over(Settings::DEFAULTS).map(|text| {
            write_text(SETTINGS, &text);
            self.seen_settings = Some(text);
        }));
    }

    fn open_profile(&mut self, game: &Game) -> Profile {
        self.prefix = match &game.package.provenance {
            Provenance::BuiltIn => String::new(),
            Provenance::Cartridge(id) => format!("cartridge-{id}-"),
            // Such a game runs only from a snapshot, which keeps no score.
            Provenance::Folder(_) | Provenance::Replay => "other-".to_owned(),
        };
        self.seen_profile = read_text(&self.profile_name());
        let decoded = self.seen_profile.as_ref().map(|text| Profile::decode(text.as_bytes()));
        let mut profile = match decoded {
            None => Profile::default(),
            Some(Ok(profile)) => profile,
            Some(Err(cause)) => {
                self.start_again(&Profile::default(), &cause);
                Profile::default()
            }
        };
        self.is_read_only = profile.is_from_a_newer_version();
        if self.is_read_only {
            page::tell("Scores and options will not be kept: the profile is from a newer Texelstorm.");
        } else if let Err(misfit) = profile.remove_misfits(&game.layout) {
            self.start_again(&profile, &misfit);
        }
        profile
    }

    fn take_changed_profile(&mut self) -> Option<Profile> {
        let profile =
            Profile::decode(changed_text(&self.profile_name(), &mut self.seen_profile)?.as_bytes()).ok()?;
        self.is_read_only |= profile.is_from_a_newer_version();
        Some(profile)
    }

    fn take_changed_settings(&mut self) -> Option<Settings> {
        Settings::parse(changed_text(SETTINGS, &mut self.seen_settings)?).ok()
    }

    fn save_profile(&mut self, profile: &Profile) {
        if !self.is_read_only {
            tell_if_failed(profile.encode().map(|bytes| {
                write_text(
                    &self.profile_name(),
                    self.seen_profile.insert(String::from_utf8_lossy(&bytes).into_owned()),
                );
            }));
        }
    }

    fn save_replay(&mut self, kind: &str, log: &Log, end: u32) {
        if !self.is_read_only {
            let name = format!("{}{}-{kind}.replay", self.prefix, log.game.package.name);
            tell_if_failed(log.encode_unpacked(end).map(|bytes| keep_replay(&name, bytes)));
        }
    }

    fn list_replays(&mut self) -> Task<Vec<String>> {
        let (prefix, (task, finish)) = (self.prefix.clone(), Task::pending());
        spawn_local(async move {
            let names = replay_names().await.into_iter().map(String::from);
            finish(Ok(names.filter_map(|name| name.strip_prefix(&prefix).map(str::to_owned)).collect()));
        });
        task
    }

    fn save_snapshot(&mut self, name: &str, _: &Arc<Game>, snapshot: Snapshot, picture: RgbImage) {
        tell_if_failed(snapshot.encode(&picture).and_then(|pixels| {
            let mut file = Vec::new();
            pixels.write_with_encoder(PngEncoder::new(&mut file))?;
            self.snapshot = Some(file.as_slice().into());
            page::download(name, file);
            Ok(())
        }));
    }

    fn snapshot_reader(&mut self, _: &str) -> Box<dyn FnOnce() -> Result<Snapshot> + Send> {
        let file = self.snapshot.clone();
        Box::new(move || {
            Snapshot::decode(
                &file.context("No snapshot has been saved here yet. To open one, drop it on the page")?,
            )
        })
    }
}
