// Sentinels circle the eye and fire into the corridors. Shooting them keeps the corridors clear.

const KIND_SNIPER = 0u;
const KIND_BLOOMER = 1u;
/// The eye's hues are all below this one.
const SENTINEL_HUE = 255u;
const ORBIT = 210 * PIXEL;
const SENTINEL_TICKS = 240u;

fn traits(kind: u32) -> Traits {
    if kind == KIND_SNIPER { return Traits(4u, pixels(34, 34), 10u, 1000u); }
    return Traits(12u, pixels(48, 48), 10u, 3000u);
}

/// More may be alive at once as the storm grows.
fn sentinel_is_due() -> bool {
    let game = updated_game();
    let allowed = 1u + game.intensity * (ENEMIES - 1u) / FULL_INTENSITY;
    return game.clock % SENTINEL_TICKS == 0u && total(ENEMY_POOL)[LIVE] < allowed;
}

fn new_enemy(asked: Request) -> Enemy {
    let kind = select(KIND_SNIPER, KIND_BLOOMER, now() / SENTINEL_TICKS % 3u == 0u);
    let pattern = random(now(), asked.index) % 128u;
    return enemy_of(kind, pattern, on_orbit(pattern, 0u));
}

/// A pattern says where on the orbit a sentinel starts, and which way round it goes.
fn on_orbit(pattern: u32, age: u32) -> vec2i {
    return EYE + polar(pattern * TURN / 128u + age * select(110u, TURN - 110u, pattern % 2u == 0u), ORBIT);
}

fn piloted(before: Enemy) -> Enemy {
    var enemy = before;
    enemy.velocity = on_orbit(enemy.pattern, enemy.age) - enemy.at;
    if enemy.age % 200u == 70u { enemy.volley = select(12u, 3u, enemy.kind == KIND_SNIPER); }
    return enemy;
}

/// The well cannot catch these.
fn sentinel_bullet(enemy: Enemy, index: u32) -> Bullet {
    var bullet = sentinel_pattern(enemy, index);
    bullet.heavy = true;
    return bullet;
}

fn sentinel_pattern(enemy: Enemy, index: u32) -> Bullet {
    if enemy.kind == KIND_SNIPER {
        let heading = fan(index, enemy.volley, angle_of(previous_player().at - enemy.at), TURN / 8u);
        return bullet_of(enemy.at, polar(heading, 3 * PIXEL), MOTION_STRAIGHT, 24u, SENTINEL_HUE);
    }
    let velocity = flower(spiral(index, enemy.volley, enemy.age, 70u), 6u, 3 * PIXEL);
    return bullet_of(enemy.at, velocity, MOTION_BRAKE, 20u, SENTINEL_HUE);
}

fn sparks(enemy: Enemy) -> u32 {
    return select(enemy.hits * 3u, 70u, just_destroyed(enemy));
}
