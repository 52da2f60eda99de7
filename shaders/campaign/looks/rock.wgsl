// The canyon's banks, and its ribbons. Each division has a cliff, which falls away in perspective from
// the wall, and a plateau, which reaches from the wall to the edge of the field.

const CLIFF_VERTICES: u32 = 2u * CANYON_DIVISIONS * QUAD_VERTICES;
const CLIFF_TOP = vec3f(0.17, 0.09, 0.075);
const CLIFF_FOOT = vec3f(0.05, 0.035, 0.055);
const PLATEAU = vec3f(0.3, 0.18, 0.12);

struct RockCorner {
    @builtin(position) position: vec4f,
    /// Along the canyon, and away from the wall, in field pixels.
    @location(0) point: vec2f,
    @location(1) colour: vec3f,
}

/// Every cliff comes first, so that the plateaus hide those that face away.
@vertex
fn place_cliff(@builtin(vertex_index) vertex: u32) -> RockCorner {
    let division = vertex / QUAD_VERTICES % CANYON_DIVISIONS;
    let stroke = drawn_division(division);
    let within = quad_corner(vertex);
    let edge = in_pixels(select(stroke.a, stroke.b, within.x > 0.0));
    let is_shown = stroke.radii.x > 0 && min(stroke.a.x, stroke.b.x) < FIELD.x * 5 / 4;
    let along = edge.x + (time() - f32(load_game().began_at)) * f32(RIBBON_SPEED / PIXEL);
    if !is_shown { return RockCorner(vec4f(0.0, 0.0, 0.0, 1.0), vec2f(), vec3f()); }

    if vertex / QUAD_VERTICES < CANYON_DIVISIONS {
        let fall = within.y * f32(load_wall().height);
        let position = vec4f(clip_position(edge).xy, 0.0, 1.0 + fall / EYE_HEIGHT);
        return RockCorner(position, vec2f(along, fall * 1.6), mix(CLIFF_TOP, CLIFF_FOOT, within.y));
    }
    let far_side = select(max(edge.y, SCREEN.y), min(edge.y, 0.0), division < CANYON_DIVISIONS / 2u);
    let y = mix(edge.y, far_side, within.y);
    let inland = abs(y - edge.y);
    return RockCorner(clip_position(vec2f(edge.x, y)), vec2f(along, inland), PLATEAU * (1.0 - inland / 800.0));
}

fn zigzag(x: f32) -> f32 {
    return abs(fract(x) - 0.5);
}

/// Strata that follow the wall, made ragged by two zigzags.
@fragment
fn rock(corner: RockCorner) -> @location(0) vec4f {
    let stratum = corner.point.y / 44.0 + zigzag(corner.point.x / 331.0) * 1.3 + zigzag(corner.point.x / 87.0) * 0.4;
    return vec4f(corner.colour * (0.78 + 0.22 * min(fract(stratum) * 1.05, 20.0 - 20.0 * fract(stratum))), 1.0);
}

@fragment
fn rim(corner: StrokeCorner) -> @location(0) vec4f {
    return vec4f(0.5, 0.33, 0.2, 1.0) * coverage(stroke_distance(corner), corner.size.y);
}

/// Bullets must still stand out over a ribbon.
@fragment
fn faint_ribbons(corner: RibbonCorner) -> @location(0) vec4f {
    return ribbon_colour(corner) * 0.5;
}
