// A short chart to play. The ship keeps to the judgement line, and moves only up and down.

const SHIP_SPEED = 12 * PIXEL;

/// The demo as a whole. @in(state)
struct Game {
    /// Playing, paused or finished. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Ticks played, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick. @bits(9)
    buttons: u32,
    /// The fingerprint of the points in the source.
    source: u32,
    /// Whether the shader plays.
    autopilot: bool,
    /// Verdicts since the last miss. @bits(16)
    combo: u32,
    /// The longest combo so far. @bits(16)
    best_combo: u32,
    /// Misses so far. @bits(16)
    misses: u32,
    /// The last verdict on a start or an end, or a miss. @bits(2) @enum(VERDICT_)
    verdict: u32,
    /// When that was. @bits(TIME_BITS)
    judged_at: u32,
}

/// The ship. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Whether fire is held.
    holding: bool,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_game(texel) { return pack_game(next_game(), texel); }
    if frozen() { return textureLoad(state_texture, texel, 0); }
    return pack_player(next_player(), texel);
}

fn next_game() -> Game {
    var game = clocked();
    game.autopilot = load_game().autopilot;
    if !frozen() { game.source = source_fingerprint(); }
    if starting() || game.phase != PHASE_PLAY { return game; }

    var is_over = true;
    for (var slot = 0u; slot < RELAYS; slot++) {
        let relay = load_relay(slot);
        game = counted(counted(game, relay.timing), relay.hold);
        if relay.timing != VERDICT_NONE || relay.hold == VERDICT_MISS {
            game.verdict = max(relay.timing, relay.hold);
            game.judged_at = now();
        }
        is_over &= !relay.alive || relay.at.x < 0;
    }
    if is_over { game.phase = PHASE_WON; }
    return game;
}

fn counted(before: Game, verdict: u32) -> Game {
    var game = before;
    game.combo = select(game.combo + u32(verdict != VERDICT_NONE), 0u, verdict == VERDICT_MISS);
    game.best_combo = max(game.best_combo, game.combo);
    game.misses += u32(verdict == VERDICT_MISS);
    return game;
}

fn next_player() -> Player {
    if starting() { return Player(vec2i(JUDGEMENT_LINE, FIELD.y / 2), false); }
    let ship = load_player().at;
    var direction = held_direction().y;
    var holding = held(BUTTON_FIRE);
    if load_game().autopilot {
        let stretch = next_stretch();
        let astray = section_at_line(stretch).at.y - ship.y;
        direction = sign(astray) * i32(stretch.exists && abs(astray) > SHIP_SPEED / 2);
        holding = is_at_line(stretch);
    }
    return Player(on_screen(vec2i(JUDGEMENT_LINE, ship.y + direction * SHIP_SPEED)), holding);
}

/// The first stretch that has not wholly passed the line.
fn next_stretch() -> Stretch {
    for (var slot = 0u; slot < RELAYS; slot++) {
        let stretch = stretch_of(slot);
        if stretch.exists && stretch.b.at.x > LINE_AHEAD { return stretch; }
    }
    return Stretch();
}

const SOURCE_POINTS = RELAYS;

fn source_point(slot: u32) -> vec4i {
    let relay = chart(slot);
    return vec4i(relay.at, relay.width, i32(relay.leads));
}

fn chart_is_new() -> bool {
    return source_is_new();
}

fn chart_time() -> u32 {
    return load_game().clock - 1u;
}

fn rider() -> Rider {
    return Rider(load_player().at.y, load_player().holding, previous_player().holding);
}

/// The lanes' five edges, and the judgement line.
const GUIDE_VERTICES: u32 = (u32(LANES) + 2u) * QUAD_VERTICES;

@vertex
fn place_guide(@builtin(vertex_index) vertex: u32) -> StrokeCorner {
    let edge = i32(vertex / QUAD_VERTICES);
    let top = lane_middle(0) - LANE_HEIGHT * PIXEL / 2;
    if edge > LANES {
        let line = Stroke(vec2i(JUDGEMENT_LINE, top), vec2i(JUDGEMENT_LINE, FIELD.y - top), vec2i(2 * PIXEL));
        return stroke_corner(line, vertex, vec3f(0.45, 0.6, 0.9), vec3f(0.45, 0.6, 0.9));
    }
    let y = top + edge * LANE_HEIGHT * PIXEL;
    let line = Stroke(vec2i(0, y), vec2i(FIELD.x, y), vec2i(PIXEL));
    return stroke_corner(line, vertex, vec3f(0.16, 0.2, 0.4), vec3f(0.08, 0.1, 0.24));
}

/// @layer(player)
fn ship_sprite() -> Sprite {
    return small_ship(previous_player().at, load_player().at);
}

fn holding_glow() -> Sprite {
    let glow = Sprite(ART_GLOW, ship_sprite().centre, vec2f(170.0), 0.0, vec4f(0.3, 0.7, 0.6, 0.0), 0.0);
    return shown_if(load_player().holding, glow);
}

fn controls_hint() -> Label {
    return hint(TEXT_CONTROLS, 0u);
}

fn combo_caption() -> Label {
    var caption = TEXT_COMBO;
    if load_game().phase == PHASE_WON { caption = TEXT_OVER; }
    return label(caption, vec2f(SCREEN.x - 40.0, 44.0), 30.0, ALIGN_RIGHT, MUTED);
}

fn combo_number() -> Label {
    let game = load_game();
    let combo = select(game.combo, game.best_combo, game.phase == PHASE_WON);
    return label(number_text(combo, 1u), vec2f(SCREEN.x - 36.0, 104.0), 84.0, ALIGN_RIGHT, vec4f(1.0));
}

fn verdict() -> Label {
    let game = load_game();
    var text = TEXT_PERFECT;
    if game.verdict == VERDICT_GOOD { text = TEXT_GOOD; }
    if game.verdict == VERDICT_MISS { text = TEXT_MISS; }
    let tone = select(vec4f(1.0, 0.85, 0.4, 1.0), vec4f(1.0, 0.35, 0.45, 1.0), game.verdict == VERDICT_MISS);
    let fading = tone * (1.0 - elapsed(game.judged_at, 40.0));
    return label(text, vec2f(f32(JUDGEMENT_LINE / PIXEL), 990.0), 56.0, ALIGN_CENTRE, fading);
}
