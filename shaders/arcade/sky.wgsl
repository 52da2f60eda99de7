// @library
// The farthest layer, which stands still, and stars to scroll over it.

/// The art is drawn at about the size that it is shown.
const SMOOTH_SPRITES = true;

fn sky_colour(at: vec2f) -> vec4f {
    return textureSampleLevel(sky_image, bilinear, at / SCREEN, 0.0);
}

/// A bare lookup, which a software driver draws quickest: see lib/pools/dots.wgsl.
@fragment
fn sky(corner: ScreenCorner) -> @location(0) vec4f {
    return textureSample(sky_image, bilinear, corner.point.yx);
}

/// The frame of `ART_SHIP` in which it neither climbs nor dives.
const LEVEL_SHIP = 2u;
const STARS = 20u;

/// The time by which the background moves. @default
fn scenery_time() -> f32 {
    return time();
}

/// How far along something is that moves left, and comes round again after `period` pixels.
fn scrolled(start: f32, speed: f32, period: f32) -> f32 {
    return fract((start - scenery_time() * speed) / period) * period;
}

/// Far stars are slow dots, and near ones are streaks. @layer(STARS)
fn star(index: u32) -> Sprite {
    let nearness = pow(f32(index + 1u) / f32(STARS), 4.0);
    let x = scrolled(f32(index) * 731.0, 0.5 + 17.0 * nearness, 2300.0) - 200.0;
    var drawn = sprite(ART_GLOW, vec2f(x, 40.0 + fract(f32(index) * 0.618) * 760.0));
    drawn.size = vec2f(8.0 + 230.0 * nearness, 8.0 - 3.0 * nearness);
    drawn.tint = vec4f(0.4, 0.46, 0.7, 0.0) * (1.0 - 0.6 * sqrt(nearness));
    return drawn;
}
