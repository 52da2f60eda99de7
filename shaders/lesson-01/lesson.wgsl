// Lesson 1: a pixel that counts.

/// The whole state: one texel. @in(state)
struct Counter {
    /// How many ticks there have been.
    count: u32,
}

/// Runs sixty times a second. It reads the old texture, and what it returns goes into the new one.
@fragment
fn tick() -> @location(0) vec4u {
    let old = textureLoad(state_texture, vec2u(0u, 0u), 0);
    return vec4u(old.r + 1u, 0u, 0u, 0u);
}

/// Runs for every pixel of the window. It shows the count, and its 32 bits.
@fragment
fn picture(pixel: Pixel) -> @location(0) vec4f {
    let count = textureLoad(state_texture, vec2u(0u, 0u), 0).r;
    let colour = mix(NIGHT, SKY, numeral(pixel.at, vec2f(1756.0, 300.0), 50.0, count));
    return mix(colour, ROSE, lamps(pixel.at, 720.0, count));
}
