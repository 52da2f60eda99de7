// @library
// How a list looks. Its layers are `list_slab`, `list_text` and `back_button`.

/// The list to draw. One with no rows is not drawn. @required
fn shown_list() -> List {
    return List();
}

/// @required
fn shown_cursor() -> Cursor {
    return Cursor();
}

/// @required
fn shown_row(row: u32) -> RowLook {
    return RowLook();
}

struct RowLook {
    label: Text,
    /// What stands to its right.
    value: Text,
    is_dial: bool,
    is_set_in: bool,
}

/// The most that any list has room for.
const MAX_SHOWN_ROWS = 11u;
const ASCII_LESS = 60u;
const ASCII_GREATER = 62u;

fn place_y(list: List, place: u32) -> f32 {
    return f32(list.first_y + list.row_height * i32(place));
}

const CURSOR_BAR = 0u;
const SCROLL_TRACK = 1u;
const LIST_SLABS = 3u;

/// The cursor's bar. A list that scrolls also has a track, and then a thumb on that. @layer(LIST_SLABS)
fn list_slab(part: u32) -> Sprite {
    let list = shown_list();
    let cursor = shown_cursor();
    let row_height = f32(list.row_height);
    if part == CURSOR_BAR {
        let centre = vec2f(f32(list.left + list.right) / 2.0, place_y(list, cursor.row - cursor.top));
        let size = vec2f(f32(list.right - list.left) + 40.0, row_height - 4.0);
        return shown_if(list.count > 0u, slab(centre, size, vec4f(0.09, 0.18, 0.38, 0.8)));
    }

    var span = vec2f(0.0, 1.0);
    var colour = MUTED * 0.3;
    if part != SCROLL_TRACK {
        span = vec2f(vec2u(cursor.top, cursor.top + list.shown)) / f32(max(list.count, 1u));
        colour = AMBER;
    }
    let ends = place_y(list, 0u) + (span * f32(list.shown) - 0.5) * row_height;
    let centre = vec2f(f32(list.right + SCROLL_BAR_GAP), (ends.x + ends.y) / 2.0);
    return shown_if(list.count > list.shown, slab(centre, vec2f(12.0, ends.y - ends.x), colour));
}

const LABEL_COLUMN = 0u;
const VALUE_COLUMN = 1u;
const LESS_COLUMN = 2u;
const LIST_COLUMNS = 4u;

/// A row's label and its value. Under the cursor, a dial also has an arrow on each side. @layer(MAX_SHOWN_ROWS, LIST_COLUMNS)
fn list_text(place: u32, column: u32) -> Label {
    let list = shown_list();
    if place >= rows_shown(list) { return Label(); }
    let cursor = shown_cursor();
    let row = shown_row(cursor.top + place);
    let is_chosen = cursor.top + place == cursor.row;
    let colour = select(MUTED, BRIGHT, is_chosen);
    let y = place_y(list, place);
    let height = 0.75 * f32(list.row_height);
    let right = f32(list.right);

    if column == LABEL_COLUMN {
        return label(row.label, vec2f(f32(list.left) + 60.0 * f32(row.is_set_in), y), height, ALIGN_LEFT, colour);
    }
    if column == VALUE_COLUMN {
        if row.is_dial { return label(row.value, vec2f(right - f32(DIAL_WIDTH) / 2.0 - 8.0, y), height, ALIGN_CENTRE, colour); }
        return label(row.value, vec2f(right, y), height, ALIGN_RIGHT, colour);
    }
    let is_less = column == LESS_COLUMN;
    let arrow = prefixed(select(ASCII_GREATER, ASCII_LESS, is_less), Text());
    let x = right - select(16.0, f32(DIAL_WIDTH), is_less);
    return label(arrow, vec2f(x, y), height, ALIGN_CENTRE, AMBER * f32(row.is_dial && is_chosen));
}

fn back_button() -> Label {
    let list = shown_list();
    return label(TEXT_BACK, vec2f(back_button_at(list)), 32.0, ALIGN_CENTRE, MUTED * f32(list.has_back));
}
