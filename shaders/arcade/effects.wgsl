// @library
// Sprites that the shooters share.

/// It is a single record of the state. @required
struct Player {
    at: vec2i,
    life: u32,
    hit_at: u32,
}

/// How long the ship cannot be hit again. @default
const SAFE_TICKS = 100u;

/// Five frames, from a climb to a dive. @default
fn ship_art() -> Art {
    return ART_SHIP;
}

/// `bank` goes from -1 in a climb to 1 in a dive.
fn ship_hull(at: vec2f, bank: f32) -> Sprite {
    var drawn = sprite(art_frame(ship_art(), u32(round(clamp(bank, -1.0, 1.0) * 2.0 + 2.0))), at);
    if load_profile().gold { drawn.tint = vec4f(2.0, 0.92, 0.28, 1.0); }
    return drawn;
}

const SHIP_FLAME = vec3f(0.25, 0.7, 1.0);

fn ship_shown_at() -> vec2f {
    return glide(true, previous_player().at, load_player().at);
}

/// It pulses while the ship is safe after a hit, and goes with the last life.
fn as_part_of_ship(part: Sprite) -> Sprite {
    let player = load_player();
    let opacity = select(1.0, 0.6 + 0.3 * flicker(0.6), elapsed(player.hit_at, f32(SAFE_TICKS)) < 1.0);
    return shown_if(player.life > 0u, tinted(part, vec4f(opacity)));
}

fn bearing(offset: vec2f) -> f32 {
    return atan2(offset.y, offset.x + 0.001);
}

/// A pool of darkness, to set something apart from the bullets under it.
fn shadow(at: vec2f, size: f32) -> Sprite {
    return Sprite(ART_GLOW, at, vec2f(size), 0.0, vec4f(0.0, 0.0, 0.0, 1.0), 0.0);
}

fn spinning(art: Art, at: vec2f, speed: f32) -> Sprite {
    var drawn = sprite(art, at);
    drawn.angle = fract(time() * speed / TAU) * TAU;
    return drawn;
}

/// A flickering flame that trails to the left of `nozzle`, or to the right if `scale.x` is negative.
fn exhaust(nozzle: vec2f, scale: vec2f, colour: vec3f) -> Sprite {
    let size = ART_FLAME.size * scale * vec2f(0.9 + 0.1 * flicker(1.7), 1.0);
    return Sprite(ART_FLAME, nozzle - vec2f(size.x * 0.45, 0.0), size, 0.0, vec4f(colour, 0.0), 0.0);
}

const FIREBALL = 0u;
const SHOCK_WAVE = 1u;
const EXPLOSION_PARTS = 2u;

/// `age` goes from 0 to 1.
fn explosion(part: u32, at: vec2f, scale: f32, age: f32) -> Sprite {
    let left = 1.0 - age;
    let grown = 1.0 - left * left * left;
    var drawn = sprite(ART_FIREBALL, at);
    drawn.size *= scale * (0.45 + 0.55 * grown);
    // Fire cools from white through yellow to red.
    drawn.tint = vec4f(left, left * left, left * left * left, 0.5 * left) * min(2.0 * left, 1.0);
    if part == SHOCK_WAVE {
        drawn = sprite(ART_BURST, at);
        drawn.size *= scale * (0.2 + 0.9 * grown);
        drawn.tint = vec4f(vec3f(left * left), 0.0);
    }
    drawn.tint *= mix(0.3, 1.0, flashiness());
    return shown_if(age < 1.0, drawn);
}

/// Small for a hit, and large for the last one. @layer(EXPLOSION_PARTS)
fn ship_blast(part: u32) -> Sprite {
    let player = load_player();
    let destroyed = player.life == 0u;
    let age = elapsed(player.hit_at, select(24.0, 70.0, destroyed));
    return explosion(part, ship_shown_at(), select(0.8, 2.2, destroyed), age);
}
