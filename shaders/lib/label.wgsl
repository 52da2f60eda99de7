// @library
// Labels: texts and numbers, placed on the field. A draw pass lists functions that return one as its `layers`.

struct Label {
    text: Text,
    /// The top left corner, in field pixels.
    corner: vec2f,
    /// Of one line. Zero hides the label.
    height: f32,
    /// How its shorter lines are placed.
    alignment: f32,
    /// Premultiplied.
    colour: vec4f,
}

const ALIGN_LEFT = 0.0;
const ALIGN_CENTRE = 0.5;
const ALIGN_RIGHT = 1.0;

const ASCII_ZERO = 48u;

const BRIGHT = vec4f(0.92, 0.96, 1.0, 1.0);
const MUTED = vec4f(0.42, 0.62, 0.85, 1.0);
const AMBER = vec4f(1.0, 0.72, 0.28, 1.0);

/// `at` is halfway up the letters.
fn label(text: Text, at: vec2f, height: f32, alignment: f32, colour: vec4f) -> Label {
    let corner = at - label_size(text, height) * vec2f(alignment, 0.5);
    return Label(text, corner, select(0.0, height, colour.a > 0.0), alignment, colour);
}

fn label_size(text: Text, height: f32) -> vec2f {
    return vec2f(text_size(text)) * vec2f(LETTER_ASPECT, 1.0) * height;
}

/// A number in decimal, padded with zeroes to `digits`.
fn number_text(number: u32, digits: u32) -> Text {
    var text = Text();
    var rest = number;
    while text.length < digits || rest > 0u {
        text = prefixed(ASCII_ZERO + rest % 10u, text);
        rest /= 10u;
    }
    return text;
}

/// Puts a letter before a number, or any other plain text of fewer than sixteen.
fn prefixed(letter: u32, text: Text) -> Text {
    return Text(text.length + 1u, (text.head << vec4u(8u)) | vec4u(letter, text.head.xyz >> vec3u(24u)), vec4u());
}

// A label as one quad.

struct LabelCorner {
    @builtin(position) position: vec4f,
    @location(0) in_letters: vec2f,
    @location(1) @interpolate(flat) head: vec4u,
    @location(2) @interpolate(flat) tail: vec4u,
    @location(3) @interpolate(flat) colour: vec4f,
    @location(4) @interpolate(flat) alignment: f32,
}

fn label_corner(drawn: Label, vertex: u32) -> LabelCorner {
    let within = quad_corner(vertex);
    let position = clip_position(drawn.corner + within * label_size(drawn.text, drawn.height));
    let in_letters = within * vec2f(text_size(drawn.text));
    return LabelCorner(position, in_letters, drawn.text.head, drawn.text.tail, drawn.colour, drawn.alignment);
}

@fragment
fn labels(corner: LabelCorner) -> @location(0) vec4f {
    return corner.colour * text_ink(Text(0u, corner.head, corner.tail), corner.in_letters, corner.alignment);
}
