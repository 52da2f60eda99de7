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

/// From an ASCII code. All but letters and digits are blank.
fn letter_dots(code: u32) -> u32 {
    var letters = array(
        0x2bedu, 0x6baeu, 0x3923u, 0x6b6eu, 0x79a7u, 0x79a4u, 0x396bu, 0x5bedu, 0x7497u,
        0x126au, 0x5badu, 0x4927u, 0x5fedu, 0x6b6du, 0x2b6au, 0x6ba4u, 0x2b73u, 0x6badu,
        0x388eu, 0x7492u, 0x5b6fu, 0x5b6au, 0x5bfdu, 0x5aadu, 0x5a92u, 0x72a7u,
    );
    let letter = (code | 32u) - 97u;
    return select(select(0u, letters[letter % 26u], letter < 26u), digit_dots(code - 48u), code - 48u < 10u);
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

/// A text from the manifest, such as `TEXT_OVER`, in capitals.
fn words(at: vec2f, centre: vec2f, dot_size: f32, text: Text) -> f32 {
    let size = vec2f(f32(4u * text.length) - 1.0, 5.0);
    let inside = (at - centre) / dot_size + size / 2.0;
    let dots = vec2u(clamp(inside, vec2f(0.0), vec2f(127.0, 4.0)));
    let index = dots.x / 4u;
    let code = unsigned_field(select(text.head, text.tail, index >= 16u)[index / 4u % 4u], index % 4u * 8u, 8u);
    let is_lit = (letter_dots(code) >> (14u - 3u * dots.y - min(dots.x % 4u, 2u))) % 2u == 1u;
    return f32(all(inside >= vec2f(0.0)) && all(inside < size) && dots.x % 4u < 3u && is_lit);
}

/// A word as a row of 32 lamps, with its lowest bit on the right. It gives 1 for a lit one, and a little for the others.
fn lamps(at: vec2f, y: f32, word: u32) -> f32 {
    let bit = u32(clamp((1760.0 - at.x) / 50.0, 0.0, 31.0));
    return block(at, vec2f(1735.0 - 50.0 * f32(bit), y), vec2f(21.0)) * select(0.15, 1.0, (word >> bit) % 2u == 1u);
}
