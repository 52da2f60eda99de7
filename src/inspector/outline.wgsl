// Reads the ids of one thing, and draws a line just outside it.

@group(0) @binding(0) var ids: texture_2d<u32>;

fn is_inside(pixel: vec2i) -> bool {
    return textureLoad(ids, clamp(pixel, vec2i(0), vec2i(textureDimensions(ids)) - 1), 0).x != 0u;
}

@fragment
fn outline(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(position.xy);
    let is_beside = is_inside(pixel + vec2i(2, 0)) || is_inside(pixel - vec2i(2, 0)) || is_inside(pixel + vec2i(0, 2)) || is_inside(pixel - vec2i(0, 2));
    return vec4f(1.0, 0.94, 0.35, 1.0) * f32(is_beside && !is_inside(pixel));
}
