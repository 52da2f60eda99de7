// How enemies move. Each flight gives a velocity from the enemy's age and its squad.

/// Along `heading`, turning by `turn` between two `ages`, and weaving by `reach.y`.
const FLIGHT_CRUISE: u32 = 0u;
/// In as far as `reach.x`, and out again at the last of its `ages`.
const FLIGHT_HOVER: u32 = 1u;
/// Sets off along `heading`, and then turns towards the ship for a while.
const FLIGHT_HOMING: u32 = 2u;
/// Fixed to the bank of the canyon that is nearest to `y`.
const FLIGHT_PERCH: u32 = 3u;
/// A figure of eight round `x` and `y`, as wide as `reach`.
const FLIGHT_ROAM: u32 = 4u;
/// A corner of a cage whose radius is `reach.x`, and which spins by `turn` each second.
const FLIGHT_CAGE: u32 = 5u;

fn figure_of_eight(reach: vec2i, ticks: u32) -> vec2i {
    return (reach * vec2i(sine(ticks * 220u), sine(ticks * 110u))) >> vec2u(UNIT_BITS - PIXEL_BITS);
}

/// -1 for the second of a mirrored pair, and otherwise 1.
fn handedness(squad: Squad, member: u32) -> i32 {
    return select(1, -1, squad.mirrored && member % 2u == 1u);
}

fn entrance(squad: Squad, member: u32) -> vec2i {
    let hand = handedness(squad, member);
    let place = (vec2i(squad.x, squad.y) + squad.step * i32(member >> u32(squad.mirrored))) * PIXEL;
    if squad.from_boss { return previous_ledger().boss_at + place * vec2i(1, hand); }
    if squad.flight == FLIGHT_ROAM { return vec2i(FIELD.x + 260 * PIXEL, place.y); }
    let at = vec2i(place.x, FIELD.y / 2 + (place.y - FIELD.y / 2) * hand);
    return inside_canyon(at, 34 * PIXEL);
}

fn flight_velocity(enemy: Enemy, squad: Squad, game: Game, ship: vec2i) -> vec2i {
    let flip = vec2i(1, handedness(squad, member_of(enemy)));
    let weave = vec2i(0, squad.reach.y * sine(enemy.age * 420u + TURN / 4u) / 100);
    var velocity = vec2i(-RIBBON_SPEED, 0);
    switch squad.flight {
        case FLIGHT_CRUISE {
            let turning_ticks = i32(squad.ages.y) - i32(squad.ages.x);
            let turned = angle(squad.turn) / max(turning_ticks, 1) * clamp(i32(enemy.age) - i32(squad.ages.x), 0, max(turning_ticks, 0));
            velocity = (polar(u32(angle(squad.heading) + turned), per_tick(squad.speed)) + weave) * flip;
        }
        case FLIGHT_HOVER {
            velocity = vec2i((squad.reach.x * PIXEL - enemy.at.x) / 24, 0) + weave * flip;
            if enemy.age > squad.ages.y { velocity.x = i32(enemy.age - squad.ages.y) * (PIXEL / 8); }
        }
        case FLIGHT_HOMING {
            velocity = polar(u32(angle(squad.heading)), per_tick(squad.speed)) * flip;
            if enemy.age > 1u { velocity = polar(homing_heading(enemy, ship), per_tick(squad.speed)); }
        }
        case FLIGHT_ROAM {
            velocity = (pixels(squad.x, squad.y) + figure_of_eight(squad.reach, enemy.age) - enemy.at) >> vec2u(5u);
            velocity = clamp(velocity, vec2i(-9 * PIXEL), vec2i(9 * PIXEL));
        }
        case FLIGHT_CAGE {
            velocity = previous_ledger().boss_at + cage_corner(squad, member_of(enemy), played(game)).xy - enemy.at;
        }
        default { return velocity; }
    }
    return inside_canyon(enemy.at + velocity, 50 * PIXEL) - enemy.at;
}
