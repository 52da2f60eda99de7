// Menus by touch. It uses play.wgsl.
//
// To any game, a finger on the screen holds fire, and a drag pushes the stick. That suits flying, but in a
// menu each swipe would also choose something. So the host sets two more bits of `input.buttons`.

/// Held while it is a finger that holds fire.
const BUTTON_TOUCH = 1u << 14u;
/// Held for one tick, when a finger lifts without having moved. `input.pointer` is then where it was.
const BUTTON_TAP = 1u << 15u;

fn tapped() -> bool {
    return held(BUTTON_TAP);
}

/// Whether the player says yes: by a press of fire, or by a tap.
fn confirmed() -> bool {
    return (pressed(BUTTON_FIRE) && !held(BUTTON_TOUCH)) || tapped();
}
