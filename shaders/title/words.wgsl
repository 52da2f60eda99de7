// The title's labels.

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

fn shown_row(place: u32) -> RowLook {
    let game = load_game();
    let profile = load_profile();
    let row = row_of(game.page, place);
    if row.action == ACTION_OPTION { return option_look(place); }

    var look = RowLook(stored_text(row.label), Text(), row.action == ACTION_DIAL || row.action == ACTION_TABLE, false);
    if row.action == ACTION_DIAL { look.value = campaign_dial_text(row.dial, profile); }
    if row.action == ACTION_TABLE {
        look.label = stored_text(load_table_name(game.table).game);
        look.value = stored_text(load_table_name(game.table).variant);
    }
    if game.page == PAGE_CAMPAIGN && (cleared_difficulties(profile) >> place) % 2u == 1u { look.value = TEXT_CLEARED; }
    if is_section(game.page, place) {
        look.is_set_in = !opens_stage(section_at(place));
        if !look.is_set_in { look.value = stored_text(load_stage(load_section(section_at(place)).stage).caption); }
    }
    return look;
}

/// A place and its initials on the left, and then its score on the right. @layer(PLACES, 2)
fn score_line(place: u32, side: u32) -> Label {
    let game = load_game();
    let entry = load_high_score(load_table_name(game.table).table * PLACES + place);
    let y = place_y(shown_list(), place + 1u) + 20.0;
    let shown = f32(game.page == PAGE_SCORES);
    if side == 1u { return label(number_text(entry.score, 1u), vec2f(MENU_RIGHT, y), 44.0, ALIGN_RIGHT, BRIGHT * shown); }

    var initials = initials_text(entry.initials);
    if !entry.alive { initials = prefixed(ASCII_HYPHEN, prefixed(ASCII_HYPHEN, prefixed(ASCII_HYPHEN, Text()))); }
    let text = prefixed(ASCII_ZERO + place + 1u, prefixed(ASCII_SPACE, initials));
    return label(text, vec2f(MENU_LEFT, y), 44.0, ALIGN_LEFT, MUTED * shown);
}

/// A line about the row that the cursor is on.
fn advice() -> Label {
    let game = load_game();
    let row = row_of(game.page, game.row);
    var text = stored_text(row.advice);
    if row.action == ACTION_DIAL && row.dial == DIAL_SHIP { text = stored_text(load_hull(load_profile().ship).advice); }
    if is_loading(game) { text = TEXT_LOADING; }
    return label(text, vec2f(MENU_LEFT, 990.0), 32.0, ALIGN_LEFT, AMBER);
}

const RECORD_LINES = 4u;

/// In Practice, how the cursor's section has gone takes the place of the controls. @layer(RECORD_LINES, 2)
fn record_line(line: u32, side: u32) -> Label {
    let game = load_game();
    if !is_section(game.page, game.row) { return Label(); }
    let profile = load_profile();
    let record = load_practice_record(practice_slot(section_at(game.row), profile.difficulty));
    var caption = TEXT_DIFFICULTY;
    if line == 1u { caption = TEXT_TRIES; }
    if line == 2u { caption = TEXT_CLEARS; }
    if line == 3u { caption = TEXT_BEST; }
    if side == 0u { return label(caption, vec2f(RIGHT_COLUMN, key_y(line)), 32.0, ALIGN_LEFT, MUTED); }

    var value = number_text(vec4u(0u, record.tries, record.clears, record.best)[line], 1u);
    if line == 0u { value = campaign_dial_text(DIAL_DIFFICULTY, profile); }
    return label(value, vec2f(RIGHT_COLUMN + 600.0, key_y(line)), 32.0, ALIGN_RIGHT, BRIGHT);
}

fn key_colour() -> vec4f {
    return MUTED * f32(!is_section(load_game().page, load_game().row));
}

fn key_y(line: u32) -> f32 {
    return 440.0 + 44.0 * f32(line);
}

/// A long name grows to the left, where there is room. @layer(key)
fn key_name(line: u32) -> Label {
    let keys = stored_text(load_key(line).keys);
    let left = min(RIGHT_COLUMN, RIGHT_COLUMN + 168.0 - label_size(keys, 32.0).x);
    return label(keys, vec2f(left, key_y(line)), 32.0, ALIGN_LEFT, key_colour());
}

/// @layer(key)
fn key_meaning(line: u32) -> Label {
    return label(stored_text(load_key(line).meaning), vec2f(RIGHT_COLUMN + 192.0, key_y(line)), 32.0, ALIGN_LEFT, key_colour());
}

fn tiles_caption() -> Label {
    return label(TEXT_PIXELS, vec2f(RIGHT_COLUMN, 906.0), 30.0, ALIGN_LEFT, MUTED);
}

fn inspector_hint() -> Label {
    return label(TEXT_INSPECT, vec2f(RIGHT_COLUMN, 950.0), 30.0, ALIGN_LEFT, BRIGHT);
}
