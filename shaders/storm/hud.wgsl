// What the storm adds to the shared HUD: the live count, the bombs, and a dark strip to read them on.

const BOMB_ICONS = 8u;

fn visor() -> Sprite {
    return sprite(ART_VISOR, vec2f(MIDDLE.x, ART_VISOR.size.y / 2.0));
}

/// They stand to the left of the lives. @layer(BOMB_ICONS)
fn bomb_icon(index: u32) -> Sprite {
    let player = load_player();
    let x = SCREEN.x - 88.0 - 58.0 * f32(min(player.life, LIFE_ICONS)) - 48.0 * f32(index);
    return shown_if(index < player.bombs, sprite(ART_BOMB, vec2f(x, 58.0)));
}

fn bullets_caption() -> Label {
    return label(TEXT_BULLETS, vec2f(MIDDLE.x, 34.0), 26.0, ALIGN_CENTRE, MUTED);
}

fn bullets_number() -> Label {
    return label(number_text(load_game().bullets, 1u), vec2f(MIDDLE.x, 78.0), 56.0, ALIGN_CENTRE, AMBER);
}

fn goal_hint() -> Label {
    return label(TEXT_CONTROLS, vec2f(MIDDLE.x, 940.0), 44.0, ALIGN_CENTRE, BRIGHT * opening());
}

fn controls_hint() -> Label {
    return label(TEXT_MORE_CONTROLS, vec2f(MIDDLE.x, 996.0), 30.0, ALIGN_CENTRE, MUTED * opening());
}
