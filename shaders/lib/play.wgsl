// What any shooter needs to start, pause and tell the time. The game's own `Game` record
// supplies `phase`, `clock` and `buttons`.
//
// An event is stored as the time at which it happened. The clock starts at 1, so 0 means never.

const PHASE_PLAY: u32 = 0u;
const PHASE_PAUSED: u32 = 1u;
const PHASE_WON: u32 = 2u;
const PHASE_LOST: u32 = 3u;

/// Enough for 77 hours of one game.
const TIME_BITS: u32 = 24u;
/// How near the edge the ship can go.
const SHIP_MARGIN = vec2i(50, 40) * PIXEL;

fn held(button: u32) -> bool {
    return (input.buttons & button) != 0u;
}

fn pressed(button: u32) -> bool {
    return held(button) && (previous_game().buttons & button) == 0u;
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
    return direction_of_buttons(input.buttons & ~previous_game().buttons);
}

/// One tick's movement, which is no faster on a diagonal.
fn stride(direction: vec2i, speed: i32) -> vec2i {
    return direction * select(speed, (speed * 181) >> 8u, all(direction != vec2i(0)));
}

/// The movement that the player asks for. A stick can ask for any part of the speed.
fn steered(speed: i32) -> vec2i {
    if all(input.stick == vec2i(0)) { return stride(held_direction(), speed); }
    return input.stick * (speed / FULL_STICK);
}

fn on_screen(ship: vec2i) -> vec2i {
    return clamp(ship, SHIP_MARGIN, FIELD - SHIP_MARGIN);
}

/// Whether this tick begins the game afresh: at set-up, when all is zero, or on a restart.
fn starting() -> bool {
    return previous_game().clock == 0u || pressed(BUTTON_RESTART);
}

/// The phase for this tick, once the pause button has had its say. Looking away pauses too.
fn phase() -> u32 {
    let old = previous_game().phase;
    if (pressed(BUTTON_PAUSE) || input.focused == 0u) && old == PHASE_PLAY { return PHASE_PAUSED; }
    if pressed(BUTTON_PAUSE) && old == PHASE_PAUSED { return PHASE_PLAY; }
    return old;
}

/// The time of the tick that is being worked out.
fn now() -> u32 {
    return previous_game().clock + 1u;
}

fn since(event: u32) -> u32 {
    return now() - event;
}

fn within(ticks: u32, event: u32) -> bool {
    return event != 0u && since(event) < ticks;
}
