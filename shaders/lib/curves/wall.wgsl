// @library
// A wall along a spline. One pass cuts the spline into divisions and measures along them; collisions
// and drawing both read those same joints.
//
// The wall's top is in the plane of play, where it is drawn at its true size, so the top is exactly
// what blocks. Its sides fall away from there to the floor, in perspective.

// The game writes the texture `walls`.

/// How many knots there is room for. @default
const KNOTS: u32 = 16u;

/// How far the knots move on the coming tick. @default
fn wall_velocity() -> vec2i {
    return vec2i(0);
}

const MOST_DIVISIONS: u32 = 100u;
const JOINTS: u32 = MOST_DIVISIONS + 1u;

/// The wall as a whole. @in(walls)
struct Wall {
    /// How many knots it passes through. @bits(8)
    count: u32,
    /// Whether the last knot leads back to the first.
    closed: bool,
    /// How many straight pieces it is cut into, from 2 to 100. @bits(7)
    divisions: u32,
    /// From the floor to the top, in field pixels. @bits(11)
    height: u32,
    /// From side to side, in field pixels. @bits(7)
    thickness: u32,
}

/// A point that the wall passes through. @pool(KNOTS) @in(walls)
struct Knot {
    /// Follows the wall's count.
    alive: bool,
    /// In field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
}

/// Where one division ends and the next begins. @pool(JOINTS) @in(joints)
struct Joint {
    /// In field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Along the wall from its start. @fraction(PIXEL_BITS)
    distance: i32,
}

fn divisions() -> u32 {
    return select(0u, clamp(load_wall().divisions, 2u, MOST_DIVISIONS), load_wall().count >= 2u);
}

/// `number` is one more than the knot's slot, so that it can stand for the one before the first.
fn knot_at(number: u32) -> vec2i {
    let count = clamp(load_wall().count, 1u, KNOTS);
    return load_knot(select(clamp(number, 1u, count) - 1u, (number + count - 1u) % count, load_wall().closed)).at;
}

/// Each span between two knots gets a whole number of divisions, so that every knot is a joint.
/// With fewer divisions than spans, some knots are left out.
fn joint_at(joint: u32) -> vec2i {
    let cuts = max(divisions(), 1u);
    let spans = clamp(load_wall().count, 2u, KNOTS) - u32(!load_wall().closed);
    if cuts <= spans || joint >= cuts { return knot_at(min(joint, cuts) * spans / cuts + 1u); }
    let span = ((joint + 1u) * spans - 1u) / cuts;
    let first = span * cuts / spans;
    let t = fraction(i32(joint - first), i32((span + 1u) * cuts / spans - first));
    return spline(knot_at(span), knot_at(span + 1u), knot_at(span + 2u), knot_at(span + 3u), t);
}

@fragment
fn cut_wall(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    var joint = Joint(joint_at(0u), 0);
    for (var next = 1u; next <= min(joint_slot(texel), divisions()); next++) {
        let at = joint_at(next);
        joint = Joint(at, joint.distance + length_of(at - joint.at));
    }
    return pack_joint(joint, texel);
}

fn division_stroke(division: u32) -> Stroke {
    let radius = i32(load_wall().thickness) * (PIXEL / 2) * i32(division < divisions());
    return Stroke(load_joint(division).at, load_joint(division + 1u).at, vec2i(radius));
}

/// Whether a circle that moves by `step` on this tick meets the wall, which is moving too.
fn wall_blocks(at: vec2i, step: vec2i, radius: i32) -> bool {
    let end = at + step - wall_velocity();
    for (var division = 0u; division < divisions(); division++) {
        if sweeps(division_stroke(division), at, end, radius) { return true; }
    }
    return false;
}

// Drawing. Each division stands on the outline of its stroke: two straight sides and two round ends.

