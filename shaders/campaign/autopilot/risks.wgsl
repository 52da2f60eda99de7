// How bad each of the autopilot's moves looks. One pass weighs them against the bullets, and another against all else.

/// Nine directions, fast or slow, held briefly or for long.
const MOVES: u32 = 36u;
/// The bullets are divided among this many texels for each move.
const BULLET_SHARES = 16u;
const BULLET_RISKS: u32 = MOVES * BULLET_SHARES;
const GLANCES = 8u;
const WORST_RISK = 1u << 26u;

/// How bad one move looks, for one share of the bullets. @pool(BULLET_RISKS) @in(risks)
struct Risk {
    /// For those that the well could catch, in no particular unit.
    small: u32,
    /// For the rest.
    heavy: u32,
}

/// How bad one move looks, for the enemies, the lasers, the struts, the banks and matter. @pool(MOVES) @in(risks)
struct Hazard {
    /// In the same unit.
    cost: u32,
}

struct Course {
    start: vec2i,
    velocity: vec2i,
    ticks: i32,
}

fn direction_of_move(index: u32) -> vec2i {
    return vec2i(vec2u(index % 3u, index / 3u % 3u)) - 1;
}

fn is_slow(index: u32) -> bool {
    return index / 9u % 2u == 0u;
}

fn course_of(index: u32, pilot: Pilot) -> Course {
    let speed = select(pilot.speeds.x, pilot.speeds.y, is_slow(index));
    return Course(pilot.at, stride(direction_of_move(index), speed), select(5, LONGEST_MOVE, index >= 18u));
}

fn course_at(course: Course, ticks: i32) -> vec2i {
    return on_screen(course.start + course.velocity * min(ticks, course.ticks));
}

/// The moments that it looks at are closer together at first: 1, 2, 4, 7 ... 29 ticks ahead.
fn glance_ticks(glance: u32) -> i32 {
    return i32(1u + glance * (glance + 1u) / 2u);
}

/// Grows as something comes closer, and comes sooner.
fn alarm(gap: i32, ticks: i32) -> u32 {
    let pixels = gap >> PIXEL_BITS;
    let nearness = u32(clamp(ELBOW_ROOM - pixels, 0, ELBOW_ROOM)) + select(0u, 50u, pixels < 4);
    return nearness * nearness * u32(FARTHEST_GLANCE + 4 - ticks) / 16u;
}

fn risk_of(course: Course, is_near: bool, threat: Threat) -> u32 {
    var cost = 0u;
    for (var glance = 0u; is_near && glance < GLANCES; glance++) {
        let ticks = glance_ticks(glance);
        let gap = abs(threat.box.centre + threat.velocity * ticks - course_at(course, ticks)) - threat.box.reach - HIT_REACH;
        cost += alarm(max(gap.x, gap.y), ticks);
    }
    return cost;
}

/// It feels round the ship, since the cells of a wall are too many to weigh one by one.
fn matter_risk(course: Course, delay: i32) -> u32 {
    let body = updated_body();
    var cost = 0u;
    for (var probe = 0u; body.alive && probe < 5u * GLANCES / 2u; probe++) {
        let ticks = glance_ticks(probe / 5u * 2u + 1u);
        let feeler = select(polar(probe % 5u * (TURN / 4u), 20 * PIXEL), vec2i(0), probe % 5u == 4u);
        let is_met = is_matter(course_at(course, ticks) + feeler - body.velocity * (ticks + delay), body);
        cost += 2u * u32(is_met) * alarm(6 * PIXEL, ticks);
    }
    return cost;
}

/// For a beam that will hurt in `wait` ticks.
fn beam_threat(course: Course, beam: Stroke, wait: i32) -> u32 {
    var cost = 0u;
    for (var glance = 0u; glance < GLANCES; glance++) {
        let ticks = glance_ticks(glance);
        let at = course_at(course, ticks);
        let nearest = between(beam.a, beam.b, nearest_t(beam, at));
        if ticks >= wait { cost += alarm(length_of(at - nearest) - LASER_RADIUS, ticks); }
    }
    return cost;
}

/// Beams are numbered as the struts and then the lasers. A software driver would do all of the work for an
/// empty slot too, so those are passed over in a small loop of their own.
fn next_live_beam(first: u32, end: u32) -> u32 {
    var slot = first;
    for (; slot < end; slot++) {
        let is_alive = select(updated_laser(slot - min(slot, STRUTS)).alive, updated_strut(slot).alive, slot < STRUTS);
        if is_alive { break; }
    }
    return slot;
}

fn other_threats(course: Course, pilot: Pilot) -> u32 {
    let enemies = updated_plan().top[ENEMY_POOL];
    var cost = matter_risk(course, pilot.delay);
    for (var slot = 0u; slot < enemies; slot++) {
        let enemy = updated_enemy(slot);
        let threat = Threat(Box(enemy.at + enemy.velocity * pilot.delay, enemy_box(enemy).reach), enemy.velocity);
        cost += risk_of(course, enemy.alive && could_come_near(threat, pilot), threat);
    }
    let beams = STRUTS + enemies * LASERS_EACH;
    for (var slot = next_live_beam(0u, beams); slot < beams; slot = next_live_beam(slot + 1u, beams)) {
        let laser = updated_laser(slot - min(slot, STRUTS));
        let strut = updated_strut(slot);
        let is_strut = slot < STRUTS;
        let wait = select(i32(WARNING_TICKS) - i32(laser.age) - 12 - pilot.delay, 0, is_strut);
        for (var piece = 0u; piece < select(LASER_PIECES, 1u, is_strut); piece++) {
            var beam = laser_stroke(laser, piece);
            if is_strut { beam = Stroke(strut.a, strut.b, vec2i(0)); }
            cost += beam_threat(course, beam, wait);
        }
    }
    for (var glance = 0u; glance < GLANCES; glance++) {
        let ticks = glance_ticks(glance);
        let at = course_at(course, ticks);
        let banks = banks_at(at.x + (ticks + pilot.delay) * RIBBON_SPEED);
        cost += 2u * alarm(min(at.y - banks.x, banks.y - at.y) >> 1u, ticks);
    }
    return cost;
}

@vertex
fn cover_bullet_risks(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return only_for_autopilot(cover(vertex, risk_texel(0u), risk_texel(BULLET_RISKS - 1u), RISKS_SIZE));
}

@vertex
fn cover_other_risks(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return only_for_autopilot(cover(vertex, hazard_texel(0u), hazard_texel(MOVES - 1u), RISKS_SIZE));
}

@fragment
fn weigh_bullets(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let pilot = updated_pilot();
    let course = course_of(risk_slot(texel) % MOVES, pilot);
    var risk: Risk;
    for (var slot = risk_slot(texel) / MOVES; slot < sightings_in_use(pilot); slot += BULLET_SHARES) {
        for (var near = updated_sighting(slot).near; near != 0u; near &= near - 1u) {
            let bullet = sampled_bullet(slot * 32u + lowest_bit(near), pilot);
            let cost = risk_of(course, true, threat_of(bullet, pilot));
            risk = Risk(risk.small + select(cost, 0u, bullet.heavy), risk.heavy + select(0u, cost, bullet.heavy));
        }
    }
    return pack_risk(Risk(min(risk.small, WORST_RISK), min(risk.heavy, WORST_RISK)), texel);
}

@fragment
fn weigh_others(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let pilot = updated_pilot();
    let cost = other_threats(course_of(hazard_slot(texel), pilot), pilot);
    return pack_hazard(Hazard(min(cost, WORST_RISK)), texel);
}
