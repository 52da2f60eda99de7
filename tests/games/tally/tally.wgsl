// The least that uses all of the host, so that tests of the host compile in a moment.
// Each press of fire scores, and bomb ends the run.

const POINTS = 1u;

/// The game as a whole. @in(state)
struct Game {
    /// What was held on the last tick.
    buttons: u32,
    /// Whether the player has ever looked away.
    looked_away: bool,
    /// What a press is worth.
    points: u32,
    /// Points so far.
    score: u32,
    /// Whether the run has ended.
    over: bool,
}

/// The high score. @kept @in(state)
struct Best {
    /// Points. @bits(8)
    score: u32,
}

/// What the host should do. @in(state)
struct Outbox {
    /// The song. @enum(SOUND_)
    music: u32,
    /// How far into it the game is.
    music_tick: u32,
    /// Whether a run is under way.
    running: bool,
    /// Counts the best runs.
    bests: u32,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    var game = load_game();
    var best = load_best();
    let pressed = input.buttons & ~game.buttons;
    let is_best = !game.over && (pressed & BUTTON_BOMB) != 0u && game.score > best.score;
    if is_best { best.score = game.score; }
    if (pressed & BUTTON_FIRE) != 0u { game.score += POINTS; }
    if (pressed & BUTTON_BOMB) != 0u { game.over = true; }
    if input.focused == 0u { game.looked_away = true; }
    game.points = POINTS;
    game.buttons = input.buttons;

    if holds_best(texel) { return pack_best(best, texel); }
    if holds_outbox(texel) {
        return pack_outbox(Outbox(SOUND_HUM, input.tick, !game.over, load_outbox().bests + u32(is_best)), texel);
    }
    return pack_game(game, texel);
}

@fragment
fn hum(@builtin(position) position: vec4f) -> @location(0) u32 {
    return pack2x16snorm(vec2f(0.5 * sin(position.x * 0.0855)));
}

@fragment
fn picture() -> @location(0) vec4f {
    return vec4f(0.2, 0.4, 0.6, 1.0);
}
