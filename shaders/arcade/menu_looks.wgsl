// @library
// How a shooter's menus look. menu.toml lists these layers.

/// A line of the result.
struct Statistic {
    caption: Text,
    value: u32,
}

/// How many the game has, besides the score and the seconds. @default
const MORE_STATISTICS = 0u;
const STATISTICS = 2u + MORE_STATISTICS;

/// @default
fn more_statistic(index: u32) -> Statistic {
    return Statistic();
}

/// The ticks of the game's clock that went by on the result, before a continue. @default
fn waited_ticks(game: Game) -> u32 {
    return 0u;
}

/// @default
fn winning_words(game: Game) -> Text {
    return TEXT_WON;
}

fn shown_list() -> List {
    return menu_list(load_game(), load_menu().page);
}

fn shown_cursor() -> Cursor {
    return Cursor(load_menu().row, 0u);
}

fn shown_row(row: u32) -> RowLook {
    let page = load_menu().page;
    if page == MENU_OPTIONS { return option_look(row); }
    let choice = find_choice(load_game(), page, row).choice;
    var value = Text();
    if choice.effect == EFFECT_CONTINUE { value = number_text(continues_left(load_game()), 1u); }
    return RowLook(stored_text(choice.label), value, false, false);
}

fn shown_top() -> f32 {
    return f32(menu_top(load_menu().page, shown_list().count));
}

fn menu_panel() -> Sprite {
    var drawn = sprite(ART_PANEL, MIDDLE);
    drawn.size = vec2f(2.0 * f32(MENU_REACH) + 170.0, SCREEN.y - 2.0 * shown_top() + 30.0);
    return shown_if(load_menu().page != MENU_NONE, drawn);
}

fn menu_heading() -> Label {
    let game = load_game();
    var heading = Text();
    switch load_menu().page {
        case MENU_PAUSE { heading = TEXT_PAUSED; }
        case MENU_OPTIONS { heading = TEXT_OPTIONS; }
        case MENU_RESTART { heading = TEXT_RESTART_QUESTION; }
        case MENU_QUIT { heading = TEXT_QUIT_QUESTION; }
        case MENU_SIGNING { heading = TEXT_HIGH_SCORE; }
        case MENU_RESULT {
            heading = TEXT_LOST;
            if game.phase == PHASE_WON { heading = winning_words(game); }
        }
        default {}
    }
    return label(heading, vec2f(MIDDLE.x, shown_top() + 86.0), 64.0, ALIGN_CENTRE, AMBER);
}

const ASCII_HASH = 35u;

fn statistic(index: u32) -> Statistic {
    let game = load_game();
    if load_menu().page == MENU_SIGNING {
        return Statistic(prefixed(ASCII_HASH, number_text(load_signing().high_score % PLACES + 1u, 1u)), game.score);
    }
    let played_until = select(game.ended_at, game.clock, game.ended_at == 0u);
    switch index {
        case 0u { return Statistic(TEXT_SCORE, game.score); }
        case 1u { return Statistic(TEXT_SECONDS, (played_until - waited_ticks(game)) / 60u); }
        default { return more_statistic(index - 2u); }
    }
}

/// A caption on the left, and then its number on the right. @layer(STATISTICS, 2)
fn menu_statistic(index: u32, side: u32) -> Label {
    if index >= statistics_in(load_menu().page) { return Label(); }
    let shown = statistic(index);
    let y = shown_top() + f32(HEADING_HEIGHT) + f32(STATISTIC_HEIGHT) * (f32(index) + 0.5);
    if side == 0u { return label(shown.caption, vec2f(MIDDLE.x - f32(MENU_REACH), y), 36.0, ALIGN_LEFT, MUTED); }
    return label(number_text(shown.value, 1u), vec2f(MIDDLE.x + f32(MENU_REACH), y), 42.0, ALIGN_RIGHT, BRIGHT);
}

fn menu_advice() -> Label {
    let menu = load_menu();
    var advice = Text();
    switch menu.page {
        case MENU_PAUSE { advice = TEXT_RESUME; }
        case MENU_OPTIONS { advice = stored_text(load_option(menu.row).advice); }
        case MENU_RESTART, MENU_QUIT { advice = TEXT_SCORE_IS_KEPT; }
        case MENU_SIGNING { advice = TEXT_SIGN; }
        case MENU_RESULT { advice = TEXT_CHOOSE; }
        default {}
    }
    return label(advice, vec2f(MIDDLE.x, SCREEN.y - shown_top() - 62.0), 26.0, ALIGN_CENTRE, MUTED);
}

const SIGNING_PLACES = INITIALS + 1u;

/// Each letter has a sign above it and below, to tap on. @layer(SIGNING_PLACES, 3)
fn signing_letter(place: u32, line: u32) -> Label {
    if load_menu().page != MENU_SIGNING { return Label(); }
    let at = vec2f(initial_at(place)) + vec2f(0.0, 84.0 * (f32(line) - 1.0));
    if place == INITIALS { return label(TEXT_DONE, at, 48.0, ALIGN_CENTRE, MUTED * f32(line == 1u)); }
    var letters = array(ASCII_PLUS, ASCII_CAPITAL_A + load_profile().initials[place], ASCII_HYPHEN);
    let colour = select(MUTED, select(AMBER, BRIGHT, line == 1u), place == load_signing().letter);
    return label(prefixed(letters[line], Text()), at, select(48.0, 110.0, line == 1u), ALIGN_CENTRE, colour);
}

const RESTART_HINT_AT = vec2f(MIDDLE.x, 130.0);

fn restart_hint() -> Label {
    return label(TEXT_HOLD_RESTART, RESTART_HINT_AT, 34.0, ALIGN_CENTRE, BRIGHT * saturate(f32(load_menu().restart_hint) / 15.0));
}

fn restart_gauge() -> Sprite {
    let menu = load_menu();
    let size = vec2f(460.0 * f32(menu.restart_ticks) / f32(RESTART_HOLD_TICKS), 8.0);
    return shown_if(menu.restart_hint > 0u, slab(RESTART_HINT_AT + vec2f(0.0, 32.0), size, AMBER));
}

/// Its two bars. @layer(2)
fn pause_button(bar: u32) -> Sprite {
    let at = vec2f(PAUSE_BUTTON_AT) + vec2f(20.0 * f32(bar) - 10.0, 0.0);
    return shown_if(load_hand().has_pointed && load_game().phase == PHASE_PLAY, slab(at, vec2f(11.0, 36.0), MUTED * 0.6));
}
