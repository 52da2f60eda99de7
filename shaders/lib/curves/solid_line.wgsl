// @library
// The solid view of a line: for each node a tube to the next, a ball that rounds the join, and a marker.
// The view is parallel, so a tube is as wide far away as near.

const MOST_SIDES = 24u;
const BALL_SLICES = 24u;
const BALL_BANDS = 12u;
const CUBE_FACES = 6u;
const SOLID_NODE_VERTICES: u32 = (MOST_SIDES + BALL_SLICES * BALL_BANDS + CUBE_FACES) * QUAD_VERTICES;
/// Turns a point of the line, as a camera would. @default
fn seen(point: vec3f) -> vec3f {
    return point;
}

/// Depths within this many pixels of the field are drawn.
const SOLID_DEPTH = 8192.0;

/// What the solid view has to draw. @in(solids)
struct Solids {
    /// How many nodes: none in the flat view.
    nodes: u32,
}

fn solid_nodes() -> u32 {
    return select(0u, node_count(), load_line().view == VIEW_SOLID);
}

@fragment
fn count_solids() -> @location(0) vec4u {
    return pack_solids(Solids(solid_nodes()), vec2u());
}

struct SolidCorner {
    @builtin(position) position: vec4f,
    @location(0) normal: vec3f,
    @location(1) colour: vec3f,
}

struct Surface {
    at: vec3f,
    normal: vec3f,
    colour: vec3f,
}

fn node_point(slot: u32) -> vec3f {
    return vec3f(load_node(slot).at) / f32(PIXEL);
}

fn line_radius() -> f32 {
    return f32(max(load_line().width, 0)) / f32(2 * PIXEL);
}

fn marker_radius(slot: u32, marker: u32) -> f32 {
    return f32(max(load_node(slot).size, 0)) / f32(2 * PIXEL) * f32(load_line().marker == marker);
}

fn tube_side(slot: u32, face: u32, within: vec2f) -> Surface {
    let sides = clamp(load_line().sides, 3u, MOST_SIDES);
    let offset = node_point(slot + 1u) - node_point(slot);
    if face >= sides || slot + 1u >= node_count() || all(offset == vec3f(0.0)) { return Surface(); }

    // Any direction across the edge will do, so start from an axis that it does not follow.
    let along = normalize(offset);
    let across = normalize(cross(along, select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), abs(along.z) > 0.7)));
    let corner = (f32(face) + within.y) / f32(sides) * TAU;
    let middle = (f32(face) + 0.5) / f32(sides) * TAU;
    let outward = across * cos(corner) + cross(along, across) * sin(corner);
    let at = node_point(slot) + offset * within.x + outward * line_radius();
    let normal = across * cos(middle) + cross(along, across) * sin(middle);
    return Surface(at, normal, mix(node_colour(slot), node_colour(slot + 1u), within.x));
}

fn ball_patch(slot: u32, face: u32, within: vec2f) -> Surface {
    let on_grid = vec2f(vec2u(face % BALL_SLICES, face / BALL_SLICES)) + within;
    let angles = on_grid / vec2f(vec2u(BALL_SLICES, 2u * BALL_BANDS)) * TAU;
    let normal = vec3f(cos(angles.x) * sin(angles.y), cos(angles.y), sin(angles.x) * sin(angles.y));
    let joint = line_radius() * f32(node_count() > 1u);
    let marker = marker_radius(slot, MARKER_SPHERE);
    let colour = select(node_colour(slot), marker_colour(slot), marker > joint);
    return Surface(node_point(slot) + normal * max(joint, marker), normal, colour);
}

fn cube_face(slot: u32, face: u32, within: vec2f) -> Surface {
    let normal = vec3f(vec3u(face % 3u) == vec3u(0u, 1u, 2u)) * select(1.0, -1.0, face >= 3u);
    let corner = normal + normal.yzx * (within.x * 2.0 - 1.0) + normal.zxy * (within.y * 2.0 - 1.0);
    return Surface(node_point(slot) + corner * marker_radius(slot, MARKER_CUBE), normal, marker_colour(slot));
}

@vertex
fn place_solid_line(@builtin(instance_index) slot: u32, @builtin(vertex_index) vertex: u32) -> SolidCorner {
    let face = vertex / QUAD_VERTICES;
    let within = quad_corner(vertex);
    var surface = tube_side(slot, face, within);
    if face >= MOST_SIDES { surface = cube_face(slot, face - MOST_SIDES, within); }
    if face >= MOST_SIDES + CUBE_FACES { surface = ball_patch(slot, face - MOST_SIDES - CUBE_FACES, within); }
    if slot >= solid_nodes() { surface = Surface(); }

    let at = seen(surface.at);
    let position = vec4f(clip_position(at.xy).xy, 0.5 + at.z / (2.0 * SOLID_DEPTH), 1.0);
    return SolidCorner(position, seen(surface.at + surface.normal * 64.0) - at, surface.colour);
}

@fragment
fn solids(corner: SolidCorner) -> @location(0) vec4f {
    let lit = saturate(dot(normalize(corner.normal), normalize(vec3f(-0.4, -0.6, -0.7))));
    return vec4f(corner.colour * (0.3 + 0.7 * lit) + 0.35 * pow(lit, 24.0), 1.0);
}
