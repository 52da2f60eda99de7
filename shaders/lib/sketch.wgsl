// @library
// The simplest way to draw: every pixel asks whether it is inside each shape. It needs nothing from
// the game. Each shape gives 1 inside and 0 outside, for `mix` to paint with.

const NIGHT = vec4f(0.02, 0.03, 0.09, 1.0);
const SLATE = vec4f(0.12, 0.16, 0.3, 1.0);
const SKY = vec4f(0.35, 0.8, 1.0, 1.0);
const ROSE = vec4f(1.0, 0.3, 0.5, 1.0);
const GOLD = vec4f(1.0, 0.75, 0.3, 1.0);

struct Pixel {
    @builtin(position) position: vec4f,
    /// On the field of 1920 by 1080, whatever the window's size.
    @location(0) at: vec2f,
}

/// Where a vertex shader has to put a corner for it to land on a point of the field.
fn pixel_at(at: vec2f) -> Pixel {
    return Pixel(vec4f(at / vec2f(FIELD_PIXELS) * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), at);
}

/// One triangle, big enough to cover the field.
@vertex
fn whole_field(@builtin(vertex_index) vertex: u32) -> Pixel {
    return pixel_at(vec2f(vec2(vertex == 1u, vertex == 2u)) * 2.0 * vec2f(FIELD_PIXELS));
}

fn disc(at: vec2f, centre: vec2f, radius: f32) -> f32 {
    return saturate((radius - distance(at, centre)) / 2.0);
}

/// `reach` is half its width and half its height.
fn block(at: vec2f, centre: vec2f, reach: vec2f) -> f32 {
    return f32(all(abs(at - centre) < reach));
}

/// A ship's outline, pointing right.
fn arrowhead(at: vec2f, centre: vec2f) -> f32 {
    let offset = vec2f(at.x - centre.x, abs(at.y - centre.y));
    return saturate(min(40.0 - offset.x - 2.2 * offset.y, offset.x + 12.0 + 0.6 * offset.y) / 3.0);
}

/// A figure is three dots by five, and has a bit for each.
fn digit_dots(digit: u32) -> u32 {
    var digits = array(0x7b6fu, 0x2c97u, 0x73e7u, 0x73cfu, 0x5bc9u, 0x79cfu, 0x79efu, 0x7249u, 0x7befu, 0x7bcfu);
    return digits[digit % 10u];
}

/// A number in decimal, with its top right corner at `corner`.
fn numeral(at: vec2f, corner: vec2f, dot_size: f32, number: u32) -> f32 {
    let inside = vec2f(corner.x - at.x, at.y - corner.y) / dot_size;
    let dots = vec2u(clamp(inside, vec2f(0.0), vec2f(39.0, 4.0)));
    let is_in_row = all(inside >= vec2f(0.0)) && inside.y < 5.0 && dots.x % 4u < 3u;
    var rest = number;
    for (var place = 0u; is_in_row && place < dots.x / 4u; place++) { rest /= 10u; }
    let is_lit = (digit_dots(rest) >> (12u - 3u * dots.y + dots.x % 4u)) % 2u == 1u;
    return f32(is_in_row && is_lit && (rest > 0u || dots.x < 4u));
}

/// A text from the manifest, such as `TEXT_OVER`. A letter is four dots wide, and a line eight high.
fn words(at: vec2f, centre: vec2f, dot_size: f32, text: Text) -> f32 {
    let size = vec2f(text_size(text));
    let in_letters = (at - centre) / (dot_size * vec2f(4.0, 8.0)) + size / 2.0;
    // Most pixels are nowhere near. The margin keeps a pixel's neighbours with it, since its blur is measured against them.
    if any(abs(in_letters - size / 2.0) > size / 2.0 + 1.0) { return 0.0; }
    return text_ink(text, in_letters, 0.5) * f32(all(in_letters >= vec2f(0.0)) && all(in_letters < size));
}

/// A word as a row of 32 lamps, with its lowest bit on the right. It gives 1 for a lit one, and a little for the others.
fn lamps(at: vec2f, y: f32, word: u32) -> f32 {
    let bit = u32(clamp((1760.0 - at.x) / 50.0, 0.0, 31.0));
    return block(at, vec2f(1735.0 - 50.0 * f32(bit), y), vec2f(21.0)) * select(0.15, 1.0, (word >> bit) % 2u == 1u);
}
