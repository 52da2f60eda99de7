//! Drives a game through the library, or through the command line.

use image::RgbImage;
use serde_json::Value;
use std::{
    fs,
    path::Path,
    process::{Command, Output},
    sync::{Arc, LazyLock, Mutex},
};
use tempfile::TempDir;
use texelstorm::{
    Event, Game, Gpu, Input, State, blocking,
    desktop::load_game,
    machine::{Loader, Machine, Needs},
    state::{Assignment, Part, Slots},
};

/// A device that no other test is using. The software driver runs a device's work in order, so tests that shared one would
/// queue behind each other. It is passed on when the test ends, with all that it has compiled.
pub fn gpu() -> &'static Gpu {
    static FREE: Mutex<Vec<&'static Gpu>> = Mutex::new(Vec::new());

    struct Loan(&'static Gpu);

    impl Drop for Loan {
        fn drop(&mut self) {
            FREE.lock().unwrap().push(self.0);
        }
    }

    fn borrow() -> Loan {
        let free = FREE.lock().unwrap().pop();
        Loan(free.unwrap_or_else(|| Box::leak(Box::new(blocking::open_gpu().unwrap()))))
    }

    thread_local!(static LOAN: Loan = borrow());
    LOAN.with(|loan| loan.0)
}

/// `defines` is `NAME=VALUE`s, separated by spaces.
pub fn load(game: &str, defines: &str) -> Arc<Game> {
    // It takes seconds to read, and many tests want it.
    static CAMPAIGN: LazyLock<Arc<Game>> = LazyLock::new(|| Arc::new(load_game("campaign", &[]).unwrap()));
    if game == "campaign" && defines.is_empty() {
        return CAMPAIGN.clone();
    }
    let defines: Vec<_> = pairs(defines).map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    Arc::new(load_game(game, &defines).unwrap())
}

/// Edits from `PATH=VALUE`s, separated by spaces.
pub fn sets(assignments: &str) -> Vec<Event> {
    pairs(assignments)
        .map(|(path, value)| Event::Set { path: path.to_owned(), value: value.to_owned() })
        .collect()
}

/// Loads a game for its picture, as a platform with no threads would.
pub fn warm_up(gpu: &Gpu, game: &Arc<Game>) -> anyhow::Result<()> {
    let loader = Loader::new(gpu, game, Needs { picture: Some(gpu.colour_format()), ..Needs::default() }, 0);
    while !loader.is_done()? {
        loader.warm_up_next();
    }
    blocking::wait_for(gpu)
}

pub struct Sim {
    pub machine: Machine,
    start: State,
}

impl Sim {
    pub fn new(game: &str) -> Sim {
        Sim::with(game, "", 0)
    }

    pub fn with(game: &str, defines: &str, seed: u32) -> Sim {
        Sim::on(gpu(), game, defines, seed)
    }

    pub fn on(gpu: &Gpu, game: &str, defines: &str, seed: u32) -> Sim {
        let machine = Machine::new(gpu, load(game, defines), seed).unwrap();
        let nothing = State { layout: machine.game().layout.clone(), tick: 0, parts: Vec::new() };
        let mut sim = Sim { machine, start: nothing };
        sim.start = sim.state();
        sim
    }

    /// Waits for all that has been queued.
    pub fn finish(&mut self) {
        self.machine.submit().unwrap();
        blocking::wait_for(self.machine.gpu()).unwrap();
    }

    fn read(&mut self, slots: &[Slots]) -> State {
        let reading = self.machine.read(slots);
        self.finish();
        reading.state().unwrap()
    }

    pub fn state(&mut self) -> State {
        self.read(&Slots::of_state(&self.machine.game().layout))
    }

    /// Replaces these whole records.
    pub fn write(&mut self, parts: &[Part]) {
        let mut state = self.state();
        state.parts.retain(|old| parts.iter().all(|new| new.slots != old.slots));
        state.parts.extend_from_slice(parts);
        self.machine.load(&state, self.machine.seed()).unwrap();
    }

    /// Back to the state of tick 0, which is quicker than compiling the game again.
    pub fn reset(&mut self) -> &mut Sim {
        self.write(&self.start.parts.clone());
        self
    }

