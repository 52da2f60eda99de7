// @library
// Trails. Each has a ring of texels, and on each tick one of them takes the owner's position while
// the rest stay as they are. A point's age is how far behind the clock it is in the ring.

/// How many trails there are. @default
const TRAILS: u32 = 1u;
/// How many points each keeps. @default
const TRAIL_TICKS: u32 = 120u;

/// It says where a trail's owner is on this tick. @required
fn trail_head(trail: u32) -> Head {
    return Head();
}

/// It says how a trail looks, and whether it hurts, when the game starts. @required
fn new_trail(trail: u32) -> Trail {
    return Trail();
}

/// What the harmful trails can touch. @default
fn trail_victim() -> Victim {
    return Victim();
}

/// How one trail looks, and whether it hurts. @pool(TRAILS) @in(trails)
struct Trail {
    /// How many ticks a point lasts, up to the ring's length. @bits(12)
    lifetime: u32,
    /// The full width at its head, in field pixels. @bits(22) @fraction(PIXEL_BITS)
    width: i32,
    /// From 0 to 255. @axes(red, green, blue) @bits(8)
    colour: vec3u,
    /// Whether it hurts along its length.
    harmful: bool,
    /// Whether it hurt on this tick.
    touching: bool,
}

const TRAIL_POINTS: u32 = TRAILS * TRAIL_TICKS;
const TRAIL_VERTICES: u32 = TRAIL_POINTS * QUAD_VERTICES;

/// Where a trail's owner was on one tick. @pool(TRAIL_POINTS) @in(points)
struct Point {
    /// Whether it had an owner then.
    alive: bool,
    /// In field pixels. @axes(x, y) @bits(POSITION_BITS) @fraction(PIXEL_BITS)
    at: vec2i,
    /// Whether the point before it had the same owner.
    joined: bool,
}

/// A trail's owner, after this tick.
struct Head {
    alive: bool,
    is_new: bool,
    at: vec2i,
}

/// A circle that moves on this tick, for harmful trails to hurt.
struct Victim {
    start: vec2i,
    end: vec2i,
    radius: i32,
}

fn point_at(trail: u32, clock: u32, age: u32) -> Point {
    return load_point(trail * TRAIL_TICKS + (clock + TRAIL_TICKS - age) % TRAIL_TICKS);
}

/// `age` counts 16384ths of a tick.
fn trail_radius(trail: Trail, age: i32) -> i32 {
    let left = UNIT - fraction(age, i32(clamp(trail.lifetime, 2u, TRAIL_TICKS) - 1u) * UNIT);
    return times(vec2i(max(trail.width, 0) >> 1u), left).x;
}

/// From the point of this age back to the one before it. `behind` draws it as it was part of a tick ago.
fn trail_stroke(slot: u32, clock: u32, age: u32, behind: i32) -> Stroke {
    let trail = load_trail(slot);
    let newer = point_at(slot, clock, age);
    let older = point_at(slot, clock, age + 1u);
    if !newer.joined || !older.alive || age + 1u >= min(trail.lifetime, TRAIL_TICKS) { return Stroke(); }
    let drawn_age = i32(age) * UNIT - behind;
    let radii = vec2i(trail_radius(trail, drawn_age), trail_radius(trail, drawn_age + UNIT));
    return Stroke(between(newer.at, older.at, select(0, behind, age == 0u)), older.at, radii);
}

@fragment
fn lay_points(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let slot = point_slot(texel);
    if slot % TRAIL_TICKS != load_game().clock % TRAIL_TICKS || (phase() == PHASE_PAUSED && !starting()) {
        return textureLoad(points_texture, texel, 0) * u32(!starting());
    }
    let head = trail_head(slot / TRAIL_TICKS);
    if !head.alive { return vec4u(0u); }
    return pack_point(Point(true, head.at, !head.is_new), texel);
}

/// It runs before `lay_points`, and so meets each trail as the last frame showed it.
@fragment
fn test_trails(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let slot = trail_slot(texel);
    if starting() { return pack_trail(new_trail(slot), texel); }

    var trail = load_trail(slot);
    let victim = trail_victim();
    if phase() != PHASE_PAUSED { trail.touching = false; }
    for (var age = 0u; trail.harmful && phase() != PHASE_PAUSED && age < TRAIL_TICKS; age++) {
        let stroke = trail_stroke(slot, previous_game().clock, age, 0);
        trail.touching |= stroke.radii.x > 0 && sweeps(stroke, victim.start, victim.end, victim.radius);
    }
    return pack_trail(trail, texel);
}

/// Drawn with `blend = "lighten"`, the overlapping strokes make one strip with no seams.
@vertex
fn place_trail(@builtin(vertex_index) vertex: u32) -> StrokeCorner {
    let slot = vertex / QUAD_VERTICES / TRAIL_TICKS;
    let stroke = trail_stroke(slot, load_game().clock, vertex / QUAD_VERTICES % TRAIL_TICKS, i32(lag() * f32(UNIT)));
    let trail = load_trail(slot);
    let glow = 0.35 + 0.65 * vec2f(stroke.radii) * 2.0 / f32(max(trail.width, 1));
    let colour = vec3f(trail.colour) / 255.0;
    return stroke_corner(stroke, vertex, colour * glow.x, colour * glow.y);
}
