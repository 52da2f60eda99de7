// The background: dim layers that scroll faster the nearer they are.

fn planet() -> Sprite {
    return sprite(ART_PLANET, vec2f(scrolled(1750.0, 0.3, 2800.0) - 400.0, 330.0));
}

/// @layer(2)
fn skyline(copy: u32) -> Sprite {
    return band(ART_SKYLINE, copy, 1.4);
}

/// @layer(2)
fn girders(copy: u32) -> Sprite {
    return band(ART_GIRDERS, copy, 6.0);
}

/// One of the two copies that make an endless strip along the bottom.
fn band(art: Art, copy: u32, speed: f32) -> Sprite {
    let x = scrolled(0.0, speed, art.size.x) + (f32(copy) - 0.5) * art.size.x;
    return sprite(art, vec2f(x, SCREEN.y - art.size.y / 2.0));
}
