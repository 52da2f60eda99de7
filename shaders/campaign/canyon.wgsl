// The canyon and its ribbons. Both scroll at one speed, and a bar line of the score is a knot of each bank.
//
// The two banks are one wall of ../lib/curves/wall.wgsl: out along the top, round a bend far off to the
// right, and back along the bottom. Its joints are evenly spaced in x, so the division beside any point
// is found by one sum, and a bullet never tests the others.

const BANK_KNOTS = 7u;
const KNOTS: u32 = 2u * BANK_KNOTS;
const DIVISIONS_PER_BAR = 7u;
const CANYON_DIVISIONS = (KNOTS - 1u) * DIVISIONS_PER_BAR;
const BAR_LENGTH = i32(BAR_TICKS) * RIBBON_SPEED;
const WALL_THICKNESS = 20u;
/// Wide enough that nothing of either bank can be seen.
const OPEN_BAR = Bar(540, 1600);

/// The knots move up by a bar this long before the bar line, when the first of them has just gone far enough out of sight.
const SHIFT_EARLY_TICKS = 46u;

@fragment
fn shape_canyon(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    let section = load_section(game.section);
    if !section.has_canyon { return vec4u(0u); }
    if holds_wall(texel) { return pack_wall(Wall(KNOTS, false, CANYON_DIVISIONS, 200u, WALL_THICKNESS), texel); }

    // The first knot is more than a bar off the left edge, so that the curve is settled where it shows.
    let slot = min(knot_slot(texel), KNOTS - 1u);
    let is_top = slot < BANK_KNOTS;
    let time = played(game) % section.ticks;
    let bar = i32((time + SHIFT_EARLY_TICKS) / BAR_TICKS + select(KNOTS - 1u - slot, slot, is_top)) - 2;
    var banks = load_bar(section.first_bar + u32(max(bar, 0)));
    if banks.width == 0 || bar >= i32(section.ticks / BAR_TICKS) { banks = OPEN_BAR; }
    let x = JUDGEMENT_LINE + bar * BAR_LENGTH - i32(time) * RIBBON_SPEED;
    let y = banks.middle * PIXEL + banks.width * select(PIXEL / 2, -PIXEL / 2, is_top);
    return pack_knot(Knot(true, vec2i(x, y)), texel);
}

fn wall_velocity() -> vec2i {
    return vec2i(-RIBBON_SPEED, 0);
}

/// The top and the bottom of the open air at `x`.
fn banks_at(x: i32) -> vec2i {
    let along = u32(max(x - load_joint(0u).at.x, 0)) * DIVISIONS_PER_BAR / u32(BAR_LENGTH);
    let division = min(along, (BANK_KNOTS - 1u) * DIVISIONS_PER_BAR - 1u);
    let a = load_joint(division).at;
    let b = load_joint(division + 1u).at;
    let below = vec2i(load_joint(CANYON_DIVISIONS - division).at.y, load_joint(CANYON_DIVISIONS - division - 1u).at.y);
    let banks = between(vec2i(a.y, below.x), vec2i(b.y, below.y), fraction(x - a.x, b.x - a.x));
    if load_wall().count == 0u { return vec2i(-FIELD.x, FIELD.x); }
    return banks + vec2i(1, -1) * i32(WALL_THICKNESS) * (PIXEL / 2);
}

fn inside_canyon(at: vec2i, margin: i32) -> vec2i {
    let banks = banks_at(at.x);
    return vec2i(at.x, min(max(at.y, banks.x + margin), banks.y - margin));
}

/// Rock stops bullets and shots.
fn obstructed(at: vec2i) -> bool {
    return inside_canyon(at, 0).y != at.y;
}

// Ribbons. Being on one at the line is enough: there is no button to hold.

const RELAYS: u32 = 24u;
const RIBBON_WIDTH = 110;
const RIDING_REACH = 110 * PIXEL;

fn chart(slot: u32) -> Relay {
    let rows = load_section(updated_game().section).waypoints;
    let point = load_waypoint(rows.x + slot);
    if rows.x + slot >= rows.y { return Relay(); }
    return relay_of(i32(point.time), i32(point.lane), RIBBON_WIDTH, point.leads);
}

/// Twice, because the first section can be chosen after set-up.
fn chart_is_new() -> bool {
    return played(updated_game()) <= 1u;
}

fn chart_time() -> u32 {
    return played(updated_game());
}

fn rider() -> Rider {
    let player = updated_player();
    return Rider(player.at.y, player.life > 0u && abs(player.at.x - JUDGEMENT_LINE) < RIDING_REACH, false);
}

fn is_riding() -> bool {
    var is_held = false;
    for (var slot = 0u; slot < RELAYS; slot++) { is_held |= updated_relay(slot).held; }
    return is_held;
}
