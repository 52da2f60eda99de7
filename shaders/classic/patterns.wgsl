// How enemies fly and fire. Both depend only on an enemy's pattern and age.

const HIGH_EIGHT = 0u;
const LOW_EIGHT = 1u;
const HIGH_PATROL = 10u;
const LOW_PATROL = 11u;
const LUNGE = 20u;

/// Where an enemy is after this tick. One with any other pattern stays put.
fn next_position(enemy: Enemy) -> vec2i {
    switch enemy.pattern {
        case HIGH_EIGHT, LOW_EIGHT { return figure_of_eight(enemy); }
        case HIGH_PATROL, LOW_PATROL { return enemy.at + patrol(enemy.age); }
        case LUNGE { return enemy.at + lunge(enemy.age); }
        default { return enemy.at; }
    }
}

fn figure_of_eight(enemy: Enemy) -> vec2i {
    if enemy.age < 74u { return enemy.at + pixels(-8, 0); }
    let t = (enemy.age - 45u) % 240u;
    let across = 1520 * PIXEL * abs(i32(t) - 120) / 120;
    let rise = 390 * sine(t * TURN / 120u) / (UNIT / PIXEL);
    return pixels(200, 540) + vec2i(across, select(rise, -rise, enemy.pattern == HIGH_EIGHT));
}

fn patrol(age: u32) -> vec2i {
    if age < 300u { return tenths(-60, -4); }
    return pixels(select(-4, 4, (age - 300u) % 800u < 400u), 0);
}

fn lunge(age: u32) -> vec2i {
    let beat = age % 360u;
    let closing_in = age >= 1000u && age < 2000u;
    if age < 120u { return pixels(-6, 0); }
    if beat >= 320u && beat < 335u { return pixels(-20, 0); }
    if beat >= 345u { return pixels(select(20, 7, closing_in), 0); }
    return vec2i(0);
}

/// The velocity of the bullet that an enemy fires on this tick, or zero if it holds its fire.
fn fired(enemy: Enemy, slot: u32) -> vec2i {
    if !enemy.alive { return vec2i(0); }
    switch enemy.pattern {
        case HIGH_PATROL { return broadside(enemy.age); }
        case LOW_PATROL { return broadside(enemy.age - 1u) * vec2i(1, -1); }
        case LUNGE { return fan(enemy.age) * vec2i(boost(slot * 2u), boost(slot * 2u + 1u)); }
        default { return vec2i(0); }
    }
}

fn broadside(age: u32) -> vec2i {
    switch age % 60u {
        case 40u { return pixels(-3, 5); }
        case 45u { return pixels(-4, 4); }
        case 50u { return pixels(-5, 3); }
        default { return vec2i(0); }
    }
}

fn fan(age: u32) -> vec2i {
    if age < 120u { return vec2i(0); }
    switch age % 120u {
        case 108u { return tenths(-45, -35); }
        case 110u { return pixels(-6, -2); }
        case 113u { return pixels(-7, 0); }
        case 116u { return pixels(-6, 2); }
        case 119u { return tenths(-45, 35); }
        default { return vec2i(0); }
    }
}

/// 1 half of the time, otherwise 2 or 3.
fn boost(subject: u32) -> i32 {
    return i32(max(random(now(), subject) % 256u / 64u, 1u));
}

fn tenths(x: i32, y: i32) -> vec2i {
    return pixels(x, y) / 10;
}
