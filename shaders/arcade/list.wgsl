// @library
// Choosing from a list of rows, by keys, gamepad, mouse or finger. Every menu is one. list_looks.wgsl draws it.

/// What the player's hand was doing on the last tick. @in(cabinet)
struct Hand {
    /// The directions that were held. @axes(across, down) @bits(2)
    direction: vec2i,
    /// For how long. Once they repeat, it goes round. @bits(5)
    held_ticks: u32,
    /// Where the pointer was. @axes(pointer_x, pointer_y) @bits(16)
    pointer: vec2i,
    /// Whether that was a finger.
    is_touching: bool,
    /// Whether the player has used a mouse or a finger at all.
    has_pointed: bool,
}

/// A direction that is held repeats after this long, and then every few ticks.
const FIRST_REPEAT_TICKS = 24u;
const REPEAT_TICKS = 5u;

fn next_hand() -> Hand {
    let before = previous_hand();
    var held_ticks = 0u;
    if any(held_direction() != vec2i(0)) && all(held_direction() == before.direction) {
        held_ticks = before.held_ticks + 1u;
    }
    if held_ticks > FIRST_REPEAT_TICKS { held_ticks -= REPEAT_TICKS; }
    let has_pointed = before.has_pointed || held(BUTTON_TOUCH) || is_pointing();
    return Hand(held_direction(), held_ticks, input.pointer, held(BUTTON_TOUCH), has_pointed);
}

/// A press of a direction, a repeat of one, or a notch of the wheel.
fn nudge() -> vec2i {
    let repeats = previous_hand().held_ticks == FIRST_REPEAT_TICKS && all(held_direction() == previous_hand().direction);
    let wheel = i32(held(BUTTON_WHEEL_DOWN)) - i32(held(BUTTON_WHEEL_UP));
    return clamp(pressed_direction() + held_direction() * i32(repeats) + vec2i(0, wheel), vec2i(-1), vec2i(1));
}

/// Whether the mouse is being moved. A leap is only the window opening under it.
fn is_pointing() -> bool {
    const LEAP = 120;
    let before = previous_hand();
    let step = abs(input.pointer - before.pointer);
    return any(step > vec2i(0)) && all(step < vec2i(LEAP)) && !held(BUTTON_TOUCH) && !before.is_touching;
}

/// Where a list is, in whole field pixels, and how long.
struct List {
    left: i32,
    right: i32,
    /// The middle of the first row that is shown.
    first_y: i32,
    row_height: i32,
    /// How many rows there is room for, and how many there are.
    shown: u32,
    count: u32,
    /// Whether it has a button that leads back, for the mouse and the finger.
    has_back: bool,
}

struct Cursor {
    row: u32,
    /// The first row that is shown.
    top: u32,
}

/// What the player does to a list on this tick.
struct Gesture {
    cursor: Cursor,
    /// Whether they choose the cursor's row.
    chooses: bool,
    /// For a row that is a dial: -1 to turn it down, and 1 to turn it up.
    turn: i32,
    goes_back: bool,
}

/// A dial's value stands between two arrows, of which this is how far the first is from the list's right.
const DIAL_WIDTH = 310;
/// The scroll bar is this far to the right of the list.
const SCROLL_BAR_GAP = 44;

fn rows_shown(list: List) -> u32 {
    return min(list.shown, list.count);
}

fn back_button_at(list: List) -> vec2i {
    return vec2i(list.right - 90, list.first_y - 76);
}

fn is_pointer_near(centre: vec2i, reach: vec2i) -> bool {
    return all(abs(input.pointer - centre) <= reach);
}

/// Scrolls no further than it must to show the row, and its neighbours if it has any.
fn cursor_on(list: List, row: u32, top: u32) -> Cursor {
    let lowest_top = max(row + 2u, list.shown) - list.shown;
    let highest_top = max(row, 1u) - 1u;
    return Cursor(row, min(clamp(top, lowest_top, highest_top), list.count - rows_shown(list)));
}

fn gesture_on(list: List, before: Cursor) -> Gesture {
    let taps_back = tapped() && list.has_back && is_pointer_near(back_button_at(list), vec2i(120, 40));
    var gesture = Gesture(before, false, nudge().x, pressed(BUTTON_BOMB) || taps_back);
    if list.count == 0u { return gesture; }
    let row = u32(i32(min(before.row, list.count - 1u) + list.count) + nudge().y) % list.count;
    if nudge().y != 0 || row - before.top >= list.shown { gesture.cursor = cursor_on(list, row, before.top); }
    gesture.cursor.row = row;

    let down = input.pointer.y - (list.first_y - list.row_height / 2);
    let height = list.row_height * i32(rows_shown(list));
    let is_level = down >= 0 && down < height;
    let is_over_rows = is_level && input.pointer.x > list.left - 120 && input.pointer.x < list.right + SCROLL_BAR_GAP / 2;
    if is_over_rows && (tapped() || is_pointing()) { gesture.cursor.row = gesture.cursor.top + u32(down / list.row_height); }
    if !tapped() {
        gesture.chooses = confirmed();
        return gesture;
    }

    // On an upright phone the rows are small, so a finger above or below the picture means the cursor's.
    gesture.chooses = is_over_rows || (held(BUTTON_TOUCH) && u32(input.pointer.y) >= FIELD_PIXELS.y);
    if is_over_rows && abs(input.pointer.x - (list.right - DIAL_WIDTH)) < 60 { gesture.turn = -1; }
    let is_on_scroll_bar = is_level && !is_over_rows && abs(input.pointer.x - list.right - SCROLL_BAR_GAP) < 60;
    if is_on_scroll_bar && list.count > list.shown {
        let middle = u32(down) * list.count / u32(height);
        gesture.cursor = cursor_on(list, middle, middle - min(middle, list.shown / 2u));
    }
    return gesture;
}

/// A value that goes from 0 to `top`.
struct Dial {
    value: u32,
    top: u32,
}

/// The arrows stop at the ends. Choosing it goes round.
fn turned(dial: Dial, gesture: Gesture) -> u32 {
    if gesture.turn != 0 { return u32(clamp(i32(dial.value) + gesture.turn, 0, i32(dial.top))); }
    return (dial.value + u32(gesture.chooses)) % (dial.top + 1u);
}
