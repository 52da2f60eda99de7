// What comes and goes in the middle of the field: a stage's name, hints, a warning, results and the ending.

fn centred(text: Text, y: f32, height: f32, colour: vec4f) -> Label {
    return label(text, vec2f(MIDDLE.x, y), height, ALIGN_CENTRE, colour);
}

/// 1 between two times, in ticks after an event, with a short fade at each end.
fn showing(game: Game, event: u32, first: f32, last: f32) -> f32 {
    let ticks = f32(game.clock) - lag() - f32(event);
    return saturate(min(ticks - first, last - ticks) / 15.0) * f32(event != 0u && game.phase == PHASE_PLAY);
}

// As a section opens.

const TITLE_TICKS = 190.0;

/// 1 from the section's first tick, for so many, or until it is done.
fn introducing(game: Game, ticks: f32) -> f32 {
    return showing(game, game.began_at, -15.0, ticks) * f32(game.done_at == 0u);
}

fn stage_number() -> Label {
    let game = load_game();
    let caption = stored_text(load_stage(load_section(game.section).stage).caption);
    return centred(caption, 250.0, 36.0, MUTED * introducing(game, TITLE_TICKS) * f32(opens_stage(game.section)));
}

/// The name of the stage, or of the boss that arrives.
fn section_title() -> Label {
    let game = load_game();
    let section = load_section(game.section);
    let is_boss = announces_boss(game, section);
    let shown = introducing(game, TITLE_TICKS) * f32(is_boss || opens_stage(game.section));
    return centred(stored_text(select(section.title, section.boss, is_boss && section.boss != 0u)), 330.0, 84.0, BRIGHT * shown);
}

fn boss_warning() -> Label {
    let game = load_game();
    let shown = introducing(game, TITLE_TICKS) * f32(announces_boss(game, load_section(game.section)));
    return centred(TEXT_WARNING, 240.0, 52.0, AMBER * shown * (0.7 + 0.3 * flicker(0.13)));
}

const HINT_TICKS = 3.0 * f32(BAR_TICKS);
/// In the first section, a ship that holds this many is told what to do with them.
const WORTH_THROWING = 40u;

fn is_told_to_throw(game: Game) -> bool {
    return game.section == 0u && load_player().held >= WORTH_THROWING && game.phase == PHASE_PLAY;
}

/// @layer(COUNT_OF_HINT, 2)
fn section_hint(row: u32, line: u32) -> Label {
    let game = load_game();
    let hint = load_hint(row);
    let first = f32(ticks_of_quarters(hint.bar));
    let is_due = hint.section == game.section && game.done_at == 0u && !is_told_to_throw(game);
    let shown = showing(game, game.began_at, first - 15.0, first + HINT_TICKS - 15.0) * f32(is_due);
    if line == 0u { return centred(stored_text(hint.words), 900.0, 38.0, BRIGHT * shown); }
    return centred(stored_text(hint.more), 952.0, 28.0, MUTED * shown);
}

fn throwing_hint() -> Label {
    return centred(TEXT_LET_GO, 900.0, 38.0, GOLD_LIGHT * f32(is_told_to_throw(load_game())));
}

/// For a boss that can only be outlasted.
fn survival_hint() -> Label {
    let game = load_game();
    let section = load_section(game.section);
    let shown = f32(is_fighting(game, section) && section.life == 0u) * showing(game, game.began_at, 0.0, 300.0);
    return centred(TEXT_SURVIVE, 220.0, 84.0, AMBER * shown);
}

// After a phase that was beaten with no bomb and no death.

fn flawless_opacity(game: Game) -> f32 {
    let has_bonus = game.bonus > 0u && load_section(game.section).part != PART_FINALE;
    return f32(has_bonus) * showing(game, game.done_at, 0.0, 150.0);
}

fn flawless_title() -> Label {
    return centred(TEXT_FLAWLESS, 270.0, 52.0, AMBER * flawless_opacity(load_game()));
}

