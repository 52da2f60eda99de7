// Reads both halves of a texture, and writes one record's texels enlarged, in colours that can be seen.
// Each texel is cut into a stripe for each field in it.

struct Field {
    /// Which of the slot's words holds it, and where in that.
    word: u32,
    shift: u32,
    /// 0 for a field that is not there.
    bits: u32,
    is_signed: u32,
    fraction: u32,
    /// Its place in the record's declaration.
    @size(12) number: u32,
}

/// The run of `fields` that one of a slot's texels holds.
struct Stripes {
    first: u32,
    @size(12) count: u32,
}

struct View {
    /// On screen, in pixels: the record's first texel, and the side of a texel.
    corner: vec2f,
    zoom: f32,
    columns: u32,
    first_texel: vec2u,
    texels: u32,
    texels_per_slot: u32,
    /// The stored values that a heat map shows as coldest and hottest.
    range: vec2f,
    /// The word that the raw colouring shows.
    @size(8) channel: u32,
    heat: Field,
    alive: Field,
    stripes: array<Stripes, 32>,
    fields: array<Field, 128>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var latest: texture_2d<u32>;
@group(0) @binding(2) var previous: texture_2d<u32>;

const BY_FIELD = 0u;
const WHAT_CHANGED = 1u;
const RAW_CHANNEL = 2u;
const HEAT_MAP = 3u;
const CANVAS = 4u;

const BLACK = vec4f(0.0, 0.0, 0.0, 1.0);
const DARK = vec3f(0.07, 0.08, 0.11);
/// In pixels to a texel: from when there are lines between texels, and from when a stripe can be told apart.
const GRID_ZOOM = 6.0;
const STRIPE_ZOOM = 12.0;

// One entry point for each, because a software driver runs both sides of every branch that is left.
@fragment fn by_field(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, BY_FIELD); }
@fragment fn what_changed(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, WHAT_CHANGED); }
@fragment fn raw_channel(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, RAW_CHANNEL); }
@fragment fn heat_map(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, HEAT_MAP); }
@fragment fn canvas(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, CANVAS); }

fn show(pixel: vec4f, colouring: u32) -> vec4f {
    let at = max((pixel.xy - view.corner) / view.zoom, vec2f(0.0));
    // The texel under this pixel, counted from the record's first.
    let offset = u32(at.y) * view.columns + u32(at.x);
    let is_on_grid = view.zoom >= GRID_ZOOM && any(fract(at) * view.zoom < vec2f(1.0));
    if is_on_grid || u32(at.x) >= view.columns || offset >= view.texels { return BLACK; }
    let texel = view.first_texel + vec2u(at);
    let words = textureLoad(latest, texel, 0);
    if colouring == CANVAS { return vec4f(vec3f(words.rgb) / 255.0, 1.0); }

    let part = offset % view.texels_per_slot;
    let slot_start = offset - part;
    let is_live = view.alive.bits == 0u || value_in_slot(slot_start, view.alive) != 0;
    let stripes = view.stripes[part];
    let field = view.fields[stripes.first + u32(fract(at.x) * f32(stripes.count))];

    var colour = DARK;
    if colouring == BY_FIELD {
        if is_live { colour = field_colour(field, value_in(words, field)); }
    } else if colouring == WHAT_CHANGED {
        let changes = words ^ textureLoad(previous, texel, 0);
        let has_changed = select(any(changes != vec4u(0u)), value_in(changes, field) != 0, view.zoom >= STRIPE_ZOOM);
        colour = select(DARK * select(1.0, 2.5, is_live), vec3f(1.0, 0.85, 0.3), has_changed);
    } else if colouring == RAW_CHANNEL {
        let bytes = (vec4u(words[view.channel]) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
        colour = max(vec3f(vec3u(bytes.r ^ bytes.a, bytes.g, bytes.b)) / 255.0, DARK);
    } else if view.heat.bits > 0u && is_live {
        let stored = value_in_slot(slot_start, view.heat);
        let value = select(f32(u32(stored)), f32(stored), view.heat.is_signed == 1u);
        colour = heat((value - view.range.x) / max(view.range.y - view.range.x, 0.001));
    }
    return vec4f(colour, 1.0);
}

/// `words` is the texel that holds the field.
fn value_in(words: vec4u, field: Field) -> i32 {
    let word = words[field.word % 4u];
    let bits = max(field.bits, 1u);
    return select(i32(unsigned_field(word, field.shift, bits)), signed_field(word, field.shift, bits), field.is_signed == 1u);
}

fn value_in_slot(slot_start: u32, field: Field) -> i32 {
    let offset = slot_start + field.word / 4u;
    return value_in(textureLoad(latest, view.first_texel + vec2u(offset % view.columns, offset / view.columns), 0), field);
}

/// A field that is zero is dark. Otherwise it has a hue of its own, which turns as its value changes.
fn field_colour(field: Field, stored: i32) -> vec3f {
    if stored == 0 { return DARK; }
    let whole = (stored >> min(field.fraction, 31u)) & 0xffff;
    let turn = f32(field.number) * 0.382 + f32(whole) * 0.023;
    return 0.56 + 0.44 * cos(6.2832 * (turn + vec3f(0.0, 0.667, 0.333)));
}

/// From deep blue through red to pale yellow.
fn heat(level: f32) -> vec3f {
    let cool = mix(vec3f(0.12, 0.16, 0.62), vec3f(0.9, 0.2, 0.35), saturate(level * 2.0));
    return mix(cool, vec3f(1.0, 0.97, 0.55), saturate(level * 2.0 - 1.0));
}
