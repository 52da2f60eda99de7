// Reads the counts that a game has left in its scratch, and writes the arguments of a draw for each.

/// A column for each draw. The first row says where its count is: x, y, which word, and whether it
/// counts instances. The second has the most vertices and instances that the draw may have.
@group(0) @binding(0) var draws: texture_2d<u32>;
@group(0) @binding(1) var scratch: texture_2d<u32>;

@fragment
fn draw_arguments(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let source = textureLoad(draws, vec2u(u32(position.x), 0u), 0);
    let most = textureLoad(draws, vec2u(u32(position.x), 1u), 0);
    let count = textureLoad(scratch, source.xy, 0)[source.z];
    if source.w == 1u { return vec4u(most.x, min(count, most.y), 0u, 0u); }
    return vec4u(min(count, most.x), most.y, 0u, 0u);
}
