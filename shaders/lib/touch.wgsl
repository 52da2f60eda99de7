// @library
// Menus by touch.
//
// To any game, a finger on the screen holds fire, and a drag pushes the stick. That suits flying, but in a
// menu each swipe would also choose something. So the host also holds `BUTTON_TOUCH` while it is a finger that
// holds fire, and `BUTTON_TAP` for one tick when a finger lifts without having moved. A click of the mouse is a tap too.

/// `input.pointer` is then where the finger was.
fn tapped() -> bool {
    return held(BUTTON_TAP);
}

/// Whether the player says yes: by a press of fire, or by a tap.
fn confirmed() -> bool {
    return (pressed(BUTTON_FIRE) && !held(BUTTON_TOUCH)) || tapped();
}
