// How the panel looks. It is drawn over the game's picture.

/// Numbers of texts that the host fills in. @in(wording)
struct Wording {
    /// What stands above the list. @text
    heading: u32,
    /// A line for each row. @text
    labels: u32,
    /// The same, for their right sides. @text
    values: u32,
    /// What stands below. @text
    advice: u32,
}

fn is_shown() -> bool {
    return !is_hidden(load_game(), load_form());
}

fn shown_list() -> List {
    if is_shown() { return list_of(load_form()); }
    return List();
}

fn shown_cursor() -> Cursor {
    return Cursor(load_game().row, load_game().top);
}

fn shown_row(row: u32) -> RowLook {
    let wording = load_wording();
    return RowLook(stored_line(wording.labels, row), stored_line(wording.values, row), is_dial(load_form(), row), false);
}

fn backing() -> Sprite {
    const NIGHT = vec4f(0.02, 0.035, 0.09, 1.0);
    if load_form().is_transport { return shown_if(is_shown(), slab(vec2f(MIDDLE.x, 912.0), vec2f(900.0, 290.0), NIGHT * 0.92)); }
    return slab(MIDDLE, SCREEN, NIGHT);
}

/// The whole replay, and then what has been played of it. @layer(2)
fn timeline(part: u32) -> Sprite {
    let form = load_form();
    let list = list_of(form);
    let width = f32(list.right - list.left) * select(1.0, f32(form.played) / 1000.0, part == 1u);
    let drawn = slab(vec2f(f32(list.left) + width / 2.0, f32(TIMELINE_Y)), vec2f(width, 14.0), select(MUTED * 0.4, AMBER, part == 1u));
    return shown_if(form.is_transport && is_shown(), drawn);
}

fn heading() -> Label {
    return label(stored_text(load_wording().heading), vec2f(200.0, 180.0), 72.0, ALIGN_LEFT, AMBER);
}

/// @layer(2)
fn advice(line: u32) -> Label {
    return label(stored_line(load_wording().advice, line), vec2f(200.0, 925.0 + 46.0 * f32(line)), 34.0, ALIGN_LEFT, AMBER);
}