fn flawless_bonus() -> Label {
    let game = load_game();
    return centred(number_text(game.bonus, 1u), 335.0, 52.0, BRIGHT * flawless_opacity(game));
}

// After a stage.

const KILLS_ROW = 0u;
const GRAZES_ROW = 1u;
const MISSES_ROW = 2u;
const BOMBS_ROW = 3u;
const CATCH_ROW = 4u;
const RESULT_ROWS = 6u;

fn result_opacity() -> f32 {
    let game = load_game();
    let has_result = load_section(game.section).part == PART_FINALE;
    return f32(has_result) * showing(game, game.done_at, f32(TICKS_TO_RESULT), f32(TICKS_TO_NEXT_STAGE));
}

fn result_panel() -> Sprite {
    var drawn = tinted(sprite(ART_PANEL, MIDDLE), vec4f(result_opacity()));
    drawn.size *= vec2f(1.25, 1.5);
    return shown_if(drawn.tint.a > 0.0, drawn);
}

fn result_title() -> Label {
    return centred(TEXT_CLEARED, 358.0, 84.0, AMBER * result_opacity());
}

fn result_row_y(row: u32) -> f32 {
    return 462.0 + 50.0 * f32(row);
}

/// @layer(RESULT_ROWS)
fn result_caption(row: u32) -> Label {
    var caption = TEXT_BONUS;
    if row == KILLS_ROW { caption = TEXT_KILLS; }
    if row == GRAZES_ROW { caption = TEXT_GRAZES; }
    if row == MISSES_ROW { caption = TEXT_MISSES; }
    if row == BOMBS_ROW { caption = TEXT_BOMBS; }
    if row == CATCH_ROW { caption = TEXT_BEST_CATCH; }
    return label(caption, vec2f(MIDDLE.x - 350.0, result_row_y(row)), 40.0, ALIGN_LEFT, MUTED * result_opacity());
}

/// @layer(RESULT_ROWS)
fn result_number(row: u32) -> Label {
    let ledger = load_ledger();
    var numbers = array(ledger.stage.x, ledger.stage.y, ledger.stage.z, ledger.stage_bombs, ledger.best_catch, load_game().bonus);
    return label(number_text(numbers[row], 1u), vec2f(MIDDLE.x + 350.0, result_row_y(row)), 48.0, ALIGN_RIGHT, BRIGHT * result_opacity());
}

fn result_advice() -> Label {
    return centred(TEXT_ONWARD, 776.0, 32.0, BRIGHT * result_opacity());
}

// After the run, in the shared result.

const MORE_STATISTICS = 3u;

fn more_statistic(index: u32) -> Statistic {
    let ledger = load_ledger();
    switch index {
        case 0u { return Statistic(TEXT_MISSES, ledger.spent.x); }
        case 1u { return Statistic(TEXT_BOMBS, ledger.spent.y); }
        default { return Statistic(TEXT_BEST_CATCH, ledger.largest_catch); }
    }
}

fn waited_ticks(game: Game) -> u32 {
    return game.waited;
}

fn winning_words(game: Game) -> Text {
    if !game.practice { return TEXT_WON; }
    if is_beaten(game) { return TEXT_SECTION_CLEARED; }
    return TEXT_TIME_UP;
}

// The ending.

/// One line of it. @in(story)
struct Story {
    /// What it says. @text @bits(12)
    words: u32,
}

/// The lines come one by one, and the last stands apart. @layer(COUNT_OF_STORY)
fn story_line(line: u32) -> Label {
    let game = load_game();
    let is_ending = load_section(game.section).part == PART_ENDING;
    let shown = f32(is_ending) * showing(game, game.began_at, 60.0 + 170.0 * f32(line), 1140.0);
    let is_last = line + 1u == COUNT_OF_STORY;
    let y = 280.0 + 110.0 * f32(line) + 60.0 * f32(is_last);
    return centred(stored_text(load_story(line).words), y, 52.0, select(BRIGHT, AMBER, is_last) * shown);
}
