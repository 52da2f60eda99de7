// @library
// The pyramid: how to count a million things when no texel may read more than a few dozen.
//
// A block sums 32 slots, a group sums 32 blocks, and a region sums 32 groups. A million bullets are
// 32 regions, which anyone can sum. The same texels answer the reverse question, "which slot is
// the k-th?", by a walk down from the top that skips whole branches at a time.
//
// What is summed is a tally of four numbers, and each pool is a column of the pyramid with its own
// regions. A fifth column holds what each enemy asks to have spawned.
//
//   column      x               y                  z           w, a maximum
//   bullets     live            hit the ship       grazed it   top: one past the last slot in use
//   enemies     live            rammed the ship    points      top
//   shots       live            about to land                  top
//   particles   live                                           top
//   orders      bullets wanted  particles wanted
//
// In a game with a well, the bullets' z also counts all that are not hostile. census.wgsl tells them apart.

const ORDERS = 4u;

const LIVE = 0u;
const TOUCHING = 1u;
const GRAZING = 2u;
const NOTABLE = 2u;
const POINTS = 2u;
const TOP = 3u;
const BULLETS_WANTED = 0u;
const PARTICLES_WANTED = 1u;

const FAN_IN = 32u;
const GROUP_SLOTS = FAN_IN * FAN_IN;
const REGION_SLOTS = FAN_IN * GROUP_SLOTS;
/// The four small columns have one region each, and come first.
const SMALL_COLUMNS = 4u;
const REGIONS: u32 = SMALL_COLUMNS + (BULLETS + REGION_SLOTS - 1u) / REGION_SLOTS;
const GROUPS: u32 = REGIONS * FAN_IN;
const BLOCKS: u32 = GROUPS * FAN_IN;
/// Sums stop here, far above any pool's size, so that they cannot wrap round.
const TALLY_LIMIT = 1u << 30u;

/// The tally of 32 slots. @pool(BLOCKS) @in(blocks)
struct Block {
    /// As the table in pyramid.wgsl has it. @axes(x, y, z, top)
    tally: vec4u,
}

/// The tally of 32 blocks. @pool(GROUPS) @in(groups)
struct Group {
    /// As the table in pyramid.wgsl has it. @axes(x, y, z, top)
    tally: vec4u,
}

/// The tally of 32 groups. @pool(REGIONS) @in(regions)
struct Region {
    /// As the table in pyramid.wgsl has it. @axes(x, y, z, top)
    tally: vec4u,
}

fn first_region(column: u32) -> u32 {
    return select(column - 1u, SMALL_COLUMNS, column == BULLET_POOL);
}

fn end_region(column: u32) -> u32 {
    return select(column, REGIONS, column == BULLET_POOL);
}

fn first_block(column: u32) -> u32 {
    return first_region(column) * FAN_IN * FAN_IN;
}

fn merged(a: vec4u, b: vec4u) -> vec4u {
    return vec4u(min(a.xyz + b.xyz, vec3u(TALLY_LIMIT)), max(a.w, b.w));
}

/// A slot is in use unless it is all zeroes. One that has just died, or been edited, must be visited too.
fn tally_of(slot: u32, texel: vec4u, sums: vec3u) -> vec4u {
    return vec4u(sums, select(0u, slot + 1u, any(texel != vec4u(0u))));
}

fn bullet_tally(slot: u32) -> vec4u {
    let texel = textureLoad(bullets_texture, bullet_texel(min(slot, BULLETS - 1u)), 0);
    let bullet = unpack_bullet(texel);
    let is_friendly = bullet.side != SIDE_HOSTILE;
    let flags = vec3(bullet.alive, bullet.contact == CONTACT_HIT && !is_friendly, bullet.contact == CONTACT_GRAZE || is_friendly);
    return tally_of(slot, texel, vec3u(flags));
}

fn actor_tally(column: u32, slot: u32) -> vec4u {
    let pool = pool_of(column);
    let inside = min(slot, POOL_SIZES[pool] - 1u);
    let first = textureLoad(actors_texture, actor_texel(pool, inside, 0), 0);
    let last = textureLoad(actors_texture, actor_texel(pool, inside + 1u, -1), 0);
    if column == PARTICLE_POOL { return tally_of(slot, first, vec3u(u32(unpack_particle(first).alive), 0u, 0u)); }
    if column == SHOT_POOL {
        return tally_of(slot, first, vec3u(u32(unpack_shot(first).alive), u32(load_strike(slot).alive), 0u));
    }
    let enemy = unpack_enemy(first, last);
    if column == ORDERS { return vec4u(enemy.volley * u32(enemy.alive), sparks(enemy), 0u, 0u); }
    return tally_of(slot, first | last, vec3u(u32(enemy.alive), u32(enemy.rammed), points(enemy)));
}

/// The pool whose slots a column counts.
fn pool_of(column: u32) -> u32 {
    return select(column, ENEMY_POOL, column == ORDERS);
}

