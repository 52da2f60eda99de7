// Guns. An enemy asks the pools for as many bullets as all of its guns fire on this tick. Each newborn
// is then told only its number, and works out from that which gun it is from and where it goes.

const FIGURE_FAN: u32 = 0u;
const FIGURE_PETAL: u32 = 1u;
const FIGURE_SPRAY: u32 = 2u;
const FIGURE_CURTAIN: u32 = 3u;
const FIGURE_LASER: u32 = 4u;

const HUE_VIOLET = 1u;
const HUE_MAGENTA = 7u;
const HUE_ROSE = 12u;
const HUE_ORANGE = 18u;
const HUE_GOLD = 23u;
const HUE_GREEN = DOT_GREEN;
/// Runs up and down all the warm colours.
const HUE_EVERY = 31u;

/// How long a spray takes to open.
const SWELLING_TICKS = 420u;

/// Easy fires half as often, and more slowly. Hard fires more at once, and faster.
fn tuned_gun(row: u32, difficulty: u32) -> Gun {
    var gun = load_gun(row);
    if difficulty == DIFFICULTY_EASY {
        gun.every *= 2u;
        gun.speed = gun.speed * 3u / 4u;
    }
    if difficulty == DIFFICULTY_HARD && gun.figure != FIGURE_LASER {
        gun.speed = gun.speed * 6u / 5u;
        if gun.count > 1u { gun.count += (gun.count + 2u) / 4u * 2u; }
        else if gun.arms > 1u { gun.arms += gun.arms / 2u; }
        else { gun.layers += 1u; }
    }
    return gun;
}

/// The cage's nodes are born together, but take turns to fire.
fn gun_clock(enemy: Enemy) -> u32 {
    return enemy.age + select(0u, member_of(enemy) * 16u, enemy.kind == KIND_NODE);
}

/// How many bullets, or lasers, a gun fires now.
fn fired(gun: Gun, enemy: Enemy) -> u32 {
    let into_burst = (gun_clock(enemy) - gun.start) % max(gun.every, 1u);
    let is_on_round = into_burst % max(gun.gap, 1u) == 0u && into_burst < gun.rounds * gun.gap;
    let is_due = is_on_round && gun_clock(enemy) >= gun.start;
    return select(0u, gun.arms * gun.count * gun.layers, is_due && enemy.kind != KIND_BUD);
}

fn volley_of(enemy: Enemy, cue: Cue, difficulty: u32) -> u32 {
    var volley = 0u;
    for (var row = cue.guns.x; row < cue.guns.y; row++) {
        let gun = tuned_gun(row, difficulty);
        volley += fired(gun, enemy) * u32(gun.figure != FIGURE_LASER);
    }
    return volley;
}

fn new_bullet(asked: Request) -> Bullet {
    let enemy = previous_enemy(asked.source);
    let rows = cue_of(enemy).guns;
    let difficulty = previous_game().difficulty;
    var index = asked.index;
    var gun: Gun;
    for (var row = rows.x; row < rows.y; row++) {
        gun = tuned_gun(row, difficulty);
        let count = fired(gun, enemy) * u32(gun.figure != FIGURE_LASER);
        if index < count { break; }
        index -= count;
    }
    return gun_bullet(gun, enemy, index, random(now(), asked.source * 4096u + asked.index));
}

fn swing(gun: Gun, enemy: Enemy) -> i32 {
    return scaled(i32(gun.sway.x), sine(enemy.age * gun.sway.y));
}

/// The heading of the middle of an arm.
fn arm_heading(gun: Gun, enemy: Enemy, arm: u32) -> u32 {
    let to_ship = select(0u, angle_of(load_player().at - enemy.at), gun.aimed);
    return to_ship + gun.heading + u32(swing(gun, enemy)) + ring(arm, gun.arms);
}

fn gun_bullet(gun: Gun, enemy: Enemy, index: u32, dice: u32) -> Bullet {
    let count = max(gun.count, 1u);
    let arms = max(gun.arms, 1u);
    let place = index % count;
    let middle = arm_heading(gun, enemy, index / count % arms) + u32(gun.spin) * enemy.age;
    var heading = fan(place, count, middle, gun.spread);
    var speed = per_tick(gun.speed + gun.speed * (index / count / arms) / 5u);
    var at = enemy.at;
    switch gun.figure {
        case FIGURE_PETAL {
            speed += scaled(speed >> 1u, sine(share(2u * place + 1u, 2u * count) / 2u));
        }
        case FIGURE_SPRAY {
            let opened = gun.spread * min(enemy.age - gun.start + 1u, SWELLING_TICKS) / SWELLING_TICKS;
            heading = fan(dice % 1024u, 1024u, middle, opened);
            at += polar(heading, i32(dice >> 24u) * (speed >> 7u));
        }
        case FIGURE_CURTAIN {
            // The gap swings by a pixel for each 32 parts of an angle, and pushes aside those that would fill it.
            let gap = i32(gun.spread) * PIXEL;
            let y = i32((2u * place + 1u) * u32(FIELD.y - gap) / (2u * count));
            let is_below = y + (gap >> 1u) > FIELD.y / 2 + swing(gun, enemy) * (PIXEL / 32);
            at = vec2i(FIELD.x, y + select(0, gap, is_below));
            heading = TURN / 2u;
        }
        default {}
    }
    // Every hue, in turn: down the ramp of colours, and back up it.
    let last_hue = i32(DOT_RAMP) - 1;
    let cycling_hue = u32(abs(i32((enemy.age / 5u + dice % 3u) % u32(2 * last_hue)) - last_hue));
    let hue = select(gun.hue, cycling_hue, gun.hue == HUE_EVERY);
    return bullet_of(at, polar(heading, speed), gun.motion, gun.size, hue);
}
