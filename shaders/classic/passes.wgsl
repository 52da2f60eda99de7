// The tick pass, which writes the state.

@fragment
fn tick(@builtin(position) texel: vec4f) -> @location(0) vec4u {
    return next_texel(vec2u(texel.xy));
}
