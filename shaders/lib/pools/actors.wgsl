// @library
// Enemies, shots and particles. Reads their old selves, the strikes and the pyramid; writes `actors`.

/// A hostile ship. @pool(ENEMIES) @in(actors)
struct Enemy {
    /// Whether this slot is in use.
    alive: bool,
    /// Which of the game's enemies it is. @bits(6)
    kind: u32,
    /// For the game to fly it by. @bits(24)
    pattern: u32,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Its move on the coming tick. @axes(vx, vy) @bits(SPEED_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
    /// Ticks since it appeared. @bits(TIME_BITS)
    age: u32,
    /// How many more hits it can take. @bits(14)
    life: u32,
    /// The hits that it took on this tick. @bits(14)
    hits: u32,
    /// Whether it met the ship on this tick.
    rammed: bool,
    /// When it was last hit. @bits(TIME_BITS)
    hit_at: u32,
    /// How many bullets it fires on the coming tick. @bits(21)
    volley: u32,
}

/// The player's shot. @pool(SHOTS) @in(actors)
struct Shot {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Field pixels per tick. @axes(vx, vy) @bits(SPEED_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
}

/// A spark, which touches nothing. @pool(PARTICLES) @in(actors)
struct Particle {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Field pixels per tick. @axes(vx, vy) @bits(SPEED_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
    /// Ticks until it goes out. @bits(8)
    life: u32,
    /// For the game to colour it by. @bits(8)
    hue: u32,
}

fn enemy_of(kind: u32, pattern: u32, at: vec2i) -> Enemy {
    return Enemy(true, kind, pattern, at, vec2i(0), 0u, traits(kind).life, 0u, false, 0u, 0u);
}

fn next_enemy(slot: u32) -> Enemy {
    var enemy = load_enemy(slot);
    if !enemy.alive { return Enemy(); }

    let ship = ship_this_tick();
    let path = relative_path(enemy.at, enemy.velocity, ship.at, ship.step);
    enemy.rammed = ship.solid && crosses(path, HIT_REACH + enemy_box(enemy).reach);
    enemy = damaged(enemy, hits_on(slot) + u32(enemy.rammed));
    enemy.at += enemy.velocity;
    enemy.age += 1u;
    enemy.volley = 0u;
    if enemy.alive { enemy = piloted(enemy); }
    enemy.velocity = within_speed_limit(enemy.velocity);
    return enemy;
}

fn next_shot(slot: u32) -> Shot {
    var shot = load_shot(slot);
    shot.at += shot.velocity;
    let is_spent = load_strike(slot).alive || obstructed(shot.at) || stops_shot(load_shot(slot));
    if !shot.alive || is_spent || !on_field(Box(shot.at, SHOT_REACH)) { return Shot(); }
    return shot;
}

fn next_particle(slot: u32) -> Particle {
    var particle = load_particle(slot);
    if !particle.alive || particle.life <= 1u { return Particle(); }
    particle.at += particle.velocity;
    particle.velocity -= (particle.velocity + 8) >> vec2u(4u);
    particle.life -= 1u;
    return particle;
}

const ACTOR_COVER_VERTICES: u32 = 3u * QUAD_VERTICES;

/// The texel where a slot starts, or one that follows it by `further`.
fn actor_texel(pool: u32, slot: u32, further: i32) -> vec2u {
    if pool == ENEMY_POOL { return enemy_texel(enemy_start(slot) + u32(further)); }
    if pool == SHOT_POOL { return shot_texel(shot_start(slot) + u32(further)); }
    return particle_texel(particle_start(slot) + u32(further));
}

@vertex
fn cover_actors(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let pool = ENEMY_POOL + vertex / QUAD_VERTICES;
    return cover(vertex, actor_texel(pool, 0u, 0), actor_texel(pool, extent(pool), -1), ACTORS_SIZE);
}

@fragment
fn move_actors(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if wiping() { return vec4u(0u); }
    if paused() { return textureLoad(actors_texture, texel, 0); }
    if holds_enemy(texel) { return pack_enemy(next_enemy(enemy_slot(texel)), texel); }
    if holds_shot(texel) { return pack_shot(next_shot(shot_slot(texel)), texel); }
    if holds_particle(texel) { return pack_particle(next_particle(particle_slot(texel)), texel); }
    return vec4u(0u);
}
