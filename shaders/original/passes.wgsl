// The 2017 architecture. One target holds the picture, with the state in a strip at its right edge,
// and one shader writes both. The rules and the sprites are classic's own; only this file differs.
//
// In classic, a sprite costs the pixels that it covers. Here every pixel asks every sprite whether
// it is covered. And like all else in the target, the picture is made from the last tick's state,
// so it runs one tick behind and cannot be drawn between ticks.

@fragment
fn picture_and_state(@builtin(position) texel: vec4f) -> @location(0) vec4u {
    if texel.x >= SCREEN.x { return next_texel(vec2u(texel.xy)); }
    return vec4u(round(saturate(picture(texel.xy)) * 255.0));
}

fn progress() -> f32 {
    return 1.0;
}

fn picture(at: vec2f) -> vec4f {
    var colour = sky_colour(at);
    for (var index = 0u; index < SCENERY_SPRITES; index++) { paint(&colour, at, scenery_sprite(index)); }
    for (var slot = 0u; slot < ENEMIES; slot++) {
        for (var part = 0u; part < ENEMY_PARTS; part++) { paint(&colour, at, enemy_sprite(slot, part)); }
    }
    for (var slot = 0u; slot < ENEMIES; slot++) {
        for (var part = 0u; part < BLAST_PARTS; part++) { paint(&colour, at, blast_sprite(slot, part)); }
    }
    for (var slot = 0u; slot < BULLETS; slot++) { paint(&colour, at, bullet_sprite(slot)); }
    for (var slot = 0u; slot < SHOTS; slot++) { paint(&colour, at, shot_sprite(slot)); }
    for (var part = 0u; part < SHIP_PARTS; part++) { paint(&colour, at, ship_sprite(part)); }
    for (var index = 0u; index < HUD_SPRITES; index++) { paint(&colour, at, hud_sprite(index)); }
    for (var index = 0u; index < HUD_LABELS; index++) { letter(&colour, at, hud_label(index)); }
    return colour;
}

fn paint(colour: ptr<function, vec4f>, at: vec2f, drawn: Sprite) {
    let offset = rotated(at - drawn.centre, -drawn.angle);
    if all(abs(offset) * 2.0 < abs(drawn.size)) {
        blend(colour, sprite_colour(atlas_point(drawn.art, offset / drawn.size + 0.5), drawn.tint, drawn.flash));
    }
}

fn letter(colour: ptr<function, vec4f>, at: vec2f, drawn: Label) {
    let offset = at - drawn.corner;
    if all(offset >= vec2f(0.0)) && all(offset < label_size(drawn.text, drawn.height)) {
        let in_letters = offset / drawn.height / vec2f(LETTER_ASPECT, 1.0);
        blend(colour, drawn.colour * ink(drawn.text.head, drawn.text.tail, in_letters));
    }
}

fn blend(under: ptr<function, vec4f>, over: vec4f) {
    *under = saturate(over + *under * (1.0 - over.a));
}

// The second pass shows the picture's region of the target, and leaves the strip unseen.

/// A sampler cannot filter integers, so this mixes the four nearest texels itself.
@fragment
fn present(corner: ScreenCorner) -> @location(0) vec4f {
    let first = floor(corner.at - 0.5);
    let weight = corner.at - 0.5 - first;
    let upper = mix(painted(first), painted(first + vec2f(1.0, 0.0)), weight.x);
    let lower = mix(painted(first + vec2f(0.0, 1.0)), painted(first + 1.0), weight.x);
    return mix(upper, lower, weight.y);
}

fn painted(at: vec2f) -> vec4f {
    return vec4f(textureLoad(state_texture, vec2u(clamp(at, vec2f(0.0), SCREEN - 1.0)), 0)) / 255.0;
}
