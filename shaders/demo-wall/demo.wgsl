// A wall drifts to and fro. It stops the ship's shots and a turret's bullets, and pushes the ship.

const KNOTS: u32 = 16u;
const FIRST_KNOTS = 7u;
const SHOTS: u32 = 12u;
const BULLETS: u32 = 48u;
const SHIP_RADIUS = 26 * PIXEL;
const SHOT_RADIUS = 4 * PIXEL;
const BULLET_RADIUS = 10 * PIXEL;
const TURRET = vec2i(1840, 540) * PIXEL;

/// The demo as a whole. @in(state)
struct Game {
    /// Playing or paused. @bits(2) @enum(PHASE_)
    phase: u32,
    /// Ticks played, from 1. @bits(TIME_BITS)
    clock: u32,
    /// What was held on the last tick. @bits(9)
    buttons: u32,
    /// The fingerprint of the points in the source.
    source: u32,
    /// How many pixels a tick the wall drifts. @bits(5)
    drift: u32,
}

/// The ship. @in(state)
struct Player {
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
}

/// The player's shot. @pool(SHOTS) @in(state)
struct Shot {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
}

/// The turret's bullet. @pool(BULLETS) @in(state)
struct Bullet {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Field pixels per tick. @axes(vx, vy) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_game(texel) { return pack_game(next_game(), texel); }
    if frozen() { return textureLoad(state_texture, texel, 0); }
    if holds_player(texel) { return pack_player(next_player(), texel); }
    if starting() { return vec4u(0u); }
    if holds_shot(texel) { return pack_shot(next_shot(shot_slot(texel)), texel); }
    return pack_bullet(next_bullet(bullet_slot(texel)), texel);
}

@fragment
fn move_wall(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if frozen() { return textureLoad(walls_texture, texel, 0); }
    if holds_wall(texel) { return pack_wall(next_wall(), texel); }
    return pack_knot(next_knot(knot_slot(texel)), texel);
}

fn next_game() -> Game {
    var game = clocked();
    if starting() { game.drift = 2u; }
    if !frozen() { game.source = source_fingerprint(); }
    return game;
}

fn next_wall() -> Wall {
    if starting() { return Wall(FIRST_KNOTS, false, 72u, 260u, 36u); }
    var wall = load_wall();
    if source_is_new() { wall.count = FIRST_KNOTS; }
    wall.closed = wall.closed != pressed(BUTTON_BOMB);
    return wall;
}

fn wall_velocity() -> vec2i {
    return pixels(i32(previous_game().drift) * select(-1, 1, now() % 600u >= 300u), 0);
}

fn next_knot(slot: u32) -> Knot {
    if source_is_new() { return Knot(slot < FIRST_KNOTS, source_point(slot).xy); }
    return Knot(slot < load_wall().count, load_knot(slot).at + wall_velocity());
}

const SOURCE_POINTS = FIRST_KNOTS;

fn source_point(slot: u32) -> vec4i {
    let reach = select(450, 250, slot % 2u == 1u) * PIXEL;
    return vec4i(pixels(1300, 560) + polar(TURN * 9u / 16u + slot * TURN / 7u, reach), 0, 0);
}

/// If its whole step is blocked, it slides along one axis, or else it is carried by the wall.
fn next_player() -> Player {
    if starting() { return Player(pixels(160, 540)); }
    let at = load_player().at;
    let step = on_screen(at + steered(9 * PIXEL)) - at;
    let carried = wall_velocity();
    // An edit can leave it inside the wall, and then it may fly out.
    if wall_blocks(at, carried, SHIP_RADIUS - PIXEL) { return Player(at + step); }
    var tries = array(step, vec2i(step.x, 0), vec2i(0, step.y), vec2i(carried.x, step.y));
    for (var attempt = 0u; attempt < 4u; attempt++) {
        if !wall_blocks(at, tries[attempt], SHIP_RADIUS) { return Player(at + tries[attempt]); }
    }
    return Player(at + carried);
}

/// Slots take turns, since there is one gun and they are free again in time.
fn next_shot(slot: u32) -> Shot {
    let shot = load_shot(slot);
    let step = pixels(30, 0);
    if !shot.alive && held(BUTTON_FIRE) && now() % (6u * SHOTS) == 6u * slot { return Shot(true, load_player().at); }
    if !shot.alive || !on_field(Box(shot.at, step.xx)) || wall_blocks(shot.at, step, SHOT_RADIUS) { return Shot(); }
    return Shot(true, shot.at + step);
}

fn next_bullet(slot: u32) -> Bullet {
    let bullet = load_bullet(slot);
    if !bullet.alive && now() % (5u * BULLETS) == 5u * slot {
        return Bullet(true, TURRET, polar(fan(slot * 5u % 12u, 12u, TURN / 2u, TURN / 4u), 9 * PIXEL));
    }
    if !bullet.alive || !on_field(Box(bullet.at, vec2i(BULLET_RADIUS))) { return Bullet(); }
    if wall_blocks(bullet.at, bullet.velocity, BULLET_RADIUS) { return Bullet(); }
    return Bullet(true, bullet.at + bullet.velocity, bullet.velocity);
}

/// @layer(bullet)
fn bullet_sprite(slot: u32) -> Sprite {
    let bullet = load_bullet(slot);
    let before = previous_bullet(slot);
    return shown_if(bullet.alive, enlarged(sprite(ART_BULLET, glide(before.alive, before.at, bullet.at)), 0.6));
}

/// @layer(shot)
fn shot_sprite(slot: u32) -> Sprite {
    let shot = load_shot(slot);
    let before = previous_shot(slot);
    let tip = glide(before.alive, before.at, shot.at);
    return shown_if(shot.alive, sprite(ART_SHOT, tip - vec2f(42.0, 0.0)));
}

/// @layer(KNOTS)
fn knot_glow(slot: u32) -> Sprite {
    let at = glide(true, previous_knot(slot).at, load_knot(slot).at);
    return shown_if(slot < load_wall().count, Sprite(ART_GLOW, at, vec2f(32.0), 0.0, vec4f(0.0, 0.5, 0.5, 0.0), 0.0));
}

fn turret() -> Sprite {
    return sprite(ART_DRONE, in_pixels(TURRET));
}

/// @layer(player)
fn ship_sprite() -> Sprite {
    return small_ship(previous_player().at, load_player().at);
}

fn controls_hint() -> Label {
    return hint(TEXT_CONTROLS, 0u);
}

fn wall_hint() -> Label {
    return hint(TEXT_MORE_CONTROLS, 1u);
}
