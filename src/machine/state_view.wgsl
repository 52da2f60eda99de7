// One record's texels, enlarged, under its name. Each texel is cut into a stripe for each field in it.
// A field that is zero is dark; otherwise its hue turns as its value changes.

struct Panel {
    /// On screen, in pixels.
    corner: vec2f,
    texel_size: f32,
    label_height: f32,
    first_texel: vec2u,
    columns: u32,
    texels: u32,
    texels_per_slot: u32,
    field_count: u32,
    label: array<vec4u, 2>,
    /// Word, shift, bits, and twice the fraction's bits plus one if signed.
    fields: array<vec4u, 128>,
}

@group(0) @binding(0) var<uniform> panel: Panel;
@group(0) @binding(1) var state: texture_2d<u32>;
@group(0) @binding(2) var font: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

const FONT_GRID = vec2u(16u, 4u);

@fragment
fn show_panel(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let inside = pixel.xy - panel.corner;
    if inside.y < panel.label_height {
        return vec4f(label_colour(inside / panel.label_height), 1.0);
    }
    return vec4f(texel_colour((inside - vec2f(0.0, panel.label_height)) / panel.texel_size), 1.0);
}

fn label_colour(at: vec2f) -> vec3f {
    let in_letters = vec2f(at.x / 0.6, (at.y - 0.15) / 0.8);
    let index = min(u32(in_letters.x), 31u);
    let letter = min(unsigned_field(panel.label[index / 16u][index / 4u % 4u], index % 4u * 8u, 8u) - 32u, 63u);
    let cell = vec2f(vec2u(letter % FONT_GRID.x, letter / FONT_GRID.x));
    let within = vec2f(fract(in_letters.x), clamp(in_letters.y, 0.02, 0.98));
    return textureSampleLevel(font, bilinear, (cell + within) / vec2f(FONT_GRID), 0.0).rgb * vec3f(0.7, 0.8, 0.9);
}

fn texel_colour(at: vec2f) -> vec3f {
    let texel = vec2u(at);
    let offset = texel.y * panel.columns + texel.x;
    let on_grid_line = panel.texel_size > 6.0 && any(fract(at) > vec2f(1.0 - max(0.08, 1.0 / panel.texel_size)));
    if texel.x >= panel.columns || offset >= panel.texels || on_grid_line {
        return vec3f(0.0);
    }
    let words = textureLoad(state, panel.first_texel + texel, 0);
    let index = field_under(offset % panel.texels_per_slot, fract(at.x));
    let field = panel.fields[index];
    let word = words[field.x % 4u];
    let is_signed = field.w % 2u == 1u;
    let stored = select(i32(unsigned_field(word, field.y, field.z)), signed_field(word, field.y, field.z), is_signed);
    if stored == 0 {
        return vec3f(0.07, 0.08, 0.12);
    }
    let turn = f32(index) * 0.382 + f32((stored >> min(field.w / 2u, 31u)) & 0xffff) * 0.023;
    return 0.56 + 0.44 * cos(6.2832 * (turn + vec3f(0.0, 0.667, 0.333)));
}

/// The field whose stripe is this far across one of a slot's texels.
fn field_under(part: u32, across: f32) -> u32 {
    var stripes = 0u;
    for (var index = 0u; index < panel.field_count; index++) {
        stripes += u32(panel.fields[index].x / 4u == part);
    }
    let wanted = u32(across * f32(stripes));
    var seen = 0u;
    for (var index = 0u; index < panel.field_count; index++) {
        seen += u32(panel.fields[index].x / 4u == part);
        if seen > wanted {
            return index;
        }
    }
    return 0u;
}
