// How lasers and the cage's struts look. A warning is a hairline, and what hurts has a white heart.

const LASER_VERTICES: u32 = LASERS_EACH * LASER_PIECES * QUAD_VERTICES;
const STRUT_VERTICES: u32 = STRUTS * QUAD_VERTICES;
const HAIRLINE = 3 * PIXEL / 2;

@vertex
fn place_laser(@builtin(instance_index) enemy: u32, @builtin(vertex_index) vertex: u32) -> StrokeCorner {
    let laser = load_laser(enemy * LASERS_EACH + vertex / QUAD_VERTICES / LASER_PIECES);
    let piece = vertex / QUAD_VERTICES % LASER_PIECES;
    var stroke = laser_stroke(laser, piece);
    let is_warning = laser.age <= WARNING_TICKS + piece + 1u;
    stroke.radii = max(stroke.radii, vec2i(HAIRLINE * i32(is_warning))) * i32(laser.alive);
    let colour = vec3f(1.0, 0.25, 0.7) * (0.45 + 0.55 * saturate(f32(laser.age) / f32(WARNING_TICKS)));
    return stroke_corner(stroke, vertex, colour, colour);
}

@fragment
fn laser_light(corner: StrokeCorner) -> @location(0) vec4f {
    let radius = mix(corner.size.y, corner.size.z, stroke_t(corner));
    let distance = stroke_distance(corner);
    let heart = coverage(distance, max(radius * 0.6 - 1.0, 0.0));
    return vec4f(mix(corner.first_colour, vec3f(1.0), heart), 1.0) * coverage(distance, radius);
}

/// Nearer is wider and brighter.
@vertex
fn place_strut(@builtin(vertex_index) vertex: u32) -> StrokeCorner {
    let strut = load_strut(vertex / QUAD_VERTICES);
    let before = previous_strut(vertex / QUAD_VERTICES);
    let nearness = saturate(0.5 - vec2f(strut.depths) / 800.0);
    let radii = select(vec2i(HAIRLINE), vec2i(f32(STRUT_RADIUS) * (0.55 + 0.8 * nearness)), strut.solid);
    let ends = vec4i(vec4f(glide(before.alive, before.a, strut.a), glide(before.alive, before.b, strut.b)) * f32(PIXEL));
    let far = vec3f(0.5, 0.12, 0.42);
    let near = vec3f(1.0, 0.5, 0.85);
    let stroke = Stroke(ends.xy, ends.zw, radii * i32(strut.alive));
    return stroke_corner(stroke, vertex, mix(far, near, nearness.x), mix(far, near, nearness.y));
}
