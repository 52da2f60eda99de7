// Writes some bits of a state texture, and leaves the rest as they are.

struct Rows {
    /// The first texel of the rows that are edited.
    corner: vec2u,
    size: vec2u,
}

@group(0) @binding(0) var<uniform> rows: Rows;
/// For each texel of those rows: its new bits, and which of them count.
@group(0) @binding(1) var new_bits: texture_2d<u32>;
@group(0) @binding(2) var masks: texture_2d<u32>;
/// The other half of the ping-pong, since a pass cannot read its own target.
@group(0) @binding(3) var state: texture_2d<u32>;

@fragment
fn edit(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let texel = vec2u(position.xy);
    let bits = textureLoad(new_bits, texel - rows.corner, 0);
    let mask = textureLoad(masks, texel - rows.corner, 0);
    return (textureLoad(state, texel, 0) & ~mask) | (bits & mask);
}
