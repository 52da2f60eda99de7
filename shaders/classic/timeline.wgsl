// Which enemy comes when.

/// An entry's wait counts from the previous spawn, or from when no enemy was left alive.
const AFTER_SPAWN = 0u;
const AFTER_CLEAR = 1u;

struct Entry {
    wait: u32,
    after: u32,
    kind: u32,
    pattern: u32,
    start: vec2i,
}

const ENTRIES = 15u;

fn timeline(entry: u32) -> Entry {
    switch entry {
        case 0u, 1u, 2u, 3u, 4u { return Entry(40u, AFTER_SPAWN, KIND_DRONE, HIGH_EIGHT, pixels(2000, 150)); }
        case 5u, 6u, 7u, 8u, 9u { return Entry(40u, AFTER_SPAWN, KIND_DRONE, LOW_EIGHT, pixels(2000, 930)); }
        case 10u { return Entry(300u, AFTER_SPAWN, KIND_GUNSHIP, HIGH_PATROL, pixels(2000, 200)); }
        case 11u, 13u { return Entry(30u, AFTER_SPAWN, KIND_GUNSHIP, LOW_PATROL, pixels(2000, 880)); }
        case 12u { return Entry(30u, AFTER_SPAWN, KIND_GUNSHIP, HIGH_PATROL, pixels(2000, 200)); }
        default { return Entry(200u, AFTER_SPAWN, KIND_BOSS, LUNGE, pixels(2200, 600)); }
    }
}

/// The slot that the next entry takes on this tick, if any. That slot asks, to be born, and the
/// game asks, to move on to the following entry.
fn spawning_slot() -> u32 {
    let game = load_game();
    var lowest_free = NOBODY;
    var anyone_alive = false;
    for (var slot = 0u; slot < ENEMIES; slot++) {
        if load_enemy(slot).alive { anyone_alive = true; } else { lowest_free = min(lowest_free, slot); }
    }

    let entry = timeline(game.entry);
    var ready = since(game.spawned_at) >= entry.wait;
    if entry.after == AFTER_CLEAR { ready = !anyone_alive && since(game.occupied_at) > entry.wait; }
    return select(NOBODY, lowest_free, ready && game.entry < ENTRIES && phase() == PHASE_PLAY);
}
