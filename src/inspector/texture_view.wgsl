// Reads both halves of one texture, and writes it enlarged, in colours that can be seen.

struct View {
    /// On screen, in pixels: the texture's corner, and the side of a texel.
    corner: vec2f,
    zoom: f32,
    /// The records are 2 to this power texels wide.
    column_bits: u32,
    /// The stored values that a heat map shows as coldest and hottest.
    range: vec2f,
    canvas_width: u32,
    /// A field is its word, shift, bits, and whether it is signed.
    field: vec4u,
    record_count: u32,
    /// The channel to show, or the first row of the heat map's record.
    subject: u32,
    /// For each record: its first row, its texels, the texels of one slot, and its colour.
    regions: array<vec4u, 128>,
    /// Of no bits, for a record that has no `alive`.
    alive_fields: array<vec4u, 128>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var latest: texture_2d<u32>;
@group(0) @binding(2) var previous: texture_2d<u32>;

const BY_RECORD = 0u;
const WHAT_CHANGED = 1u;
const RAW_CHANNEL = 2u;
const HEAT_MAP = 3u;
const DARK = vec3f(0.07, 0.08, 0.11);

// One entry point for each, because a software driver runs both sides of every branch that is left.
@fragment fn by_record(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, BY_RECORD); }
@fragment fn what_changed(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, WHAT_CHANGED); }
@fragment fn raw_channel(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, RAW_CHANNEL); }
@fragment fn heat_map(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return show(pixel, HEAT_MAP); }

fn show(pixel: vec4f, colouring: u32) -> vec4f {
    let at = max((pixel.xy - view.corner) / view.zoom, vec2f(0.0));
    let texel = min(vec2u(at), textureDimensions(latest) - 1u);
    let words = textureLoad(latest, texel, 0);
    let on_grid = view.zoom >= 6.0 && any(fract(at) * view.zoom < vec2f(1.0));
    if on_grid { return vec4f(0.0, 0.0, 0.0, 1.0); }
    if texel.x < view.canvas_width { return vec4f(vec3f(words.rgb) / 255.0, 1.0); }

    var region = view.regions[0];
    var alive = view.alive_fields[0];
    for (var record = 1u; record < view.record_count; record++) {
        if texel.y >= view.regions[record].x {
            region = view.regions[record];
            alive = view.alive_fields[record];
        }
    }
    let offset = ((texel.y - region.x) << view.column_bits) + texel.x - view.canvas_width;
    if offset >= region.y { return vec4f(0.0, 0.0, 0.0, 1.0); }

    let slot_start = (region.x << view.column_bits) + offset - offset % region.z;
    let is_live = alive.z == 0u || field_value(slot_start, alive) != 0.0;
    let tint = vec3f(bytes(region.w).rgb) / 255.0;
    // Close up, each of the four words has a stripe of its own.
    let stripe = vec4u(vec4u(0u, 1u, 2u, 3u) == vec4u(u32(fract(at.x) * 4.0)));
    let shown = select(vec4u(1u), stripe, view.zoom >= 12.0);

    var colour = DARK;
    if colouring == BY_RECORD {
        colour = tint * select(0.13, 0.45 + 0.55 * f32((dot(words, shown) * 0x9e3779b1u) >> 24u) / 255.0, is_live);
    } else if colouring == WHAT_CHANGED {
        let has_changed = any((words ^ textureLoad(previous, texel, 0)) * shown != vec4u(0u));
        colour = select(mix(DARK, tint, 0.2 * f32(is_live)), vec3f(1.0, 0.85, 0.3), has_changed);
    } else if colouring == RAW_CHANNEL {
        let word = bytes(words[view.subject]);
        colour = max(vec3f(vec3u(word.r ^ word.a, word.g, word.b)) / 255.0, DARK);
    } else if region.x == view.subject && is_live {
        colour = heat((field_value(slot_start, view.field) - view.range.x) / max(view.range.y - view.range.x, 0.001));
    }
    return vec4f(colour, 1.0);
}

fn bytes(word: u32) -> vec4u {
    return (vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
}

/// `slot_start` counts texels from the start of the records.
fn field_value(slot_start: u32, field: vec4u) -> f32 {
    let index = slot_start + field.x / 4u;
    let row = index >> view.column_bits;
    let word = textureLoad(latest, vec2u(view.canvas_width + index - (row << view.column_bits), row), 0)[field.x % 4u];
    let bits = max(field.z, 1u);
    return select(f32(unsigned_field(word, field.y, bits)), f32(signed_field(word, field.y, bits)), field.w == 1u);
}

/// From deep blue through red to pale yellow.
fn heat(level: f32) -> vec3f {
    let cool = mix(vec3f(0.12, 0.16, 0.62), vec3f(0.9, 0.2, 0.35), saturate(level * 2.0));
    return mix(cool, vec3f(1.0, 0.97, 0.55), saturate(level * 2.0 - 1.0));
}
