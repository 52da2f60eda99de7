// Reads the ids of one thing, and draws a line along its edge.

@group(0) @binding(0) var ids: texture_2d<u32>;

fn is_inside(pixel: vec2i) -> bool {
    return textureLoad(ids, clamp(pixel, vec2i(0), vec2i(textureDimensions(ids)) - 1), 0).x != 0u;
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) within: vec2f,
}

@vertex
fn place_ids(@builtin(vertex_index) vertex: u32) -> Corner {
    let within = 2.0 * vec2f(vec2u(vertex) == vec2u(1u, 2u));
    return Corner(vec4f((within * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), within);
}

@fragment
fn outline(corner: Corner) -> @location(0) vec4f {
    let pixel = vec2i(corner.within * vec2f(textureDimensions(ids)));
    let here = is_inside(pixel - 1);
    let is_edge = here != is_inside(pixel + vec2i(1, -1)) || here != is_inside(pixel + vec2i(-1, 1));
    return vec4f(1.0, 0.94, 0.35, 1.0) * f32(is_edge);
}
