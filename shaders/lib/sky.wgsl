// The farthest layer, which stands still.

fn sky_colour(at: vec2f) -> vec4f {
    return textureSampleLevel(sky_image, bilinear, at / SCREEN, 0.0);
}

/// A bare lookup, which a software driver draws quickest: see pools/dots.wgsl.
@fragment
fn sky(corner: ScreenCorner) -> @location(0) vec4f {
    return textureSample(sky_image, bilinear, corner.point.yx);
}
