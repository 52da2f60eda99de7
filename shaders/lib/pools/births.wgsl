// @library
// Spawning by rank. Reads the old pools, the pyramid and the plan; writes over slots that were free.
//
// Number the requests: first each enemy's, in the order of their slots, and then the game's own.
// Number the slots that were free at the start of the tick. The k-th request gets the k-th free
// slot. So no two share a slot, no live slot is touched, none is refused while a slot is free, and in
// a full pool it is the last requests that lose.
//
// In a small pool, each free slot works out its own rank. Here that would be a million walks of the
// pyramid for a few thousand births, so it is turned round: there is one point for each birth. Its
// vertex shader finds the k-th free slot and puts the point on that texel, and its fragment shader
// writes the newborn.
//
// WebGL2 has no indirect draws, and would run a million points on every tick. So there the points are for
// the first few bullets only. In a burst of more, the rest work out their own ranks, and get the same slots.

/// Stands for the game where an enemy's slot is expected.
const THE_GAME = NOBODY;

/// One of the things that an enemy or the game asked for.
struct Request {
    /// An enemy's slot, or `THE_GAME`.
    source: u32,
    /// Which one it is, of those that this source asked for.
    index: u32,
}

struct Birth {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) request: vec2u,
}

/// How many of each pool's requests come from enemies.
fn enemies_want() -> vec4u {
    let orders = total(ORDERS);
    return vec4u(orders[BULLETS_WANTED], 0u, 0u, orders[PARTICLES_WANTED]);
}

fn request(pool: u32, rank: u32) -> vec2u {
    let from_enemies = load_plan().from_enemies[pool];
    if rank >= from_enemies { return vec2u(THE_GAME, rank - from_enemies); }
    let found = find(ORDERS, select(PARTICLES_WANTED, BULLETS_WANTED, pool == BULLET_POOL), rank);
    return vec2u(found.slot, found.rest);
}

/// How many of the game's own requests are met on this tick.
fn granted(pool: u32) -> u32 {
    let plan = load_plan();
    return plan.births[pool] - min(plan.births[pool], plan.from_enemies[pool]);
}

fn is_born(pool: u32, rank: u32) -> bool {
    return rank < load_plan().births[pool] && !paused() && !wiping();
}

const UNBORN = Birth(vec4f(-2.0, -2.0, 0.0, 1.0), vec2u(0u));

fn point_on(texel: vec2u, size: vec2u) -> vec4f {
    return texture_position(vec2f(texel) + 0.5, size);
}

@vertex
fn place_new_bullet(@builtin(vertex_index) rank: u32) -> Birth {
    if !is_born(BULLET_POOL, rank) { return UNBORN; }
    let texel = bullet_texel(find(BULLET_POOL, FREE, rank).slot);
    return Birth(point_on(texel, BULLETS_SIZE), request(BULLET_POOL, rank));
}

@fragment
fn hatch_bullet(birth: Birth) -> @location(0) vec4u {
    return pack_bullet(new_bullet(Request(birth.request.x, birth.request.y)), vec2u(birth.position.xy));
}

const FEW_BIRTHS: u32 = min(BULLETS, 1024u);

/// The k-th free slot is no lower than slot k, and no higher than k plus the number that are alive.
@vertex
fn cover_burst(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    if !is_born(BULLET_POOL, FEW_BIRTHS) { return UNBORN.position; }
    let plan = load_plan();
    let last = plan.live[BULLET_POOL] + plan.births[BULLET_POOL] - 1u;
    return cover(vertex, bullet_texel(FEW_BIRTHS), bullet_texel(last), BULLETS_SIZE);
}

@fragment
fn hatch_burst(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let slot = bullet_slot(texel);
    if slot >= BULLETS || bullet_tally(slot)[LIVE] != 0u { discard; }
    let rank = slot - live_before(BULLET_POOL, slot);
    if rank < FEW_BIRTHS || rank >= load_plan().births[BULLET_POOL] { discard; }
    let asked = request(BULLET_POOL, rank);
    return pack_bullet(new_bullet(Request(asked.x, asked.y)), texel);
}

/// An enemy fills two texels, so it takes two points.
const ACTOR_POINTS: u32 = 2u * ENEMIES + SHOTS + PARTICLES;

/// The points are numbered: enemies, then shots, then particles.
@vertex
fn place_new_actor(@builtin(vertex_index) point: u32) -> Birth {
    let births = load_plan().births;
    let first_shot = 2u * births[ENEMY_POOL];
    let first_particle = first_shot + births[SHOT_POOL];
    var pool = ENEMY_POOL;
    var rank = point / 2u;
    if point >= first_shot { pool = SHOT_POOL; rank = point - first_shot; }
    if point >= first_particle { pool = PARTICLE_POOL; rank = point - first_particle; }

    if !is_born(pool, rank) { return UNBORN; }
    let texel = actor_texel(pool, find(pool, FREE, rank).slot, i32(pool == ENEMY_POOL && point % 2u == 1u));
    return Birth(point_on(texel, ACTORS_SIZE), request(pool, rank));
}

@fragment
fn hatch_actor(birth: Birth) -> @location(0) vec4u {
    let texel = vec2u(birth.position.xy);
    let asked = Request(birth.request.x, birth.request.y);
    if holds_enemy(texel) { return pack_enemy(new_enemy(asked), texel); }
    if holds_shot(texel) { return pack_shot(new_shot(asked), texel); }
    return pack_particle(new_particle(asked), texel);
}
