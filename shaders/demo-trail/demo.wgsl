// Fliers on a figure of eight, each with a trail. The ship turns red where a trail would hurt it.

/// How many trails there are. @define(1, 4096)
const TRAILS: u32 = 1u;
/// How many points each keeps. @define(2, 1024)
const TRAIL_TICKS: u32 = 120u;

const EIGHT_REACH = vec2i(700, 340) * PIXEL;
const SHIP_RADIUS = 8 * PIXEL;

/// The demo as a whole. @in(state)
struct Game {
    /// Playing or paused. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Ticks played, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick. @bits(9)
    buttons: u32,
    /// How many trails touched the ship on the last tick. @bits(13)
    touches: u32,
}

/// The ship. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
}

/// The owner of the trail in the same slot. @pool(TRAILS) @in(state)
struct Flier {
    /// Whether it is flying.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Ticks since it appeared. @bits(TIME_BITS)
    age: u32,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_game(texel) { return pack_game(next_game(), texel); }
    if frozen() { return textureLoad(state_texture, texel, 0); }
    if holds_player(texel) { return pack_player(next_player(), texel); }
    return pack_flier(next_flier(flier_slot(texel)), texel);
}

fn next_game() -> Game {
    var game = clocked();
    game.touches = 0u;
    for (var slot = 0u; slot < TRAILS && !starting(); slot++) {
        game.touches += u32(load_trail(slot).touching);
    }
    return game;
}

fn next_player() -> Player {
    if starting() { return Player(pixels(120, 960)); }
    return Player(on_screen(load_player().at + steered(8 * PIXEL)));
}

fn next_flier(slot: u32) -> Flier {
    let old = load_flier(slot);
    if !starting() && old.alive == pressed(BUTTON_FIRE) { return Flier(); }
    let age = select(0u, old.age + 1u, old.alive && !starting());
    // One degree a tick. The others follow the first, on smaller and smaller figures.
    let angle = age % 360u * TURN / 360u + slot * 25033u;
    let reach = times(EIGHT_REACH, UNIT - fraction(i32(slot * 3u), i32(TRAILS * 4u)));
    return Flier(true, FIELD / 2 + vec2i(times(reach, sine(angle)).x, times(reach, sine(2u * angle)).y), age);
}

fn trail_head(slot: u32) -> Head {
    let flier = load_flier(slot);
    return Head(flier.alive, flier.age == 0u, flier.at);
}

fn new_trail(slot: u32) -> Trail {
    let warmth = slot * 97u % 200u;
    let colour = vec3u(255u - warmth / 2u, 170u - warmth * 3u / 5u, 50u + warmth);
    let width = i32(max(44u / (1u + TRAILS / 8u), 4u)) * PIXEL;
    return Trail(TRAIL_TICKS, width, colour, true, false);
}

fn trail_victim() -> Victim {
    return Victim(previous_player().at, load_player().at, SHIP_RADIUS);
}

/// @layer(player)
fn ship_sprite() -> Sprite {
    var ship = small_ship(previous_player().at, load_player().at);
    if load_game().touches > 0u { ship.tint = vec4f(1.0, 0.25, 0.25, 1.0); }
    return ship;
}

fn controls_hint() -> Label {
    return hint(TEXT_CONTROLS, 0u);
}
