// @library
// Every shot against every enemy, without trying every pair.
//
// Cut the field into 32 columns and 32 rows. For each, keep one bit for every enemy: could a shot that
// starts in this column (or row) reach it on the coming tick? A shot looks up its own column and row,
// and tests only the enemies whose bit is set in both. A mask has room for every enemy, so however
// they pile up, none is missed.
//
// Each shot then records the one enemy that it will strike. On the coming tick the shot reads that
// and vanishes, and the enemy counts the strikes that name it.

const LINES = 32u;
const LINE_BITS = PIXEL_BITS + 6u;
/// A texel has a bit for each of 128 enemies. A mask takes as many texels as the pool needs.
const MASK_BITS = 128u;
const MASKS: u32 = 2u * LINES * ((ENEMIES + MASK_BITS - 1u) / MASK_BITS);

/// For 128 enemies and one column or row: which are near it. @pool(MASKS) @in(grid)
struct Mask {
    /// A bit for each enemy. @axes(first, second, third, fourth)
    near: vec4u,
}

/// What the shot in the same slot does on the coming tick. @pool(SHOTS) @in(strikes)
struct Strike {
    /// Whether it lands.
    alive: bool,
    /// The enemy's slot. @bits(12)
    enemy: u32,
}

/// The column and the row of a point, numbered as one run of lines. The outermost go on for ever.
fn lines_at(at: vec2i) -> vec2u {
    return vec2u(clamp(at >> vec2u(LINE_BITS), vec2i(0), vec2i(i32(LINES) - 1))) + vec2u(0u, LINES);
}

fn is_near(enemy: Enemy, line: u32) -> bool {
    let reach = enemy_box(enemy).reach + abs(enemy.velocity) + SHOT_REACH + SPEED_LIMIT + PIXEL;
    return enemy.alive && any((lines_at(enemy.at - reach) <= vec2u(line)) & (vec2u(line) <= lines_at(enemy.at + reach)));
}

fn mask_texels() -> u32 {
    return (extent(ENEMY_POOL) + MASK_BITS - 1u) / MASK_BITS;
}

@vertex
fn cover_grid(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return cover(vertex, mask_texel(0u), mask_texel(2u * LINES * mask_texels() - 1u), GRID_SIZE);
}

@fragment
fn gather_grid(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let line = mask_slot(texel) % (2u * LINES);
    let first = mask_slot(texel) / (2u * LINES) * MASK_BITS;
    var near = vec4u(0u);
    for (var slot = first; slot < min(first + MASK_BITS, extent(ENEMY_POOL)); slot++) {
        let word = vec4u(vec4u(slot % MASK_BITS / 32u) == vec4u(0u, 1u, 2u, 3u));
        near |= word * (u32(is_near(load_enemy(slot), line)) << (slot % 32u));
    }
    return pack_mask(Mask(near), texel);
}

/// A shot strikes the lowest slot that it touches.
fn strike(shot: Shot) -> Strike {
    let lines = lines_at(shot.at);
    for (var part = 0u; shot.alive && part < mask_texels(); part++) {
        var near = load_mask(part * 2u * LINES + lines.x).near & load_mask(part * 2u * LINES + lines.y).near;
        var first = part * MASK_BITS;
        while any(near != vec4u(0u)) {
            if near.x == 0u {
                near = vec4u(near.yzw, 0u);
                first += 32u;
                continue;
            }
            let slot = first + lowest_bit(near.x);
            let enemy = load_enemy(slot);
            let path = relative_path(shot.at, shot.velocity, enemy.at, enemy.velocity);
            if crosses(path, SHOT_REACH + enemy_box(enemy).reach) { return Strike(true, slot); }
            near.x &= near.x - 1u;
        }
    }
    return Strike();
}

/// GLSL ES 3.00 has no `firstTrailingBit`.
fn lowest_bit(bits: u32) -> u32 {
    let alone = bits & (~bits + 1u);
    let digits = vec4u((vec4u(alone) & vec4u(0xaaaaaaaau, 0xccccccccu, 0xf0f0f0f0u, 0xff00ff00u)) != vec4u(0u));
    return dot(digits, vec4u(1u, 2u, 4u, 8u)) + select(0u, 16u, alone > 0xffffu);
}

@vertex
fn cover_strikes(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return cover(vertex, strike_texel(0u), strike_texel(extent(SHOT_POOL) - 1u), STRIKES_SIZE);
}

@fragment
fn find_strikes(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    return pack_strike(strike(load_shot(strike_slot(texel))), texel);
}

/// How many shots land on an enemy. It looks only in the blocks where the pyramid has seen any land.
fn strikes_on(enemy: u32) -> u32 {
    var strikes = 0u;
    var unseen = total(SHOT_POOL)[TOUCHING];
    for (var block = 0u; unseen > 0u && block * FAN_IN < SHOTS; block++) {
        let landing = load_block(first_block(SHOT_POOL) + block).tally[TOUCHING];
        for (var shot = block * FAN_IN; landing > 0u && shot < min((block + 1u) * FAN_IN, SHOTS); shot++) {
            let landed = load_strike(shot);
            strikes += u32(landed.alive && landed.enemy == enemy);
        }
        unseen -= landing;
    }
    return strikes;
}