const CAP_FACES = 10u;
const DIVISION_FACES = 2u * CAP_FACES + 2u;
const WALL_SIDE_VERTICES: u32 = MOST_DIVISIONS * DIVISION_FACES * QUAD_VERTICES;
const WALL_TOP_VERTICES: u32 = MOST_DIVISIONS * QUAD_VERTICES;
/// How far above the plane of play the eye is, in field pixels.
const EYE_HEIGHT = 1100.0;
const PANEL_LENGTH = 80.0;

/// Between ticks, the wall is part of the way back along its last move.
fn drawn_division(division: u32) -> Stroke {
    let stroke = division_stroke(division);
    let back = times(-wall_velocity(), i32(lag() * f32(UNIT)));
    return Stroke(stroke.a + back, stroke.b + back, stroke.radii);
}

/// How many panels along the wall a joint is. A closed wall has a whole number of them.
fn panels_to(joint: u32) -> f32 {
    let whole = max(f32(load_joint(divisions()).distance) / f32(PIXEL) / PANEL_LENGTH, 0.001);
    let stretch = select(1.0, max(round(whole), 1.0) / whole, load_wall().closed);
    return f32(load_joint(joint).distance) / f32(PIXEL) / PANEL_LENGTH * stretch;
}

/// 1 on the seams between panels, and 0 elsewhere.
fn seam(panels: f32) -> f32 {
    return coverage(abs(fract(panels + 0.5) - 0.5) * PANEL_LENGTH, 2.0);
}

struct WallCorner {
    @builtin(position) position: vec4f,
    /// Panels along the wall, and from 0 at the top to 1 on the floor.
    @location(0) point: vec2f,
    @location(1) normal: vec2f,
}

@vertex
fn place_wall_side(@builtin(vertex_index) vertex: u32) -> WallCorner {
    let division = vertex / QUAD_VERTICES / DIVISION_FACES;
    let stroke = drawn_division(division);
    let within = quad_corner(vertex);
    let corner = (vertex / QUAD_VERTICES + u32(within.x)) % DIVISION_FACES;
    let end = corner / (CAP_FACES + 1u);
    let angle = (f32(corner - end) / f32(CAP_FACES) + 0.5) * TAU / 2.0;
    let along = direction_of(in_pixels(stroke.b - stroke.a));
    let normal = along * cos(angle) + vec2f(-along.y, along.x) * sin(angle);
    let at = in_pixels(select(stroke.a, stroke.b, end == 1u)) + normal * in_pixels(stroke.radii).x;

    let depth = within.y * f32(load_wall().height) * f32(stroke.radii.x > 0) / EYE_HEIGHT;
    let position = vec4f(clip_position(at).xy, depth, 1.0 + depth);
    return WallCorner(position, vec2f(panels_to(division + end), within.y), normal);
}

@fragment
fn wall_sides(corner: WallCorner) -> @location(0) vec4f {
    let lit = 0.82 + 0.18 * dot(corner.normal, vec2f(-0.6, -0.8));
    let stone = mix(vec3f(0.24, 0.33, 0.52), vec3f(0.15, 0.19, 0.36), corner.point.y);
    return vec4f(stone * lit * (1.0 - 0.55 * seam(corner.point.x)), 1.0);
}

/// The two colours carry how many panels along each end is.
@vertex
fn place_wall_top(@builtin(vertex_index) vertex: u32) -> StrokeCorner {
    let division = vertex / QUAD_VERTICES;
    return stroke_corner(drawn_division(division), vertex, vec3f(panels_to(division)), vec3f(panels_to(division + 1u)));
}

@fragment
fn wall_top(corner: StrokeCorner) -> @location(0) vec4f {
    // Its round ends carry on the count, so that they match the neighbours that they overlap.
    let panels = mix(corner.first_colour.x, corner.last_colour.x, corner.local.x / max(corner.size.x, 0.001));
    let slab = mix(vec3f(0.42, 0.6, 0.86), vec3f(0.2, 0.32, 0.6), seam(panels));
    return vec4f(slab, 1.0) * coverage(stroke_distance(corner), corner.size.y);
}
