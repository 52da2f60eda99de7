// The title menu is a game like any other: its state is a page and a row. rows.csv says what each row does.

/// The menu. @in(state)
struct Game {
    /// Always playing. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Ticks so far, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick, to tell a press from a hold. @bits(9)
    buttons: u32,
    /// When that last changed. @bits(TIME_BITS)
    held_since: u32,
    /// The page that is shown. @bits(3) @enum(PAGE_)
    page: u32,
    /// The row that the cursor is on. @bits(8)
    row: u32,
    /// The table of scores that is shown. @bits(4)
    table: u32,
    /// When another game was asked for. @bits(TIME_BITS)
    opened_at: u32,
}

/// Those that `Game.buttons` has room for, which leaves out the bits for touch.
fn kept_buttons() -> u32 {
    return input.buttons % (1u << 9u);
}

/// A direction that is held repeats, after a wait.
fn nudge() -> vec2i {
    let ticks = since(previous_game().held_since);
    let repeats = kept_buttons() == previous_game().buttons && ticks > 20u && ticks % 5u == 0u;
    return pressed_direction() + held_direction() * i32(repeats);
}

fn stepped(index: u32, by: i32, count: u32) -> u32 {
    return u32(i32(index + count) + by) % count;
}

/// The menu waits while the host opens a game. With no window none will open, so it does not wait for ever.
fn is_loading(game: Game) -> bool {
    return game.opened_at != 0u && game.clock - game.opened_at < 30u;
}

/// The row under a tap. For a tap that misses the menu, one past the last.
fn tapped_row(game: Game) -> u32 {
    let from_corner = input.pointer - vec2i(0, FIRST_ROW_Y - ROW_HEIGHT / 2);
    let place = u32(from_corner.y) / ROW_HEIGHT;
    if from_corner.x > MENU_RIGHT + ROW_HEIGHT || from_corner.y < 0 || place >= SHOWN_ROWS { return row_count(game.page); }
    return min(top_row(game) + place, row_count(game.page));
}

/// The row that the player means: the one that they tap, or else the one that the cursor is on. On an upright
/// phone the rows are small, so a tap above or below the picture also means the cursor's.
fn meant_row(game: Game) -> u32 {
    let is_level_with_picture = u32(input.pointer.y) < FIELD_PIXELS.y;
    if tapped() && is_level_with_picture && game.page != PAGE_SCORES { return tapped_row(game); }
    return game.row;
}

/// The row that is chosen on this tick, if any.
fn chosen() -> Row {
    let game = previous_game();
    if !confirmed() || is_loading(game) || meant_row(game) >= row_count(game.page) { return Row(); }
    return row_of(game.page, meant_row(game));
}

fn goes_back() -> bool {
    let game = previous_game();
    return (pressed(BUTTON_BOMB) || pressed(BUTTON_PAUSE)) && game.page != PAGE_MAIN && !is_loading(game);
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    var game = load_game();
    let profile = load_profile();
    // The profile arrives after set-up.
    if game.clock == 1u { game.row = min(profile.row, row_count(PAGE_MAIN) - 1u); }
    if !is_loading(game) {
        game.row = stepped(game.row, nudge().y, row_count(game.page));
        if game.page == PAGE_SCORES { game.table = stepped(game.table, nudge().x, SCORE_TABLES); }
    }
    let row = chosen();
    if row.action != ACTION_NONE && tapped() { game.row = meant_row(previous_game()); }
    if row.action == ACTION_TURN || goes_back() {
        game.page = select(row.to_page, PAGE_MAIN, goes_back());
        game.row = min(first_row(game.page, profile), row_count(game.page) - 1u);
    }
    game.clock = now();
    if row.action == ACTION_OPEN { game.opened_at = game.clock; }
    if kept_buttons() != game.buttons { game.held_since = game.clock; }
    game.buttons = input.buttons;
    return pack_game(game, vec2u(position.xy));
}

/// A page opens on what was chosen there last time.
fn first_row(page: u32, profile: Profile) -> u32 {
    switch page {
        case PAGE_MAIN { return profile.row; }
        case PAGE_CAMPAIGN { return profile.difficulty; }
        case PAGE_PRACTICE { return profile.practice + 1u; }
        default { return 0u; }
    }
}

@fragment
fn run_cabinet(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let profile = next_profile();
    if holds_profile(texel) { return pack_profile(profile, texel); }
    if holds_outbox(texel) { return pack_outbox(with_volumes(next_outbox(), profile), texel); }
    return textureLoad(cabinet_texture, texel, 0);
}

fn next_profile() -> Profile {
    var profile = current_profile();
    var game = previous_game();
    let action = chosen().action;
    let is_chosen = action != ACTION_NONE;
    if is_chosen {
        game.row = meant_row(game);
        if game.page == PAGE_MAIN && action != ACTION_QUIT { profile.row = game.row; }
        if game.page == PAGE_CAMPAIGN && action == ACTION_OPEN { profile.difficulty = game.row; }
        if is_section(game.page, game.row) { profile.practice = section_at(game.row); }
    }

    let row = row_of(game.page, game.row);
    if row.action != ACTION_DIAL || is_loading(game) { return profile; }
    // Left and right stop at the ends. Fire goes round.
    let turned = u32(clamp(i32(dial(row.dial, profile)) + nudge().x, 0, i32(dial_top(row.dial, profile))));
    return dialled(row.dial, (turned + u32(is_chosen)) % (dial_top(row.dial, profile) + 1u), profile);
}

fn next_outbox() -> Outbox {
    var outbox = load_outbox();
    let row = chosen();
    outbox.music = SOUND_TITLE;
    outbox.music_tick = now();
    outbox.blip += u32(any(nudge() != vec2i(0)) || goes_back());
    outbox.confirm += u32(row.action != ACTION_NONE);
    outbox.quits += u32(row.action == ACTION_QUIT);
    if row.action == ACTION_OPEN {
        outbox.link = row.link;
        outbox.opens += 1u;
    }
    return outbox;
}
