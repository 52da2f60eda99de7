// The autopilot has a player's controls and no more. It imagines holding each of the nine
// directions for a moment, and picks the one that looks safest and best lined up.

const HOME_X = 240 * PIXEL;
/// How many pixels of clear space it likes to keep.
const ELBOW_ROOM = 45;
const LOOK_AHEAD = 24;

fn autopilot_direction() -> vec2i {
    let ship = load_player().at;
    let goal = vec2i(HOME_X, aiming_height(ship));
    var best = vec2i(0);
    var lowest_cost = 0x7fffffff;
    for (var choice = 0u; choice < 9u; choice++) {
        let direction = vec2i(vec2u(choice % 3u, choice / 3u)) - 1;
        let velocity = stride(direction, SHIP_SPEED);
        let astray = abs(goal - on_screen(ship + velocity * 2)) >> vec2u(PIXEL_BITS);
        let cost = danger(ship, velocity) + astray.x + 2 * astray.y;
        if cost < lowest_cost {
            best = direction;
            lowest_cost = cost;
        }
    }
    return best;
}

/// Where the nearest enemy ahead will be when a shot reaches it.
fn aiming_height(ship: vec2i) -> i32 {
    var nearest = FIELD.x;
    var height = FIELD.y / 2;
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        let ahead = enemy.at.x - ship.x;
        if enemy.alive && ahead > 0 && ahead < nearest {
            nearest = ahead;
            height = enemy.at.y + (next_position(enemy).y - enemy.at.y) * min(ahead / SHOT_VELOCITY.x, 10);
        }
    }
    return height;
}

fn danger(ship: vec2i, velocity: vec2i) -> i32 {
    var total = 0;
    for (var slot = 0u; slot < ENEMIES; slot++) {
        let enemy = load_enemy(slot);
        if enemy.alive { total += threat(ship, velocity, enemy_box(enemy), next_position(enemy) - enemy.at); }
    }
    for (var slot = 0u; slot < BULLETS; slot++) {
        let bullet = load_bullet(slot);
        if bullet.alive { total += threat(ship, velocity, bullet_box(bullet), bullet.velocity); }
    }
    return total;
}

/// Grows as a box on a straight course comes closer, and comes sooner.
fn threat(ship: vec2i, ship_velocity: vec2i, box: Box, box_velocity: vec2i) -> i32 {
    var total = 0;
    for (var ticks = 2; ticks < LOOK_AHEAD; ticks += 3) {
        let apart = abs(box.centre + box_velocity * ticks - on_screen(ship + ship_velocity * ticks));
        let gap = (apart - box.reach - SHIP_REACH) >> vec2u(PIXEL_BITS);
        total += max(ELBOW_ROOM - max(gap.x, gap.y), 0) * (LOOK_AHEAD - ticks);
    }
    return total;
}
