// How enemies move. Each flight gives a velocity from the enemy's age and its cue.

/// Along `heading`, turning by `turn` between two `ages`, and weaving by `reach.y`.
const FLIGHT_CRUISE: u32 = 0u;
/// In as far as `reach.x`, and out again at the last of its `ages`.
const FLIGHT_HOVER: u32 = 1u;
/// Sets off along `heading`, and then turns towards the ship for a while.
const FLIGHT_HOMING: u32 = 2u;
/// Fixed to a bank of the canyon.
const FLIGHT_PERCH: u32 = 3u;
/// A figure of eight round `at`, as wide as `reach`.
const FLIGHT_ROAM: u32 = 4u;
/// A corner of a cage whose radius is `reach.x`, and which spins by `turn`.
const FLIGHT_CAGE: u32 = 5u;

fn per_tick(pixels_a_second: u32) -> i32 {
    return i32(pixels_a_second * u32(PIXEL) / 60u);
}

/// -1 for the second of a mirrored pair, and otherwise 1.
fn handedness(cue: Cue, member: u32) -> i32 {
    return select(1, -1, cue.mirrored && member % 2u == 1u);
}

fn entrance(cue: Cue, member: u32) -> vec2i {
    let hand = handedness(cue, member);
    let place = (cue.at + cue.step * i32(member >> u32(cue.mirrored))) * PIXEL;
    if cue.from_boss { return previous_ledger().boss_at + place * vec2i(1, hand); }
    if cue.flight == FLIGHT_ROAM { return vec2i(FIELD.x + 260 * PIXEL, place.y); }
    let at = vec2i(place.x, FIELD.y / 2 + (place.y - FIELD.y / 2) * hand);
    return inside_canyon(at, 34 * PIXEL);
}

fn flight_velocity(enemy: Enemy, cue: Cue, game: Game, ship: vec2i) -> vec2i {
    let flip = vec2i(1, handedness(cue, member_of(enemy)));
    let weave = vec2i(0, cue.reach.y * sine(enemy.age * 420u + TURN / 4u) / 100);
    var velocity = vec2i(-RIBBON_SPEED, 0);
    switch cue.flight {
        case FLIGHT_CRUISE {
            let turned = cue.turn * i32(clamp(enemy.age, cue.ages.x, cue.ages.y) - cue.ages.x);
            velocity = (polar(cue.heading + u32(turned), per_tick(cue.speed)) + weave) * flip;
        }
        case FLIGHT_HOVER {
            velocity = vec2i((cue.reach.x * PIXEL - enemy.at.x) / 24, 0) + weave * flip;
            if enemy.age > cue.ages.y { velocity.x = i32(enemy.age - cue.ages.y) * (PIXEL / 8); }
        }
        case FLIGHT_HOMING {
            velocity = polar(cue.heading, per_tick(cue.speed)) * flip;
            if enemy.age > 1u { velocity = polar(homing_heading(enemy, ship), per_tick(cue.speed)); }
        }
        case FLIGHT_ROAM {
            let eight = cue.reach * vec2i(sine(enemy.age * 220u), sine(enemy.age * 110u));
            velocity = (cue.at * PIXEL + (eight >> vec2u(UNIT_BITS - PIXEL_BITS)) - enemy.at) >> vec2u(5u);
            velocity = clamp(velocity, vec2i(-9 * PIXEL), vec2i(9 * PIXEL));
        }
        case FLIGHT_CAGE {
            velocity = previous_ledger().boss_at + cage_corner(cue, member_of(enemy), played(game)).xy - enemy.at;
        }
        default { return velocity; }
    }
    return inside_canyon(enemy.at + velocity, 50 * PIXEL) - enemy.at;
}
