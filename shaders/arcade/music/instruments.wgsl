// @library
// What a note and a drum sound like, some time after they began.

/// A saw wave or a square one, in which each harmonic is weaker than the last by `brightness`, as if it had been filtered.
/// Summed, all of them come to one arc tangent.
fn buzz(cycles: f32, brightness: f32, is_hollow: bool) -> f32 {
    let angle = TAU * fract(cycles);
    let r = max(brightness, 0.05);
    if is_hollow { return atan(2.0 * r * sin(angle) / (1.0 - r * r)) / (2.0 * r); }
    return atan(r * sin(angle) / (1.0 - r * cos(angle))) / r * 0.8;
}

fn voice_sound(voice: Voice, hertz: f32, t: f32) -> f32 {
    let fresh = exp(-t * f32(voice.mellowing) / 16.0);
    let waver = 0.00018 * tone(t * 5.6) * saturate(t * 4.0 - 0.6) * f32(voice.vibrato);
    let cycles = (t + waver) * hertz;
    let bent = cycles + f32(voice.bend) / 256.0 * (0.25 + 0.75 * fresh) * tone(cycles * f32(voice.ratio) / 256.0);
    // A high note gets fewer harmonics, since any past half the sample rate would fold back as a false note.
    let brightness = min(mix(f32(voice.brightness.y), f32(voice.brightness.x), fresh) / 256.0, exp(-hertz / 9000.0));
    let loudness = f32(voice.level) / 256.0 * saturate(t * 1000.0 / f32(voice.attack)) * exp(-t * f32(voice.fading) / 16.0);
    return loudness * buzz(bent, brightness, voice.hollow);
}

/// Noise with its low notes taken out.
fn sizzle(t: f32) -> f32 {
    return noise(t, 19000.0) * tone(t * 8300.0);
}

/// A tom's pitch falls as the bar goes on, from `through` 0 to 1, as a drummer's does on the way round the kit.
fn drum_sound(drum: u32, t: f32, through: f32) -> vec2f {
    switch drum {
        case DRUM_KICK {
            return vec2f(0.3 * tone(slide(t, 210.0, 50.0, 0.02)) * struck(t, 0.3) + 0.08 * noise(t, 6000.0) * struck(t, 0.02));
        }
        case DRUM_SNARE {
            return vec2f(0.22 * noise(t, 15000.0) * struck(t, 0.26) + 0.15 * tone(slide(t, 330.0, 185.0, 0.015)) * struck(t, 0.14));
        }
        case DRUM_HAT { return vec2f(0.11, 0.16) * sizzle(t) * struck(t, 0.08); }
        case DRUM_OPEN_HAT { return vec2f(0.12, 0.08) * sizzle(t) * struck(t, 0.36); }
        case DRUM_TOM {
            let hertz = mix(190.0, 85.0, through);
            return 0.36 * mix(vec2f(0.7, 0.3), vec2f(0.3, 0.7), through) * tone(slide(t, 1.7 * hertz, hertz, 0.04)) * struck(t, 0.36);
        }
        default { return vec2f(0.08, 0.05) * bent_tone(t * 1130.0, 2.43, 0.55) * struck(t, 0.3); }
    }
}

fn cymbal_sound(t: f32) -> vec2f {
    return 0.12 * vec2f(sizzle(t), sizzle(t + 1.0)) * struck(t, 1.8);
}
