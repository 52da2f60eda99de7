// @library
// The parts that sounds are made of. A sound is a texture with one texel for each sample, and no texel
// can see another. So there are no filters and no feedback: each part is a plain function of `t`,
// the time in seconds.

const SAMPLE_RATE = 60u * SAMPLES_PER_TICK;

/// A sound's texture has a row for each tick.
fn sample_number(texel: vec4f) -> u32 {
    return u32(texel.y) * SAMPLES_PER_TICK + u32(texel.x);
}

fn seconds_of(samples: u32) -> f32 {
    return f32(samples) / f32(SAMPLE_RATE);
}

fn seconds(texel: vec4f) -> f32 {
    return seconds_of(sample_number(texel));
}

/// What a sound's shader returns, from a level between -1 and 1.
fn mono(level: f32) -> u32 {
    return pack2x16snorm(vec2f(level));
}

/// In hertz, from semitones above concert A.
fn pitch(semitones: f32) -> f32 {
    return 440.0 * exp2(semitones / 12.0);
}

fn tone(cycles: f32) -> f32 {
    return sin(TAU * fract(cycles));
}

/// One tone bends the phase of another, which adds harmonics. A whole `ratio` is musical, and any other rings like metal.
fn bent_tone(cycles: f32, ratio: f32, brightness: f32) -> f32 {
    return tone(cycles + brightness * tone(cycles * ratio));
}

/// The cycles gone by of a pitch that slides from one frequency towards another.
fn slide(t: f32, first: f32, last: f32, time: f32) -> f32 {
    return last * t + (first - last) * time * (1.0 - exp(-t / time));
}

/// Random levels, `rate` a second, joined smoothly. A low rate rumbles and a high one hisses.
fn noise(t: f32, rate: f32) -> f32 {
    let step = u32(max(t, 0.0) * rate);
    let levels = vec2f(vec2u(scramble(step), scramble(step + 1u)) >> vec2u(16u)) / 32768.0 - 1.0;
    return mix(levels.x, levels.y, smoothstep(0.0, 1.0, fract(t * rate)));
}

/// A loudness that rises too fast to hear but too slowly to click, and has died away by `length`.
fn struck(t: f32, length: f32) -> f32 {
    let left = saturate(1.0 - t / length);
    return saturate(t * 600.0) * left * left * left;
}

/// Steps through notes, one for each hexadecimal digit from the right, in semitones above `base`. The last rings on.
fn jingle(t: f32, notes: u32, count: u32, base: f32, step: f32, ring: f32) -> f32 {
    var level = 0.0;
    for (var note = 0u; note < count; note++) {
        let since = max(t - f32(note) * step, 0.0);
        let loudness = struck(since, select(3.0 * step, ring, note + 1u == count));
        level += bent_tone(since * pitch(base + f32((notes >> (4u * note)) & 15u)), 2.0, 0.2 * loudness) * loudness;
    }
    return level;
}
