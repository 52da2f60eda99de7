// @library
// The river: bullets that have been thrown. Each is tested against the enemies as a shot is, and is spent on the first that it meets.

// What scenery does to a thrown bullet.
const PASSES = 0u;
const WAITS = 1u;
const IS_SPENT = 2u;

/// Whether a thrown bullet `PASSES` on its coming step, `WAITS` where it is, or `IS_SPENT`. @default
fn scenery_against(slot: u32, bullet: Bullet) -> u32 {
    return PASSES;
}

/// For this long the river follows the ship, so that it can be swept across a target.
const STEERING_TICKS = 45u;
/// Stands for scenery, where an enemy's slot is expected.
const NO_VICTIM = (1u << 18u) - 1u;

@vertex
fn cover_river(@builtin(vertex_index) vertex: u32) -> WellCover {
    return well_cover(vertex, ship_this_tick(), well_this_tick(), previous_outcome().in_river > 0u);
}

@fragment
fn move_river(given: WellCover) -> @location(0) vec4u {
    let texel = vec2u(given.position.xy);
    let old = unpack_bullet(textureLoad(bullets_texture, texel, 0));
    if !old.alive || old.side != SIDE_THROWN { discard; }
    return pack_bullet(next_thrown(bullet_slot(texel), old, given.ship.xy, well_of(given)), texel);
}

/// It is tested along the course that it already has, since that is the one that the last tick's scratch foresaw.
fn next_thrown(slot: u32, old: Bullet, ship_at: vec2i, well: Well) -> Bullet {
    var bullet = old;
    bullet.age = min(old.age + 1u, MAX_BULLET_AGE);
    let scenery = scenery_against(slot, old);
    if scenery == WAITS { return bullet; }
    if scenery == IS_SPENT || obstructed(old.at) { return spent_on(bullet, NO_VICTIM); }
    let hit = strike(Shot(true, old.at, old.velocity));
    if hit.alive { return spent_on(bullet, hit.enemy); }

    bullet.at += bullet.velocity;
    if bullet.age > STEERING_TICKS {
        if on_field(Box(bullet.at, vec2i(PIXEL))) { return bullet; }
        return Bullet();
    }
    // Each joins a line of its own from the ship, at a speed of its own, which draws the ring out into a river.
    let dice = scramble(slot);
    let line = well.heading - well.spread / 2u + dice % 256u * well.spread / 256u;
    let goal = ship_at + polar(line, rough_length(bullet.at - ship_at) + 110 * PIXEL);
    return bent_towards(bullet, towards(goal - bullet.at, 11 * PIXEL + i32(dice >> 24u) * (19 * PIXEL / 256)));
}

/// A spent bullet has no more use for its age or its motion, so those two name what it hit.
fn spent_on(old: Bullet, victim: u32) -> Bullet {
    var bullet = ended(old);
    bullet.age = victim % (MAX_BULLET_AGE + 1u);
    bullet.motion = victim / (MAX_BULLET_AGE + 1u);
    return bullet;
}

fn victim_of(spent: Bullet) -> u32 {
    return spent.motion * (MAX_BULLET_AGE + 1u) + spent.age;
}
