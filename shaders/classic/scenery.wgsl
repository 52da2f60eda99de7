// The background: dim layers that scroll faster the nearer they are.

const STARS = 20u;
const SCENERY_SPRITES = 5u + STARS;

fn scenery_sprite(index: u32) -> Sprite {
    if index == 0u { return sprite(ART_PLANET, vec2f(scrolled(1750.0, 0.3, 2800.0) - 400.0, 330.0)); }
    if index < 3u { return band(ART_SKYLINE, index - 1u, 1.4); }
    if index < 3u + STARS { return star(index - 3u); }
    return band(ART_GIRDERS, index - 3u - STARS, 6.0);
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

/// Far stars are slow dots, and near ones are streaks.
fn star(index: u32) -> Sprite {
    let nearness = pow(f32(index + 1u) / f32(STARS), 4.0);
    let x = scrolled(f32(index) * 731.0, 0.5 + 17.0 * nearness, 2300.0) - 200.0;
    var drawn = sprite(ART_GLOW, vec2f(x, 40.0 + fract(f32(index) * 0.618) * 760.0));
    drawn.size = vec2f(8.0 + 230.0 * nearness, 8.0 - 3.0 * nearness);
    drawn.tint = vec4f(0.4, 0.46, 0.7, 0.0) * (1.0 - 0.6 * sqrt(nearness));
    return drawn;
}
