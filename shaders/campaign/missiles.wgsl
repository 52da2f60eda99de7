// Missiles are enemies, so they can be shot down. Each enemy's slot has a trail, which only a missile draws on.

const TRAILS: u32 = ENEMIES;
const TRAIL_TICKS: u32 = 28u;
/// The most that a missile turns in a tick, and the ages between which it does.
const MISSILE_TURN = 300;
const HOMING_AGES = vec2u(20u, 190u);

fn homing_heading(missile: Enemy, ship: vec2i) -> u32 {
    let heading = angle_of(missile.velocity << vec2u(6u));
    let astray = i32((angle_of(ship - missile.at) - heading + TURN / 2u) % TURN) - i32(TURN / 2u);
    let is_homing = missile.age >= HOMING_AGES.x && missile.age < HOMING_AGES.y;
    return heading + u32(clamp(astray, -MISSILE_TURN, MISSILE_TURN) * i32(is_homing));
}

fn trail_head(slot: u32) -> Head {
    let enemy = updated_enemy(slot);
    return Head(enemy.alive && enemy.kind == KIND_MISSILE, enemy.age == 0u, enemy.at);
}

/// It is only smoke, so it is dim and hurts no one.
fn new_trail(slot: u32) -> Trail {
    return Trail(TRAIL_TICKS, 16 * PIXEL, vec3u(130u, 120u, 160u), false, false);
}

fn trail_victim() -> Victim {
    return Victim();
}
