// @library
// Starting, pausing, steering and telling the time.
//
// An event is stored as the time at which it happened. The clock starts at 1, so 0 means never.

/// It is a single record of the state, and needs those of these fields that the functions in use read. @required
struct Game {
    // One of the `PHASE_`s.
    phase: u32,
    // The ticks that have been played, from 1.
    clock: u32,
    // `input.buttons`, to tell a press from a hold on the next tick.
    buttons: u32,
}

const PHASE_PLAY: u32 = 0u;
const PHASE_PAUSED: u32 = 1u;
const PHASE_WON: u32 = 2u;
const PHASE_LOST: u32 = 3u;

/// Enough for 77 hours of one game.
const TIME_BITS: u32 = 24u;
/// How near the edge the ship can go.
const SHIP_MARGIN = vec2i(50, 40) * PIXEL;

/// @default
fn last_buttons() -> u32 {
    return previous_game().buttons;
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

/// A game with menus has other ways to ask. @default
fn asks_to_restart() -> bool {
    return pressed(BUTTON_RESTART);
}

/// @default
fn asks_to_pause_or_resume() -> bool {
    return pressed(BUTTON_PAUSE);
}

/// Whether this tick begins the game afresh: at set-up, when all is zero, or on a restart.
fn starting() -> bool {
    return previous_game().clock == 0u || asks_to_restart();
}

/// The phase for this tick, once the pause button has had its say. Looking away pauses too.
fn phase() -> u32 {
    let old = previous_game().phase;
    let is_asked = asks_to_pause_or_resume();
    if (is_asked || input.focused == 0u) && old == PHASE_PLAY { return PHASE_PAUSED; }
    if is_asked && old == PHASE_PAUSED { return PHASE_PLAY; }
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
