// How matter looks. Each row of cells is one quad, from its first solid cell to its last.

const MATTER_VERTICES: u32 = MATTER_HEIGHT * QUAD_VERTICES;
const EMBER = vec3f(0.95, 0.42, 0.2);
const GUN_MOUNTS = BARRELS;

struct MatterCorner {
    @builtin(position) position: vec4f,
    /// In cells.
    @location(0) at: vec2f,
}

/// Its top left corner.
fn body_shown_at(body: Body) -> vec2f {
    return in_pixels(body_corner(body)) - in_pixels(body.velocity) * lag() + jolt();
}

@vertex
fn place_matter(@builtin(vertex_index) vertex: u32) -> MatterCorner {
    let body = load_body();
    let row = vertex / QUAD_VERTICES;
    let span = vec2f(load_stratum(row).span) * f32(body.alive);
    let within = quad_corner(vertex);
    let at = vec2f(mix(span.x, span.y, within.x), f32(row) + within.y);
    return MatterCorner(clip_position(body_shown_at(body) + at * f32(CELL_PIXELS)), at);
}

/// A fresh wound glows, a cracked cell is darker, and what has been cut off goes grey before it falls.
@fragment
fn matter_colour(corner: MatterCorner) -> @location(0) vec4f {
    let cell = load_cell(vec2i(corner.at));
    let own = vec3f(cell.colour) / select(255.0, 360.0, cell.cracked);
    let withered = mix(own, vec3f(dot(own, vec3f(0.25))), f32(cell.starved) / f32(STARVING_TICKS));
    return vec4f(mix(withered, EMBER, f32(cell.heat) / f32(FULL_HEAT + 6u)), 1.0) * f32(cell.alive);
}

/// Each gun that is on a body shows where, for as long as it can fire. @layer(GUN_MOUNTS)
fn gun_mount(index: u32) -> Sprite {
    let body = load_body();
    let barrel = barrel_of(load_squad(body.squad), index, DIFFICULTY_NORMAL, body);
    let at = body_shown_at(body) + in_pixels(BODY_REACH + barrel.offset);
    let is_shown = body.alive && barrel.can_fire && any(barrel.offset != vec2i(0));
    return shown_if(is_shown, enlarged(spinning(ART_NODE, at, 0.05), 0.6));
}
