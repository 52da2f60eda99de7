//! The window on Wayland, under Debian's headless Weston.

use crate::{
    harness::{Folder, stdout_of},
    xvfb::{PATIENCE, Process, eventually},
};
use serde_json::Value;
use std::{
    path::Path,
    process::{Command, Stdio},
};

pub struct Compositor {
    pub server: Process,
    pub home: Folder,
}

impl Compositor {
    pub fn new() -> Compositor {
        let home = Folder::new();
        let mut weston = Command::new("weston");
        weston.args([
            "--backend=headless-backend.so",
            "--shell=kiosk-shell.so",
            "--use-pixman",
            "--no-config",
        ]);
        weston.args(["--socket=display", "--width=640", "--height=360", "--idle-time=0"]);
        let (server, _) = Process::spawn(weston.env("XDG_RUNTIME_DIR", home.path("")).stderr(Stdio::null()));
        eventually(|| Path::new(&home.path("display")).exists());
        Compositor { server, home }
    }

    pub fn showing(&self, mut command: Command) -> Command {
        command.env("WAYLAND_DISPLAY", self.home.path("display")).env_remove("DISPLAY");
        self.home.house(&mut command);
        command
    }
}

#[test]
fn a_window_gives_the_same_result_as_a_run() {
    let (compositor, folder) = (Compositor::new(), Folder::new());
    let options = "classic --inputs inputs --seed 3 --ticks 60 --hash";
    let expected = stdout_of(&mut folder.write("inputs", "40 up fire").texelstorm(&format!("run {options}")));
    for backend in ["vulkan", "gl"] {
        let mut play = compositor.showing(folder.texelstorm(&format!("play {options}")));
        assert_eq!(stdout_of(play.env("WGPU_BACKEND", backend)), expected, "{backend}");
    }
}

/// The kiosk shell shows only the newest window, and asks no other for frames.
#[test]
fn a_window_that_gets_no_frames_looks_away_and_still_ends_when_asked() {
    for backend in ["vulkan", "gl"] {
        let (compositor, folder) = (Compositor::new(), Folder::with_tally());
        let mut play = compositor.showing(folder.texelstorm("play game --trace game --ticks 240"));
        let (mut game, trace) = Process::spawn(play.env("WGPU_BACKEND", backend));
        let mut states = std::iter::from_fn(|| trace.recv_timeout(PATIENCE).ok())
            .map(|line| serde_json::from_str::<Value>(&line).unwrap());
        assert!(states.nth(30).is_some());
        let _cover = Process::spawn(&mut compositor.showing(Command::new("weston-simple-shm")));
        let last = states.last().unwrap();
        assert_eq!((&last["tick"], &last["game"]["looked_away"]), (&240.into(), &true.into()), "{backend}");
        assert!(game.0.wait().unwrap().success());
    }
}
