// The background: dim layers that scroll faster the nearer they are.

const SCENERY_SPRITES = 6u + STARS;

fn scenery_sprite(index: u32) -> Sprite {
    if index == 0u { return sprite(ART_PLANET, vec2f(scrolled(1750.0, 0.3, 2800.0) - 400.0, 330.0)); }
    if index < 3u { return band(ART_SKYLINE, index - 1u, 1.4); }
    if index < 3u + STARS { return star(index - 3u); }
    if index < 5u + STARS { return band(ART_GIRDERS, index - 3u - STARS, 6.0); }
    return veil();
}

/// One of the two copies that make an endless strip along the bottom.
fn band(art: Art, copy: u32, speed: f32) -> Sprite {
    let x = scrolled(0.0, speed, art.size.x) + (f32(copy) - 0.5) * art.size.x;
    return sprite(art, vec2f(x, SCREEN.y - art.size.y / 2.0));
}
