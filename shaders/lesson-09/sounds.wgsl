// Two blips, made as in lesson 8.

fn blip(position: vec4f, hertz: f32, fade: f32) -> u32 {
    let texel = floor(position.xy);
    let t = (texel.y + texel.x / f32(SAMPLES_PER_TICK)) / 60.0;
    return pack2x16snorm(vec2f(0.3 * sin(6.2831853 * hertz * t) * exp(-fade * t)));
}

@fragment
fn bounce_sound(@builtin(position) position: vec4f) -> @location(0) u32 {
    return blip(position, 440.0, 45.0);
}

@fragment
fn smash_sound(@builtin(position) position: vec4f) -> @location(0) u32 {
    return blip(position, 1320.0, 22.0);
}
