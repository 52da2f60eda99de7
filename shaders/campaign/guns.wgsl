// Guns. An enemy asks the pools for as many bullets as all of its guns fire on this tick. Each newborn
// is then told only its number, and works out from that which gun it is from and where it goes.

const FIGURE_NOTHING: u32 = 0u;
/// Evenly over an angle, and so in an arc.
const FIGURE_FAN: u32 = 1u;
/// The same, but swelling in the middle.
const FIGURE_PETAL: u32 = 2u;
/// The same, but in a straight line. Several arms make a polygon.
const FIGURE_EDGE: u32 = 3u;
/// At random within an angle.
const FIGURE_SPRAY: u32 = 4u;
/// A wall from the right edge of the field, with one gap.
const FIGURE_CURTAIN: u32 = 5u;
const FIGURE_LASER: u32 = 6u;

const SHAPE_ORB: u32 = 0u;
const SHAPE_RICE: u32 = 1u;
const SHAPE_NEEDLE: u32 = 2u;
const SHAPE_STAR: u32 = 3u;

const HUE_VIOLET: u32 = 1u;
const HUE_MAGENTA: u32 = 7u;
const HUE_ROSE: u32 = 12u;
const HUE_CORAL: u32 = 17u;
const HUE_GREEN: u32 = 24u;
/// Runs from violet to coral, and back.
const HUE_EVERY: u32 = 31u;

/// A squad has four patterns, and each may be a pair.
const BARRELS: u32 = 8u;

/// On Hard, a few of the small bullets are heavy stones, so that an open well is no refuge.
const BULLETS_TO_A_STONE = 64u;
const STONE_SIZE = 24u;

/// One gun of an enemy.
struct Barrel {
    pattern: Pattern,
    /// From the enemy's centre.
    offset: vec2i,
    /// -1 for the second of a pair, and otherwise 1.
    hand: i32,
    can_fire: bool,
    has_stones: bool,
}

/// Easy fires half as often, and more slowly. Hard fires more at once, and faster.
fn tuned(written: Pattern, difficulty: u32) -> Pattern {
    var pattern = written;
    if difficulty == DIFFICULTY_EASY {
        pattern.every *= 2u;
        pattern.speed = pattern.speed * 4u / 5u;
    }
    if difficulty == DIFFICULTY_HARD && pattern.figure != FIGURE_LASER {
        pattern.speed = pattern.speed * 4u / 3u;
        if pattern.heavy { pattern.every = max(pattern.every * 2u / 3u, pattern.rounds * pattern.gap); }
        if pattern.count > 1u { pattern.count += (pattern.count + 2u) / 4u * 2u; }
        else if pattern.arms > 1u { pattern.arms += pattern.arms / 2u; }
        else { pattern.layers += 1u; }
    }
    return pattern;
}

fn barrel_of(squad: Squad, index: u32, difficulty: u32, body: Body) -> Barrel {
    let pattern = tuned(load_pattern(squad.guns[index / 2u]), difficulty);
    let hand = select(1, -1, index % 2u == 1u);
    let offset = pattern.muzzle * vec2i(PIXEL, hand * PIXEL);
    let is_mounted = squad.form == FORM_NONE || all(offset == vec2i(0)) || is_matter(body.at + offset, body);
    let can_fire = pattern.figure != FIGURE_NOTHING && (hand == 1 || pattern.paired) && is_mounted;
    return Barrel(pattern, offset, hand, can_fire, difficulty == DIFFICULTY_HARD);
}

/// A loop over an enemy's barrels can stop here.
fn barrels_of(squad: Squad) -> u32 {
    let in_use = select(vec4u(0u), vec4u(2u, 4u, 6u, 8u), squad.guns != vec4u(PATTERN_NONE));
    return max(max(in_use.x, in_use.y), max(in_use.z, in_use.w));
}

/// The cage's nodes are born together, but take turns to fire.
fn gun_clock(enemy: Enemy) -> u32 {
    return enemy.age + select(0u, member_of(enemy) * 16u, enemy.kind == KIND_NODE);
}

fn is_firing(barrel: Barrel, enemy: Enemy) -> bool {
    let pattern = barrel.pattern;
    let into_burst = (gun_clock(enemy) - pattern.start) % pattern.every;
    let is_on_round = into_burst % pattern.gap == 0u && into_burst < pattern.rounds * pattern.gap;
    return barrel.can_fire && is_on_round && gun_clock(enemy) >= pattern.start && enemy.kind != KIND_BUD;
}

fn bullets_from(barrel: Barrel, enemy: Enemy) -> u32 {
    let pattern = barrel.pattern;
    return select(0u, pattern.arms * pattern.count * pattern.layers, is_firing(barrel, enemy) && pattern.figure != FIGURE_LASER);
}

