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

/// The layers of classic's manifest, in the same order.
fn picture(at: vec2f) -> vec4f {
    var colour = sky_colour(at);
    paint(&colour, at, planet());
    for (var copy = 0u; copy < 2u; copy++) { paint(&colour, at, skyline(copy)); }
    for (var index = 0u; index < STARS; index++) { paint(&colour, at, star(index)); }
    for (var copy = 0u; copy < 2u; copy++) { paint(&colour, at, girders(copy)); }
    paint(&colour, at, veil());
    paint_actors(&colour, at);
    paint_hud(&colour, at);
    paint_menu(&colour, at);
    return colour;
}

fn paint_actors(colour: ptr<function, vec4f>, at: vec2f) {
    for (var slot = 0u; slot < ENEMIES; slot++) { paint(colour, at, enemy_drive(slot)); }
    for (var slot = 0u; slot < ENEMIES; slot++) { paint(colour, at, enemy_hull(slot)); }
    for (var slot = 0u; slot < ENEMIES; slot++) {
        for (var part = 0u; part < EXPLOSION_PARTS; part++) { paint(colour, at, blast_sprite(slot, part)); }
    }
    for (var slot = 0u; slot < BULLETS; slot++) { paint(colour, at, bullet_sprite(slot)); }
    for (var slot = 0u; slot < SHOTS; slot++) { paint(colour, at, shot_sprite(slot)); }
    paint(colour, at, ship_exhaust());
    paint(colour, at, ship_sprite());
    paint(colour, at, muzzle_flash());
    for (var part = 0u; part < EXPLOSION_PARTS; part++) { paint(colour, at, ship_blast(part)); }
}

fn paint_hud(colour: ptr<function, vec4f>, at: vec2f) {
    paint(colour, at, boss_gauge());
    paint(colour, at, boss_life());
    for (var index = 0u; index < LIFE_ICONS; index++) { paint(colour, at, life_icon(index)); }
    letter(colour, at, score_caption());
    letter(colour, at, score_number());
    letter(colour, at, autopilot_note());
    letter(colour, at, controls_hint());
    letter(colour, at, inspector_hint());
    letter(colour, at, boss_warning());
}

fn paint_menu(colour: ptr<function, vec4f>, at: vec2f) {
    for (var bar = 0u; bar < 2u; bar++) { paint(colour, at, pause_button(bar)); }
    if load_menu().page != MENU_NONE {
        paint(colour, at, menu_panel());
        paint(colour, at, list_slab(CURSOR_BAR));
        letter(colour, at, menu_heading());
        for (var index = 0u; index < 2u * STATISTICS; index++) { letter(colour, at, menu_statistic(index / 2u, index % 2u)); }
        let list = shown_list();
        let place = u32(max(at.y - f32(list.first_y), -f32(list.row_height) / 2.0) / f32(list.row_height) + 0.5);
        for (var column = 0u; column < LIST_COLUMNS; column++) { letter(colour, at, list_text(place, column)); }
        letter(colour, at, back_button());
        for (var index = 0u; index < 3u * SIGNING_PLACES; index++) { letter(colour, at, signing_letter(index / 3u, index % 3u)); }
        letter(colour, at, menu_advice());
    }
}

fn paint(colour: ptr<function, vec4f>, at: vec2f, drawn: Sprite) {
    let offset = rotated(at - drawn.centre, -drawn.angle);
    if all(abs(offset) * 2.0 < abs(drawn.size)) {
        let point = drawn.art.corner + (offset / drawn.size + 0.5) * drawn.art.size;
        blend(colour, sprite_colour(point, art_bounds(drawn.art), drawn.tint, drawn.flash));
    }
}

fn letter(colour: ptr<function, vec4f>, at: vec2f, drawn: Label) {
    let offset = at - drawn.corner;
    if all(offset >= vec2f(0.0)) && all(offset < label_size(drawn.text, drawn.height)) {
        let in_letters = offset / drawn.height / vec2f(LETTER_ASPECT, 1.0);
        blend(colour, drawn.colour * glyph_ink(glyph_place(drawn.text, in_letters, drawn.alignment), 1.0 / drawn.height));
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
