// The autopilot has a player's buttons and no more. It imagines 36 short moves, and makes the first step of the best.
//
//   sight.wgsl   where it will be when it can next act, and which bullets could matter by then
//   risks.wgsl   how bad each move looks
//   advice.wgsl  the choice, the well, and the bomb
//
// With a `game.reaction`, each choice waits that many ticks before it is carried out. The autopilot knows that, and allows
// for it as a person does, by supposing that all will go on in a straight line. What is fired or turns meanwhile takes it by surprise.

const MAX_REACTION: u32 = 31u;
const FARTHEST_GLANCE = 29;
const LONGEST_MOVE = 20;
/// How many pixels of clear space it likes to keep.
const ELBOW_ROOM = 30;
/// It looks at one bird in this many, and gives that a wider berth.
const BIRD_STRIDE = 64u;
const BIRD_BERTH = 22 * PIXEL;
const SIGHTINGS: u32 = 2048u;

/// A choice that is waiting to be carried out. Slot 0 is the newest. @pool(MAX_REACTION) @in(props)
struct Intent {
    /// -1, 0 or 1. @axes(right, down) @bits(2)
    direction: vec2i,
    /// The buttons. @axes(focus, well, bomb)
    holds: vec3<bool>,
}

/// Where the autopilot will stand once the choices that are waiting have been carried out. @in(scene)
struct Pilot {
    /// The ship. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Pixels a tick: freely, and slowly. @axes(speed, slow_speed) @bits(18) @fraction(PIXEL_BITS)
    speeds: vec2i,
    /// How many ticks from now that is. @bits(6)
    delay: i32,
    /// Whether the well will be open.
    has_well_open: bool,
    /// How many of the slots hold ordinary bullets, and how many it looks at with the birds. @axes(bullets, samples)
    counts: vec2u,
}

/// Which of 32 bullets could come near. @pool(SIGHTINGS) @in(sightings)
struct Sighting {
    /// A bit for each.
    near: u32,
    /// How many the well could catch soon. One bird stands for many.
    catchable: u32,
}

fn next_intent(slot: u32) -> Intent {
    let advice = previous_advice();
    if slot == 0u { return Intent(advice.direction, advice.holds); }
    return previous_intent(slot - 1u);
}

fn due_intent(game: Game) -> Intent {
    let advice = previous_advice();
    if game.reaction == 0u { return Intent(advice.direction, advice.holds); }
    return previous_intent(game.reaction - 1u);
}

fn pilot_now(game: Game, flock: Flock) -> Pilot {
    let player = updated_player();
    let hull = load_hull(game.ship);
    var at = player.at;
    for (var slot = game.reaction; slot > 0u; slot--) {
        let intent = updated_intent(slot - 1u);
        at = on_screen(at + stride(intent.direction, speed_of(hull, intent.holds.x || intent.holds.y)));
    }
    let has_well_open = select(updated_intent(0u).holds.y, is_well_open(player), game.reaction == 0u);
    let bullets = top_below_birds(flock);
    let birds = select(0u, (max(total(BULLET_POOL)[TOP], FIRST_BIRD) - FIRST_BIRD) / BIRD_STRIDE, flock.alive);
    let samples = min(bullets + birds, SIGHTINGS * 32u);
    return Pilot(at, vec2i(speed_of(hull, false), speed_of(hull, true)), i32(game.reaction), has_well_open, vec2u(bullets, samples));
}

/// Something that may hit the ship, where it will be when the pilot can act.
struct Threat {
    box: Box,
    velocity: vec2i,
}

fn sampled_bullet(sample: u32, pilot: Pilot) -> Bullet {
    return updated_bullet(select(FIRST_BIRD + (sample - pilot.counts.x) * BIRD_STRIDE, sample, sample < pilot.counts.x));
}

fn threat_of(bullet: Bullet, pilot: Pilot) -> Threat {
    let reach = select(i32(bullet.size) * (PIXEL / 4), BIRD_BERTH, bullet.motion == MOTION_FLOCKING);
    return Threat(Box(bullet.at + bullet.velocity * pilot.delay, vec2i(reach)), bullet.velocity);
}

fn could_come_near(threat: Threat, pilot: Pilot) -> bool {
    let halfway = threat.velocity * (FARTHEST_GLANCE / 2 + 1);
    let ship_reach = pilot.speeds.x * LONGEST_MOVE + ELBOW_ROOM * PIXEL;
    return all(abs(threat.box.centre + halfway - pilot.at) < threat.box.reach + abs(halfway) + ship_reach);
}

fn sightings_in_use(pilot: Pilot) -> u32 {
    return (pilot.counts.y + 31u) / 32u;
}

/// With the autopilot off, a quad has no size and no texel is shaded.
fn only_for_autopilot(corner: vec4f) -> vec4f {
    return select(vec4f(0.0, 0.0, 0.0, 1.0), corner, updated_game().autopilot);
}

@vertex
fn cover_sightings(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let last = max(sightings_in_use(updated_pilot()), 1u) - 1u;
    return only_for_autopilot(cover(vertex, sighting_texel(0u), sighting_texel(last), SIGHTINGS_SIZE));
}

@fragment
fn look_out(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let pilot = updated_pilot();
    let first = sighting_slot(texel) * 32u;
    var sighting: Sighting;
    for (var sample = first; sample < min(first + 32u, pilot.counts.y); sample++) {
        let bullet = sampled_bullet(sample, pilot);
        let threat = threat_of(bullet, pilot);
        sighting.near |= u32(bullet.alive && bullet.side == SIDE_HOSTILE && could_come_near(threat, pilot)) << (sample - first);
        let is_in_reach = bullet.alive && is_catchable(bullet) && is_within(threat.box.centre + 16 * threat.velocity - pilot.at, 240);
        sighting.catchable += u32(is_in_reach) * select(BIRD_STRIDE, 1u, sample < pilot.counts.x);
    }
    return pack_sighting(sighting, texel);
}
