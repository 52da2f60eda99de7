//! Turns wall time into ticks, 60 a second whatever the display's rate.

use crate::game::TICKS_PER_SECOND;
use std::time::Duration;

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// Below 15 frames a second the game slows down, rather than falling ever further behind.
const MAX_TICKS_PER_FRAME: u32 = 4;

#[derive(Default)]
pub struct Clock {
    /// Time that has passed and that no tick has used yet.
    owed: Duration,
    /// For each of the last frames, the share of its time for which no ticks were run.
    dropped: [f64; 3],
}

impl Clock {
    /// How many ticks are due, now that `elapsed` more has passed.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = (self.owed + elapsed).as_nanos();
        self.owed = Duration::from_nanos((owed % TICK.as_nanos()) as u64);
        let due = owed / TICK.as_nanos();
        let run = due.min(MAX_TICKS_PER_FRAME.into());
        self.dropped = [(due - run) as f64 / due.max(1) as f64, self.dropped[0], self.dropped[1]];
        run as u32
    }

    /// 1 while the ticks keep up with the wall, and less in a slowdown. One long frame is not a slowdown.
    pub fn pace(&self) -> f64 {
        1.0 - self.dropped.into_iter().fold(1.0, f64::min)
    }

    /// How far the display is between two ticks, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.owed.div_duration_f32(TICK)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_600_ticks_at_any_refresh_rate() {
        for rate in [15, 24, 30, 59, 60, 75, 144, 240, 1000] {
            let mut clock = Clock::default();
            let frame = Duration::from_nanos(1_000_000_000_u64.div_ceil(rate));
            assert_eq!((0..10 * rate).map(|_| clock.advance(frame)).sum::<u32>(), 600, "at {rate} Hz");
        }
    }

    #[test]
    fn a_stall_is_not_caught_up() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(Duration::from_secs(30)), MAX_TICKS_PER_FRAME);
        assert_eq!(clock.advance(Duration::ZERO), 0);
        assert_eq!(clock.pace(), 1.0);
    }

    #[test]
    fn the_pace_falls_in_a_slowdown() {
        let mut clock = Clock::default();
        for _ in 0..3 {
            clock.advance(TICK * 2 * MAX_TICKS_PER_FRAME);
        }
        assert_eq!(clock.pace(), 0.5);
    }

    #[test]
    fn progress_is_the_part_of_a_tick_left_over() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(TICK + TICK / 4), 1);
        assert!((clock.progress() - 0.25).abs() < 1e-4);
    }
}
