// @library
// A shooter's menus: the pause, its options, the questions before a run is thrown away, and the result.
//
// They are worked out in the cabinet's pass, which comes last. So a menu cannot restart the game. It leaves an *order*
// in its own texel, and on the next tick each rule sees that order and does its own part.

const MENU_NONE: u32 = 0u;
const MENU_PAUSE: u32 = 1u;
const MENU_OPTIONS: u32 = 2u;
const MENU_RESTART: u32 = 3u;
const MENU_QUIT: u32 = 4u;
const MENU_SIGNING: u32 = 5u;
const MENU_RESULT: u32 = 6u;

const ORDER_NONE: u32 = 0u;
/// Into a pause, or out of one.
const ORDER_PAUSE: u32 = 1u;
const ORDER_RESTART: u32 = 2u;
const ORDER_NEXT_SECTION: u32 = 3u;
const ORDER_CONTINUE: u32 = 4u;
/// Ends the attempt, which keeps its score.
const ORDER_QUIT: u32 = 5u;
// These two are for the host.
const ORDER_LEAVE: u32 = 6u;
const ORDER_CONTROLS: u32 = 7u;

/// The menu that is open. @in(cabinet)
struct Menu {
    /// Which one. @bits(3) @enum(MENU_)
    page: u32,
    /// The row that the cursor is on. @bits(4)
    row: u32,
    /// What is to happen on the next tick. @bits(3) @enum(ORDER_)
    order: u32,
    /// Whether a run would be lost by restarting, which then takes a held button or a confirmation.
    is_guarded: bool,
    /// Whether the player has ended the attempt from the pause.
    has_quit: bool,
    /// How long restart has been held. @bits(6)
    restart_ticks: u32,
    /// How much longer to say that it must be. @bits(7)
    restart_hint: u32,
    /// How much longer choices are ignored, so that one press too many on the last page does nothing on this. @bits(5)
    wait: u32,
}

const RESTART_HOLD_TICKS = 45u;
const RESTART_HINT_TICKS = 90u;
const RESULT_WAIT_TICKS = 20u;
/// The result waits this long for the last explosion, and so that no one dismisses it by accident.
const RESULT_TICKS = 80u;

// What the rules ask.

fn asks_to_restart() -> bool {
    let menu = previous_menu();
    return menu.order == ORDER_RESTART || menu.order == ORDER_NEXT_SECTION || (pressed(BUTTON_RESTART) && !menu.is_guarded);
}

fn asks_to_pause_or_resume() -> bool {
    let menu = previous_menu();
    return (pressed(BUTTON_PAUSE) || menu.order == ORDER_PAUSE) && !menu.has_quit && menu.order != ORDER_QUIT;
}

fn asks_to_fire() -> bool {
    return held(BUTTON_FIRE) || previous_profile().auto_fire;
}

// What the menus ask of the game.

/// Whether there is much to lose. @default
fn guards_run(game: Game) -> bool {
    return false;
}

/// With any, the result offers to continue. @default
fn continues_left(game: Game) -> u32 {
    return 0u;
}

/// @default
fn offers_next_section(game: Game) -> bool {
    return false;
}

// The rows.

const EFFECT_BACK: u32 = 0u;
const EFFECT_RESUME: u32 = 1u;
const EFFECT_OPTIONS: u32 = 2u;
const EFFECT_CONTROLS: u32 = 3u;
const EFFECT_RESTART: u32 = 4u;
const EFFECT_QUIT: u32 = 5u;
const EFFECT_CONTINUE: u32 = 6u;
const EFFECT_NEXT_SECTION: u32 = 7u;

/// One row of a menu. @in(choice)
struct Choice {
    /// The menu that it is in. @bits(3) @enum(MENU_)
    menu: u32,
    /// What it says. @text @bits(12)
    label: u32,
    /// What it does. @bits(3) @enum(EFFECT_)
    effect: u32,
}

/// The choice at one row of a menu, and how many rows that menu has.
struct FoundChoice {
    choice: Choice,
    rows: u32,
}

fn find_choice(game: Game, page: u32, row: u32) -> FoundChoice {
    var found = FoundChoice(Choice(), select(0u, COUNT_OF_OPTION, page == MENU_OPTIONS));
    for (var slot = 0u; page != MENU_NONE && slot < COUNT_OF_CHOICE; slot++) {
        let choice = load_choice(slot);
        var is_offered = choice.menu == page;
        if choice.effect == EFFECT_CONTINUE { is_offered &= continues_left(game) > 0u; }
        if choice.effect == EFFECT_NEXT_SECTION { is_offered &= offers_next_section(game); }
        if is_offered && found.rows == row { found.choice = choice; }
        found.rows += u32(is_offered);
    }
    return found;
}

// Where they are. From the top, a menu has a heading, any statistics, its rows, and a line of advice.

const MENU_REACH = 370;
const HEADING_HEIGHT = 150;
const STATISTIC_HEIGHT = 50;
const CHOICE_HEIGHT = 58;
const ADVICE_HEIGHT = 110;
const SIGNING_HEIGHT = 230;
/// The mouse and the finger have a button to pause with.
const PAUSE_BUTTON_AT = vec2i(1864, 180);

fn statistics_in(page: u32) -> u32 {
    if page == MENU_SIGNING { return 1u; }
    return select(0u, STATISTICS, page == MENU_RESULT);
}

/// From its top to its first row, or to the initials.
fn height_above_rows(page: u32) -> i32 {
    let statistics = i32(statistics_in(page));
    return HEADING_HEIGHT + STATISTIC_HEIGHT * statistics + select(0, 30, statistics > 0);
}

