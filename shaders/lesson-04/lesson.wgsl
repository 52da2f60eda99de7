// Lesson 4: a pool of shots, and how to spawn when you can only write yourself.

/// How many shots can be in flight at once. @define(1, 64)
const SHOTS: u32 = 20u;
const GUNS = 3u;
const RELOAD_TICKS = 12u;

/// The ship. @in(state)
struct Ship {
    /// Its centre, in pixels. @axes(x, y) @bits(16)
    at: vec2i,
    /// The tick on which it last fired.
    fired_at: u32,
}

/// A shot. @pool(SHOTS) @in(state)
struct Shot {
    /// Whether this slot is in use.
    alive: bool,
    /// Its centre, in pixels. @axes(x, y) @bits(16)
    at: vec2i,
    /// Pixels a tick. @axes(vx, vy) @bits(8)
    velocity: vec2i,
}

fn held(button: u32) -> bool {
    return (input.buttons & button) != 0u;
}

/// The ship and every shot ask this, of the same old state, and so they agree.
fn is_firing() -> bool {
    return held(BUTTON_FIRE) && input.tick - load_ship().fired_at >= RELOAD_TICKS;
}

fn next_ship() -> Ship {
    if input.tick == 0u { return Ship(vec2i(200, 540), 0u); }
    var ship = load_ship();
    ship.at.y = clamp(ship.at.y + 9 * (i32(held(BUTTON_DOWN)) - i32(held(BUTTON_UP))), 40, 940);
    if is_firing() { ship.fired_at = input.tick; }
    return ship;
}

/// How many free slots come before this one.
fn rank_among_free(slot: u32) -> u32 {
    var rank = 0u;
    for (var other = 0u; other < slot; other++) {
        rank += u32(!load_shot(other).alive);
    }
    return rank;
}

fn next_shot(slot: u32) -> Shot {
    var shot = load_shot(slot);
    if shot.alive {
        shot.at += shot.velocity;
        if shot.at.x > 1920 { return Shot(); }
        return shot;
    }
    let gun = rank_among_free(slot);
    if !is_firing() || gun >= GUNS { return Shot(); }
    return Shot(true, load_ship().at, vec2i(20, 2 * i32(gun) + 1 - i32(GUNS)));
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_ship(texel) { return pack_ship(next_ship(), texel); }
    if holds_shot(texel) { return pack_shot(next_shot(shot_slot(texel)), texel); }
    return vec4u(0u);
}

/// Along the bottom is a lamp for each slot.
@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    var colour = NIGHT;
    for (var slot = 0u; slot < SHOTS; slot++) {
        let shot = load_shot(slot);
        let lamp = block(pixel.at, vec2f(40.0 + 29.0 * f32(slot), 1030.0), vec2f(12.0, 24.0));
        colour = mix(colour, select(SLATE, GOLD, shot.alive), lamp);
        colour = mix(colour, GOLD, f32(shot.alive) * block(pixel.at, vec2f(shot.at), vec2f(16.0, 5.0)));
    }
    return mix(colour, SKY, arrowhead(pixel.at, vec2f(load_ship().at)));
}
