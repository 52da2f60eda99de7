// @library
// The sounds of the well, of matter and of the flock. cabinet.toml says how long each lasts.

/// A breath in.
@fragment
fn well_opens_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let rise = slide(t, 90.0, 660.0, 0.25);
    let body = 0.16 * bent_tone(rise, 2.0, 0.15) + 0.1 * noise(t, 1800.0) * tone(rise * 6.0);
    return mono(body * smoothstep(0.0, 0.12, t) * (1.0 - smoothstep(0.2, 0.5, t)));
}

/// A coin on glass.
@fragment
fn well_catches_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.07 * bent_tone(t * pitch(31.0), 2.76, 0.12) * struck(t, 0.13));
}

/// A rush, which passes from the ship's side of the field to the other.
@fragment
fn well_throws_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let rush = 0.3 * noise(t, 3000.0) * tone(slide(t, 5200.0, 500.0, 0.3));
    let level = (rush + 0.3 * tone(slide(t, 240.0, 55.0, 0.08))) * struck(t, 0.9);
    let right = saturate(0.25 + t);
    return pack2x16snorm(1.4 * level * vec2f(1.0 - right, right));
}

@fragment
fn well_fills_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.1 * jingle(t, 0xc70u, 3u, 24.0, 0.05, 0.6));
}

/// Shots wear matter away.
@fragment
fn chip_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let grit = noise(t, 11000.0) * step(0.0, noise(t, 420.0));
    return mono((0.13 * grit + 0.05 * bent_tone(t * 610.0, 1.41, 0.5)) * struck(t, 0.1));
}

/// A whole piece of it breaks off: a crack, a groan, and falling stones.
@fragment
fn crumble_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let crack = 0.3 * noise(t, 9000.0) * struck(t, 0.12);
    let groan = 0.22 * bent_tone(slide(t, 150.0, 48.0, 0.4), 1.41, 0.6);
    let stones = 0.3 * noise(t, 2400.0) * smoothstep(0.1, 0.5, noise(t, 38.0));
    return mono(crack + (groan + stones) * struck(t, 1.1));
}

/// Many wings, at a few rates, and a bird's call. It swells and fades, so that one can follow another.
@fragment
fn wings_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let beats = vec2f(tone(t * 11.0) + tone(t * 14.3), tone(t * 12.1) + tone(t * 16.7)) * 0.25 + 0.5;
    let air = vec2f(noise(t, 4200.0), noise(t + 2.0, 5100.0));
    let call = 0.02 * tone(slide(t % 0.4, 4300.0, 2900.0, 0.03)) * struck(t % 0.4, 0.12);
    return pack2x16snorm((0.11 * air * beats * beats + call) * sin(TAU * t / 3.2));
}
