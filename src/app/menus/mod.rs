//! The window's own menus: the controls, the list of replays, and the transport of one that is being watched.
//!
//! Each says what its rows read, and what choosing one does. The cursor and the picture are those of a small built-in
//! game, `panel`, which runs beside the real one.

mod controls;
mod panel;
mod replays;
mod transport;

pub use controls::ControlsMenu;
pub use panel::{PANEL_GAME, Panel};
pub use replays::ReplaysMenu;
pub use transport::Transport;

/// One that takes the player away from the game while it is open.
pub enum Menu {
    Controls(ControlsMenu),
    Replays(ReplaysMenu),
}

/// What the panel should show.
#[derive(Clone, Default, PartialEq)]
pub struct Form {
    pub heading: String,
    pub rows: Vec<Row>,
    pub advice: String,
    /// With one, it is small, and leaves the game in view.
    pub timeline: Option<Timeline>,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: String,
    pub is_dial: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Timeline {
    /// In thousandths.
    pub played: u32,
    pub may_hide: bool,
}

/// What the player has done in the panel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Choose {
        row: usize,
    },
    /// By 1 or -1.
    Turn {
        row: usize,
        by: i32,
    },
    Back,
    Seek {
        thousandths: u32,
    },
}

impl Row {
    fn new(label: impl Into<String>, value: impl Into<String>) -> Row {
        Row { label: label.into(), value: value.into(), is_dial: false }
    }

    fn dial(label: &str, value: String) -> Row {
        Row { is_dial: true, ..Row::new(label, value) }
    }
}