    /// `PATH=VALUE`s, separated by spaces.
    pub fn set(&mut self, assignments: &str) -> &mut Sim {
        let parse = |(path, value)| Assignment::parse(&self.machine.game().layout, path, value).unwrap();
        let assignments: Vec<_> = pairs(assignments).map(parse).collect();
        self.machine.set(&assignments).unwrap();
        self
    }

    /// Makes a slot such as `enemy[3]` live, with these `FIELD=VALUE`s.
    pub fn put(&mut self, slot: &str, fields: &str) -> &mut Sim {
        let assignments: String = fields.split_whitespace().map(|field| format!(" {slot}.{field}")).collect();
        self.set(&format!("{slot}.alive=1{assignments}"))
    }

    /// Replaces every slot of a record with these stored integers, or with zeroes.
    pub fn fill<const N: usize>(
        &mut self,
        name: &str,
        fields: [&str; N],
        slots: impl IntoIterator<Item = Option<[i64; N]>>,
    ) {
        let layout = &self.machine.game().clone().layout;
        let index = layout.record_named(name).unwrap();
        let (record, mut words) = (&layout.records[index], Vec::new());
        let fields = fields.map(|field| record.field_named(field).unwrap());
        for values in slots {
            let start = words.len();
            words.resize(start + record.words_per_slot(), 0);
            fields
                .iter()
                .zip(values.unwrap_or([0; N]))
                .for_each(|(field, value)| field.set(&mut words[start..], value));
        }
        assert_eq!(words.len(), record.slots() as usize * record.words_per_slot());
        self.write(&[Part { slots: Slots::whole(layout, index), words }]);
    }

    /// These fields of every slot of a record, live or not, as stored integers.
    pub fn stored<const N: usize>(&mut self, name: &str, fields: [&str; N]) -> Vec<[i64; N]> {
        self.stored_first(name, u32::MAX, fields)
    }

    /// The same, of only so many slots.
    pub fn stored_first<const N: usize>(
        &mut self,
        name: &str,
        count: u32,
        fields: [&str; N],
    ) -> Vec<[i64; N]> {
        let layout = &self.machine.game().clone().layout;
        let index = layout.record_named(name).unwrap();
        let fields = fields.map(|field| layout.records[index].field_named(field).unwrap());
        let count = count.min(layout.records[index].slots());
        let state = self.read(&[Slots { record: index, first: 0, count }]);
        state.parts[0]
            .words
            .chunks(layout.records[index].words_per_slot())
            .map(|slot| fields.map(|field| field.get(slot)))
            .collect()
    }

    pub fn hold(&mut self, ticks: u32, buttons: &str) -> &mut Sim {
        let input = Input::pressing(&buttons.split_whitespace().collect::<Vec<_>>()).unwrap();
        for _ in 0..ticks {
            self.machine.tick(input).unwrap();
            blocking::keep_pace(self.machine.gpu()).unwrap();
        }
        self
    }

    /// Holds for a tick, and then lets go for one.
    pub fn tap(&mut self, buttons: &str) -> &mut Sim {
        self.hold(1, buttons).run(1)
    }

    /// One tick, with the pointer at a pixel of the field.
    pub fn point(&mut self, buttons: &str, pointer: [i32; 2]) -> &mut Sim {
        let input = Input::pressing(&buttons.split_whitespace().collect::<Vec<_>>()).unwrap();
        self.machine.tick(Input { pointer, ..input }).unwrap();
        self
    }

    /// As the window gives it to a game that has menus.
    pub fn click(&mut self, pointer: [i32; 2]) -> &mut Sim {
        self.point("tap", pointer).point("", pointer)
    }

    /// Runs until a record passes a test. Returns how many ticks that took.
    #[track_caller]
    pub fn until(&mut self, limit: u32, buttons: &str, record: &str, test: impl Fn(&Value) -> bool) -> u32 {
        let ticks = (1..=limit).find(|_| test(&self.hold(1, buttons).get(record)));
        ticks.unwrap_or_else(|| panic!("it never happened: {}", self.get(record)))
    }

    /// One field, such as `player.life`.
    pub fn field(&mut self, path: &str) -> Value {
        let (record, field) = path.split_once('.').unwrap();
        let value = self.get(record)[field].take();
        assert!(!value.is_null(), "there is no {path}");
        value
    }

    pub fn number(&mut self, path: &str) -> f64 {
        self.field(path).as_f64().unwrap()
    }

    pub fn run(&mut self, ticks: u32) -> &mut Sim {
        self.hold(ticks, "")
    }

