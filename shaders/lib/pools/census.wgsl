// @library
// Counts what the well and the wave have done. Reads the bullets and the pyramid; writes `census` and `outcomes`.
//
// The pyramid's tally has room to say only that a block has something of note. So this looks into those blocks alone,
// and costs next to nothing while the well is idle.

const BULLET_GROUPS: u32 = (BULLETS + GROUP_SLOTS - 1u) / GROUP_SLOTS;
/// A texel counts the hits on four enemies.
const ENEMY_QUADS = (ENEMIES + 3u) / 4u;
const IMPACTS: u32 = BULLET_GROUPS * ENEMY_QUADS;

/// What has become of 1,024 bullets. @pool(BULLET_GROUPS) @in(census)
struct Census {
    /// As in `Outcome`. @axes(held, in_river, caught, thrown) @bits(11)
    well: vec4u,
    /// As in `Outcome`. @axes(spent, cancelled, banked, grazes) @bits(11)
    events: vec4u,
}

/// What has become of them all. @in(outcomes)
struct Outcome {
    /// How many are in the well.
    held: u32,
    /// How many are on their way from it.
    in_river: u32,
    /// Came into the well on this tick.
    caught: u32,
    /// Were thrown from it on this tick.
    thrown: u32,
    /// Hit something on this tick, having been thrown.
    spent: u32,
    /// Were turned to gold on this tick.
    cancelled: u32,
    /// Reached the bank as gold on this tick.
    banked: u32,
    /// Grazed the ship on this tick.
    grazes: u32,
}

/// The hits on four enemies by the bullets of one group, on this tick. @pool(IMPACTS) @in(outcomes)
struct Impact {
    /// For each. @axes(first, second, third, fourth)
    hits: vec4u,
}

fn groups_in_use() -> u32 {
    return (total(BULLET_POOL)[TOP] + GROUP_SLOTS - 1u) / GROUP_SLOTS;
}

/// One past the last slot of a block that is worth a look: all of it, or none.
fn end_of_notable(block: u32) -> u32 {
    let is_notable = load_block(first_block(BULLET_POOL) + block).tally[NOTABLE] > 0u;
    return select(0u, min((block + 1u) * FAN_IN, BULLETS), is_notable);
}

fn is_spent(bullet: Bullet) -> bool {
    return !bullet.alive && bullet.side == SIDE_THROWN;
}

fn census_of(bullet: Bullet) -> Census {
    let sides = vec2(bullet.side == SIDE_HELD, bullet.side == SIDE_THROWN) & vec2(bullet.alive);
    let is_new = bullet.alive && bullet.age == 1u;
    let is_gold = bullet.side == SIDE_GOLD;
    let events = vec4(is_spent(bullet), is_gold && is_new, is_gold && !bullet.alive, bullet.contact == CONTACT_GRAZE);
    return Census(vec4u(vec4(sides, sides & vec2(is_new))), vec4u(events));
}

@vertex
fn cover_census(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return cover(vertex, census_texel(0u), census_texel(max(groups_in_use(), 1u) - 1u), CENSUS_SIZE);
}

@fragment
fn take_census(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let group = census_slot(texel);
    var sum: Census;
    for (var block = group * FAN_IN; group < BULLET_GROUPS && block < (group + 1u) * FAN_IN; block++) {
        let end = end_of_notable(block);
        for (var slot = block * FAN_IN; slot < end; slot++) {
            let counted = census_of(load_bullet(slot));
            sum = Census(sum.well + counted.well, sum.events + counted.events);
        }
    }
    return pack_census(sum, texel);
}

@vertex
fn cover_outcomes(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return cover(vertex, outcome_texel(0u), impact_texel(max(groups_in_use() * ENEMY_QUADS, 1u) - 1u), OUTCOMES_SIZE);
}

@fragment
fn sum_outcomes(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    if holds_impact(texel) { return pack_impact(impact(impact_slot(texel)), texel); }
    let groups = select(0u, groups_in_use(), holds_outcome(texel));
    var well = vec4u(0u);
    var events = vec4u(0u);
    for (var group = 0u; group < groups; group++) {
        well += load_census(group).well;
        events += load_census(group).events;
    }
    return pack_outcome(Outcome(well.x, well.y, well.z, well.w, events.x, events.y, events.z, events.w), texel);
}

fn impact(slot: u32) -> Impact {
    let group = slot / ENEMY_QUADS;
    let enemies = vec4u(4u * (slot % ENEMY_QUADS)) + vec4u(0u, 1u, 2u, 3u);
    let has_hits = load_census(group).events.x > 0u && enemies.x < extent(ENEMY_POOL);
    var hits = vec4u(0u);
    for (var block = group * FAN_IN; has_hits && block < (group + 1u) * FAN_IN; block++) {
        let end = end_of_notable(block);
        for (var index = block * FAN_IN; index < end; index++) {
            let bullet = load_bullet(index);
            hits += vec4u(vec4u(victim_of(bullet)) == enemies) * u32(is_spent(bullet));
        }
    }
    return Impact(hits);
}

/// How many thrown bullets were spent on an enemy on the last tick. A game's `hits_on` adds them to its shots.
fn river_hits_on(enemy: u32) -> u32 {
    let groups = select(0u, groups_in_use(), load_outcome().spent > 0u);
    var hits = 0u;
    for (var group = 0u; group < groups; group++) {
        hits += load_impact(group * ENEMY_QUADS + enemy / 4u).hits[enemy % 4u];
    }
    return hits;
}