fn volley_of(enemy: Enemy, squad: Squad, difficulty: u32) -> u32 {
    let body = previous_body();
    var volley = 0u;
    for (var index = 0u; index < barrels_of(squad); index++) {
        volley += bullets_from(barrel_of(squad, index, difficulty, body), enemy);
    }
    return min(volley, BULLETS);
}

fn new_bullet(asked: Request) -> Bullet {
    let debris = new_debris(asked.index, asked.source == THE_GAME);
    if asked.source == THE_GAME { return debris; }

    let enemy = previous_enemy(asked.source);
    let squad = squad_of(enemy);
    let difficulty = previous_game().difficulty;
    let body = previous_body();
    var rest = asked.index;
    var barrel: Barrel;
    var is_found = false;
    for (var index = 0u; index < barrels_of(squad) && !is_found; index++) {
        barrel = barrel_of(squad, index, difficulty, body);
        is_found = rest < bullets_from(barrel, enemy);
        if !is_found { rest -= bullets_from(barrel, enemy); }
    }
    // Its gun may have been shot off since it asked.
    if !is_found { return Bullet(); }
    return fired_bullet(barrel, enemy, rest, random(now(), asked.source * BULLETS + asked.index));
}

/// From -UNIT to UNIT.
fn swing(pattern: Pattern, enemy: Enemy) -> i32 {
    return sine(enemy.age % pattern.sway_ticks * TURN / pattern.sway_ticks);
}

/// The heading of the middle of an arm.
fn arm_heading(barrel: Barrel, enemy: Enemy, arm: u32) -> u32 {
    let pattern = barrel.pattern;
    let to_ship = angle_of(load_player().at - enemy.at - barrel.offset);
    let spun = angle(pattern.spin) / 60 * i32(enemy.age);
    let turned = select(angle(pattern.heading), 0, pattern.aimed) + spun + scaled(angle(i32(pattern.sway)), swing(pattern, enemy));
    return select(0u, to_ship, pattern.aimed) + u32(turned * barrel.hand) + ring(arm, pattern.arms);
}

fn fired_bullet(barrel: Barrel, enemy: Enemy, index: u32, dice: u32) -> Bullet {
    let pattern = barrel.pattern;
    let place = index % pattern.count;
    let layer = index / pattern.count / pattern.arms;
    let middle = arm_heading(barrel, enemy, index / pattern.count % pattern.arms);
    let spread = u32(angle(i32(min(pattern.spread, 360u))));
    let hundredths = 100u + layer * pattern.faster + (dice >> 10u) % 128u * pattern.scatter / 128u;
    var speed = min(per_tick(pattern.speed) / 100 * i32(hundredths), SPEED_LIMIT);
    var heading = fan(place, pattern.count, middle, spread);
    var at = enemy.at + barrel.offset;
    switch pattern.figure {
        case FIGURE_PETAL {
            speed += scaled(speed >> 1u, sine(share(2u * place + 1u, 2u * pattern.count) / 2u));
        }
        case FIGURE_EDGE {
            speed = (speed << 8u) / max(sine(heading - middle + TURN / 4u) >> 6u, 64);
        }
        case FIGURE_SPRAY {
            let opened = spread * min(enemy.age - pattern.start + 1u, pattern.swell) / pattern.swell;
            heading = fan(dice % 1024u, 1024u, middle, opened);
            at += polar(heading, i32(dice >> 24u) * (speed >> 7u));
        }
        case FIGURE_CURTAIN {
            at = vec2i(FIELD.x, place_in_curtain(pattern, enemy, place, dice));
            heading = TURN / 2u;
        }
        default {}
    }

    let span = i32(HUE_CORAL);
    let cycling_hue = u32(abs(i32((enemy.age / 6u + layer + dice % 2u) % u32(2 * span)) - span));
    var bullet = bullet_of(at, polar(heading, speed), pattern.motion, pattern.size, select(pattern.hue, cycling_hue, pattern.hue == HUE_EVERY));
    bullet.heavy = pattern.heavy;
    bullet.shape = pattern.shape;
    if barrel.has_stones && !pattern.heavy && scramble(dice) % BULLETS_TO_A_STONE == 0u {
        bullet.heavy = true;
        bullet.shape = SHAPE_ORB;
        bullet.size = STONE_SIZE;
    }
    return bullet;
}

/// The gap pushes aside those that would fill it. With any scatter, each is anywhere within its own share of the height.
fn place_in_curtain(pattern: Pattern, enemy: Enemy, place: u32, dice: u32) -> i32 {
    let gap = i32(pattern.spread) * PIXEL;
    let each = (FIELD.y - gap) / i32(pattern.count);
    let y = each * i32(place) + (each >> 8u) * select(128, i32(dice >> 24u), pattern.scatter > 0u);
    let gap_middle = FIELD.y / 2 + scaled(i32(pattern.sway) * 64, swing(pattern, enemy)) * (PIXEL / 64);
    return y + select(0, gap, y + (gap >> 1u) > gap_middle);
}