// Up.

const ACTOR_BLOCK_VERTICES: u32 = SMALL_COLUMNS * QUAD_VERTICES;

fn cover_blocks(vertex: u32, column: u32) -> vec4f {
    let last = first_block(column) + (extent(pool_of(column)) - 1u) / FAN_IN;
    return cover(vertex, block_texel(first_block(column)), block_texel(last), BLOCKS_SIZE);
}

@vertex
fn cover_bullet_blocks(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return cover_blocks(vertex, BULLET_POOL);
}

@vertex
fn cover_actor_blocks(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return cover_blocks(vertex, ENEMY_POOL + vertex / QUAD_VERTICES);
}

@fragment
fn tally_bullet_blocks(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let first = (block_slot(texel) - first_block(BULLET_POOL)) * FAN_IN;
    var tally = vec4u(0u);
    for (var slot = first; slot < min(first + FAN_IN, BULLETS); slot++) {
        tally = merged(tally, bullet_tally(slot));
    }
    return pack_block(Block(tally), texel);
}

@fragment
fn tally_actor_blocks(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let column = ENEMY_POOL + block_slot(texel) / (FAN_IN * FAN_IN);
    let first = (block_slot(texel) - first_block(column)) * FAN_IN;
    var tally = vec4u(0u);
    for (var slot = first; slot < min(first + FAN_IN, extent(pool_of(column))); slot++) {
        tally = merged(tally, actor_tally(column, slot));
    }
    return pack_block(Block(tally), texel);
}

@fragment
fn tally_groups(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    var tally = vec4u(0u);
    for (var child = 0u; child < FAN_IN; child++) {
        tally = merged(tally, load_block(group_slot(texel) * FAN_IN + child).tally);
    }
    return pack_group(Group(tally), texel);
}

@fragment
fn tally_regions(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    var tally = vec4u(0u);
    for (var child = 0u; child < FAN_IN; child++) {
        tally = merged(tally, load_group(region_slot(texel) * FAN_IN + child).tally);
    }
    return pack_region(Region(tally), texel);
}

/// A whole column's tally: of the new state in `next_game` and `next_player`, and of the old before them.
fn total(column: u32) -> vec4u {
    var tally = vec4u(0u);
    for (var region = first_region(column); region < end_region(column); region++) {
        tally = merged(tally, load_region(region).tally);
    }
    return tally;
}

/// How many of a pool's slots below this one are live.
fn live_before(column: u32, slot: u32) -> u32 {
    return live_in_earlier_branches(column, slot, REGION_SLOTS) + live_in_earlier_branches(column, slot, GROUP_SLOTS)
        + live_in_earlier_branches(column, slot, FAN_IN) + live_in_earlier_branches(column, slot, 1u);
}

/// Sums the branches of `span` slots that come before the slot's own, and have the same parent.
fn live_in_earlier_branches(column: u32, slot: u32, span: u32) -> u32 {
    let parent = first_region(column) * REGION_SLOTS + slot - slot % (span * FAN_IN);
    var live = 0u;
    for (var child = 0u; child < slot / span % FAN_IN; child++) {
        live += branch_tally(column, parent + child * span, span)[LIVE];
    }
    return live;
}

// Down.

/// A slot, and how much of the rank was left on reaching it.
struct Found {
    slot: u32,
    rest: u32,
}

/// Stands for "not live" where a tally's lane is asked for.
const FREE = 4u;

/// The slot that holds the `rank`-th of whatever `lane` counts. There must be more than `rank` in all.
fn find(column: u32, lane: u32, rank: u32) -> Found {
    var found = Found(first_region(column) * REGION_SLOTS, rank);
    found = skip(found, column, lane, REGION_SLOTS);
    found = skip(found, column, lane, GROUP_SLOTS);
    found = skip(found, column, lane, FAN_IN);
    found = skip(found, column, lane, 1u);
    return Found(found.slot - first_region(column) * REGION_SLOTS, found.rest);
}

/// Steps over branches of `span` slots until it reaches the one that holds the rank.
fn skip(start: Found, column: u32, lane: u32, span: u32) -> Found {
    var found = start;
    for (var child = 1u; child < FAN_IN; child++) {
        let tally = branch_tally(column, found.slot, span);
        let held_here = select(tally[lane % 4u], span - tally[LIVE], lane == FREE);
        if found.rest < held_here { break; }
        found = Found(found.slot + span, found.rest - held_here);
    }
    return found;
}

fn branch_tally(column: u32, first: u32, span: u32) -> vec4u {
    if span == REGION_SLOTS { return load_region(first / span).tally; }
    if span == GROUP_SLOTS { return load_group(first / span).tally; }
    if span == FAN_IN { return load_block(first / span).tally; }
    let slot = first - first_region(column) * REGION_SLOTS;
    if column == BULLET_POOL { return bullet_tally(slot); }
    return actor_tally(column, slot);
}
