// The farthest layer, which stands still.

/// Unfiltered: filtering every pixel of the screen is the dearest thing that a software driver would do.
fn sky_colour(at: vec2f) -> vec4f {
    return textureLoad(sky_image, min(vec2u(at), FIELD_PIXELS - 1u), 0);
}

@fragment
fn sky(corner: ScreenCorner) -> @location(0) vec4f {
    return sky_colour(corner.at);
}
