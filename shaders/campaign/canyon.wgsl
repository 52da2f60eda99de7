// The canyon and its ribbons. Both scroll at one speed, and each row of banks.csv is a knot of each bank.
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
const OPEN_BANKS = Bank(0u, 0u, 540, 1600);

/// The knots move up by a bar this long before the bar line, when the first of them has just gone far enough out of sight.
const SHIFT_EARLY_TICKS = 46u;

@fragment
fn shape_canyon(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let game = updated_game();
    let section = load_section(game.section);
    if !load_summary(game.section).has_canyon { return vec4u(0u); }
    if holds_wall(texel) { return pack_wall(Wall(KNOTS, false, CANYON_DIVISIONS, 200u, WALL_THICKNESS), texel); }

    // The first knot is more than a bar off the left edge, so that the curve is settled where it shows.
    let slot = min(knot_slot(texel), KNOTS - 1u);
    let is_top = slot < BANK_KNOTS;
    let time = played(game) % ticks_of(section);
    let bar = i32((time + SHIFT_EARLY_TICKS) / BAR_TICKS + select(KNOTS - 1u - slot, slot, is_top)) - 2;
    var banks = OPEN_BANKS;
    for (var row = 0u; row < COUNT_OF_BANK; row++) {
        if load_bank(row).section == game.section && i32(load_bank(row).bar) == bar { banks = load_bank(row); }
    }
    let x = JUDGEMENT_LINE + bar * BAR_LENGTH - i32(time) * RIBBON_SPEED;
    let y = banks.middle * PIXEL + banks.width * select(PIXEL / 2, -PIXEL / 2, is_top);
    return pack_knot(Knot(true, vec2i(x, y)), texel);
}

fn wall_velocity() -> vec2i {
    return vec2i(-RIBBON_SPEED, 0);
}

const AIR_STEP_BITS = PIXEL_BITS + 4u;
const AIR_STEPS: u32 = 192u;
const FIRST_AIR_X = -256 * PIXEL;

/// The open air over 16 pixels of the field's width. Every bullet asks for it, and this makes that one lookup. @pool(AIR_STEPS) @in(air)
struct Air {
    /// Its limits at the left. @axes(top, bottom) @fraction(PIXEL_BITS)
    left: vec2i,
    /// The same at the right. @axes(end_top, end_bottom) @fraction(PIXEL_BITS)
    right: vec2i,
}

@fragment
fn measure_air(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let x = FIRST_AIR_X + i32(air_slot(texel) << AIR_STEP_BITS);
    if updated_wall().count == 0u { return pack_air(Air(vec2i(-FIELD.x, FIELD.x), vec2i(-FIELD.x, FIELD.x)), texel); }
    return pack_air(Air(between_joints(x), between_joints(x + (1i << AIR_STEP_BITS))), texel);
}

/// The top and the bottom of the open air at `x`.
fn banks_at(x: i32) -> vec2i {
    let along = u32(max(x - FIRST_AIR_X, 0));
    let air = load_air(along >> AIR_STEP_BITS);
    return air.left + ((air.right - air.left) >> vec2u(8u)) * i32((along >> (AIR_STEP_BITS - 8u)) % 256u);
}

fn between_joints(x: i32) -> vec2i {
    let along = u32(max(x - load_joint(0u).at.x, 0)) * DIVISIONS_PER_BAR / u32(BAR_LENGTH);
    let division = min(along, (BANK_KNOTS - 1u) * DIVISIONS_PER_BAR - 1u);
    let a = load_joint(division).at;
    let b = load_joint(division + 1u).at;
    let below = vec2i(load_joint(CANYON_DIVISIONS - division).at.y, load_joint(CANYON_DIVISIONS - division - 1u).at.y);
    let banks = between(vec2i(a.y, below.x), vec2i(b.y, below.y), fraction(x - a.x, b.x - a.x));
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
    let game = updated_game();
    var earlier = 0u;
    for (var row = 0u; chart_is_new() && row < COUNT_OF_WAYPOINT; row++) {
        let point = load_waypoint(row);
        if point.section == game.section && earlier == slot {
            return relay_of(i32(ticks_of_quarters(point.bar)), i32(point.lane), RIBBON_WIDTH, point.leads);
        }
        earlier += u32(point.section == game.section);
    }
    return Relay();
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
