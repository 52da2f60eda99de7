// Labels: lines of text from the font texture, which has ASCII 32 to 95 in sixteen columns.
// It builds on screen.wgsl, and on the image `font` of sprites.toml.

struct Label {
    text: Text,
    /// The top left corner, in field pixels.
    corner: vec2f,
    /// Of one letter. Zero hides the label.
    height: f32,
    /// Premultiplied.
    colour: vec4f,
}

const FONT_GRID = vec2u(16u, 4u);
const LETTER_ASPECT = 0.75;
const ALIGN_LEFT = 0.0;
const ALIGN_CENTRE = 0.5;
const ALIGN_RIGHT = 1.0;

const BRIGHT = vec4f(0.92, 0.96, 1.0, 1.0);
const MUTED = vec4f(0.42, 0.62, 0.85, 1.0);
const AMBER = vec4f(1.0, 0.72, 0.28, 1.0);

/// `at` is halfway up the letters.
fn label(text: Text, at: vec2f, height: f32, alignment: f32, colour: vec4f) -> Label {
    let corner = at - label_size(text, height) * vec2f(alignment, 0.5);
    return Label(text, corner, select(0.0, height, colour.a > 0.0), colour);
}

fn label_size(text: Text, height: f32) -> vec2f {
    return vec2f(f32(text.length) * LETTER_ASPECT, 1.0) * height;
}

/// A number in decimal, padded with zeroes to `digits`.
fn number_text(number: u32, digits: u32) -> Text {
    var text = Text();
    var rest = number;
    while text.length < digits || rest > 0u {
        text = prefixed(48u + rest % 10u, text);
        rest /= 10u;
    }
    return text;
}

/// Puts a letter before a text of fewer than sixteen.
fn prefixed(letter: u32, text: Text) -> Text {
    return Text(text.length + 1u, (text.head << vec4u(8u)) | vec4u(letter, text.head.xyz >> vec3u(24u)), vec4u());
}

/// How much ink there is at a point, measured in letters from the top left.
fn ink(head: vec4u, tail: vec4u, at: vec2f) -> f32 {
    let index = min(u32(max(at.x, 0.0)), 31u);
    let code = unsigned_field(select(head, tail, index >= 16u)[index / 4u % 4u], index % 4u * 8u, 8u);
    let glyph = clamp(select(code, code - 32u, code >= 97u), 32u, 95u) - 32u;
    let cell = vec2f(vec2u(glyph % FONT_GRID.x, glyph / FONT_GRID.x));
    return textureSampleLevel(font_image, bilinear, (cell + fract(at)) / vec2f(FONT_GRID), 0.0).a;
}

// A label as one quad.

struct LabelCorner {
    @builtin(position) position: vec4f,
    @location(0) in_letters: vec2f,
    @location(1) @interpolate(flat) head: vec4u,
    @location(2) @interpolate(flat) tail: vec4u,
    @location(3) @interpolate(flat) colour: vec4f,
}

fn label_corner(drawn: Label, vertex: u32) -> LabelCorner {
    let within = quad_corner(vertex);
    let position = clip_position(drawn.corner + within * label_size(drawn.text, drawn.height));
    let in_letters = within * vec2f(f32(drawn.text.length), 1.0);
    return LabelCorner(position, in_letters, drawn.text.head, drawn.text.tail, drawn.colour);
}

@fragment
fn labels(corner: LabelCorner) -> @location(0) vec4f {
    return corner.colour * ink(corner.head, corner.tail, corner.in_letters);
}
