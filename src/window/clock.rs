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
}

impl Clock {
    /// How many ticks are due, now that `elapsed` more has passed.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = (self.owed + elapsed).as_nanos();
        self.owed = Duration::from_nanos((owed % TICK.as_nanos()) as u64);
        (owed / TICK.as_nanos()).min(MAX_TICKS_PER_FRAME.into()) as u32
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
    }

    #[test]
    fn progress_is_the_part_of_a_tick_left_over() {
        let mut clock = Clock::default();
        assert_eq!(clock.advance(TICK + TICK / 4), 1);
        assert!((clock.progress() - 0.25).abs() < 1e-4);
    }
}