/// The top of a menu with this many rows. It is as far above the middle of the field as its bottom is below.
fn menu_top(page: u32, rows: u32) -> i32 {
    let below = select(CHOICE_HEIGHT * i32(rows), SIGNING_HEIGHT, page == MENU_SIGNING) + ADVICE_HEIGHT;
    return (i32(FIELD_PIXELS.y) - height_above_rows(page) - below) / 2;
}

fn menu_list(game: Game, page: u32) -> List {
    let rows = find_choice(game, page, 0u).rows;
    let middle = i32(FIELD_PIXELS.x) / 2;
    let first_y = menu_top(page, rows) + height_above_rows(page) + CHOICE_HEIGHT / 2;
    return List(middle - MENU_REACH, middle + MENU_REACH, first_y, CHOICE_HEIGHT, rows, rows, page == MENU_OPTIONS);
}

// One tick.

fn shows_result(game: Game) -> bool {
    return game.ended_at != 0u && game.clock >= game.ended_at + RESULT_TICKS;
}

/// What the player does to the menu that was open on the last tick.
fn menu_gesture(game: Game) -> Gesture {
    let menu = previous_menu();
    let cursor = Cursor(menu.row, 0u);
    if menu.page == MENU_NONE || menu.wait > 0u || menu.order != ORDER_NONE { return Gesture(cursor, false, 0, false); }
    return gesture_on(menu_list(game, menu.page), cursor);
}

fn next_menu(game: Game, is_signing: bool, gesture: Gesture) -> Menu {
    var menu = previous_menu();
    menu.has_quit = (menu.has_quit || menu.order == ORDER_QUIT) && !asks_to_restart();
    menu.is_guarded = guards_run(game) && (!menu.has_quit || is_signing);
    menu.order = ORDER_NONE;
    menu.wait -= min(menu.wait, 1u);

    let page = due_page(game, menu, is_signing);
    if page == menu.page {
        menu.row = gesture.cursor.row;
        menu = after_gesture(game, menu, gesture);
    } else {
        if page == MENU_RESULT && menu.page == MENU_SIGNING { menu.wait = RESULT_WAIT_TICKS; }
        if page == MENU_RESULT && menu.has_quit { menu.order = ORDER_LEAVE; }
        menu = turned_to(page, menu);
    }
    return with_restart_held(menu);
}

/// The game's phase decides which menus can be open.
fn due_page(game: Game, menu: Menu, is_signing: bool) -> u32 {
    let is_question = menu.page == MENU_RESTART || menu.page == MENU_QUIT;
    if menu.has_quit || shows_result(game) {
        if is_signing { return MENU_SIGNING; }
        return select(MENU_RESULT, menu.page, is_question && !menu.has_quit);
    }
    if game.phase != PHASE_PAUSED { return MENU_NONE; }
    return select(MENU_PAUSE, menu.page, is_question || menu.page == MENU_OPTIONS);
}

fn turned_to(page: u32, before: Menu) -> Menu {
    var menu = before;
    menu.page = page;
    menu.row = 0u;
    return menu;
}

fn after_gesture(game: Game, before: Menu, gesture: Gesture) -> Menu {
    var menu = before;
    if menu.page == MENU_NONE {
        let taps_pause = tapped() && is_pointer_near(PAUSE_BUTTON_AT, vec2i(56)) && game.phase == PHASE_PLAY;
        if taps_pause { menu.order = ORDER_PAUSE; }
        return menu;
    }
    let is_choice = gesture.chooses && menu.page != MENU_OPTIONS;
    if menu.page == MENU_SIGNING || !(is_choice || gesture.goes_back) { return menu; }

    var effect = find_choice(game, menu.page, menu.row).choice.effect;
    if gesture.goes_back {
        effect = EFFECT_BACK;
        if menu.page == MENU_PAUSE { effect = EFFECT_RESUME; }
        if menu.page == MENU_RESULT { effect = EFFECT_QUIT; }
    }
    let is_over = menu.has_quit || game.ended_at != 0u;
    let must_ask = menu.is_guarded && menu.page != MENU_RESTART && menu.page != MENU_QUIT;
    switch effect {
        case EFFECT_RESUME { menu.order = ORDER_PAUSE; }
        case EFFECT_OPTIONS { menu = turned_to(MENU_OPTIONS, menu); }
        case EFFECT_CONTROLS { menu.order = ORDER_CONTROLS; }
        case EFFECT_CONTINUE { menu.order = ORDER_CONTINUE; }
        case EFFECT_NEXT_SECTION { menu.order = ORDER_NEXT_SECTION; }
        case EFFECT_RESTART {
            if must_ask { menu = turned_to(MENU_RESTART, menu); } else { menu.order = ORDER_RESTART; }
        }
        case EFFECT_QUIT {
            if must_ask { menu = turned_to(MENU_QUIT, menu); } else { menu.order = select(ORDER_QUIT, ORDER_LEAVE, is_over); }
        }
        default { menu = turned_to(select(MENU_PAUSE, MENU_RESULT, is_over), menu); }
    }
    return menu;
}

fn with_restart_held(before: Menu) -> Menu {
    var menu = before;
    // It stops one past the mark, so that a long hold is only one restart.
    menu.restart_ticks = select(0u, min(menu.restart_ticks + 1u, RESTART_HOLD_TICKS + 1u), held(BUTTON_RESTART));
    menu.restart_hint -= min(menu.restart_hint, 1u);
    if menu.is_guarded && held(BUTTON_RESTART) {
        menu.restart_hint = select(0u, RESTART_HINT_TICKS, menu.restart_ticks < RESTART_HOLD_TICKS);
        if menu.restart_ticks == RESTART_HOLD_TICKS { menu.order = ORDER_RESTART; }
    }
    return menu;
}
