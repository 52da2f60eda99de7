// The ship's fire.

/// How many shots can be in flight at once. @define(1, 64)
const SHOTS: u32 = 10u;
/// Less than the length of a shot's box, so that it cannot pass through anything.
const SHOT_VELOCITY = vec2i(30, 0) * PIXEL;

/// The player's shot. @pool(SHOTS) @in(state)
struct Shot {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
}

fn next_shot(slot: u32) -> Shot {
    var shot = load_shot(slot);
    if !shot.alive {
        if firing() && slot == lowest_free_shot() { return Shot(true, load_player().at + pixels(60, 0)); }
        return Shot();
    }
    if victim(shot) != NOBODY { return Shot(); }

    shot.at += SHOT_VELOCITY;
    if !on_field(shot_box(shot)) { return Shot(); }
    return shot;
}

fn lowest_free_shot() -> u32 {
    for (var slot = 0u; slot < SHOTS; slot++) {
        if !load_shot(slot).alive { return slot; }
    }
    return NOBODY;
}

/// The one enemy that a shot hits on this tick: the lowest slot that it touches.
fn victim(shot: Shot) -> u32 {
    for (var slot = 0u; shot.alive && slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        if enemy.alive && overlaps(shot_box(shot), enemy_box(enemy)) { return slot; }
    }
    return NOBODY;
}

fn shot_box(shot: Shot) -> Box {
    return Box(shot.at, pixels(24, 10));
}
