// The title's labels.

const ASCII_HYPHEN = 45u;
/// A table's name, and then its places.
const SCORE_LINES = 1u + PLACES;

/// The name of each table of scores, in the order that they are shown. @in(table)
struct TableName {
    /// Its game. @text @bits(12)
    game: u32,
    /// Its difficulty or its size. @text @bits(12)
    variant: u32,
    /// Its number in the profile. @bits(4)
    table: u32,
}

/// One line of the list of controls. @in(key)
struct Key {
    /// What to press. @text @bits(12)
    keys: u32,
    /// What that does. @text @bits(12)
    meaning: u32,
}

fn name() -> Label {
    return label(TEXT_TITLE, vec2f(MENU_LEFT - 14.0, 180.0), 140.0, ALIGN_LEFT, BRIGHT);
}

fn heading() -> Label {
    return label(stored_text(load_page(load_game().page).heading), vec2f(MENU_LEFT, 316.0), 40.0, ALIGN_LEFT, AMBER);
}

fn row_colour(game: Game, row: u32) -> vec4f {
    return select(MUTED, BRIGHT, row == game.row) * f32(row < row_count(game.page));
}

/// A section that does not open a stage is set in. @layer(SHOWN_ROWS)
fn row_label(place: u32) -> Label {
    let game = load_game();
    let row = top_row(game) + place;
    let is_set_in = is_section(game.page, row) && !opens_stage(section_at(row));
    let at = vec2f(MENU_LEFT + 60.0 * f32(is_set_in), place_y(place));
    return label(stored_text(row_of(game.page, row).label), at, 44.0, ALIGN_LEFT, row_colour(game, row));
}

/// What stands to the right of a row. @layer(SHOWN_ROWS)
fn row_value(place: u32) -> Label {
    let game = load_game();
    let profile = load_profile();
    let row = top_row(game) + place;
    let choice = row_of(game.page, row);
    var text = Text();
    if game.page == PAGE_CAMPAIGN && (cleared_difficulties(profile) >> row) % 2u == 1u { text = TEXT_CLEARED; }
    if is_section(game.page, row) && opens_stage(section_at(row)) {
        text = stored_text(load_stage(load_section(section_at(row)).stage).caption);
    }
    if choice.action == ACTION_DIAL { text = dial_text(choice.dial, profile); }
    return label(text, vec2f(MENU_RIGHT, place_y(place)), 44.0, ALIGN_RIGHT, row_colour(game, row));
}

fn dial_text(which: u32, profile: Profile) -> Text {
    let value = dial(which, profile);
    let top = dial_top(which, profile);
    if which == DIAL_DIFFICULTY { return stored_text(load_table_name(value).variant); }
    if which == DIAL_SHIP { return stored_text(load_hull(value).title); }
    if top == 0u { return TEXT_LOCKED; }
    if top > 1u { return number_text(value, 1u); }
    if value == 1u { return TEXT_ON; }
    return TEXT_OFF;
}

/// @layer(SCORE_LINES)
fn score_name(line: u32) -> Label {
    let game = load_game();
    var text = stored_text(load_table_name(game.table).game);
    if line > 0u {
        let entry = load_high_score(load_table_name(game.table).table * PLACES + line - 1u);
        var initials = initials_text(entry.initials);
        if !entry.alive { initials = prefixed(ASCII_HYPHEN, prefixed(ASCII_HYPHEN, prefixed(ASCII_HYPHEN, Text()))); }
        text = prefixed(ASCII_ZERO + line, prefixed(ASCII_SPACE, initials));
    }
    let colour = select(MUTED, BRIGHT, line == 0u) * f32(game.page == PAGE_SCORES);
    return label(text, vec2f(MENU_LEFT, place_y(line)), 44.0, ALIGN_LEFT, colour);
}

/// @layer(SCORE_LINES)
fn score_value(line: u32) -> Label {
    let game = load_game();
    var text = stored_text(load_table_name(game.table).variant);
    if line > 0u { text = number_text(load_high_score(load_table_name(game.table).table * PLACES + line - 1u).score, 1u); }
    return label(text, vec2f(MENU_RIGHT, place_y(line)), 44.0, ALIGN_RIGHT, BRIGHT * f32(game.page == PAGE_SCORES));
}

/// A line about the row that the cursor is on.
fn advice() -> Label {
    let game = load_game();
    let choice = row_of(game.page, game.row);
    var text = stored_text(choice.advice);
    if choice.action == ACTION_DIAL && dial_top(choice.dial, load_profile()) == 0u { text = TEXT_HOW_TO_UNLOCK; }
    if choice.action == ACTION_DIAL && choice.dial == DIAL_SHIP { text = stored_text(load_hull(load_profile().ship).advice); }
    if is_loading(game) { text = TEXT_LOADING; }
    return label(text, vec2f(MENU_LEFT, 990.0), 32.0, ALIGN_LEFT, AMBER);
}

fn key_y(line: u32) -> f32 {
    return 440.0 + 44.0 * f32(line);
}

/// A long name grows to the left, where there is room. @layer(key)
fn key_name(line: u32) -> Label {
    let keys = stored_text(load_key(line).keys);
    let left = min(RIGHT_COLUMN, RIGHT_COLUMN + 168.0 - label_size(keys, 32.0).x);
    return label(keys, vec2f(left, key_y(line)), 32.0, ALIGN_LEFT, MUTED);
}

/// @layer(key)
fn key_meaning(line: u32) -> Label {
    return label(stored_text(load_key(line).meaning), vec2f(RIGHT_COLUMN + 192.0, key_y(line)), 32.0, ALIGN_LEFT, MUTED);
}

fn tiles_caption() -> Label {
    return label(TEXT_PIXELS, vec2f(RIGHT_COLUMN, 906.0), 30.0, ALIGN_LEFT, MUTED);
}

fn inspector_hint() -> Label {
    return label(TEXT_INSPECT, vec2f(RIGHT_COLUMN, 950.0), 30.0, ALIGN_LEFT, BRIGHT);
}
