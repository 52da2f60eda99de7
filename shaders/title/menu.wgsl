// The title menu is a game like any other: its state is a page and a row. rows.csv says what each row does.

/// The menu. @in(state)
struct Game {
    /// Always playing. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Ticks so far, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick, to tell a press from a hold. @bits(9)
    buttons: u32,
    /// The page that is shown. @bits(4) @enum(PAGE_)
    page: u32,
    /// The row that the cursor is on. @bits(8)
    row: u32,
    /// The first row that is shown. @bits(8)
    top: u32,
    /// The table of scores that is shown, by its row of score_tables.csv. @bits(4)
    table: u32,
    /// When another game was asked for. @bits(TIME_BITS)
    opened_at: u32,
    /// How long the player has done nothing. @bits(11)
    idle_ticks: u32,
    /// Where the campaign will start when it plays itself. @bits(8)
    demo_section: u32,
}

/// After half a minute of nothing, the campaign plays itself.
const IDLE_TICKS = 1800u;
/// It starts at one of this many of its first sections, which any machine can run.
const DEMO_SECTIONS = 12u;

fn list_of(page: u32) -> List {
    return List(MENU_LEFT, MENU_RIGHT, FIRST_ROW_Y, ROW_HEIGHT, SHOWN_ROWS, row_count(page), page != PAGE_MAIN);
}

/// The menu as this tick finds it. The profile arrives after set-up, and says where the player left off.
fn game_before() -> Game {
    let game = previous_game();
    if game.clock != 1u { return game; }
    return turned_to(min(previous_profile().page, COUNT_OF_PAGE - 1u), game);
}

/// The menu waits while the host opens a game. With no window none will open, so it does not wait for ever.
fn is_loading(game: Game) -> bool {
    return game.opened_at != 0u && game.clock - game.opened_at < 30u;
}

fn title_gesture(game: Game) -> Gesture {
    let cursor = Cursor(game.row, game.top);
    if is_loading(game) { return Gesture(cursor, false, 0, false); }
    var gesture = gesture_on(list_of(game.page), cursor);
    gesture.goes_back = (gesture.goes_back || pressed(BUTTON_PAUSE)) && game.page != PAGE_MAIN;
    return gesture;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var game = game_before();
    let gesture = title_gesture(game);
    let row = row_of(game.page, gesture.cursor.row);
    game.row = gesture.cursor.row;
    game.top = gesture.cursor.top;
    if row.action == ACTION_TABLE {
        let step = select(gesture.turn, i32(gesture.chooses), gesture.turn == 0);
        game.table = u32(i32(game.table + SCORE_TABLES) + step) % SCORE_TABLES;
    }
    if gesture.goes_back {
        game = turned_to(load_page(game.page).parent, game);
    } else if gesture.chooses && row.action == ACTION_TURN {
        game = turned_to(row.to_page, game);
    }

    game.clock = now();
    if gesture.chooses && row.action == ACTION_OPEN { game.opened_at = game.clock; }
    let is_idle = input.buttons == 0u && input.focused == 1u && !is_pointing();
    game.idle_ticks = select(0u, game.idle_ticks % IDLE_TICKS + 1u, is_idle);
    if game.idle_ticks == IDLE_TICKS { game.demo_section = random(game.clock, 0u) % DEMO_SECTIONS; }
    game.buttons = input.buttons;
    return pack_game(game, vec2u(position.xy));
}

/// A page opens on what was chosen there last time, and the scores on the table that was last played for.
fn turned_to(page: u32, before: Game) -> Game {
    let profile = previous_profile();
    var row = select(0u, profile.place, page == profile.page);
    switch page {
        case PAGE_MAIN { row = profile.row; }
        case PAGE_CAMPAIGN { row = profile.difficulty; }
        case PAGE_PRACTICE { row = select(profile.practice + 1u, 0u, before.page == PAGE_PRACTICE_RULES); }
        default {}
    }
    let cursor = cursor_on(list_of(page), min(row, row_count(page) - 1u), row - min(row, SHOWN_ROWS / 2u));

    var game = before;
    game.page = page;
    game.row = cursor.row;
    game.top = cursor.top;
    for (var place = 0u; page == PAGE_SCORES && place < SCORE_TABLES; place++) {
        if load_table_name(place).table == profile.table { game.table = place; }
    }
    return game;
}

@fragment
fn run_cabinet(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = game_before();
    let gesture = title_gesture(game);
    let row = row_of(game.page, gesture.cursor.row);
    let profile = next_profile(game.page, row, gesture);
    if holds_hand(texel) { return pack_hand(next_hand(), texel); }
    if holds_profile(texel) { return pack_profile(profile, texel); }
    if holds_outbox(texel) { return pack_outbox(with_volumes(next_outbox(game, row, gesture), profile), texel); }
    return textureLoad(cabinet_texture, texel, 0);
}

fn next_profile(page: u32, row: Row, gesture: Gesture) -> Profile {
    var profile = current_profile();
    let place = gesture.cursor.row;
    if row.action == ACTION_DIAL { profile = with_dial_turned(row.dial, gesture, profile); }
    if row.action == ACTION_OPTION { profile = with_option_turned(place, gesture, profile); }
    if gesture.goes_back && load_page(page).parent == PAGE_MAIN { profile.page = PAGE_MAIN; }
    if !gesture.chooses { return profile; }

    if page == PAGE_MAIN && row.action != ACTION_QUIT { profile.row = place; }
    if row.action == ACTION_OPEN {
        profile.page = select(PAGE_MAIN, page, load_page(page).is_returned_to);
        profile.place = place;
        if page == PAGE_CAMPAIGN { profile.difficulty = place; }
        if is_section(page, place) { profile.practice = section_at(place); }
    }
    return profile;
}

fn next_outbox(game: Game, row: Row, gesture: Gesture) -> Outbox {
    var outbox = with_song(previous_outbox(), SONG_TITLE);
    outbox.music_tick = now();
    outbox.blip += u32(gesture.cursor.row != game.row || gesture.turn != 0 || gesture.goes_back);
    outbox.confirm += u32(gesture.chooses);
    outbox.quits += u32(gesture.chooses && row.action == ACTION_QUIT);
    if gesture.chooses && row.action == ACTION_REQUEST {
        outbox.request = row.request;
        outbox.requests += 1u;
    }
    let is_idle = updated_game().idle_ticks == IDLE_TICKS;
    if is_idle || (gesture.chooses && row.action == ACTION_OPEN) {
        outbox.link = select(row.link, LINK_DEMO, is_idle);
        outbox.opens += 1u;
    }
    return outbox;
}
