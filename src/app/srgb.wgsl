// Reads a picture in gamma space, and writes it as linear light.

@group(0) @binding(0) var picture: texture_2d<f32>;

@fragment
fn decode(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let gamma = textureLoad(picture, vec2u(pixel.xy), 0).rgb;
    return vec4f(select(pow((gamma + 0.055) / 1.055, vec3f(2.4)), gamma / 12.92, gamma <= vec3f(0.04045)), 1.0);
}
