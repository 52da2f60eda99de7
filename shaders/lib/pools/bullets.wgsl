// @library
// Bullets, one texel each. Reads the old bullets and the motions; writes the new bullets.

const CONTACT_NONE: u32 = 0u;
const CONTACT_GRAZE: u32 = 1u;
const CONTACT_HIT: u32 = 2u;

// Every bullet is hostile, unless the game has well.toml.
const SIDE_HOSTILE: u32 = 0u;
/// Harmless, and there to be caught.
const SIDE_LOOSE: u32 = 1u;
const SIDE_HELD: u32 = 2u;
const SIDE_THROWN: u32 = 3u;
const SIDE_GOLD: u32 = 4u;

/// An enemy's bullet. @pool(BULLETS) @in(bullets)
struct Bullet {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Field pixels per tick. @axes(vx, vy) @bits(SPEED_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
    /// The row of the table of motions that it follows. @bits(7)
    motion: u32,
    /// Ticks spent on that row. @bits(11)
    age: u32,
    /// Its diameter, in pixels. @bits(7)
    size: u32,
    /// For the game to colour it by. @bits(8)
    hue: u32,
    /// How near it came to the ship on this tick. @bits(2) @enum(CONTACT_)
    contact: u32,
    /// Whose it is. @bits(3) @enum(SIDE_)
    side: u32,
    /// Whether it is too much for the well.
    heavy: bool,
    /// For the game to draw it by. @bits(2)
    shape: u32,
}

fn bullet_of(at: vec2i, velocity: vec2i, motion: u32, size: u32, hue: u32) -> Bullet {
    return Bullet(true, at, within_speed_limit(velocity), motion, 0u, size, hue, CONTACT_NONE, SIDE_HOSTILE, false, 0u);
}

fn next_bullet(old: Bullet, ship: Ship) -> Bullet {
    var bullet = steered_by_motion(old);
    bullet.contact = contact(bullet, ship);
    bullet.at += bullet.velocity;
    if BULLETS_WRAP { bullet.at += FIELD * (vec2i(bullet.at < vec2i(0)) - vec2i(bullet.at >= FIELD)); }

    let has_left = !on_field(Box(bullet.at, vec2i(i32(bullet.size) * PIXEL + PIXEL)));
    let gone = has_left || bullet.motion == MOTION_GONE || obstructed(bullet.at);
    // One that has hit is no longer alive, but stays for a tick to be counted.
    bullet.alive = !gone && bullet.contact != CONTACT_HIT;
    if !old.alive || ship.bombing || (gone && bullet.contact == CONTACT_NONE) { return Bullet(); }
    return bullet;
}

/// A bullet's box is the square that fits well inside its picture.
fn bullet_reach(bullet: Bullet) -> vec2i {
    return vec2i(i32(bullet.size) * (PIXEL / 4));
}

fn contact(bullet: Bullet, ship: Ship) -> u32 {
    let path = relative_path(bullet.at, bullet.velocity, ship.at, ship.step);
    let reach = bullet_reach(bullet);
    if ship.solid && crosses(path, HIT_REACH + reach) { return CONTACT_HIT; }
    return select(CONTACT_NONE, CONTACT_GRAZE, ship.present && crosses(path, GRAZE_REACH + reach));
}

/// What is the same for every bullet is worked out once, in the vertex shader.
struct BulletCover {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) at_and_step: vec4i,
    /// Present, solid, bombing, and paused.
    @location(1) @interpolate(flat) flags: vec4u,
}

fn bullet_cover(position: vec4f) -> BulletCover {
    let ship = ship_this_tick();
    let flags = vec4(ship.present, ship.solid, ship.bombing || wiping(), paused() && !wiping());
    return BulletCover(position, vec4i(ship.at, ship.step), vec4u(flags));
}

fn ship_of(given: BulletCover) -> Ship {
    let flags = vec4<bool>(given.flags);
    return Ship(given.at_and_step.xy, given.at_and_step.zw, flags.x, flags.y, flags.z);
}

fn over_all_bullets(vertex: u32) -> vec4f {
    return cover(vertex, bullet_texel(0u), bullet_texel(extent(BULLET_POOL) - 1u), BULLETS_SIZE);
}

@vertex
fn cover_bullets(@builtin(vertex_index) vertex: u32) -> BulletCover {
    return bullet_cover(over_all_bullets(vertex));
}

@fragment
fn move_bullets(given: BulletCover) -> @location(0) vec4u {
    let texel = vec2u(given.position.xy);
    let old = textureLoad(bullets_texture, texel, 0);
    if given.flags.w != 0u { return old; }
    return pack_bullet(next_bullet(unpack_bullet(old), ship_of(given)), texel);
}