    /// One record, as `--json` gives it.
    pub fn get(&mut self, record: &str) -> Value {
        let layout = &self.machine.game().clone().layout;
        let state = self.read(&[Slots::whole(layout, layout.record_named(record).unwrap())]);
        serde_json::to_value(state).unwrap()[record].take()
    }

    pub fn live(&mut self, pool: &str) -> Vec<Value> {
        serde_json::from_value(self.get(pool)).unwrap()
    }

    pub fn hash(&mut self) -> u64 {
        self.state().hash()
    }

    /// Without the outbox, whose counters run on through a restart.
    pub fn hash_of_rules(&mut self) -> u64 {
        let mut state = self.state();
        state.parts.retain(|part| state.layout.records[part.slots.record].name != "outbox");
        state.hash()
    }

    pub fn picture(&mut self, size: [u32; 2]) -> RgbImage {
        let photo = self.machine.photograph(size).unwrap();
        self.finish();
        photo.image().unwrap()
    }
}

fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split_whitespace().map(|pair| pair.split_once('=').unwrap())
}

pub fn numbers<const N: usize>(record: &Value, fields: [&str; N]) -> [f64; N] {
    fields.map(|field| record[field].as_f64().unwrap_or_else(|| panic!("no number {field} in {record}")))
}

/// The binary, with arguments separated by spaces.
pub fn texelstorm(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_texelstorm"));
    // scripts/test sets this for the tests themselves. The program makes its own choice.
    command.env_remove("LP_NUM_THREADS");
    command.args(arguments.split_whitespace());
    command
}

#[track_caller]
pub fn stdout_of(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

/// Checks the exit status, and that the message has each of `words`.
#[track_caller]
pub fn refuses(command: &mut Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}: {message}");
    for word in words {
        assert!(message.contains(word), "{command:?}: no `{word}` in: {message}");
    }
}

/// A temporary folder of games and scripts.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// A game of one state texture and one shader, whose `tick` writes it.
    pub fn game(wgsl: &str) -> Folder {
        let folder = Folder::new();
        let manifest = "shaders = ['rules.wgsl']\n[textures]\nstate = { role = 'state' }\n[[tick]]\ninto = 'state'\nfragment = 'tick'\n";
        folder.write("game.toml", manifest).write("rules.wgsl", wgsl);
        folder
    }

    /// A game copied out by `texelstorm new`, into `game/`.
    pub fn with_copy_of(game: &str) -> Folder {
        let folder = Folder::new();
        stdout_of(&mut folder.texelstorm(&format!("new game --from {game}")));
        folder
    }

    /// The smallest game that has a score, a profile and a sound, in `game/`.
    pub fn with_tally() -> Folder {
        let folder = Folder::new();
        folder.add_tally("game");
        folder
    }

    pub fn add_tally(&self, name: &str) -> &Folder {
        fs::create_dir_all(self.path(name)).unwrap();
        for file in ["tally.wgsl", "game.toml"] {
            self.write(&format!("{name}/{file}"), fs::read(format!("tests/games/tally/{file}")).unwrap());
        }
        self
    }

    /// Makes this a command's home, in place of the user's own.
    pub fn house(&self, command: &mut Command) {
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(variable, self.path(""));
        }
        // Unless a test writes this file, there is no sound device.
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
    }

    pub fn link(&self, name: &str, target: &str) -> &Folder {
        stdout_of(Command::new("ln").args(["-s", target, &self.path(name)]));
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A copy of `shaders/` and `assets/`, to edit.
    pub fn of_sources() -> Folder {
        let folder = Folder::new();
        stdout_of(Command::new("cp").arg("-r").args(["shaders", "assets"]).arg(folder.0.path()));
        folder
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Folder {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn edit(&self, name: &str, from: &str, to: &str) -> &Folder {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(from), "no `{from}` in {name}");
        self.write(name, text.replacen(from, to, 1))
    }

    /// The binary, run in this folder.
    pub fn texelstorm(&self, arguments: &str) -> Command {
        let mut command = texelstorm(arguments);
        command.current_dir(self.0.path());
        command
    }
}

pub fn open_picture(path: impl AsRef<Path>) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

/// The share of pixels that differ visibly.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differing = a
        .pixels()
        .zip(b.pixels())
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 24));
    differing.count() as f64 / a.pixels().len() as f64
}
