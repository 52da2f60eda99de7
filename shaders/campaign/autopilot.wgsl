// The autopilot has a player's buttons and no more. It imagines 36 short moves, and makes the first step
// of the best. Two passes weigh each move, against the bullets and against all else, and a third sums up.
// It always fires, and it bombs when it is touched.

/// Nine directions, fast or slow, held briefly or for long.
const MOVES: u32 = 36u;
/// The bullets are divided among this many texels for each move.
const BULLET_SHARES = 16u;
const BULLET_RISKS: u32 = MOVES * BULLET_SHARES;
const GLANCES = 8u;
const FARTHEST_GLANCE = 29;
/// How many pixels of clear space it likes to keep.
const ELBOW_ROOM = 30;
const WORST_RISK = 1u << 26u;

/// How bad one move looks, for one share of the bullets. @pool(BULLET_RISKS) @in(risks)
struct Risk {
    /// In no particular unit.
    cost: u32,
}

/// How bad one move looks, for the enemies, the lasers, the struts and the banks. @pool(MOVES) @in(risks)
struct Hazard {
    /// In the same unit.
    cost: u32,
}

/// What the autopilot holds on the coming tick. @in(advice)
struct Advice {
    /// -1, 0 or 1. @axes(right, down) @bits(2)
    direction: vec2i,
    /// Whether it flies slowly.
    focus: bool,
}

struct Course {
    start: vec2i,
    velocity: vec2i,
    ticks: i32,
}

fn advice_for(choice: u32) -> Advice {
    return Advice(vec2i(vec2u(choice % 3u, choice / 3u % 3u)) - 1, choice / 9u % 2u == 0u);
}

fn course_of(choice: u32) -> Course {
    let advice = advice_for(choice);
    return Course(updated_player().at, stride(advice.direction, speed_of(advice.focus)), select(5, 20, choice >= 18u));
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

fn threat(course: Course, alive: bool, box: Box, velocity: vec2i) -> u32 {
    let within_reach = box.reach + (abs(velocity) + abs(course.velocity)) * FARTHEST_GLANCE + ELBOW_ROOM * PIXEL;
    let is_near = alive && all(abs(box.centre - course.start) < within_reach);
    var cost = 0u;
    for (var glance = 0u; is_near && glance < GLANCES; glance++) {
        let ticks = glance_ticks(glance);
        let gap = abs(box.centre + velocity * ticks - course_at(course, ticks)) - box.reach - HIT_REACH;
        cost += alarm(max(gap.x, gap.y), ticks);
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

fn other_threats(course: Course) -> u32 {
    let enemies = updated_plan().top[ENEMY_POOL];
    var cost = 0u;
    for (var slot = 0u; slot < enemies; slot++) {
        let enemy = updated_enemy(slot);
        cost += threat(course, enemy.alive, enemy_box(enemy), enemy.velocity);
    }
    let beams = STRUTS + enemies * LASERS_EACH;
    for (var slot = next_live_beam(0u, beams); slot < beams; slot = next_live_beam(slot + 1u, beams)) {
        let laser = updated_laser(slot - min(slot, STRUTS));
        let strut = updated_strut(slot);
        let is_strut = slot < STRUTS;
        let wait = select(i32(WARNING_TICKS) - i32(laser.age) - 12, 0, is_strut);
        for (var piece = 0u; piece < select(LASER_PIECES, 1u, is_strut); piece++) {
            var beam = laser_stroke(laser, piece);
            if is_strut { beam = Stroke(strut.a, strut.b, vec2i(0)); }
            cost += beam_threat(course, beam, wait);
        }
    }
    for (var glance = 0u; glance < GLANCES; glance++) {
        let ticks = glance_ticks(glance);
        let at = course_at(course, ticks);
        let banks = banks_at(at.x + ticks * RIBBON_SPEED);
        cost += 2u * alarm(min(at.y - banks.x, banks.y - at.y) >> 1u, ticks);
    }
    return cost;
}

/// With the autopilot off, a quad has no size and no texel is shaded.
fn only_for_autopilot(corner: vec4f) -> vec4f {
    return select(vec4f(0.0, 0.0, 0.0, 1.0), corner, updated_game().autopilot);
}

@vertex
fn cover_bullet_risks(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return only_for_autopilot(cover(vertex, risk_texel(0u), risk_texel(BULLET_RISKS - 1u), RISKS_SIZE));
}

@vertex
fn cover_other_risks(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return only_for_autopilot(cover(vertex, hazard_texel(0u), hazard_texel(MOVES - 1u), RISKS_SIZE));
}

@vertex
fn cover_advice(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return only_for_autopilot(clip_position(quad_corner(vertex) * SCREEN));
}

@fragment
fn weigh_bullets(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let share = risk_slot(texel) / MOVES;
    let course = course_of(risk_slot(texel) % MOVES);
    var cost = 0u;
    for (var slot = share; slot < updated_plan().top[BULLET_POOL]; slot += BULLET_SHARES) {
        let bullet = updated_bullet(slot);
        cost += threat(course, bullet.alive, Box(bullet.at, vec2i(i32(bullet.size) * (PIXEL / 4))), bullet.velocity);
    }
    return pack_risk(Risk(min(cost, WORST_RISK)), texel);
}

@fragment
fn weigh_others(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let cost = other_threats(course_of(hazard_slot(texel)));
    return pack_hazard(Hazard(min(cost, WORST_RISK)), texel);
}

/// At the judgement line: on a ribbon if there is one, or else in line with a good pickup or the nearest enemy.
/// Against a boss that cannot be hurt, it keeps to a circle round it, where it cannot be cornered.
fn goal(ship: vec2i) -> vec2i {
    let game = updated_game();
    let section = load_section(game.section);
    if is_fighting(game, section) && section.life == 0u {
        return FIELD / 2 + polar(angle_of(ship - FIELD / 2), 400 * PIXEL);
    }
    var height = FIELD.y / 2;
    var nearest = FIELD.x;
    for (var slot = 0u; slot < updated_plan().top[ENEMY_POOL]; slot++) {
        let enemy = updated_enemy(slot);
        let ahead = enemy.at.x - ship.x;
        let distance = select(ahead, FIELD.x / 8, is_boss(enemy.kind));
        if enemy.alive && ahead > 0 && distance < nearest {
            nearest = distance;
            height = enemy.at.y;
        }
    }
    for (var slot = 0u; slot < PICKUPS; slot++) {
        let pickup = updated_pickup(slot);
        if pickup.alive && pickup.kind != PICKUP_GEM && abs(pickup.at.x - ship.x) < 500 * PIXEL { height = pickup.at.y; }
    }
    for (var slot = 0u; slot < RELAYS; slot++) {
        let stretch = stretch_of(slot);
        if is_at_line(stretch) { height = section_at_line(stretch).at.y; }
    }
    return vec2i(JUDGEMENT_LINE, height);
}

@fragment
fn advise(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let wanted = goal(updated_player().at);
    var best = 0u;
    var lowest_cost = NOBODY;
    for (var choice = 0u; choice < MOVES; choice++) {
        let astray = vec2u(abs(wanted - course_at(course_of(choice), 5))) >> vec2u(PIXEL_BITS);
        var cost = astray.x + 2u * astray.y + updated_hazard(choice).cost;
        for (var share = 0u; share < BULLET_SHARES; share++) { cost += updated_risk(share * MOVES + choice).cost; }
        if cost < lowest_cost {
            best = choice;
            lowest_cost = cost;
        }
    }
    return pack_advice(advice_for(best), vec2u(position.xy));
}
