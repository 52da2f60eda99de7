// The eye of the storm. It divides the circle into sectors, each a corridor and a wall, and sways
// them slowly. Patterns only ever fill the walls, so however many bullets there are, a way stays open.

const EYE = FIELD / 2;
const WALLS = 5u;
const SECTOR = TURN / WALLS;
/// Half the angle of a wall, which leaves a little under a third of each sector clear.
const WALL_REACH = i32(SECTOR) * 35 / 100;
const WIND = 5 * PIXEL / 2;
/// A circle that fits on the field, so that a ship on it can follow a corridor all the way round.
const SAFE_RADIUS = 420 * PIXEL;
/// A volley is fired a share at a time over this many ticks, and flies as one wave.
const BEAT = 20u;
const TICKS_PER_PATTERN = 600u;

/// Bullets take longer than this to leave, on average, so this many a tick keep the pool full.
const FULL_VOLLEY = BULLETS / 240u + 1u;
const DOUBLINGS = firstLeadingBit(FULL_VOLLEY);

/// Bullets for each tick: one at first, doubling at a steady pace up to a full volley.
fn eye_volley() -> u32 {
    let halvings = (FULL_INTENSITY - load_game().intensity) * DOUBLINGS * 256u / FULL_INTENSITY;
    return max((FULL_VOLLEY * (512u - halvings % 256u) / 512u) >> (halvings / 256u), 1u);
}

/// Bullets shrink as they multiply, from 22 pixels to 2.
fn eye_bullet_size() -> u32 {
    var roominess = 0u;
    for (var volley = eye_volley(); volley < 4096u; volley *= 2u) { roominess += 1u; }
    return 2u + roominess * roominess / 7u;
}

/// The heading of the first corridor's middle, for bullets fired at this time.
fn sway(time: u32) -> u32 {
    return TURN / 2u + u32(scaled(7000, sine(time * 53u)) + scaled(1500, sine(time * 149u)));
}

/// Bullets take a while to get there, and curl as they go.
fn corridor_at_safe_radius() -> u32 {
    const DELAY = u32(SAFE_RADIUS / WIND) + 1u;
    return sway(max(now(), DELAY) - DELAY) + u32(CURL) * DELAY / 2u;
}

/// A bullet's part in a pattern.
struct Gust {
    /// From one side of its wall to the other: -UNIT to UNIT.
    across: i32,
    /// How much faster than the wind it flies, in UNITs of the wind. It fades out at a wall's sides.
    haste: i32,
    /// When it counts as fired.
    time: u32,
    hue: u32,
}

/// `place` is spread evenly from 0 to 65535 over a wall's bullets.
fn gust(place: u32, stray: i32) -> Gust {
    let beat = now() - now() % BEAT;
    let across = i32(place / 2u) - UNIT;
    let strand = place * 6u / TURN;
    switch now() / TICKS_PER_PATTERN % 4u {
        case 0u { // Waves that swell into petals.
            return Gust(across, abs(sine(place * 3u / 2u)) / 4 + (stray >> 5u), beat, beat / 3u + place / 2048u);
        }
        case 1u { // Six strands in a braid.
            let swing = sine(strand * TURN / 6u + now() * 420u);
            return Gust(scaled(swing, UNIT * 9 / 10) + scaled(stray, UNIT / 10), 0, now(), strand * 22u + now() / 4u);
        }
        case 2u { // Chevrons, by turns fast and slow.
            let slant = select(UNIT - abs(across), abs(across) - UNIT / 2, beat / BEAT % 2u == 0u);
            return Gust(across, (slant >> 2u) + (stray >> 5u), beat, beat / BEAT % 2u * 70u + beat / 5u);
        }
        default { // A lattice of strands that sweep across and back.
            let sweep = abs(i32((strand * TURN / 6u + now() * 300u) % TURN) - 2 * UNIT) - UNIT;
            let hue = strand % 2u * 90u + now() / 4u;
            return Gust(scaled(sweep, UNIT * 9 / 10) + scaled(stray, UNIT / 10), stray >> 4u, now(), hue);
        }
    }
}

/// From -UNIT to UNIT at most, so that a few bullets make a crisp line and thousands a soft band.
fn blur(subject: u32, count: u32) -> i32 {
    let dice = random(now(), subject);
    return scaled(i32(dice % 16384u + (dice >> 18u)) - UNIT, i32(min(count * 32u, u32(UNIT))));
}

/// Bullet `index` of the `count` that the eye fires on this tick.
fn eye_bullet(index: u32, count: u32) -> Bullet {
    let wall = (index + now()) % WALLS;
    let place = ring(index * BEAT + now() % BEAT, count * BEAT);
    let part = gust(place, blur(2u * index, count));

    let angle = sway(part.time) + wall * SECTOR + SECTOR / 2u + u32(scaled(WALL_REACH, part.across));
    let speed = WIND + scaled(WIND, scaled(part.haste, min(3 * (UNIT - abs(part.across)), UNIT)));
    // It starts as far along as if it had been fired with the rest of its wave.
    let late = now() - part.time;
    let travelled = speed * i32(late) + scaled(WIND, blur(2u * index + 1u, count)) * 4 + 4 * WIND;
    let at = EYE + polar(angle + u32(CURL) * late / 2u, travelled);
    return bullet_of(at, polar(angle + u32(CURL) * late, speed), MOTION_CURL, eye_bullet_size(), part.hue % SENTINEL_HUE);
}
