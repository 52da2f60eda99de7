// Reads the font, and writes one line of capitals.

struct Label {
    /// On screen, in pixels.
    corner: vec2f,
    @size(8) height: f32,
    /// Four to a word.
    letters: array<vec4u, 2>,
}

@group(0) @binding(0) var<uniform> label: Label;
@group(0) @binding(1) var font: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

/// The font has 64 characters, from the space on.
const FONT_GRID = vec2u(16u, 4u);
const SPACE = 32u;

@fragment
fn show_label(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let at = (pixel.xy - label.corner) / label.height;
    let in_letters = vec2f(at.x / 0.6, (at.y - 0.15) / 0.8);
    let index = min(u32(in_letters.x), 31u);
    let word = label.letters[index / 16u][index / 4u % 4u];
    let letter = min(unsigned_field(word, index % 4u * 8u, 8u) - SPACE, 63u);
    let cell = vec2f(vec2u(letter % FONT_GRID.x, letter / FONT_GRID.x));
    let within = vec2f(fract(in_letters.x), clamp(in_letters.y, 0.02, 0.98));
    let ink = textureSampleLevel(font, bilinear, (cell + within) / vec2f(FONT_GRID), 0.0).rgb;
    return vec4f(ink * vec3f(0.7, 0.8, 0.9), 1.0);
}
