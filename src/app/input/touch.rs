//! A finger on the screen, in a game that reads no clicks. It holds fire, and a drag steers: the ship goes as far as the finger did, at its own speed.
//!
//! The host knows no ship. It keeps the distance that the finger is ahead, and pushes the stick until that is used up.

use super::controls::directions_of;
use crate::{
    game::{Button, FIELD, FULL_STICK, Input},
    machine::Viewport,
};
use winit::event::TouchPhase;

const FIRE: u32 = Button::FIRE.mask();
const TOUCH: u32 = Button::TOUCH.mask();
const TAP: u32 = Button::TAP.mask();

/// The field pixels that a full stick is taken to move a ship in one tick.
const FULL_SPEED: f64 = 9.0;
/// A finger that strays less than this, in the window's points, is tapping.
const TAP_REACH: f64 = 8.0;

/// Positions and distances are in the window's pixels.
#[derive(Default)]
pub struct Touch {
    /// The latest to have come down.
    finger: Option<Finger>,
    /// How far the ship has yet to go.
    ahead: [f64; 2],
    /// Where a tap was, until a tick has seen it.
    tap: Option<[f64; 2]>,
}

struct Finger {
    id: u64,
    /// Until it drags, where it came down.
    at: [f64; 2],
    is_dragging: bool,
}

impl Touch {
    pub fn notice(&mut self, id: u64, phase: TouchPhase, at: [f64; 2], pixels_per_point: f64) {
        if phase == TouchPhase::Started {
            self.finger = Some(Finger { id, at, is_dragging: false });
            return;
        }
        let Some(finger) = self.finger.as_mut().filter(|finger| finger.id == id) else { return };
        let moved = [at[0] - finger.at[0], at[1] - finger.at[1]];
        finger.is_dragging |= length(moved) > TAP_REACH * pixels_per_point;
        if finger.is_dragging {
            finger.at = at;
            self.ahead = [self.ahead[0] + moved[0], self.ahead[1] + moved[1]];
        }
        if phase == TouchPhase::Ended && !finger.is_dragging {
            self.tap = Some(finger.at);
        }
        if phase != TouchPhase::Moved {
            self.finger = None;
        }
    }

    pub fn discard_tap(&mut self) {
        self.tap = None;
    }

    /// Adds to the input of the next tick. A game that ignores the stick is steered only in whole steps.
    pub fn steer(&mut self, input: &mut Input, field: Viewport, reads_stick: bool) {
        if let Some(at) = self.tap.take() {
            input.buttons |= FIRE | TOUCH | TAP;
            input.pointer = field.field_pixel(at);
            return;
        }
        let full_step = FULL_SPEED * f64::from(field.size[0]) / f64::from(FIELD[0]);
        let distance = length(self.ahead);
        if distance > 0.0 && (reads_stick || distance >= full_step) {
            let step = self.ahead.map(|axis| axis * (full_step / distance).min(1.0));
            self.ahead = [self.ahead[0] - step[0], self.ahead[1] - step[1]];
            input.stick = step.map(|axis| (axis / full_step * f64::from(FULL_STICK)).round() as i32);
            input.buttons |= directions_of(input.stick);
        }
        if self.finger.is_some() {
            input.buttons |= FIRE | TOUCH;
        } else {
            // The ship stops when the finger lifts. A flick that no tick saw has still had its one step.
            self.ahead = [0.0; 2];
        }
    }
}

fn length([x, y]: [f64; 2]) -> f64 {
    x.hypot(y)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At half size.
    const FIELD_ON_SCREEN: Viewport = Viewport { corner: [0, 100], size: [960, 540] };

    fn next_tick(touch: &mut Touch, reads_stick: bool) -> Input {
        let mut input = Input::default();
        touch.steer(&mut input, FIELD_ON_SCREEN, reads_stick);
        input
    }

    #[test]
    fn a_drag_holds_fire_and_steers_for_just_its_distance() {
        let mut touch = Touch::default();
        touch.notice(1, TouchPhase::Started, [500.0, 900.0], 1.0);
        touch.notice(1, TouchPhase::Moved, [530.0, 860.0], 1.0);
        let ticks: Vec<Input> = (0..20).map(|_| next_tick(&mut touch, true)).collect();
        let flown =
            [0, 1].map(|axis| ticks.iter().map(|input| input.stick[axis] * 9).sum::<i32>() / FULL_STICK);
        assert!((flown[0] - 60).abs() <= 1 && (flown[1] + 80).abs() <= 1, "{flown:?}");
        assert_eq!(ticks[19], Input::holding(FIRE | TOUCH));

        touch.notice(1, TouchPhase::Ended, [530.0, 860.0], 1.0);
        assert_eq!(next_tick(&mut touch, true), Input::default());
    }

    #[test]
    fn a_tap_between_two_ticks_is_seen_once_where_it_was_and_steers_nothing() {
        let mut touch = Touch::default();
        touch.notice(1, TouchPhase::Started, [100.0, 300.0], 1.0);
        touch.notice(1, TouchPhase::Ended, [103.0, 302.0], 1.0);
        assert_eq!(
            next_tick(&mut touch, true),
            Input { pointer: [200, 400], ..Input::holding(FIRE | TOUCH | TAP) }
        );
        assert_eq!(next_tick(&mut touch, true), Input::default());
    }

    #[test]
    fn a_slow_drag_still_presses_the_buttons_of_a_game_that_ignores_the_stick() {
        let (mut touch, right) = (Touch::default(), 1 << 3);
        touch.notice(1, TouchPhase::Started, [0.0, 0.0], 1.0);
        let mut presses = 0;
        for x in 1..=46 {
            touch.notice(1, TouchPhase::Moved, [f64::from(x), 0.0], 1.0);
            presses += u32::from(next_tick(&mut touch, false).buttons & right != 0);
        }
        assert_eq!(presses, 10);
    }
}
