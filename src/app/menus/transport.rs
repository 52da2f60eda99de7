//! The menu of a replay that is being watched: pause, speed and seeking.

use super::{Choice, Form, Row, Timeline};
use crate::{game::TICKS_PER_SECOND, run::Run};

const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const REAL_TIME: usize = 2;
const SEEK_TICKS: i32 = 5 * TICKS_PER_SECOND as i32;

const PAUSE_ROW: usize = 0;
const SPEED_ROW: usize = 1;
const TIME_ROW: usize = 2;
const LEAVE_ROW: usize = 3;

pub struct Transport {
    is_paused: bool,
    /// Its place in `SPEEDS`.
    speed: usize,
}

impl Default for Transport {
    fn default() -> Transport {
        Transport { is_paused: false, speed: REAL_TIME }
    }
}

impl Transport {
    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// Once a frame. A seek leaves a run paused, and a replay must not run on past its end.
    pub fn steer(&self, run: &mut Run) {
        if !run.is_seeking() {
            run.set_paused(self.is_paused || !run.is_in_the_past());
        }
    }

    pub fn form(&self, run: &Run) -> Form {
        let (step, end) = (run.goal(), run.log().end);
        let first = match (step >= end, self.is_paused) {
            (true, _) => "Watch again",
            (false, true) => "Play",
            (false, false) => "Pause",
        };
        let rows = vec![
            Row::new(first, if run.is_seeking() { "Seeking" } else { "" }),
            Row::dial("Speed", format!("{}x", self.speed())),
            Row::dial(&format!("Time, of {}", clock_face(end)), clock_face(step)),
            Row::new("Leave", ""),
        ];
        let played = (u64::from(step) * 1000 / u64::from(end.max(1))) as u32;
        Form { rows, timeline: Some(Timeline { played, may_hide: !run.is_still() }), ..Form::default() }
    }

    /// Returns whether the player asks to leave.
    pub fn handle(&mut self, choice: Choice, run: &mut Run) -> bool {
        let end = run.log().end;
        match choice {
            Choice::Choose { row: PAUSE_ROW } if run.goal() >= end => {
                self.is_paused = false;
                run.seek(0);
            }
            Choice::Choose { row: PAUSE_ROW } => self.is_paused = !self.is_paused,
            Choice::Choose { row: SPEED_ROW } => self.speed = (self.speed + 1) % SPEEDS.len(),
            Choice::Turn { row: SPEED_ROW, by } => {
                self.speed = self.speed.saturating_add_signed(by as isize).min(SPEEDS.len() - 1);
            }
            Choice::Choose { row: TIME_ROW } => run.seek(run.goal().saturating_add_signed(SEEK_TICKS)),
            Choice::Turn { row: TIME_ROW, by } => run.seek(run.goal().saturating_add_signed(by * SEEK_TICKS)),
            Choice::Seek { thousandths } => run.seek((u64::from(end) * u64::from(thousandths) / 1000) as u32),
            Choice::Choose { row: LEAVE_ROW } | Choice::Back => return true,
            Choice::Choose { .. } | Choice::Turn { .. } => {}
        }
        false
    }
}

fn clock_face(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
