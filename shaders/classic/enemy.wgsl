// Enemies: being born, hit and destroyed.

/// How many enemies can be alive at once. @define(1, 64)
const ENEMIES: u32 = 20u;

/// A hostile ship. @pool(ENEMIES) @in(state)
struct Enemy {
    /// Whether this slot is in use.
    alive: bool,
    /// 0 drone, 1 gunship, 2 cruiser, 3 boss. @bits(2)
    kind: u32,
    /// How it flies and fires. @bits(5)
    pattern: u32,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Ticks since it appeared. @bits(22)
    age: u32,
    /// How many more hits it can take. @bits(10)
    life: u32,
    /// The hits that it took on this tick, left here for the score to collect. @bits(7)
    hits: u32,
    /// When it was last hit. @bits(TIME_BITS)
    hit_at: u32,
}

const KIND_DRONE = 0u;
const KIND_GUNSHIP = 1u;
const KIND_CRUISER = 2u;
const KIND_BOSS = 3u;

fn traits(kind: u32) -> Traits {
    switch kind {
        case KIND_DRONE { return Traits(2u, pixels(38, 38), 10u, 100u); }
        case KIND_GUNSHIP { return Traits(10u, pixels(72, 48), 30u, 300u); }
        case KIND_CRUISER { return Traits(60u, pixels(115, 62), 30u, 5000u); }
        default { return Traits(240u, pixels(180, 135), 30u, 30000u); }
    }
}

fn next_enemy(slot: u32) -> Enemy {
    var enemy = load_enemy(slot);
    if !enemy.alive {
        if slot != spawning_slot() { return Enemy(); }
        let entry = timeline(load_game().entry);
        return Enemy(true, entry.kind, entry.pattern, entry.start, 0u, traits(entry.kind).life, 0u, 0u);
    }

    var hits = u32(touches_ship(enemy_box(enemy)));
    for (var shot = 0u; shot < SHOTS; shot++) {
        hits += u32(victim(load_shot(shot)) == slot);
    }
    enemy = damaged(enemy, hits);
    enemy.at = next_position(enemy);
    enemy.age += 1u;
    return enemy;
}
