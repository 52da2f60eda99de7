// @library
// What a hit does to an enemy, and what it earns.

/// Stands for no slot at all.
const NOBODY = 0xffffffffu;

struct Traits {
    life: u32,
    reach: vec2i,
    points_for_hit: u32,
    points_for_kill: u32,
}

/// It is a pool, and needs those of these fields that the functions in use read. @required
struct Enemy {
    alive: bool,
    kind: u32,
    at: vec2i,
    life: u32,
    hits: u32,
    hit_at: u32,
}

/// What sets each kind of enemy apart. @default
fn traits(kind: u32) -> Traits {
    return Traits(1u, pixels(32, 32), 0u, 100u);
}

fn enemy_box(enemy: Enemy) -> Box {
    return Box(enemy.at, traits(enemy.kind).reach);
}

/// Hits beyond the one that destroys it do not count.
fn damaged(before: Enemy, hits: u32) -> Enemy {
    var enemy = before;
    enemy.hits = min(hits, max(enemy.life, 1u));
    if hits > 0u {
        enemy.alive = enemy.life > hits;
        enemy.life -= min(hits, enemy.life);
        enemy.hit_at = now();
    }
    return enemy;
}

/// A destroyed enemy's record stays for one more tick, so that others can learn of its end.
fn just_destroyed(enemy: Enemy) -> bool {
    return !enemy.alive && enemy.hits > 0u;
}

fn points(enemy: Enemy) -> u32 {
    let kills = u32(just_destroyed(enemy));
    return (enemy.hits - kills) * traits(enemy.kind).points_for_hit + kills * traits(enemy.kind).points_for_kill;
}
