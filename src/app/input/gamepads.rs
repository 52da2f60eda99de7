//! Gamepads, through gilrs. Any number can be plugged in and out.

use super::{Binding, PadEvent};
use anyhow::{Result, anyhow};
use gilrs::{Axis, Button, EventType, Filter, Gilrs, GilrsBuilder, ev::filter::axis_dpad_to_button};

pub struct Gamepads(Gilrs);

impl Gamepads {
    pub fn open() -> Result<Gamepads> {
        // One of the default filters is a dead zone, which would add to the player's own.
        let builder = GilrsBuilder::new()
            .with_force_feedback(false)
            .with_default_filters(false)
            .set_update_state(false);
        builder.build().map(Gamepads).map_err(|error| anyhow!("Gamepads will not work: {error}"))
    }

    /// With the number of its gamepad.
    pub fn next_event(&mut self) -> Option<(usize, PadEvent)> {
        loop {
            let event = self.0.next_event().filter_ev(&axis_dpad_to_button, &mut self.0)?;
            self.0.update(&event);
            if let Some(translated) = translate(event.event) {
                return Some((event.id.into(), translated));
            }
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(button, _) => Some(PadEvent::Pressed(binding_of(button)?)),
        EventType::ButtonReleased(button, _) => Some(PadEvent::Released(binding_of(button)?)),
        EventType::AxisChanged(Axis::LeftStickX, right, _) => {
            Some(PadEvent::Tilted { axis: 0, value: right })
        }
        EventType::AxisChanged(Axis::LeftStickY, up, _) => Some(PadEvent::Tilted { axis: 1, value: -up }),
        EventType::Connected => Some(PadEvent::Connected),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        _ => None,
    }
}

fn binding_of(button: Button) -> Option<Binding> {
    if button == Button::Unknown { None } else { Binding::named("gamepad", &format!("{button:?}")).ok() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{app::input::Player, machine::Viewport};

    /// The next tick's buttons, stick and focus.
    fn after(player: &mut Player, pad: usize, event: EventType) -> (u32, [i32; 2], u32) {
        player.handle_pad_event(pad, translate(event).unwrap());
        let input = player.take_input(Viewport { corner: [0, 0], size: [1, 1] }, false);
        (input.buttons, input.stick, input.focused)
    }

    #[test]
    fn the_stick_has_a_dead_zone_and_past_halfway_is_a_button() {
        let (mut player, code) = (Player::default(), Button::South.to_nec().unwrap());
        let mut tilt = |axis, value| after(&mut player, 0, EventType::AxisChanged(axis, value, code));
        assert_eq!(tilt(Axis::LeftStickX, 0.19), (0, [0, 0], 1));
        assert_eq!(tilt(Axis::LeftStickX, 0.4), (0, [64, 0], 1));
        assert_eq!(tilt(Axis::LeftStickX, -1.0), (4, [-256, 0], 1));
        assert_eq!(tilt(Axis::LeftStickY, 1.0), (5, [-181, -181], 1));
    }

    #[test]
    fn unplugging_a_gamepad_looks_away_and_lets_go_of_all_that_it_held_and_no_more() {
        let (mut player, code) = (Player::default(), Button::South.to_nec().unwrap());
        after(&mut player, 0, EventType::ButtonPressed(Button::DPadDown, code));
        after(&mut player, 1, EventType::ButtonPressed(Button::South, code));
        assert_eq!(
            after(&mut player, 1, EventType::AxisChanged(Axis::LeftStickX, 1.0, code)),
            (26, [256, 0], 1)
        );
        assert_eq!(after(&mut player, 1, EventType::Disconnected), (2, [0, 0], 0));
        assert_eq!(after(&mut player, 0, EventType::ButtonReleased(Button::DPadDown, code)), (0, [0, 0], 1));
    }

    #[test]
    fn every_button_that_gilrs_knows_can_be_bound() {
        for name in serde_aux::serde_introspection::serde_introspect::<Button>() {
            assert_eq!(Binding::named("gamepad", name).unwrap().to_string(), *name);
        }
    }
}
