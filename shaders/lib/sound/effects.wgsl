// @library
// The sound effects. effects.toml says how long each lasts.

/// The ship fires a dozen times a second, so this is the quietest.
@fragment
fn shot_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.07 * bent_tone(slide(t, 1900.0, 500.0, 0.02), 1.0, 0.15) * struck(t, 0.08));
}

@fragment
fn hit_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.09 * (noise(t, 5000.0) + tone(t * 290.0)) * struck(t, 0.06));
}

@fragment
fn kill_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let body = 0.32 * noise(t, 2600.0) * struck(t, 0.25) + 0.3 * tone(slide(t, 260.0, 50.0, 0.05)) + 0.2 * noise(t, 500.0);
    return mono(body * struck(t, 0.4));
}

/// Something large is destroyed.
@fragment
fn crash_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let body = 0.3 * noise(t, 3000.0) * struck(t, 0.6) + 0.4 * noise(t, 420.0) + 0.3 * tone(slide(t, 130.0, 32.0, 0.2));
    return mono(body * struck(t, 1.6));
}

/// Enemies fire.
@fragment
fn volley_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.08 * bent_tone(slide(t, 420.0, 170.0, 0.04), 1.5, 0.2) * struck(t, 0.13));
}

@fragment
fn graze_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.12 * noise(t, 15000.0) * tone(t * 3100.0) * struck(t, 0.08));
}

@fragment
fn hurt_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let body = 0.35 * bent_tone(slide(t, 1300.0, 60.0, 0.13), 0.71, 0.7) + 0.35 * noise(t, 1500.0);
    return mono(body * struck(t, 0.8));
}

@fragment
fn bomb_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let body = 0.4 * tone(slide(t, 700.0, 38.0, 0.12)) + 0.35 * noise(t, 900.0) * tone(slide(t, 60.0, 900.0, 1.5));
    return mono(body * struck(t, 1.4));
}

@fragment
fn pickup_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.1 * jingle(t, 0x70u, 2u, 19.0, 0.035, 0.11));
}

/// More power, another bomb or another life.
@fragment
fn reward_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.18 * jingle(t, 0xc7540u, 5u, 10.0, 0.06, 0.55));
}

/// A beat on a ribbon.
@fragment
fn ride_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.15 * bent_tone(t * pitch(12.0), 3.0, 0.12) * struck(t, 0.16));
}

/// A laser is about to hurt.
@fragment
fn charge_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    let whine = 0.1 * bent_tone(slide(t, 300.0, 2200.0, 0.9), 0.5, 0.2);
    return mono(whine * smoothstep(0.0, 0.3, t) * (1.0 - smoothstep(0.7, 0.8, t)));
}

@fragment
fn beam_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.22 * bent_tone(slide(t, 900.0, 110.0, 0.06), 1.01, 0.9) * struck(t, 0.7));
}

@fragment
fn alarm_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.16 * bent_tone(slide(t % 0.8, 260.0, 520.0, 0.25), 1.0, 0.35) * sin(TAU * (t % 0.8) / 1.6));
}

@fragment
fn fanfare_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.2 * jingle(t, 0xc9c7740u, 7u, 3.0, 0.11, 1.1));
}

/// A cursor moves.
@fragment
fn blip_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.16 * bent_tone(t * pitch(7.0), 2.0, 0.1) * struck(t, 0.08));
}

@fragment
fn confirm_sound(@builtin(position) texel: vec4f) -> @location(0) u32 {
    let t = seconds(texel);
    return mono(0.18 * jingle(t, 0x50u, 2u, 7.0, 0.06, 0.23));
}
