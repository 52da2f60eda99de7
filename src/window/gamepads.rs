//! Gamepads, through gilrs. Any number can be plugged in and out, and all steer the one game.

use super::controls::Controls;
use crate::home::Binding;
use anyhow::{Result, anyhow};
use gilrs::{Axis, Button, EventType, Filter, Gilrs, ev::filter::axis_dpad_to_button};

pub struct Gamepads(Gilrs);

/// What the window has to know of, besides the controls.
#[derive(Debug, PartialEq)]
pub enum Happened {
    Pressed(Binding),
    Connected,
    Disconnected,
}

impl Gamepads {
    pub fn open() -> Result<Gamepads> {
        // One of the default filters is a dead zone, which would add to the player's own.
        let gilrs = gilrs::GilrsBuilder::new()
            .with_force_feedback(false)
            .with_default_filters(false)
            .set_update_state(false)
            .build();
        gilrs.map(Gamepads).map_err(|error| anyhow!("Gamepads will not work: {error}"))
    }

    pub fn poll(&mut self, controls: &mut Controls) -> Vec<Happened> {
        let mut happened = Vec::new();
        while let Some(event) = self.0.next_event().filter_ev(&axis_dpad_to_button, &mut self.0) {
            self.0.update(&event);
            happened.extend(apply(controls, event.id.into(), event.event));
        }
        happened
    }
}

fn apply(controls: &mut Controls, pad: usize, event: EventType) -> Option<Happened> {
    match event {
        EventType::ButtonPressed(button, _) if button != Button::Unknown => {
            controls.press(pad, Binding::Pad(button));
            return Some(Happened::Pressed(Binding::Pad(button)));
        }
        EventType::ButtonReleased(button, _) => controls.release(pad, Binding::Pad(button)),
        EventType::AxisChanged(Axis::LeftStickX, right, _) => controls.tilt(pad, 0, right),
        EventType::AxisChanged(Axis::LeftStickY, up, _) => controls.tilt(pad, 1, -up),
        EventType::Connected => return Some(Happened::Connected),
        EventType::Disconnected => {
            controls.release_all(pad);
            return Some(Happened::Disconnected);
        }
        _ => {}
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(controls: &mut Controls, pad: usize, event: EventType) -> (u32, [i32; 2]) {
        apply(controls, pad, event);
        let input = controls.take();
        (input.buttons, input.stick)
    }

    #[test]
    fn the_stick_has_a_dead_zone_and_past_halfway_is_a_button() {
        let (mut controls, code) = (Controls::default(), Button::South.to_nec().unwrap());
        let mut tilt = |axis, value| after(&mut controls, 0, EventType::AxisChanged(axis, value, code));
        assert_eq!(tilt(Axis::LeftStickX, 0.19), (0, [0, 0]));
        assert_eq!(tilt(Axis::LeftStickX, 0.4), (0, [64, 0]));
        assert_eq!(tilt(Axis::LeftStickX, -1.0), (4, [-256, 0]));
        assert_eq!(tilt(Axis::LeftStickY, 1.0), (5, [-181, -181]));
    }

    #[test]
    fn unplugging_a_gamepad_lets_go_of_all_that_it_held_and_no_more() {
        let (mut controls, code) = (Controls::default(), Button::South.to_nec().unwrap());
        after(&mut controls, 0, EventType::ButtonPressed(Button::DPadDown, code));
        after(&mut controls, 1, EventType::ButtonPressed(Button::South, code));
        assert_eq!(
            after(&mut controls, 1, EventType::AxisChanged(Axis::LeftStickX, 1.0, code)),
            (26, [256, 0])
        );
        assert_eq!(after(&mut controls, 1, EventType::Disconnected), (2, [0, 0]));
        assert_eq!(after(&mut controls, 0, EventType::ButtonReleased(Button::DPadDown, code)), (0, [0, 0]));
    }
}
