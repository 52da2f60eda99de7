// Lesson 5: collisions and score. Nothing is done to anything: each texel finds out for itself.

const SHOTS: u32 = 6u;
const ENEMIES: u32 = 6u;
const NOBODY = ENEMIES;

/// The ship, and what it has earned. @in(state)
struct Player {
    /// Its centre, in pixels. @axes(x, y) @bits(16)
    at: vec2i,
    /// Points so far.
    score: u32,
}

/// A shot. @pool(SHOTS) @in(state)
struct Shot {
    /// Whether this slot is in use.
    alive: bool,
    /// Its centre, in pixels. @axes(x, y) @bits(16)
    at: vec2i,
}

/// Something to shoot. @pool(ENEMIES) @in(state)
struct Enemy {
    /// Whether this slot is in use.
    alive: bool,
    /// Its centre, in pixels. @axes(x, y) @bits(16)
    at: vec2i,
    /// How many more hits it can take. @bits(4)
    life: u32,
    /// What it gave away on this tick, for the score to collect. @bits(10)
    points: u32,
}

/// The one enemy that a shot hits: the lowest slot that it touches.
fn victim(shot: Shot) -> u32 {
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        if shot.alive && enemy.alive && all(abs(shot.at - enemy.at) < vec2i(50)) { return slot; }
    }
    return NOBODY;
}

/// With one gun, the slots can simply take turns.
fn next_shot(slot: u32) -> Shot {
    let shot = load_shot(slot);
    let is_my_turn = (input.buttons & BUTTON_FIRE) != 0u && input.tick % (10u * SHOTS) == 10u * slot;
    if is_my_turn { return Shot(true, load_player().at); }
    if !shot.alive || shot.at.x > 1920 || victim(shot) != NOBODY { return Shot(); }
    return Shot(true, shot.at + vec2i(30, 0));
}

fn next_enemy(slot: u32) -> Enemy {
    var enemy = load_enemy(slot);
    if !enemy.alive || enemy.at.x < -50 { return Enemy(true, vec2i(1970, 190 + 140 * i32(slot)), 3u, 0u); }

    var hits = 0u;
    for (var shot = 0u; shot < SHOTS; shot++) { hits += u32(victim(load_shot(shot)) == slot); }
    enemy.life -= min(hits, enemy.life);
    enemy.alive = enemy.life > 0u;
    enemy.points = select(100u, 0u, enemy.alive);
    enemy.at.x -= 2 + i32(slot % 3u);
    return enemy;
}

fn next_player() -> Player {
    if input.tick == 0u { return Player(vec2i(200, 470), 0u); }
    var player = load_player();
    let down = i32((input.buttons & BUTTON_DOWN) != 0u) - i32((input.buttons & BUTTON_UP) != 0u);
    player.at.y = clamp(player.at.y + 9 * down, 40, 1040);
    for (var slot = 0u; slot < ENEMIES; slot++) { player.score += load_enemy(slot).points; }
    return player;
}

@fragment
fn tick(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_player(texel) { return pack_player(next_player(), texel); }
    if holds_shot(texel) { return pack_shot(next_shot(shot_slot(texel)), texel); }
    if holds_enemy(texel) { return pack_enemy(next_enemy(enemy_slot(texel)), texel); }
    return vec4u(0u);
}

@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    var colour = mix(NIGHT, SKY, numeral(pixel.at, vec2f(1880.0, 30.0), 16.0, load_player().score));
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        colour = mix(colour, ROSE, f32(enemy.alive) * disc(pixel.at, vec2f(enemy.at), 20.0 + 10.0 * f32(enemy.life)));
    }
    for (var slot = 0u; slot < SHOTS; slot++) {
        let shot = load_shot(slot);
        colour = mix(colour, GOLD, f32(shot.alive) * block(pixel.at, vec2f(shot.at), vec2f(16.0, 5.0)));
    }
    return mix(colour, SKY, arrowhead(pixel.at, vec2f(load_player().at)));
}
