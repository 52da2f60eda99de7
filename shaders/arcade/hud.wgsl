// @library
// What every shooter shows: its score, its lives, and a panel for a pause or the result. hud.toml lists these layers.

/// It is a single record of the state. @required
struct Player {
    life: u32,
}

const LIFE_ICONS = 8u;
const ASCII_HASH = 35u;
const ASCII_UNDERSCORE = 95u;

/// @layer(LIFE_ICONS)
fn life_icon(index: u32) -> Sprite {
    var icon = enlarged(ship_hull(vec2f(SCREEN.x - 64.0 - 58.0 * f32(index), 56.0), 0.0), 0.5);
    icon.angle = -TAU / 4.0;
    return shown_if(index < load_player().life, icon);
}

fn score_caption() -> Label {
    return label(TEXT_SCORE, vec2f(40.0, 34.0), 26.0, ALIGN_LEFT, MUTED);
}

fn score_number() -> Label {
    return label(number_text(load_game().score, 6u), vec2f(36.0, 78.0), 56.0, ALIGN_LEFT, BRIGHT);
}

fn autopilot_note() -> Label {
    return label(TEXT_AUTOPILOT, vec2f(SCREEN.x - 40.0, 116.0), 26.0, ALIGN_RIGHT, MUTED * f32(load_game().autopilot));
}

/// 1 while the controls are shown at the start, then 0.
fn opening() -> f32 {
    return f32(load_game().phase == PHASE_PLAY) * (1.0 - smoothstep(200.0, 260.0, time()));
}

// The panel. Its rows are a caption on the left and a number on the right.

const PANEL_LEFT = MIDDLE.x - 350.0;
const PANEL_RIGHT = MIDDLE.x + 350.0;
const SCORE_ROW = 0u;
const SECONDS_ROW = 1u;
const PANEL_ROWS = 2u;

/// The result waits for the last explosion.
fn panel_opacity() -> f32 {
    let game = load_game();
    if game.phase == PHASE_PLAY { return 0.0; }
    if game.phase == PHASE_PAUSED { return 1.0; }
    return smoothstep(0.6, 1.0, elapsed(game.ended_at, f32(RESULT_TICKS)));
}

fn panel() -> Sprite {
    let opacity = panel_opacity();
    return shown_if(opacity > 0.0, tinted(enlarged(sprite(ART_PANEL, MIDDLE), 1.25), vec4f(opacity)));
}

fn panel_title() -> Label {
    let phase = load_game().phase;
    var title = TEXT_LOST;
    if phase == PHASE_PAUSED { title = TEXT_PAUSED; }
    if phase == PHASE_WON { title = TEXT_WON; }
    return label(title, MIDDLE - vec2f(0.0, 152.0), 84.0, ALIGN_CENTRE, AMBER * panel_opacity());
}

fn panel_row_y(row: u32) -> f32 {
    return MIDDLE.y - 34.0 + 60.0 * f32(row);
}

/// @layer(PANEL_ROWS)
fn panel_caption(row: u32) -> Label {
    var caption = TEXT_SCORE;
    if row == SECONDS_ROW { caption = TEXT_SECONDS; }
    return label(caption, vec2f(PANEL_LEFT, panel_row_y(row)), 40.0, ALIGN_LEFT, MUTED * panel_opacity());
}

/// @layer(PANEL_ROWS)
fn panel_number(row: u32) -> Label {
    let game = load_game();
    let seconds = select(game.ended_at, game.clock, game.ended_at == 0u) / 60u;
    let number = number_text(select(seconds, game.score, row == SCORE_ROW), 1u);
    return label(number, vec2f(PANEL_RIGHT, panel_row_y(row)), 48.0, ALIGN_RIGHT, BRIGHT * panel_opacity());
}

fn panel_advice() -> Label {
    var advice = TEXT_AGAIN;
    if load_game().phase == PHASE_PAUSED { advice = TEXT_RESUME; }
    return label(advice, MIDDLE + vec2f(0.0, 196.0), 32.0, ALIGN_CENTRE, BRIGHT * panel_opacity());
}

// One more row, while the player signs a high score.

const SIGNING_Y = MIDDLE.y + 92.0;

fn signing_opacity() -> f32 {
    return panel_opacity() * f32(load_signing().alive);
}

fn signing_caption() -> Label {
    return label(TEXT_HIGH_SCORE, vec2f(PANEL_LEFT, SIGNING_Y), 40.0, ALIGN_LEFT, AMBER * signing_opacity());
}

fn signing_place() -> Label {
    let place = prefixed(ASCII_HASH, number_text(load_signing().high_score % PLACES + 1u, 1u));
    return label(place, vec2f(PANEL_LEFT + 330.0, SIGNING_Y), 40.0, ALIGN_LEFT, AMBER * signing_opacity());
}

fn signing_initials() -> Label {
    let initials = initials_text(load_profile().initials);
    return label(initials, vec2f(PANEL_RIGHT, SIGNING_Y), 48.0, ALIGN_RIGHT, AMBER * signing_opacity());
}

fn signing_cursor() -> Label {
    let letters_after = f32(2u - load_signing().letter);
    let at = vec2f(PANEL_RIGHT - 48.0 * LETTER_ASPECT * letters_after, SIGNING_Y + 10.0);
    return label(prefixed(ASCII_UNDERSCORE, Text()), at, 48.0, ALIGN_RIGHT, BRIGHT * signing_opacity());
}

fn signing_advice() -> Label {
    return label(TEXT_SIGN, vec2f(PANEL_RIGHT, SIGNING_Y + 52.0), 22.0, ALIGN_RIGHT, MUTED * signing_opacity());
}
