// @library
// The buttons: which are held, which have just been pressed, and the directions that they add up to.

/// It gives `input.buttons` as it was on the last tick. Including lib/input.toml supplies it. @required
fn last_buttons() -> u32 {
    return 0u;
}

fn held(button: u32) -> bool {
    return (input.buttons & button) != 0u;
}

fn pressed(button: u32) -> bool {
    return held(button) && (last_buttons() & button) == 0u;
}

/// -1, 0 or 1 on each axis.
fn direction_of_buttons(buttons: u32) -> vec2i {
    let arrows = vec4i((vec4u(buttons) & vec4u(BUTTON_RIGHT, BUTTON_DOWN, BUTTON_LEFT, BUTTON_UP)) != vec4u(0u));
    return arrows.xy - arrows.zw;
}

fn held_direction() -> vec2i {
    return direction_of_buttons(input.buttons);
}

fn pressed_direction() -> vec2i {
    return direction_of_buttons(input.buttons & ~last_buttons());
}

/// The first player's button for player 0, and the second's for 1. The manifest must have `players = 2`.
fn button_of(player: u32, button: u32) -> u32 {
    return button << (player * SECOND_PLAYER);
}

fn pressed_direction_of(player: u32) -> vec2i {
    return direction_of_buttons((input.buttons & ~last_buttons()) >> (player * SECOND_PLAYER));
}
