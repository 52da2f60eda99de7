// The background: dim layers that scroll faster the nearer they are.

const STREAKS = 10u;
const SCENERY_SPRITES = 5u + STREAKS;

/// The point of the sky image that is behind a field pixel.
fn sky_point(at: vec2f) -> vec2f {
    return (at + vec2f(time() * 0.15, 0.0)) / SCREEN;
}

fn sky_colour(point: vec2f) -> vec4f {
    return textureSampleLevel(sky_image, bilinear, fract(point), 0.0);
}

fn scenery_sprite(index: u32) -> Sprite {
    if index == 0u { return sprite(ART_PLANET, vec2f(scrolled(1750.0, 0.3, 2800.0) - 400.0, 330.0)); }
    if index < 3u { return band(ART_SKYLINE, index - 1u, 1.4); }
    if index < 3u + STREAKS { return streak(index); }
    return band(ART_GIRDERS, index - 3u - STREAKS, 6.0);
}

/// How far along something is that moves left, and comes round again after `period` pixels.
fn scrolled(start: f32, speed: f32, period: f32) -> f32 {
    return fract((start - time() * speed) / period) * period;
}

/// One of the two copies that make an endless strip along the bottom.
fn band(art: Art, copy: u32, speed: f32) -> Sprite {
    let x = scrolled(0.0, speed, art.size.x) + (f32(copy) - 0.5) * art.size.x;
    return sprite(art, vec2f(x, SCREEN.y - art.size.y / 2.0));
}

fn streak(index: u32) -> Sprite {
    let nearness = fract(f32(index) * 0.37);
    let x = scrolled(f32(index) * 731.0, 9.0 + 9.0 * nearness, 2600.0) - 200.0;
    var drawn = sprite(ART_GLOW, vec2f(x, 60.0 + fract(f32(index) * 0.618) * 860.0));
    drawn.size = vec2f(110.0 + 130.0 * nearness, 5.0);
    drawn.tint = vec4f(0.16, 0.2, 0.36, 0.0);
    return drawn;
}
