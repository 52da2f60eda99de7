// The enemies' fire, and spawning by rank.
//
// An enemy cannot write a bullet into a free slot; the slot must make itself a bullet. Number the
// free slots in order, and the enemies that are firing in order. Free slot k takes firing enemy k.
// No two slots take the same enemy, and an enemy past the last free slot does not fire.

/// How many bullets can be in flight at once. @define(1, 256)
const BULLETS: u32 = 20u;

/// An enemy's bullet. @pool(BULLETS) @in(state)
struct Bullet {
    /// Whether this slot is in use.
    alive: bool,
    /// Centre, in field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Field pixels per tick. @axes(vx, vy) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    velocity: vec2i,
}

fn next_bullet(slot: u32) -> Bullet {
    var bullet = load_bullet(slot);
    if phase() == PHASE_WON { return Bullet(); }
    if !bullet.alive { return new_bullet(free_bullets_before(slot)); }
    if touches_ship(bullet_box(bullet)) { return Bullet(); }

    bullet.at += bullet.velocity;
    if !on_field(Box(bullet.at, pixels(32, 32))) { return Bullet(); }
    return bullet;
}

fn free_bullets_before(slot: u32) -> u32 {
    var free = 0u;
    for (var earlier = 0u; earlier < slot; earlier++) {
        free += u32(!load_bullet(earlier).alive);
    }
    return free;
}

/// The bullet of the firing enemy with this rank, if that many are firing.
fn new_bullet(rank: u32) -> Bullet {
    var firing_before = 0u;
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        let velocity = fired(enemy, slot);
        if all(velocity == vec2i(0)) { continue; }
        if firing_before == rank { return Bullet(true, enemy.at, velocity); }
        firing_before += 1u;
    }
    return Bullet();
}

fn bullet_box(bullet: Bullet) -> Box {
    return Box(bullet.at, pixels(10, 10));
}
